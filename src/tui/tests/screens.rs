//! Every screen: how it looks, and that no window and no input can make it panic.

use std::fs;

use super::{BALLS, Driver, PLAIN, ROOM, TWO_BOXES};
use crate::collection::Collection;
use crate::play::mode::TimedMode;
use crate::recipe::Dice;
use crate::tui::event::{Event, MouseButton, MouseEventKind};
use crate::tui::frame::take_cursor;
use crate::tui::keymap::ACTIONS;
use crate::tui::screen::EditorFile;
use crate::tui::screen::Route;

const PACK: &str = "Collection: Samples|Author: A. Tester|Three rooms, one of them broken.||\
    推箱子 🧩|#######|#     #|#@$  .#|#     #|#######|Par: 3|Lesson: Push it to the right.||\
    Nobody home|#####|# $.#|#####||\
    Corridor|######|#@$ .#|######|Author: B. Tester";

/// Too large for any small window.
fn hall() -> String {
    let (wall, row) = ("#".repeat(60), format!("#{:58}#|", ""));
    format!(
        "{wall}|{}#{:>30}{:28}#|{}{wall}",
        row.repeat(20),
        "@$.",
        "",
        row.repeat(20)
    )
}

/// Each screen by name, reached with these settings.
fn screens(settings: &str) -> Vec<(&'static str, Driver)> {
    let go = |mut driver: Driver, keys, words| {
        driver.press(keys).sees(words);
        driver
    };
    let open = |levels, keys, words| go(Driver::open(levels, settings), keys, words);
    let home = |keys, words| go(Driver::home(settings), keys, words);
    let arcade = |keys, words| {
        let driver = Driver::start(settings, |_| Route::Timed(TimedMode::Arcade, 1));
        go(driver, keys, words)
    };
    let mut files = home("o", "Path");
    fs::write(files.home.path().join("levels.sok"), "").unwrap();
    let folder = format!("{}/", files.home.path().display());
    files.paste(&folder);
    let mut endless = Driver::home(settings);
    endless.click("Fling").click("Endless").press("4 2");
    while endless.app.wake_at().is_some() {
        endless.draw(1, 1);
    }
    let levels = Collection::from_text("Samples", &PACK.replace('|', "\n")).ok();
    let menu = Driver::start(settings, |_| {
        Route::Editor(
            Box::new(EditorFile {
                path: None,
                collection: levels,
                encoding: None,
            }),
            None,
        )
    });
    let menu = go(menu, "end up", "no player");
    vec![
        ("home", home("", "Statistics")),
        ("game_menu", home("enter", "Endless")),
        ("settings", home(",", "Theme")),
        ("open", files),
        ("endless", endless),
        ("arcade_start", arcade("", "high score")),
        ("arcade", arcade("enter", "Score")),
        ("browser", open(PACK, "", "0 of 2 solved")),
        ("browser_broken", open(PACK, "down", "no player")),
        ("search", open(PACK, "/ c o r", "Search")),
        ("notes", open(PACK, "N", "Notes")),
        ("lesson", open(PACK, "enter", "Push it")),
        ("help", open(ROOM, "?", "Help")),
        ("help_more", open(ROOM, "? right", "More keys")),
        ("save", open(ROOM, "ctrl-s", "File")),
        ("cursor", open(TWO_BOXES, "tab space right", "send")),
        ("hint", open(ROOM, "h h", "Push that box")),
        ("warning", open(ROOM, "down right up", "no longer")),
        ("lost", open(ROOM, "down right up h", "lost it")),
        ("win", open(PACK, "enter right right right", "on par")),
        ("replay", open(ROOM, "right right right v right", "Paused")),
        ("scrolling", open(&hall(), "", "Moves")),
        ("fling", open(BALLS, "left space", "put down")),
        ("fling_hint", open(BALLS, "h h h", "Fling that")),
        ("editor_shelf", menu),
        ("editor_sokoban", open(ROOM, "e up up -", "open")),
        ("editor_fling", open(BALLS, "e h", "can be won")),
        ("editor_trial", open(ROOM, "e enter right", "Trial")),
        ("editor_answer", open(BALLS, "e v", "Fling that")),
        ("editor_save", open(ROOM, "e ctrl-s", "Title")),
    ]
}

#[test]
fn each_screen_looks_as_it_did() {
    for (name, mut driver) in screens(PLAIN) {
        let home = driver.home.path().display().to_string();
        let text = driver
            .text()
            .replace(&home, "HOME")
            .replace("HOME\\", "HOME/")
            .replace("..\\", "../");
        let rows = text
            .lines()
            .enumerate()
            .map(|(row, line)| match (name, row) {
                // The clock, to the right of the board, is running.
                ("arcade", 3..=6) => line.chars().take(50).collect(),
                // So is a Fling board's, which a busy machine leaves time to tick.
                _ if line.contains("  Time  ") => format!("{}00", &line[..line.len() - 2]),
                _ => line.to_owned(),
            });
        insta::assert_snapshot!(name, rows.collect::<Vec<_>>().join("\n"));
    }
}

#[test]
fn each_screen_with_a_choice_has_the_terminals_cursor() {
    let mut all = screens(PLAIN);
    for (name, keys) in [
        ("map", "enter down enter"),
        ("calendar", "down down enter enter esc"),
    ] {
        let mut driver = Driver::home(PLAIN);
        driver.press(keys);
        all.push((name, driver));
    }
    all.retain_mut(|(_, driver)| take_cursor(&mut driver.draw(80, 24)).is_none());
    let without = Vec::from_iter(all.into_iter().map(|it| it.0));
    assert_eq!(without, ["arcade_start", "notes", "help", "help_more"]);
}

#[test]
fn the_ascii_look_uses_nothing_else() {
    for (name, mut driver) in screens("theme = 'ascii'\nanimations = false") {
        let text = driver.text().replace(['推', '箱', '子', '🧩'], "");
        assert!(text.is_ascii(), "{name}:\n{text}");
    }
}

#[test]
fn each_screen_draws_at_any_size() {
    let mut dice = Dice::new(1);
    for settings in [PLAIN, "animations = false"] {
        for (_, mut driver) in screens(settings) {
            let tiny = (0..=12).flat_map(|width| (0..=8).map(move |height| (width, height)));
            let widths = (13..=90).flat_map(|width| [(width, 3), (width, 23)]);
            let heights = (1..=30).flat_map(|height| [(2, height), (80, height)]);
            let any = [(); 20].map(|()| (1 + dice.below(250) as u16, 1 + dice.below(70) as u16));
            for (width, height) in tiny.chain(widths).chain(heights).chain(any) {
                driver.draw(width, height);
            }
        }
    }
}

#[test]
fn no_run_of_keys_clicks_and_resizes_breaks_a_screen() {
    let mut dice = Dice::new(2);
    // These would end the test, or reach files outside it.
    let allowed = |it: &&(_, &str, &str)| !["quit", "save", "save_as", "open"].contains(&it.1);
    let keys = ACTIONS
        .iter()
        .filter(allowed)
        .map(|it| it.2.split(' ').next().unwrap());
    let keys: Vec<_> = keys.filter(|&key| key != "o").collect();
    let files_here = || fs::read_dir(".").unwrap().count();
    let files_before = files_here();
    for (name, mut driver) in screens("") {
        driver.app.context.settings.hint_seconds = 0.05;
        for _ in 0..150 {
            // Other keys lead to these too, and a file's name would be one in the working folder.
            let words = driver.words();
            if words.contains("File:") || words.contains("Open a file") {
                break;
            }
            let (width, height) = (1 + dice.below(100) as u16, 1 + dice.below(30) as u16);
            driver.draw(width, height);
            let kind = dice.choose([
                MouseEventKind::Down(MouseButton::Left),
                MouseEventKind::Drag(MouseButton::Left),
                MouseEventKind::Up(MouseButton::Left),
                MouseEventKind::ScrollUp,
            ]);
            // Above the footer, where a click could quit.
            let place = (dice.below(100) as u16, dice.below(height.into()) as u16);
            match dice.below(4) {
                0 if place.1 + 1 < height => driver.mouse(kind, place),
                _ => driver.send(Event::Key(dice.pick(&keys).unwrap().parse().unwrap())),
            };
        }
        assert_eq!(files_here(), files_before, "{name} wrote a file");
    }
}

#[test]
fn columns_stay_aligned_beside_a_wide_title() {
    let mut driver = Driver::open(PACK, PLAIN);
    let (column, row) = driver.find("Par");
    assert_eq!(driver.draw(80, 24)[(column + 2, row + 1)].symbol(), "3");
}

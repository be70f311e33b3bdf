//! Drawing, solving, trying and saving levels in the editor.

use std::fs;
use std::path::PathBuf;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::{BALLS, Driver, PLAIN, ROOM};
use crate::collection::Collection;
use crate::tui::event::{MouseButton, MouseEventKind};
use crate::tui::screen::EditorFile;
use crate::tui::screen::Route;

const FILE: &str = "Title: Mine\r\n\r\n; One\r\n#####\r\n#@$.#\r\n#####\r\nA note\r\n\r\n\
                    ; Two\r\n######\r\n# $ .#\r\n######\r\nAuthor: Me\r\n";

fn menu() -> Driver {
    Driver::start(PLAIN, |_| Route::Editor(Box::default(), None))
}

pub fn drawing(level: &str) -> Driver {
    let mut driver = Driver::open(level, PLAIN);
    driver.press("e");
    driver
}

/// The editor on one level of [`FILE`], with the file and the folder that holds it.
fn editing(index: usize) -> (Driver, PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap().join("mine.sok");
    fs::write(&path, FILE).unwrap();
    let collection = Collection::open(&path, None).ok();
    let menu = Box::new(EditorFile {
        path: Some(path.clone()),
        collection,
        encoding: None,
    });
    let driver = Driver::start(PLAIN, |_| Route::Editor(menu, Some(index)));
    (driver, path, folder)
}

/// The level as it is copied, with `|` after each row.
pub fn copied(driver: &mut Driver) -> String {
    let text = driver.press("c").app.context.clipboard.take();
    text.expect("a valid level").replace('\n', "|")
}

#[test]
fn each_flaw_is_named_as_it_comes_and_goes() {
    let mut driver = menu();
    driver.press("enter").sees("There is no player");
    driver.press("enter").sees("not a level yet");
    driver.press("@").sees("no box");
    driver.press("right $").sees("0 goals");
    driver.press("right .").sees("A valid level");
    driver.press("right right -").sees("The wall is open");
    driver.press("u left up up $ left .").sees("cannot be won");
    driver.press("r").sees("There is no player");
    driver.press("u").sees("Boxes 2");
}

#[test]
fn pieces_share_squares_with_goals_and_there_is_one_player() {
    let mut driver = drawing("######|#@$ .#|######");
    driver.press("right . $ right @ right $");
    assert_eq!(copied(&mut driver), "######|# *@*#|######|");
    driver.press("space @ left $");
    assert_eq!(copied(&mut driver), "######|# *$+#|######|");
    driver.press("u u u u y");
    assert_eq!(copied(&mut driver), "######|# *@*#|######|");
}

#[test]
fn the_board_grows_in_every_direction_up_to_the_limit() {
    let mut driver = drawing("#####|#@$.#|#####");
    driver.press("up up up left left left #").sees("Size 7 × 5");
    assert_eq!(copied(&mut driver), "#|-|  #####|  #@$.#|  #####|");
    driver.press(&"shift-right ".repeat(140)).sees("128 × 5");
    driver.press(&"shift-down ".repeat(140)).sees("128 × 128");
}

#[test]
fn a_drag_paints_a_line_as_one_step_and_the_right_button_erases() {
    let mut driver = drawing("########|#@$   .#|#      #|########");
    let (left, right) = (MouseButton::Left, MouseButton::Right);
    let (column, row) = driver.find("┌");
    driver.click("@ player").drag((column, row), (column, row));
    driver.sees("Boxes 0").press("u").click("$ box");
    driver.mouse(MouseEventKind::Down(right), (column, row));
    driver
        .mouse(MouseEventKind::Up(right), (column, row))
        .sees("Boxes 0");
    driver.mouse(MouseEventKind::Down(left), (column, row));
    driver.mouse(MouseEventKind::Drag(left), (column + 12, row));
    driver.mouse(MouseEventKind::Up(left), (column + 12, row));
    driver.lacks("Boxes 1").lacks("Boxes 2").lacks("Boxes 0");
    driver.press("u").sees("Boxes 0").press("u").sees("Boxes 1");
}

#[test]
fn the_solver_proves_its_answers_and_a_change_withdraws_them() {
    let mut driver = drawing(ROOM);
    driver.press("h").sees("in 3 pushes").sees("no fewer");
    driver.press("right").sees("in 3 pushes");
    driver.press("right #").lacks("3 pushes");
    driver.press("h").sees("proved");
}

#[test]
fn a_pasted_board_of_either_game_becomes_a_draft() {
    let mut driver = menu();
    driver.paste("#####|# $.#|#####").sees("no player");
    driver.paste(BALLS).sees("Balls 3");
    driver.paste("Dear diary").sees("no level found");
    driver.press("esc esc enter").sees("Boxes 1");
}

#[test]
fn a_trial_sets_no_record() {
    let mut driver = drawing(ROOM);
    driver.press("enter right right right").sees("Moves 3");
    driver.sees("Won in 3 pushes");
    driver.press("enter").sees("A valid level");
    let room = Collection::from_text("", &ROOM.replace('|', "\n")).unwrap();
    let id = room.entries[0].level().unwrap().id();
    assert!(!driver.app.context.progress.is_solved(id));
}

#[test]
fn a_board_typed_in_from_a_phone_gets_its_answer_fling_by_fling() {
    let mut driver = menu();
    driver.press("down enter").sees("needs at least");
    driver.press("x x x x x x x x o . O x x o").sees("Balls 3");
    let empty = "XXXXXXX|";
    assert_eq!(
        copied(&mut driver),
        format!("{empty}XOXOXXO|{}", empty.repeat(6))
    );
    driver.press("v").sees("Fling that ball right");
    driver.press("enter").sees("Balls 2").sees("Fling that");
    driver.press("left").sees("Balls 3");
    driver.press("right right").sees("Balls 1");
    driver.sees("That is the whole answer");
    driver.press("enter").sees("It can be won.");
}

#[test]
fn a_board_that_is_plainly_lost_has_one_verdict() {
    let mut driver = menu();
    driver.press("down enter o down o").sees("cannot be won");
    driver.press("h");
    while driver.app.wake_at().is_some() {
        driver.draw(80, 24);
    }
    assert_eq!(
        driver
            .sees("proved")
            .text()
            .matches("cannot be won")
            .count(),
        1
    );
}

#[test]
fn the_balls_look_the_same_in_the_answer() {
    let faces = |driver: &mut Driver| {
        let text = driver.text();
        let faces = text
            .split('(')
            .skip(1)
            .filter_map(|it| Some(it.lines().next()?.split_once(')')?.0));
        Vec::from_iter(faces.map(|face| face.trim().to_owned()))
    };
    let mut driver = drawing(BALLS);
    let drawn = faces(&mut driver);
    assert_eq!(drawn.len(), 3);
    assert_eq!(faces(driver.press("enter")), drawn);
    driver.press("esc v").sees("Fling that");
    // The first is starred, and the third is about to be hit.
    assert_eq!(faces(&mut driver)[1], drawn[1]);
}

#[test]
fn renaming_a_new_level_asks_for_its_title_and_its_file() {
    let mut driver = menu();
    driver.press("enter f2").sees("not a level yet");
    driver
        .press("@ right $ right . f2")
        .sees("Title:")
        .sees("File:");
}

#[test]
fn a_broken_level_is_mended_and_the_rest_of_its_file_stays() {
    let (mut driver, path, _folder) = editing(1);
    driver.sees("There is no player").press("ctrl-s");
    assert_eq!(fs::read_to_string(&path).unwrap(), FILE);
    driver.press("@ ctrl-s").sees("Saved as level 2");
    driver.press("left left @ ctrl-s").sees("Saved as level 2");
    let mended = FILE.replace("# $ .#", "#@$ .#");
    assert_eq!(fs::read_to_string(&path).unwrap(), mended);

    driver.press("ctrl-o N e w enter").sees("Saved as level 3");
    driver
        .press("right right @ ctrl-s")
        .sees("Saved as level 3");
    let added = "\r\nNew\r\n\r\n######\r\n# $@.#\r\n######\r\n";
    assert_eq!(fs::read_to_string(&path).unwrap(), mended + added);
    driver.press("esc").sees("3 New").lacks("!");
}

#[test]
fn unsaved_changes_come_back_until_they_are_dropped_or_saved() {
    let (mut driver, _, _folder) = editing(0);
    driver.press("right - esc enter").sees("Boxes 0");
    driver.press("r esc enter").sees("Boxes 1");
    driver.press("up up # ctrl-s esc enter").lacks("One *");
}

#[test]
fn the_game_goes_on_with_the_level_as_it_was_saved() {
    let (_, path, _folder) = editing(0);
    let collection = Collection::open(&path, None).unwrap();
    let mut driver = Driver::start(PLAIN, |_| Route::Collection(Box::new(collection), Some(0)));
    driver.press("e . right right - @ ctrl-s esc");
    driver.press("left").sees("Pushes 1");
    driver.press("esc down").sees("broken");
    driver.press("e left left @ ctrl-s esc").lacks("broken");
    driver.press("enter right right").sees("Moves 2");
}

#[test]
fn renaming_writes_the_title_and_keeps_the_draft() {
    let (mut driver, path, _folder) = editing(0);
    driver.press("right - f2").sees("Title: One");
    driver.press("ctrl-u H a l l enter").sees("Hall *");
    assert_eq!(
        fs::read_to_string(&path).unwrap(),
        FILE.replace("One", "Hall")
    );
    driver
        .press("esc")
        .sees("1 Hall")
        .press("enter")
        .sees("Boxes 0");
}

#[test]
fn any_level_in_play_can_be_edited_and_saved_elsewhere() {
    let mut driver = Driver::open(BALLS, PLAIN);
    let file = driver.home.path().join("boards.txt");
    driver.press("e o ctrl-s tab tab ctrl-u");
    driver
        .paste(file.to_str().unwrap())
        .press("enter")
        .sees("Saved");
    let saved = Collection::open(&file, None).unwrap();
    assert_eq!(saved.entries[0].level().unwrap().pieces(), 4);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 30,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn undo_takes_back_whatever_keys_and_the_mouse_have_done(
        level in select(&[ROOM, BALLS][..]),
        inputs in prop::collection::vec((0..24usize, 0..50u16, 0..23u16), 60),
    ) {
        let keys = "up down left right W A S D # $ . @ - * + o space tab y";
        let keys: Vec<_> = keys.split(' ').collect();
        let mut driver = drawing(level);
        for &(choice, column, row) in &inputs {
            let kind = match choice.checked_sub(keys.len()) {
                None => {
                    driver.press(keys[choice]);
                    continue;
                }
                Some(0) => MouseEventKind::Down(MouseButton::Left),
                Some(1) => MouseEventKind::Down(MouseButton::Right),
                Some(2) => MouseEventKind::Up(MouseButton::Left),
                Some(_) => MouseEventKind::Drag(MouseButton::Left),
            };
            driver.mouse(kind, (column, row));
        }
        driver.press(&"u ".repeat(inputs.len()));
        prop_assert_eq!(copied(&mut driver), format!("{level}|"));
    }
}

//! Boards as images, the panel's place, and a player's own themes and tiles.

use std::fs;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::{BALLS, Driver, PLAIN, ROOM};
use crate::collection::Collection;
use crate::tui::art::Sprite;
use crate::tui::capabilities::{Answer, ImageSupport};
use crate::tui::frame::take_cursor;
use crate::tui::image::Images;
use crate::tui::screen::Route;

const THEME: &str = "[rgb]\npaper = ['#000000', '#010203', '#ffffff']\n";

fn with_images(levels: &str) -> Driver {
    let mut driver = Driver::open(levels, "animations = false\nclock = false");
    let mut support = ImageSupport::default();
    support.hear(Answer::name("kitty"));
    support.hear(Answer::Kitty);
    support.hear(Answer::Cell(10, 20));
    driver.app.context.adapt_to(support);
    driver
}

fn images(driver: &mut Driver) -> Images {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 80, 24));
    driver.app.draw(&mut buffer).expect("images")
}

/// The cell in the middle of the first such sprite.
fn cell_of(sprite: Sprite, driver: &mut Driver) -> (u16, u16) {
    let mut stamps = images(driver).pictures.into_iter().flat_map(|it| it.stamps);
    let stamp = stamps.find(|it| it.key.sprite == sprite).expect("a sprite");
    let middle = |start: i32, cell: u16| (start as u16 + stamp.key.side / 2) / cell;
    (middle(stamp.corner.0, 10), middle(stamp.corner.1, 20))
}

/// A game in `ROOM` whose settings folder has these files.
fn with_files(settings: &str, files: &[(&str, &str)]) -> Driver {
    let home = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    Driver::start_in(home, settings, |_| {
        let collection = Collection::from_text("Sample", &ROOM.replace('|', "\n"));
        Route::Collection(Box::new(collection.unwrap()), None)
    })
}

fn page_color(driver: &mut Driver) -> Color {
    driver.draw(80, 24)[(79, 1)].bg
}

#[test]
fn the_mouse_and_the_coach_work_on_an_image() {
    let mut driver = with_images(ROOM);
    let [start, goal] = [Sprite::Box, Sprite::Goal].map(|it| cell_of(it, &mut driver));
    driver.press("h h").sees("Push that box");
    assert_eq!(cell_of(Sprite::PushRight, &mut driver), start);
    assert_eq!(cell_of(Sprite::Ghost, &mut driver), goal);
    driver.drag(start, goal).sees("Solved in");
    assert_eq!(cell_of(Sprite::BoxOnGoal, &mut driver), goal);
}

#[test]
fn the_terminals_cursor_follows_the_player_and_the_chosen_row() {
    let cursor = |driver: &mut Driver| take_cursor(&mut driver.draw(80, 24)).unwrap();
    let mut driver = with_images(ROOM);
    for key in ["up", "right", "h"] {
        let Position { x, y } = cursor(driver.press(key));
        let facing = if key == "up" {
            Sprite::PlayerUp
        } else {
            Sprite::PlayerRight
        };
        let (column, row) = cell_of(facing, &mut driver);
        assert!(x.abs_diff(column) <= 1 && y.abs_diff(row) <= 1, "{key}");
    }
    driver.press(",");
    let first = cursor(&mut driver);
    assert_eq!(cursor(driver.press("down")).y, first.y + 1);
}

#[test]
fn a_message_over_the_board_cuts_its_rows_out_of_the_image() {
    let mut driver = with_images(BALLS);
    let top = |driver: &mut Driver| images(driver).pictures[0].windows[0].y;
    assert_eq!(top(&mut driver), 1);
    driver.app.context.notices.refuse("word ".repeat(40));
    assert_eq!(top(&mut driver), 3);
}

#[test]
fn a_board_at_rest_asks_for_no_frame() {
    for levels in [ROOM, BALLS] {
        assert_eq!(with_images(levels).press("up down").app.wake_at(), None);
    }
}

#[test]
fn the_panel_is_at_the_side_whatever_the_shape_of_the_level() {
    let room = |width: usize, height: usize| {
        let row = |inside: &str| format!("#{inside:0$}#|", width - 2);
        let wall = "#".repeat(width) + "|";
        format!("{wall}{}{}{wall}", row("@$."), row("").repeat(height - 3))
    };
    for settings in [PLAIN, ""] {
        for (width, height) in [
            (5, 3),
            (12, 4),
            (6, 18),
            (16, 11),
            (19, 11),
            (19, 16),
            (24, 14),
        ] {
            let (column, row) = Driver::open(&room(width, height), settings).find("Moves");
            assert!(column > 50 && row == 3, "{width} by {height}");
        }
    }
}

#[test]
fn a_players_theme_and_tiles_are_used() {
    let mut driver = with_files("theme = 'Ink'", &[("themes/ink.toml", THEME)]);
    assert_eq!(page_color(&mut driver), Color::Rgb(1, 2, 3));

    let sheet = "goal\n|GOAL  |\n|      |\n|      |";
    let settings = format!("{PLAIN}tiles = 'words'");
    with_files(&settings, &[("tiles/words/glyphs-6.txt", sheet)]).sees("GOAL");
}

#[test]
fn the_settings_screen_offers_a_players_theme() {
    let mut driver = with_files("", &[("themes/ink.toml", THEME)]);
    driver.press(", left").sees("‹ ink ›");
    assert_eq!(page_color(&mut driver), Color::Rgb(1, 2, 3));
}

#[test]
fn a_faulty_look_names_its_file_and_line_and_the_game_starts() {
    for (settings, file, text, warning) in [
        (
            "theme = 'a'",
            "themes/a.toml",
            "\n[rgb]\nbox = 3",
            "a.toml: line 3",
        ),
        ("theme = 'b'", "themes/a.toml", THEME, "config.toml: line 1"),
        (
            "tiles = 'a'",
            "tiles/a/box.svg",
            "<svg>\n<g a=b/>",
            "box.svg: line 2",
        ),
        (
            "tiles = 'a'",
            "tiles/a/wall.svg",
            "<svg xmlns='http://www.w3.org/2000/svg'><path d='M0 0H9' stroke='red' stroke-dasharray='1e-5'/></svg>",
            "wall.svg: line 1",
        ),
        (
            "tiles = 'a'",
            "tiles/a/pixels-3.txt",
            "box\n|2|",
            "pixels-3.txt: line 2",
        ),
        (
            "tiles = 'a'",
            "tiles/a/crate.svg",
            "",
            "no file has the name",
        ),
    ] {
        let mut driver = with_files(settings, &[(file, text)]);
        driver.sees(warning).press("right").sees("Pushes 1");
    }
}

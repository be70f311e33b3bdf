//! The home screen, the menus behind it, and the help.

use super::campaigns::solve;
use super::{Driver, PLAIN};
use crate::tui::tests::{BALLS, ROOM};

/// How many rows the arrows can choose.
fn choices(driver: &mut Driver) -> usize {
    let mut seen = vec![driver.press("home").text()];
    while seen.last() != Some(&driver.press("down").text()) {
        seen.push(driver.text());
    }
    seen.len()
}

#[test]
fn the_home_screen_has_nine_rows_at_most() {
    let mut driver = Driver::home(PLAIN);
    assert_eq!(choices(&mut driver), 8);
    for pack in ["sokoban-campaign", "sokoban-8x8", "fling-campaign"] {
        solve(&driver, pack, 0..1);
    }
    driver
        .paste(ROOM)
        .sees("Moves")
        .press("esc")
        .sees("Continue");
    assert_eq!(choices(&mut driver), 9);
}

#[test]
fn enter_twice_begins_either_games_first_lesson() {
    Driver::home(PLAIN)
        .press("enter enter")
        .sees("1/8 First Fling");
    Driver::home(PLAIN)
        .press("down enter enter")
        .sees("1/8 First Push");
}

#[test]
fn a_games_row_and_menu_offer_the_pack_that_is_next() {
    let mut driver = Driver::home(PLAIN);
    for (pack, levels, next) in [
        ("sokoban-tutorial", 0..2, "Tutorial 2/8"),
        ("sokoban-tutorial", 2..8, "Journeys 0/70"),
        ("sokoban-campaign", 0..1, "Rooms 1/100"),
    ] {
        solve(&driver, pack, levels);
        driver.app.show();
        driver.sees(&format!("Sokoban {next}")).click("Sokoban");
        driver.sees(&format!("› {next}")).press("esc");
    }
    solve(&driver, "fling-campaign", 0..1);
    driver.app.show();
    driver.sees("Fling Campaign 1/280");
}

#[test]
fn help_opens_on_a_few_keys_and_has_the_others_a_page_further() {
    for level in [ROOM, BALLS] {
        let mut driver = Driver::open(level, PLAIN);
        driver.press("?").sees("h hint").sees("redo");
        driver.lacks("lines of play").lacks("scroll");
        driver
            .click("more keys")
            .sees("lines of play")
            .lacks("scroll");
        driver
            .press("left")
            .sees("h hint")
            .press("esc")
            .lacks("Help");
    }
}

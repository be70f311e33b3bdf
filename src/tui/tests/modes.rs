//! Arcade, Endless and the daily puzzle.

use super::{Driver, PLAIN};
use crate::tui::screen::ArcadeScreen;

fn arcade() -> Driver {
    let mut driver = Driver::start(PLAIN, |_| vec![Box::new(ArcadeScreen::new(1))]);
    driver.press("enter");
    driver
}

#[test]
fn a_pause_hides_the_board_and_so_does_leaving_the_screen() {
    let mut driver = arcade();
    for keys in ["p", "esc", "? esc"] {
        driver.sees("oo").press(keys).lacks("oo").sees("go on");
        assert_eq!(driver.app.wake_at(), None);
        driver.press("enter");
    }
}

#[test]
fn arcade_spends_hints_and_keeps_the_score() {
    let mut driver = arcade();
    for left in ["Hints 2", "Hints 1", "Hints 0"] {
        driver
            .press("h h")
            .sees("Fling that")
            .sees(left)
            .press("enter");
    }
    driver.sees("Score 1").press("h").sees("No hints are left");
    driver.press("esc esc").sees("best 1");
}

#[test]
fn endless_plays_a_friends_seed_and_goes_on_from_it() {
    let mut driver = Driver::home(PLAIN);
    driver
        .click("Endless")
        .press("left left 4 2 7 backspace enter");
    driver
        .sees("difficulty 1, seed 42")
        .press("H")
        .sees("Solved in");
    driver
        .press("esc esc")
        .click("Continue")
        .sees("difficulty 1, seed 43");
    driver
        .press("H")
        .sees("Solved in")
        .press("enter")
        .sees("seed 44")
        .press("p")
        .sees("seed 43");
}

#[test]
fn the_daily_puzzle_shows_its_difficulty_and_seed() {
    let mut driver = Driver::home(PLAIN);
    driver
        .click("Daily")
        .sees("Daily › Fling")
        .sees("Difficulty")
        .sees("Seed 2");
}

//! Arcade and Challenge.

use std::time::Instant;

use super::{Driver, PLAIN, after_quitting, win_by_hand};
use crate::fling::generate::generate;
use crate::play::mode::{TimedMode, TimedRun};
use crate::recipe::Recipe;
use crate::store::{Progress, SavedRun, today};
use crate::tui::screen::Route;

fn begun(mode: TimedMode) -> Driver {
    let mut driver = Driver::start(PLAIN, |_| Route::Timed(mode, 1));
    driver.press("enter");
    driver
}

#[test]
fn a_pause_hides_the_board_and_so_does_leaving_the_screen() {
    let mut driver = begun(TimedMode::Arcade);
    for keys in ["p", "esc", "? esc"] {
        driver
            .sees("Balls")
            .press(keys)
            .lacks("Balls")
            .sees("go on");
        assert_eq!(driver.app.wake_at(), None);
        driver.press("enter");
    }
}

#[test]
fn arcade_spends_hints_and_a_run_that_is_ended_has_a_result() {
    let mut driver = begun(TimedMode::Arcade);
    for left in ["Hints 2", "Hints 1", "Hints 0"] {
        driver
            .press("h h")
            .sees("Fling that")
            .sees(left)
            .press("enter");
    }
    driver.sees("Boards 1").press("h").sees("No hints are left");
    driver
        .press("esc esc")
        .click("Against")
        .sees("Arcade paused")
        .click("Arcade")
        .press("r")
        .sees("You cleared 1 board for")
        .sees("A new high score");
    driver
        .press("esc")
        .sees("Arcade best")
        .click("Arcade")
        .sees("You start with");
}

#[test]
fn a_run_survives_quitting_with_its_board_and_its_hints() {
    let mut driver = begun(TimedMode::Arcade);
    win_by_hand(&mut driver, generate(Recipe::of(1, 1))).sees("for speed");
    driver
        .press("h h")
        .sees("Fling that")
        .press("enter")
        .sees("Flings 1");
    let mut later = after_quitting(driver);
    later
        .sees("clock paused")
        .click("Against")
        .sees("Arcade paused")
        .click("Arcade")
        .sees("1 board cleared");
    later
        .press("enter")
        .sees("Flings 1")
        .sees("Hints 2")
        .sees("Boards 1");
}

#[test]
fn a_run_whose_time_is_up_has_a_result_and_no_longer_waits() {
    let (mut driver, now) = (Driver::home(PLAIN), Instant::now());
    let mut run = TimedRun::new(TimedMode::Challenge, 1, today());
    run.resume(now);
    driver.app.context.progress.save_run(SavedRun {
        run: run.paused(now + run.rules().clock),
        flings: String::new(),
    });
    driver
        .click("Against")
        .click("Challenge")
        .press("enter")
        .sees("You cleared no board");
    driver.press("esc").sees("Arcade").lacks("paused");
}

#[test]
fn a_challenge_ends_with_its_tenth_board() {
    let mut driver = begun(TimedMode::Challenge);
    for board in 0..10 {
        driver.sees(&format!("Board {} of 10", board + 1));
        win_by_hand(
            &mut driver,
            generate(Recipe::of(1 + board / 2, 1 + board as u64)),
        );
    }
    driver.sees("You cleared 10 boards in").sees("› 1 10");
    driver.press("esc").click("Against").sees("Challenge best");
}

#[test]
fn the_high_score_of_an_older_release_still_shows() {
    let mut driver = Driver::home(PLAIN);
    let old = r#"{"version":1,"high_score":12}"#;
    std::fs::write(driver.home.path().join("arcade.json"), old).unwrap();
    driver.app.context.progress = Progress::at(Some(driver.home.path().into()), |_| {});
    driver.app.show();
    driver
        .click("Against")
        .sees("best 12 boards")
        .click("Arcade")
        .sees("longest run cleared 12 boards");
}

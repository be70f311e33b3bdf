//! Reviews, and trying their mistakes again.

use super::{BALLS, Driver, PLAIN};
use crate::collection::Notation;
use crate::sokoban::Level;

const HALL: &str = "########|#      #|#@$ .  #|#      #|########";

/// A review of a win with a loss that was undone, and then a box pushed back and forth.
fn reviewing() -> Driver {
    let mut driver = Driver::open(HALL, PLAIN);
    driver.press("down right up u");
    driver.press("left up right up right right down left up left left down right right");
    driver.sees("Solved in").press("R");
    driver.sees("This win took 4 pushes, and the shortest takes 2. The review found 2 mistakes.");
    driver
}

#[test]
fn the_arrows_step_through_the_mistakes_and_the_better_move_is_hidden_until_asked_for() {
    let mut driver = reviewing();
    driver.press("right").sees("Push 1 lost it");
    driver
        .press("right")
        .sees("Can you do better?")
        .lacks("It is better");
    driver
        .press("h")
        .sees("It is better to push the same box 2 squares right.");
    driver
        .press("enter")
        .sees("Push 2 wasted 2 pushes.")
        .lacks("It is better");
    driver
        .press("left")
        .sees("The crossed-out push loses.")
        .lacks("It is better");
}

#[test]
fn a_wrong_try_gets_its_reason_and_a_right_one_leads_on() {
    let mut driver = reviewing();
    driver.press("right space").sees("The board is yours.");
    driver
        .press("up")
        .sees("that box cannot reach any goal. Press u to try again.");
    driver.press("u left up right").sees("Yes, that is as good");
    driver.press("enter").sees("Review, 2 of 2");
    driver
        .press("space left")
        .sees("That keeps the win, but it wastes 2 pushes.");
    driver.press("esc").sees("Can you do better?");
    driver.press("left").sees("Review, 1 of 2");
}

#[test]
fn a_shorter_win_in_a_try_changes_no_record() {
    let mut driver = reviewing();
    let record = |driver: &Driver| driver.app.context.progress.record(Level::drawn(HALL).id());
    let before = record(&driver);
    driver
        .press("right right space left up right right")
        .sees("Yes, that is as good");
    assert_eq!(record(&driver), before);
    driver.press("esc esc").sees("Solved in");
    assert_eq!(record(&driver), before);
}

#[test]
fn a_fling_is_tried_again_from_the_ball_in_hand() {
    let mut driver = Driver::open(BALLS, PLAIN);
    driver
        .press("tab tab shift-left u left shift-right shift-up")
        .sees("Solved");
    driver
        .press("R")
        .sees("This win took 2 flings. The review found 1 mistake.");
    driver
        .press("right right space tab tab shift-left")
        .sees("Fling 1 lost it: no ball can be flung.");
    driver
        .press("u left shift-right")
        .sees("Yes, that keeps the win.");
    driver.press("enter").sees("Solved");
}

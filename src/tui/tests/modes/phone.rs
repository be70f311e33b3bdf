//! Solving a board from a phone.

use super::{Driver, PLAIN, after_quitting};

#[test]
fn the_answer_appears_as_the_balls_go_in_and_the_board_is_kept() {
    let mut driver = Driver::home(PLAIN);
    driver
        .click("Fling")
        .click("Solve a board")
        .press("o o")
        .sees("No answer");
    driver
        .press("x x x space")
        .sees("It can be won.")
        .sees("right.");
    driver
        .press("r")
        .sees("Balls 0")
        .press("u")
        .sees("It can be won.");

    let mut later = after_quitting(driver);
    later
        .click("Fling")
        .click("Solve a board")
        .sees("It can be won.")
        .press("enter");
    later
        .sees("Fling that")
        .press("enter")
        .sees("Flings 1")
        .press("enter")
        .sees("whole answer");
}

//! Lines of play, and taking over or shortening a replay.

use super::{BALLS, Driver, PLAIN, ROOM, TWO_BOXES};
use crate::collection::Notation;
use crate::sokoban::Level;

fn play(level: &str) -> Driver {
    Driver::open(level, PLAIN)
}

/// The room's records, each marked `+` if it is assisted.
fn records(driver: &Driver) -> Vec<String> {
    let record = driver.app.context.progress.record(Level::drawn(ROOM).id());
    let wins = record.wins();
    wins.map(|(win, assisted)| win.solution.clone() + if assisted { "+" } else { "" })
        .collect()
}

#[test]
fn a_move_after_an_undo_leaves_the_old_line_to_go_back_to() {
    let mut driver = play(ROOM);
    driver.press("b").sees("no lines yet");
    driver
        .press("right right u u up right down b")
        .sees("2 lines");
    driver.sees("Line 2 3 1 lost").sees("You are here");
    driver.press("down").sees("After move 2 of 2, push 2 of 2");
    assert_eq!(driver.press("esc").moves(), "urD");
    assert_eq!(driver.press("b down left enter").moves(), "R");
    assert_eq!(driver.press("y").moves(), "RR");
}

#[test]
fn a_line_is_named_deleted_and_brought_back() {
    let mut driver = play(ROOM);
    driver.press("right u up b down f2 q h").paste("\u{1b}!");
    driver.press("enter").sees("qh").lacks("Line 1");
    driver.press("delete").sees("Deleted qh").sees("1 line ");
    driver.press("u").sees("2 lines");
    assert_eq!(driver.press("enter").moves(), "R");
    assert_eq!(
        driver
            .press("b delete delete")
            .sees("No lines are left")
            .press("esc")
            .moves(),
        ""
    );
}

#[test]
fn fling_has_lines_too_with_what_the_coach_has_proved() {
    let mut driver = play(BALLS);
    driver.press("left shift-right h").sees("can still be won");
    driver.press("b").sees("Line 1 1 + winnable");
    driver
        .press("esc r")
        .paste("4 5 L")
        .press("b")
        .sees("2 lines");
    assert_eq!(driver.press("down enter").moves(), "4 1 R");
}

#[test]
fn a_jump_goes_to_any_move_or_push_of_the_line() {
    let mut driver = play(ROOM);
    driver.press("up down right left right right");
    assert_eq!(driver.press(": 2 enter").moves(), "ud");
    assert_eq!(driver.press(": p 2 enter").moves(), "udRlrR");
    assert_eq!(driver.press(": 0 esc").moves(), "udRlrR");
    driver.press(": 7 enter").sees("only 6 moves");
    driver.press(": p 3 enter").sees("fewer than 3 pushes");
    driver.press(": q enter").sees("Type a number");
}

#[test]
fn a_restart_is_a_clean_attempt_and_the_hinted_moves_stay_assisted() {
    let mut driver = play(ROOM);
    driver.press("h").sees("can still be won").press("enter r");
    driver
        .sees("Level 1 ✓ solved")
        .press("u")
        .sees("Level 1 assisted");
    assert_eq!(records(&driver), ["RRR+"]);
    driver
        .press("r up down right right right")
        .lacks("Recorded as assisted");
    assert_eq!(records(&driver), ["udRRR", "RRR+"]);
}

#[test]
fn a_record_that_is_taken_over_and_beaten_is_unaided() {
    let mut driver = play(ROOM);
    driver.press("right up down right right b delete esc");
    driver.press("v : 1 enter").sees("Paused, 1 of 5");
    assert_eq!(driver.press("T").lacks("assisted").moves(), "R");
    driver.press("right right").sees("A new personal best");
    assert_eq!(records(&driver), ["RRR"]);
}

#[test]
fn a_files_solution_that_is_taken_over_is_help() {
    let mut driver = play(&format!("{ROOM}||Solution|RRR"));
    driver
        .press("v home right T")
        .sees("assisted")
        .press("right right");
    assert_eq!(records(&driver), ["RRR+"]);
}

#[test]
fn a_replay_shortens_a_record_and_shows_before_and_after() {
    let mut driver = play(ROOM);
    driver.press("up down right right right r v m");
    driver
        .sees("After 3 moves, 3 pushes")
        .sees("Before 5 moves, 3 pushes");
    assert_eq!(records(&driver), ["udRRR", "RRR+"]);
}

#[test]
fn a_files_snapshots_are_lines() {
    let mut driver = play(&format!(
        "{TWO_BOXES}||Snapshot \"Top first\"|RR||Snapshot|dr*R||Snapshot|lll"
    ));
    driver
        .lacks("assisted")
        .press("b")
        .sees("2 lines")
        .sees("Top first 2 2 +");
    assert_eq!(driver.press("esc end").sees("assisted").moves(), "drR");
}

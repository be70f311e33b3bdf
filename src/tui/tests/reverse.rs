//! Reverse mode, and joining its lines to the forward ones.

use super::{Driver, PLAIN, ROOM};
use crate::collection::Notation;
use crate::sokoban::Level;

/// Forwards the player is on the left of the box, and only a jump leads round it.
const CORRIDOR: &str = "#########|#@$   . #|#########";

fn play(level: &str) -> Driver {
    Driver::open(level, PLAIN)
}

/// Whether the level counts as solved, and whether only with help.
fn standing(driver: &Driver, level: &str) -> (bool, bool) {
    let (progress, id) = (&driver.app.context.progress, Level::drawn(level).id());
    (progress.is_solved(id), progress.record(id).is_assisted())
}

#[test]
fn pulls_that_meet_a_forward_line_join_into_the_players_own_win() {
    let mut driver = play(ROOM);
    driver
        .press("right r z right right right left")
        .lacks("This meets");
    driver.press("left").sees("This meets your forward lines");
    driver.press("enter").sees("Solved in 3 moves and 3 pushes");
    assert_eq!(standing(&driver, ROOM), (true, false));
}

#[test]
fn pushes_that_meet_a_reverse_line_join_too() {
    let mut driver = play(ROOM);
    driver
        .press("z right right right left z right")
        .lacks("This meets");
    driver.press("right").sees("This meets your reverse lines");
    assert_eq!(driver.press("enter").sees("Solved in").moves(), "RRR");
    assert_eq!(standing(&driver, ROOM), (true, false));
    driver.press("r right right").lacks("This meets");
}

#[test]
fn a_step_into_a_box_jumps_until_the_first_pull() {
    let mut driver = play(CORRIDOR);
    driver.press("z right right right right right");
    assert_eq!(driver.moves(), "[]rrrr[rr]");
    driver.press("left left right").sees("A box is in the way");
    assert_eq!(driver.moves(), "[]rrrr[rr][ll]L");
    assert_eq!(driver.press("u shift-left").moves(), "[]rrrr[rr][ll]l");
}

#[test]
fn the_mouse_pulls_a_box_all_the_way_back() {
    let mut driver = play(ROOM);
    let (crate_, goal) = (driver.press("z").find("┌"), driver.find("<>"));
    driver.drag(crate_, goal).sees("This meets the start");
    assert_eq!(driver.press("enter").moves(), "RRR");
}

#[test]
fn a_bad_pull_is_warned_of_and_the_hint_rewinds_it() {
    let mut driver = play("##########|#@$  .   #|##########");
    driver
        .press("z")
        .paste("[5r]RR")
        .sees("can no longer be won");
    driver
        .press("h")
        .sees("just after pull 1, which lost it")
        .press("enter")
        .sees("Pulls 0");
    driver
        .press("h")
        .sees("in 3 pulls")
        .press("h")
        .sees("Pull that box 3 squares left");
    driver
        .press("enter")
        .sees("an assisted solution")
        .press("enter");
    assert_eq!(
        standing(&driver, "##########|#@$  .   #|##########"),
        (true, true)
    );
}

#[test]
fn a_reverse_solution_that_was_only_watched_solves_nothing() {
    let mut driver = play(ROOM);
    driver
        .press("z H")
        .sees("This meets the start")
        .press("enter")
        .sees("by the coach");
    assert_eq!(standing(&driver, ROOM), (false, true));
}

#[test]
fn help_on_one_side_is_help_on_the_other_until_a_restart() {
    let mut driver = play(ROOM);
    driver
        .press("z h")
        .sees("can still be won")
        .press("z")
        .sees("assisted");
    driver
        .press("z")
        .sees("assisted")
        .press("z r")
        .lacks("assisted");
    driver.press("z").lacks("assisted");
}

#[test]
fn a_reverse_snapshot_is_a_reverse_line() {
    let mut driver = play(&format!("{ROOM}||Snapshot|[rrr]L"));
    driver.press("b").sees("no lines yet");
    driver.paste("[]r").sees("for reverse mode");
    assert_eq!(driver.press("z end").moves(), "[rrr]L");
    driver.paste("RRR").sees("start with a jump");
}

#[test]
fn leaving_reverse_mode_comes_back_to_a_win() {
    let mut driver = play(ROOM);
    driver
        .press("right right right z")
        .lacks("Solved in")
        .lacks("review");
    driver.press("right esc").sees("Solved in 3 moves");
    driver.press("z h").sees("can still be won");
    driver.press("z").sees("assisted").lacks("Solved in");
}

#[test]
fn a_hint_on_a_won_board_leaves_enter_free_to_join() {
    let mut driver = play(ROOM);
    driver
        .press("z right right right left left left h")
        .sees("This meets the start");
    driver.press("enter").sees("Solved in 3 moves");
    assert_eq!(standing(&driver, ROOM), (true, false));
}

//! Playing a level: keys, the mouse, the coach, pasting and saving.

use std::fs;

use super::{BALLS, Driver, PLAIN, ROOM, TWO_BOXES};
use crate::collection::Collection;
use crate::tui::event::MouseEventKind;

fn play(level: &str) -> Driver {
    Driver::open(level, PLAIN)
}

impl Driver {
    /// The moves so far, by way of the clipboard.
    pub(super) fn moves(&mut self) -> String {
        self.press("C");
        self.app.context.clipboard.take().unwrap_or_default()
    }
}

#[test]
fn the_first_screens_name_undo_restart_and_hint() {
    for mut driver in [play(ROOM), play(BALLS)] {
        driver.sees("u undo r restart h hint");
    }
}

#[test]
fn a_player_who_starts_on_the_goal_gets_a_hint() {
    let mut driver = play("######|#    #|# $+ #|#    #|######");
    driver.press("h").sees("can still be won");
    driver.press("enter").sees("Solved in");
}

#[test]
fn standing_on_the_last_goal_is_no_win() {
    play("######|#.@$ #|######")
        .press("left")
        .sees("Moves 1")
        .lacks("Solved");
}

#[test]
fn a_stuck_box_is_flagged_at_once_unless_warnings_are_off() {
    let level = "#####|#@$ #|#  .#|#####";
    assert!(
        play(level)
            .press("right")
            .words()
            .contains("no longer be won")
    );
    let mut unwarned = Driver::open(level, "warnings = false");
    unwarned.press("right").lacks("no longer be won");
}

#[test]
fn undoing_a_step_away_from_a_box_leaves_the_box() {
    let mut driver = play(ROOM);
    let before = driver.press("right").find("┌");
    assert_eq!(driver.press("left u").find("┌"), before);
}

#[test]
fn a_won_level_has_a_sentence_for_a_hint_and_can_be_undone() {
    let mut placed = play("#####|#@* #|#####");
    placed
        .sees("Every box starts on")
        .press("h")
        .sees("cannot be");
    let mut driver = play(ROOM);
    driver.press("right right right h").sees("already won");
    driver.press("u").lacks("Solved").sees("Moves 2");
}

#[test]
fn a_box_sealed_in_walls_on_its_goal_is_decoration() {
    let mut driver = play("#######|#@$ .##|#####*#|    ###");
    driver
        .press("right")
        .lacks("no longer")
        .press("h")
        .sees("can still be won");
}

#[test]
fn hints_come_in_two_grades_and_play_as_one_step() {
    let mut driver = play(ROOM);
    driver.press("h").sees("can still be won").lacks("▶▶");
    driver.press("h").sees("▶▶").sees("3 squares right");
    assert_eq!(driver.press("enter").sees("assisted").moves(), "RRR");
    assert_eq!(driver.press("u").moves(), "");
}

#[test]
fn esc_or_a_move_cancels_a_hint_and_none_arrives_later() {
    for key in ["esc", "up"] {
        let mut driver = play(TWO_BOXES);
        driver
            .press("h")
            .press(key)
            .lacks("Thinking")
            .lacks("still be won");
        assert_eq!(driver.app.wake_at(), None);
        driver.sees("Moves");
    }
}

#[test]
fn a_rewind_keeps_the_moves_as_redo() {
    let mut driver = play(ROOM);
    driver
        .press("right down right up left h")
        .sees("just after push 2, which lost it");
    assert_eq!(driver.press("enter").moves(), "Rdr");
    assert_eq!(driver.press("end").moves(), "RdrUl");
    assert_eq!(driver.press("home").moves(), "");
}

#[test]
fn the_solution_plays_itself_and_can_be_paused_or_taken_over() {
    let mut driver = play(TWO_BOXES);
    driver.press("H space").sees("Paused").lacks("Solved");
    driver.press("space").sees("Solved in");
    driver.press("r H up").lacks("Playing the solution");
    assert_eq!(driver.app.wake_at(), None);
}

#[test]
fn a_search_that_runs_out_of_time_offers_to_think_longer() {
    let (wall, aisle) = ("#".repeat(12), "#          #|");
    let rows = "#  $    .  #|".repeat(12);
    let mut driver = play(&format!("{wall}|#@         #|{rows}{aisle}{wall}"));
    driver.app.context.settings.hint_seconds = 0.0;
    driver
        .press("h")
        .sees("ran out of time")
        .sees("t think longer");
    driver.app.context.settings.hint_seconds = 60.0;
    driver.press("t").sees("can still be won");
}

#[test]
fn a_solution_in_the_file_needs_no_search() {
    let mut driver = play(&format!("{ROOM}||Solution|RRR"));
    driver.app.context.settings.hint_seconds = 0.0;
    driver.press("h").sees("can still be won");
}

#[test]
fn a_level_that_is_lost_from_the_start_offers_no_undo() {
    play("#####|#$@.#|#####")
        .sees("This level cannot be solved")
        .lacks("to undo");
}

#[test]
fn a_win_can_be_shortened_and_replayed() {
    let mut driver = play(ROOM);
    driver
        .press("up down right right right")
        .sees("Solved in 5 moves");
    driver.press("m").sees("Shortened to 3 moves");
    driver
        .press("v space")
        .sees("Shortened")
        .press("home right")
        .sees("Paused, 1 of 3");
    driver.press("+ + + space").sees("Finished").sees("8×");
}

#[test]
fn a_key_during_an_animation_acts_at_once() {
    let mut driver = Driver::open(BALLS, "");
    driver.press("left shift-right shift-up");
    assert_eq!(driver.moves(), "4 1 R,4 4 U");
    assert!(driver.press("u").words().contains("Balls 2"));
}

#[test]
fn a_refused_fling_says_why() {
    let mut driver = play(BALLS);
    driver
        .press("shift-up")
        .sees("no ball that way")
        .sees("Flings 0");
}

#[test]
fn the_cursor_and_the_mouse_walk_and_send_boxes() {
    let mut driver = play(ROOM);
    assert_eq!(driver.press("space up right right space").moves().len(), 3);
    assert_eq!(driver.press("u tab space right right space").moves(), "RR");

    let mut driver = play(ROOM);
    let (player, goal) = (driver.find("()"), driver.find("<>"));
    driver
        .click("┌")
        .sees("•")
        .drag(goal, goal)
        .sees("Solved in 3 moves");
    let crate_ = driver.mouse(MouseEventKind::ScrollUp, player).find("┌");
    assert_eq!(driver.drag(crate_, goal).moves(), "RRR");
}

#[test]
fn a_dragged_ball_is_flung() {
    let mut driver = play(BALLS);
    let (column, row) = driver.find("^^");
    assert_eq!(
        driver.drag((column, row), (column + 9, row + 1)).moves(),
        "4 1 R"
    );
}

#[test]
fn pasted_moves_are_made_and_a_pasted_level_opens() {
    let mut driver = play(ROOM);
    driver.paste("uuu").sees("Pasted move 2 is illegal");
    assert_eq!(driver.paste("2R|").moves(), "RR");
    driver
        .paste("r r|r")
        .sees("Whose solution")
        .press("enter")
        .sees("Solved in 3 moves");
    driver.paste("Dear \u{1b}[2Jdiary").sees("Pasted text");
    driver.paste(BALLS).sees("Balls 3");
    driver
        .paste(&TWO_BOXES.replace('|', "||"))
        .sees("Placed 0/2");
}

#[test]
fn a_level_is_copied_and_saved_as_it_reads_back() {
    let mut driver = play(ROOM);
    let copied = driver
        .press("right c")
        .app
        .context
        .clipboard
        .take()
        .unwrap();
    assert!(copied.contains(&ROOM.replace('|', "\n")));

    let file = driver.home.path().join("mine.sok");
    let path = file.to_str().unwrap();
    driver
        .press("ctrl-s ctrl-u")
        .paste(path)
        .press("enter")
        .sees("Saved");
    let saved = fs::read_to_string(&file).unwrap();
    assert_eq!(
        Collection::from_text("", &saved).unwrap().entries[0].move_lists[0].text,
        "R"
    );
    driver
        .press("right ctrl-s ctrl-u")
        .paste(path)
        .press("enter")
        .sees("Cannot save");
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
}

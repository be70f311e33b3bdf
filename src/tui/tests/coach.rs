//! The coach at the board.

use super::{Driver, PLAIN, ROOM};
use crate::collection::{Collection, Origin};
use crate::tui::screen::Route;

/// The crossed-out move in the plain look.
const CROSS: &str = "><";

impl Driver {
    /// Waits for a word of the coach's note, and gives the whole note, however it is wrapped.
    fn note(&mut self, word: &str) -> String {
        let text = self.sees(word).text();
        let lines = text
            .lines()
            .filter_map(|line| Some(line.split_once('▌')?.1.trim()));
        Vec::from_iter(lines).join(" ")
    }
}

#[test]
fn a_hint_gives_its_purpose_and_counts_squares() {
    let mut driver = Driver::open("#####|#@$.#|#####", PLAIN);
    assert_eq!(
        driver.press("h").note("still"),
        "This can still be won, with one push. Move that box to fill the last goal."
    );
    assert_eq!(
        driver.press("h").note("square"),
        "Push that box one square right, to fill the last goal."
    );
}

/// The box has to go one square away from its goal before the player can get behind it.
const LONG_WAY: &str = "  ######|###    #|#.@$   #|###    #|  ######";

#[test]
fn a_clue_comes_before_the_piece_and_its_path() {
    let mut driver = Driver::open(LONG_WAY, PLAIN);
    driver.press("h").sees("Every win").lacks("Move that box");
    driver.press("h").sees("Move that box").lacks("Every win");
    driver.press("h").sees("Push that box");
    // Someone who has the clue is not given it again.
    driver.press("esc").sees("Clue:");
    driver.press("h").sees("Move that box");
}

#[test]
fn a_clue_lasts_until_it_is_met_and_undo_brings_it_back() {
    let mut driver = Driver::open(LONG_WAY, PLAIN);
    driver.press("h").sees("Every win");
    driver.press("left right").sees("Clue:").lacks("have done");
    driver.press("right").sees("have done").lacks("Clue:");
    driver.press("u").sees("Clue:");
    driver.press("right up right right down").sees("have done");
    driver.press("left").lacks("have done").lacks("Clue:");
    // A new attempt starts clean.
    driver.press("r").lacks("Clue:");
}

#[test]
fn enter_plays_the_move_while_only_the_clue_is_on_show() {
    let mut driver = Driver::open(LONG_WAY, PLAIN);
    driver.press("h").sees("Every win");
    driver.press("enter").sees("Solved in");
}

#[test]
fn a_loss_says_when_it_shows_an_earlier_board() {
    let mut driver = Driver::open(ROOM, PLAIN);
    driver
        .press("down right up h")
        .sees("Push 1 lost it")
        .lacks("Looking back");
    let note = driver.press("down h").note("Looking back");
    assert!(
        note.starts_with("Looking back at the board just after push 1, which lost it:"),
        "{note}"
    );
}

#[test]
fn a_deep_loss_shows_what_it_gave_up() {
    let board = "XXXXXXXX|XXXXXXOX|XXXXXXXX|XXXOXXXX|OXXOXXXO|XXXXXOXX|XXXXXOXX";
    let mut driver = Driver::open(board, PLAIN);
    let note = driver.press("D h").note("lost it");
    assert!(
        note.starts_with("Fling 1 lost it. This is the board just before it."),
        "{note}"
    );
    driver.sees("Flings 0").press("esc").sees("Flings 1");
}

#[test]
fn a_search_that_runs_out_plays_its_attempt_and_says_that_it_proves_nothing() {
    let board = "OXXOXXXO|OXOXXXXO|XOXXOXXX|XOXOXXOO|XOOXOXOX|OOOXXXXO|XOOOOXXX";
    let mut driver = Driver::open(board, PLAIN);
    driver.app.context.settings.hint_seconds = 0.0;
    assert!(driver.press("h").note("verdict").contains("proves nothing"));
    assert!(
        driver
            .press("h")
            .note("That is as far")
            .contains("proves nothing")
    );
    assert_eq!(driver.press("esc").moves(), "");
}

#[test]
fn the_losing_push_stays_crossed_out_after_the_rewind() {
    let mut driver = Driver::open(ROOM, PLAIN);
    driver.press("down right up h").sees("Push 1 lost it");
    driver.press("enter").sees("crossed-out").sees(CROSS);
    // It is about that position only, and a new attempt starts clean.
    driver
        .press("left up right")
        .lacks("crossed-out")
        .lacks(CROSS);
    driver.press("r").lacks("crossed-out").lacks(CROSS);
}

#[test]
fn a_lessons_free_hint_crosses_out_the_losing_push_too() {
    let mut driver = Driver::start(PLAIN, |_| {
        let text = format!("{ROOM}|Lesson: Think.").replace('|', "\n");
        let mut lessons = Collection::from_text("Sample", &text).unwrap();
        lessons.origin = Origin::Pack("sample".into());
        Route::Collection(Box::new(lessons), None)
    });
    driver.press("down right up h").sees("Push 1 lost it");
    driver.press("enter").sees("crossed-out").sees(CROSS);
    driver.lacks("assisted");
}

#[test]
fn playing_out_a_loss_changes_nothing() {
    // Nothing can ever reach the ball at the bottom right.
    let board = "OXOXXXXX|XXXXXXXX|XXXXXXXX|OXXXXXXX|XXXXXXXX|XXXXXXXX|XXXXXXXO";
    let mut driver = Driver::open(board, PLAIN);
    let loss = driver.press("h").note("inwards");
    assert!(loss.contains("The best play leaves 3 balls."), "{loss}");
    assert_eq!(
        driver.press("h").note("That was"),
        "That was the best play, and it leaves 3 balls."
    );
    assert_eq!(driver.press("h").note("inwards"), loss);
    assert_eq!(driver.press("esc").moves(), "");
}

//! The coach at the board.

use super::{Driver, PLAIN, ROOM};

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
    let mut driver = Driver::open(&format!("{ROOM}|Lesson: Think."), PLAIN);
    driver.press("down right up h").sees("Push 1 lost it");
    driver.press("enter").sees("crossed-out").sees(CROSS);
    driver.lacks("assisted");
}

#[test]
fn playing_out_a_loss_changes_nothing() {
    // Nothing can ever reach the ball at the bottom right.
    let board = "OXOXXXXX|XXXXXXXX|XXXXXXXX|OXXXXXXX|XXXXXXXX|XXXXXXXX|XXXXXXXO";
    let mut driver = Driver::open(board, PLAIN);
    let loss = driver.press("h").note("knocked");
    assert!(loss.ends_with("The best play leaves 3 balls."), "{loss}");
    assert_eq!(
        driver.press("h").note("That was"),
        "That was the best play, and it leaves 3 balls."
    );
    assert_eq!(driver.press("h").note("knocked"), loss);
    assert_eq!(driver.press("esc").moves(), "");
}

#[test]
fn a_review_shows_the_undone_loss_and_the_waste() {
    let mut driver = Driver::open("########|#      #|#@$ .  #|#      #|########", PLAIN);
    driver.press("down right up u");
    // The box goes right, back again, and only then home.
    driver.press("left up right up right right down left up left left down right right");
    let summary = driver.sees("Solved in").press("R").note("mattered");
    assert_eq!(
        summary,
        "4 pushes; the fewest that win are 2. 2 moments mattered."
    );
    assert!(
        driver
            .press("right")
            .note("lost")
            .starts_with("Push 1 lost it")
    );
    assert!(
        driver
            .press("right")
            .note("Better")
            .contains("2 squares right")
    );
    assert!(
        driver
            .press("right")
            .note("wasted")
            .starts_with("Push 2 wasted 2 pushes.")
    );
}

//! Asks the terminal what it can show. The answers come as input, and no frame waits for them.
//!
//! Each round of questions ends with one that every terminal answers, for its device attributes. A
//! terminal answers in order, so that answer closes the round.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use super::capabilities::{Answer, ImageSupport, PROBE, PROBE_ROW};
use super::image::KITTY_QUERY;

const ASK_CURSOR: &str = "\x1b[6n";
const ASK_NAME: &str = "\x1b[>0q";
const ASK_CELL_SIZE: &str = "\x1b[16t";
const ASK_SIXEL_COLORS: &str = "\x1b[?1;1;0S";
const ASK_ATTRIBUTES: &str = "\x1b[c";
/// An answer that came after the game had gone would be typed into the shell. So the game stays
/// until this long after its last question, which is more than a round trip on a bad link.
const PATIENCE: Duration = Duration::from_secs(1);
/// How often to look whether the answers have come, while waiting to leave.
const GLANCE: Duration = Duration::from_millis(2);

/// In pixels, both sides together.
const WIDEST_BORDER: u16 = 8;

/// The window's columns and rows, and its width and height in pixels, which may be 0.
pub type WindowSize = [u16; 4];

/// How many rounds are unanswered. The thread that reads the input counts them off.
#[derive(Clone, Default)]
pub struct OpenRounds(Arc<AtomicUsize>);

impl OpenRounds {
    pub fn close_one(&self) {
        _ = self
            .0
            .fetch_update(Ordering::SeqCst, Ordering::SeqCst, |it| it.checked_sub(1));
    }
}

#[derive(Default)]
pub struct Inquiry {
    pub support: ImageSupport,
    pub open_rounds: OpenRounds,
    asked_at: Option<Instant>,
    /// The window as it was last seen, once images have been asked about.
    window: Option<WindowSize>,
}

impl Inquiry {
    fn round(&mut self, questions: &str) -> String {
        // The Windows console would hand the answers over as keys.
        if cfg!(not(unix)) {
            return String::new();
        }
        self.open_rounds.0.fetch_add(1, Ordering::SeqCst);
        self.asked_at = Some(Instant::now());
        format!("{questions}{ASK_ATTRIBUTES}")
    }

    /// Prints the probe, and asks how wide it came out.
    pub fn ask_width(&mut self) -> String {
        self.round(&format!("\x1b[{};1H{PROBE}{ASK_CURSOR}", PROBE_ROW + 1))
    }

    pub fn has_asked_about_images(&self) -> bool {
        self.window.is_some()
    }

    /// A terminal that does not know these questions may print them, so clear the screen after.
    pub fn ask_about_images(&mut self, window: WindowSize) -> String {
        self.see(window);
        self.round(&format!(
            "{ASK_NAME}{ASK_CELL_SIZE}{ASK_SIXEL_COLORS}{KITTY_QUERY}"
        ))
    }

    /// A window that has changed may have another font, so this asks again for the size of a cell.
    pub fn follow(&mut self, window: WindowSize) -> String {
        if self.window.is_none_or(|seen| seen == window) {
            return String::new();
        }
        self.see(window);
        match self.support.has_kitty || self.support.has_sixel {
            true => self.round(ASK_CELL_SIZE),
            false => String::new(),
        }
    }

    /// The window's pixels may include a border and part of a cell, which makes a cell seem larger.
    /// So a known cell stays while it still explains them, and an answer overrules this.
    fn see(&mut self, window @ [columns, rows, width, height]: WindowSize) {
        self.window = Some(window);
        let explains = |side: u16, cells: u16, pixels: u16| {
            let spare = pixels.checked_sub(side.saturating_mul(cells));
            spare.is_some_and(|it| it < side + WIDEST_BORDER)
        };
        let holds =
            |(across, down)| explains(across, columns, width) && explains(down, rows, height);
        if !self.support.cell.is_some_and(holds) {
            let cell = Answer::Cell(width / columns.max(1), height / rows.max(1));
            self.support.hear(cell);
        }
    }

    /// Returns once no more answers are to be expected.
    pub fn finish(&self) {
        let is_hopeful = || self.asked_at.is_some_and(|at| at.elapsed() < PATIENCE);
        while self.open_rounds.0.load(Ordering::SeqCst) > 0 && is_hopeful() {
            thread::sleep(GLANCE);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cell_follows_the_font_and_not_the_spare_pixels_of_a_window() {
        let mut inquiry = Inquiry::default();
        inquiry.ask_about_images([80, 24, 724, 460]);
        for (window, cell) in [
            ([80, 22, 724, 440], (9, 19)),
            ([80, 22, 804, 444], (10, 20)),
            ([90, 30, 0, 0], (10, 20)),
        ] {
            inquiry.follow(window);
            assert_eq!(inquiry.support.cell, Some(cell));
        }
    }
}

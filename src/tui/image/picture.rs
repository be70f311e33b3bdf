//! The pictures of one frame, and how much of each is left in view.

use std::cell::RefCell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::area;
use crate::tui::art::RasterKey;

/// Unicode's object replacement character. It never reaches the terminal.
const PLACEHOLDER: &str = "\u{fffc}";

/// One sprite at its place on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub key: RasterKey,
    /// The top left of its tile, in pixels.
    pub corner: (i32, i32),
    /// Where two overlap, the greater is on top.
    pub depth: u16,
}

#[derive(Debug)]
pub struct Picture {
    /// The cells in which it shows.
    pub windows: Vec<Rect>,
    pub stamps: Vec<Stamp>,
}

/// Gathers pictures while a frame is drawn.
#[derive(Default)]
pub struct Pictures(RefCell<Vec<(Rect, Vec<Stamp>)>>);

impl Pictures {
    pub fn add(&self, cells: Rect, stamps: Vec<Stamp>, buffer: &mut Buffer) {
        let cells = cells.intersection(buffer.area);
        for position in cells.positions() {
            buffer[position].set_symbol(PLACEHOLDER);
        }
        self.0.borrow_mut().push((cells, stamps));
    }

    /// Ends the frame. Each placeholder that is left becomes a space, and shows the last picture
    /// that was drawn there.
    pub fn take(&self, buffer: &mut Buffer) -> Vec<Picture> {
        let mut claim = |at: Position| {
            let is_open = buffer[at].symbol() == PLACEHOLDER;
            is_open.then(|| buffer[at].set_symbol(" ")).is_some()
        };
        let picture = |(cells, stamps)| Picture {
            windows: area::rectangles(cells, &mut claim),
            stamps,
        };
        self.0.take().into_iter().rev().map(picture).collect()
    }
}

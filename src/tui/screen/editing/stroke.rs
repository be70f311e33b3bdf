//! One sweep of a brush, which is one undo step.

use super::document::Revision;
use super::sketch::Sketch;
use crate::grid::Square;
use crate::tui::keymap::Action;

pub struct Stroke<S> {
    pub before: Revision<S>,
    brush: Action,
    /// A stroke that starts on what its brush paints takes that away instead.
    removes: bool,
}

impl<S: Sketch> Stroke<S> {
    pub fn begin(state: &mut Revision<S>, at: Square, brush: Action) -> Self {
        let stroke = Self {
            before: state.clone(),
            removes: state.sketch.holds(at, brush),
            brush,
        };
        stroke.touch(state, at);
        stroke
    }

    /// A fast mouse skips squares, so the line from the last one is filled in. It has no diagonal
    /// steps, so that it looks like a wall.
    pub fn extend(&self, state: &mut Revision<S>, to: Square) {
        let nearer = |from: u8, to: u8| from + u8::from(from < to) - u8::from(from > to);
        let from = state.cursor;
        let span = |one: u8, other: u8| u32::from(one.abs_diff(other));
        let (rows, columns) = (span(from.row, to.row), span(from.column, to.column));
        while state.cursor != to {
            let mut at = state.cursor;
            let (rows_left, columns_left) = (span(at.row, to.row), span(at.column, to.column));
            if columns_left == 0 || rows_left * columns > columns_left * rows {
                at.row = nearer(at.row, to.row);
            } else {
                at.column = nearer(at.column, to.column);
            }
            self.touch(state, at);
        }
    }

    fn touch(&self, state: &mut Revision<S>, at: Square) {
        state.cursor = at;
        match self.removes {
            true => state.sketch.unpaint(at, self.brush),
            false => state.sketch.paint(at, self.brush),
        }
    }
}

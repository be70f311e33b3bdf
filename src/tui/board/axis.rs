//! One dimension of a view: which squares show, and where.

use std::ops::Range;

/// How many squares a scrolling view shows beyond the focus, where there is room.
const SCROLL_MARGIN: u16 = 6;

/// Lengths are in the points of the tiles.
#[derive(Debug, Default)]
pub struct Axis {
    /// Where on the screen the first visible square starts.
    pub start: i32,
    pub tile: u16,
    pub cell: u16,
    pub visible: Range<u16>,
}

impl Axis {
    /// Shows as many squares as there is room for, and keeps the focus among them. Scrolling an
    /// image sends all of it again, so one that `leaps` goes half a view at a time.
    pub fn fit(&mut self, (start, room): (i32, i32), squares: u8, focus: u8, leaps: bool) {
        let (squares, focus) = (u16::from(squares), u16::from(focus));
        let shown = i32::from(squares).min(room / i32::from(self.tile)) as u16;
        let margin = SCROLL_MARGIN.min(shown.saturating_sub(1) / 3);
        let last_first = squares - shown;
        let least = (focus + margin + 1).saturating_sub(shown);
        let nearest = self
            .visible
            .start
            .max(least)
            .min(focus.saturating_sub(margin));
        let must_move = nearest.min(last_first) != self.visible.start;
        let first = match self.visible.len() != usize::from(shown) || leaps && must_move {
            true => focus.saturating_sub(shown / 2),
            false => nearest,
        };
        let first = first.min(last_first);
        self.start = start + (room - i32::from(shown) * i32::from(self.tile)) / 2;
        self.visible = first..first + shown;
    }

    /// Where on the screen this square starts, whether or not it is visible.
    pub fn edge(&self, square: u16) -> i32 {
        self.start + (i32::from(square) - i32::from(self.visible.start)) * i32::from(self.tile)
    }

    /// The column or row of the screen that has this point.
    pub fn cell_of(&self, point: i32) -> u16 {
        (point / i32::from(self.cell.max(1))) as u16
    }

    /// The column or row of the screen in the middle of this square.
    pub fn middle(&self, square: u16) -> u16 {
        self.cell_of(self.edge(square) + i32::from(self.tile.saturating_sub(1) / 2))
    }

    /// The visible square in the middle of this column or row of the screen.
    pub fn square(&self, cell: u16) -> Option<u8> {
        let point =
            i32::from(cell) * i32::from(self.cell) + i32::from(self.cell.saturating_sub(1) / 2);
        let square = (point - self.edge(0)).div_euclid(self.tile.max(1).into());
        let square = u16::try_from(square).ok()?;
        self.visible.contains(&square).then_some(square as u8)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_focus_is_in_view_and_each_square_can_be_clicked(
            (cell, extra, rows) in (2..40u16, 0..50u16, 6..60i32),
            walk in prop::collection::vec(0..70u8, 1..9),
            leaps: bool,
        ) {
            let mut axis = Axis { cell, tile: cell + extra % (4 * cell), ..Axis::default() };
            for focus in walk {
                axis.fit((cell.into(), rows * i32::from(cell)), 70, focus, leaps);
                prop_assert!(axis.visible.contains(&focus.into()));
                let mut clicked: Vec<_> = (0..70).filter_map(|at| axis.square(at)).collect();
                clicked.dedup();
                prop_assert_eq!(clicked.len(), axis.visible.len());
            }
        }
    }
}

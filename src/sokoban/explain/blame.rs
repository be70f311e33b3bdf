//! The boxes and squares that a loss is about.

use crate::explanation::{Cause, Explanation};
use crate::sokoban::bitboard::{Bits, Floor};

/// An [`Explanation`] in bitboards.
pub struct Blame<const N: usize> {
    pub cause: Cause,
    pub boxes: Bits<N>,
    pub alone: bool,
    pub area: Bits<N>,
}

impl<const N: usize> Blame<N> {
    pub fn of_core(cause: Cause, boxes: Bits<N>, area: Bits<N>) -> Self {
        Self {
            cause,
            boxes,
            alone: true,
            area,
        }
    }

    pub fn among_others(cause: Cause, boxes: Bits<N>, area: Bits<N>) -> Self {
        Self {
            cause,
            boxes,
            alone: false,
            area,
        }
    }

    pub fn on_board(&self, floor: &Floor<N>) -> Explanation {
        let squares = |set: Bits<N>| {
            set.into_iter()
                .map(|it| floor.numbering.square(it))
                .collect()
        };
        Explanation {
            cause: self.cause,
            pieces: squares(self.boxes),
            alone: self.alone,
            area: squares(self.area),
        }
    }
}

/// Drops each box in turn, if the test still holds without it.
pub fn fewest<const N: usize>(boxes: Bits<N>, mut holds: impl FnMut(Bits<N>) -> bool) -> Bits<N> {
    boxes.into_iter().fold(boxes, |kept, spot| {
        Some(kept.without(spot))
            .filter(|&fewer| holds(fewer))
            .unwrap_or(kept)
    })
}

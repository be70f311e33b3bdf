//! Balls that can never meet the others.
//!
//! A fling only moves balls to squares between balls of one line, so a group that keeps to itself
//! never leaves its bounding box. If that box shares no row and no column with the box around the
//! other balls, the two groups can never touch. Each keeps at least one ball, so the game is lost.

use super::{Board, board};
use crate::grid::Square;

impl Board {
    /// The smallest group of balls that is cut off from the rest, if there is one.
    pub fn stranded(self) -> impl Iterator<Item = Square> {
        let balls = self.bits();
        let groups = (1..8).flat_map(|row| {
            let above = balls & ((1 << (8 * row)) - 1);
            let below = balls ^ above;
            let cut = above != 0 && below != 0 && apart(columns(above), columns(below));
            cut.then_some([above, below]).into_iter().flatten()
        });
        board::squares(groups.min_by_key(|group| group.count_ones()).unwrap_or(0))
    }
}

/// One bit for each column that has a ball.
fn columns(balls: u64) -> u8 {
    balls
        .to_le_bytes()
        .into_iter()
        .fold(0, |all, row| all | row)
}

/// Whether all of one set of columns lies to one side of the other.
fn apart(one: u8, other: u8) -> bool {
    let lowest = |columns: u8| columns & columns.wrapping_neg();
    one < lowest(other) || other < lowest(one)
}

//! The balls on a board, as one `u64`.
//!
//! Square (row, column) is bit `8 * row + column`. Neither shape reaches square (7, 7), so its bit
//! tells the shapes apart:
//!
//! ```text
//!    wide: 7 × 8            tall: 8 × 7
//!    0  1 ..  6  7          0  1 ..  6  -
//!   .. .. .. .. ..         .. .. .. ..  -
//!   48 49 .. 54 55         48 49 .. 54  -
//!    -  - ..  -  clear     56 57 .. 62  set
//! ```

use std::fmt;

use super::bits::{bit, square, squares};
use crate::grid::Square;
use crate::recipe::Dice;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// The judge's 7 rows of 8.
    Wide,
    /// The phone game's 8 rows of 7.
    Tall,
}

/// A level and a position alike, since balls are all there is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board(u64);

const TALL: u64 = 1 << 63;

impl Board {
    /// Leaves out any square that is off the board.
    pub fn new(shape: Shape, balls: impl IntoIterator<Item = Square>) -> Self {
        let empty = Self(if shape == Shape::Tall { TALL } else { 0 });
        let on_board = balls.into_iter().filter(|&ball| empty.contains(ball));
        empty.with_bits(on_board.fold(0, |bits, ball| bits | bit(ball)))
    }

    /// `count` balls, at most 56, with every placing equally likely.
    pub fn random(shape: Shape, count: usize, dice: &mut Dice) -> Self {
        let mut board = Self::new(shape, []);
        while board.ball_count() < count {
            let square = square(dice.below(64) as u8);
            board.0 |= Self::new(shape, [square]).0;
        }
        board
    }

    pub fn shape(self) -> Shape {
        if self.0 & TALL == 0 {
            Shape::Wide
        } else {
            Shape::Tall
        }
    }

    pub fn width(self) -> u8 {
        match self.shape() {
            Shape::Wide => 8,
            Shape::Tall => 7,
        }
    }

    pub fn height(self) -> u8 {
        match self.shape() {
            Shape::Wide => 7,
            Shape::Tall => 8,
        }
    }

    pub fn contains(self, square: Square) -> bool {
        square.row < self.height() && square.column < self.width()
    }

    pub fn has_ball(self, square: Square) -> bool {
        self.contains(square) && self.0 & bit(square) != 0
    }

    /// The balls, in reading order.
    pub fn balls(self) -> impl Iterator<Item = Square> {
        squares(self.bits())
    }

    pub fn ball_count(self) -> usize {
        self.bits().count_ones() as usize
    }

    /// One bit for each ball.
    pub(super) fn bits(self) -> u64 {
        self.0 & !TALL
    }

    /// One bit for each square.
    pub(super) fn squares(self) -> u64 {
        match self.shape() {
            Shape::Wide => u64::MAX >> 8,
            Shape::Tall => 0x7f7f_7f7f_7f7f_7f7f,
        }
    }

    /// A board of the same shape with other balls.
    pub(super) fn with_bits(self, bits: u64) -> Self {
        Self(self.0 & TALL | bits)
    }

    /// The top left of a wide board, drawn with `O` for a ball and `|` between rows.
    #[cfg(test)]
    pub fn drawn(picture: &str) -> Self {
        let balls = picture.split('|').zip(0..).flat_map(|(line, row)| {
            let columns = line.match_indices('O');
            columns.map(move |(column, _)| Square::new(row, column as u8))
        });
        Self::new(Shape::Wide, balls)
    }
}

/// The judge's form: a line for each row, with `O` a ball and `X` an empty square.
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for row in 0..self.height() {
            for column in 0..self.width() {
                let ball = self.has_ball(Square::new(row, column));
                out.write_str(if ball { "O" } else { "X" })?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{self}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_shape_keeps_only_the_squares_that_it_has() {
        let corners = [(0, 7), (7, 0), (7, 7)].map(|(row, column)| Square::new(row, column));
        for (shape, kept) in [(Shape::Wide, corners[0]), (Shape::Tall, corners[1])] {
            let board = Board::new(shape, corners);
            assert_eq!(board.shape(), shape);
            assert_eq!(board.balls().collect::<Vec<_>>(), [kept]);
            assert!(!board.has_ball(corners[2]));
        }
    }
}

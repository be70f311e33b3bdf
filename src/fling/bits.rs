//! The rules on bare bitboards, for searches. The plain rules judge them in the tests.
//!
//! Seen another way, a fling removes the ball that is flung, and moves every ball ahead of it one
//! square back. That is one mask and one shift.

use std::iter;

use crate::grid::{Direction, Square};

const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

/// For each direction in the judge's order, the rotation that moves balls one square back.
const STEP_BACK: [u32; 4] = [8, 1, 63, 56];

/// The squares ahead of each fling. A fling's index is 4 times its square, plus its direction.
static AHEAD: [u64; 256] = {
    let mut rays = [0; 256];
    let mut square = 0;
    while square < 64 {
        let ball = 1 << square;
        rays[4 * square] = above(ball);
        rays[4 * square + 1] = left_of(ball);
        rays[4 * square + 2] = right_of(ball);
        rays[4 * square + 3] = below(ball);
        square += 1;
    }
    rays
};

/// Every square that is above one of these, in its column.
pub const fn above(squares: u64) -> u64 {
    let mut found = squares >> 8;
    found |= found >> 8;
    found |= found >> 16;
    found | found >> 32
}

pub const fn below(squares: u64) -> u64 {
    let mut found = squares << 8;
    found |= found << 8;
    found |= found << 16;
    found | found << 32
}

pub const fn left_of(squares: u64) -> u64 {
    let mut found = squares >> 1 & !RIGHT_COLUMN;
    found |= found >> 1 & !RIGHT_COLUMN;
    found |= found >> 2 & (LEFT_COLUMN * 0x3f);
    found | found >> 4 & (LEFT_COLUMN * 0x0f)
}

/// Subtracting 1 from a row changes just the bits up to its first ball.
pub const fn right_of(squares: u64) -> u64 {
    let stopped = squares | RIGHT_COLUMN;
    !(stopped ^ (stopped - LEFT_COLUMN))
}

pub const fn is_won(balls: u64) -> bool {
    balls & balls.wrapping_sub(1) == 0
}

/// The balls that can be flung in each direction.
#[inline]
pub fn can_go(balls: u64) -> [u64; 4] {
    [
        balls & below(balls) & !(balls << 8),
        balls & right_of(balls) & !(balls << 1),
        balls & left_of(balls) & !(balls >> 1),
        balls & above(balls) & !(balls >> 8),
    ]
}

/// Lists the positions one fling away. It is a type only so that its buffer can be reused.
pub struct Successors([u8; 256]);

impl Successors {
    pub fn new() -> Self {
        Self([0; 256])
    }

    /// The position after each fling, largest fling first. Two flings may give the same position.
    pub fn of(&mut self, balls: u64) -> impl Iterator<Item = u64> {
        let flings = self.flings(balls).iter().rev();
        flings.map(move |&fling| after(balls, fling))
    }

    /// The smallest fling that leads from a position to one of its successors.
    pub fn fling(&mut self, from: u64, to: u64) -> (Square, Direction) {
        let mut flings = self.flings(from).iter();
        let fling = flings.find(|&&fling| after(from, fling) == to);
        let fling = fling.expect("the positions are one fling apart");
        (square(fling / 4), Direction::ALL[usize::from(fling % 4)])
    }

    fn flings(&mut self, balls: u64) -> &[u8] {
        let can_go = can_go(balls);
        // Every fling is written down and only the legal ones are counted, since a branch on
        // legality would be a coin toss for the processor.
        let mut count = 0u8;
        for square in indices(can_go.iter().fold(0, |any, way| any | way)) {
            for (way, allowed) in (0..).zip(can_go) {
                self.0[usize::from(count)] = 4 * square + way;
                count += (allowed >> square & 1) as u8;
            }
        }
        &self.0[..count.into()]
    }
}

fn after(balls: u64, fling: u8) -> u64 {
    let ahead = balls & AHEAD[usize::from(fling)];
    let moved_back = ahead.rotate_left(STEP_BACK[usize::from(fling % 4)]);
    (balls ^ ahead ^ 1 << (fling / 4)) | moved_back
}

/// The positions that lead to this one by a fling from a square that is now empty.
pub fn before_flings_from(square: u8, balls: u64) -> impl Iterator<Item = u64> {
    (0..4).filter_map(move |way| {
        let ray = AHEAD[usize::from(4 * square) + way];
        let ahead = balls & ray;
        let moved_on = ahead.rotate_right(STEP_BACK[way]);
        (ahead != 0 && moved_on & !ray == 0).then_some(balls ^ ahead | moved_on | 1 << square)
    })
}

pub fn bit(square: Square) -> u64 {
    1 << (8 * square.row + square.column)
}

/// The square of each set bit, in reading order.
pub fn squares(bits: u64) -> impl Iterator<Item = Square> {
    indices(bits).map(square)
}

pub fn square(index: u8) -> Square {
    Square::new(index / 8, index % 8)
}

/// The index of each set bit, in rising order.
pub fn indices(mut bits: u64) -> impl Iterator<Item = u8> {
    iter::from_fn(move || {
        let index = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(index)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fling::{Board, Shape};
    use crate::recipe::Dice;

    #[test]
    fn successors_follow_the_plain_rules() {
        let (mut dice, mut successors) = (Dice::new(1), Successors::new());
        for round in 0..2000 {
            let shape = [Shape::Wide, Shape::Tall][round % 2];
            let board = Board::random(shape, round / 2 % 57, &mut dice);
            let mut plain: Vec<_> = board.successors().map(|(_, next)| next.bits()).collect();
            plain.reverse();
            assert_eq!(
                Vec::from_iter(successors.of(board.bits())),
                plain,
                "{board:?}"
            );
        }
    }
}

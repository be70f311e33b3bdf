//! How one sweep ranks positions. No one choice finds every saving, so each sweep draws its own.

use crate::recipe::Dice;
use crate::sokoban::bitboard::{Bits, Mode, Spot};
use crate::sokoban::optimize::Metric;

/// Scores count this much for a move.
const MOVE: i32 = 8;

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub mode: Mode,
    /// The positions kept in each tier.
    pub width: usize,
    /// Up to this many displaced boxes, each number has a tier of its own.
    pub near_tiers: usize,
    /// What a push counts beyond its move.
    push: i32,
    /// What a push that is still to be made counts beyond that, for the walking that comes with it.
    walking: i32,
    /// The most that chance adds for a box on a square.
    noise: u64,
    seed: u64,
}

impl Tuning {
    /// `positions` is how many to keep after each push, in all.
    pub fn draw(dice: &mut Dice, metric: Metric, mode: Mode, positions: usize) -> Self {
        let near_tiers = dice.choose([1, 2, 2, 3, 3, 4]);
        Self {
            mode,
            width: positions.div_ceil(near_tiers),
            near_tiers,
            push: match metric {
                Metric::Moves => 0,
                Metric::Pushes => dice.choose([0, 3, 10, 20]) * MOVE,
            },
            walking: dice.choose([1, 2, 2, 3, 5]) * MOVE,
            noise: dice.choose([2, 6, 24, 64]),
            seed: dice.below(1 << 30) as u64,
        }
    }

    #[inline]
    pub fn score(&self, moves: u32, pushes: usize) -> i32 {
        MOVE * moves as i32 + self.push * pushes as i32
    }

    pub fn box_score(&self, spot: Spot, potential: i32) -> i32 {
        let chance = Bits::<1>::EMPTY.fingerprint(self.seed << 16 | u64::from(spot.0));
        (self.push + self.walking) * potential + (chance % self.noise) as i32
    }
}

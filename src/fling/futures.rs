//! Every position that can follow from a board, and the best that can be done from each.

use rustc_hash::FxHashMap;

use super::bits::{self, Successors};
use super::{Board, Fling};
use crate::grid::Square;

/// Listing this many takes some milliseconds. The campaign's hardest boards have a third as many.
const MOST_POSITIONS: usize = 200_000;

pub struct Futures {
    board: Board,
    outcomes: FxHashMap<u64, BestOutcome>,
}

#[derive(Clone, Copy)]
struct BestOutcome {
    fewest_left: u32,
    /// The balls that never move in some play that leaves so few.
    spared: u64,
}

impl Futures {
    /// `None` if there are too many.
    pub fn of(board: Board) -> Option<Self> {
        let outcomes = FxHashMap::default();
        let mut futures = Self { board, outcomes };
        futures.visit(board.bits())?;
        Some(futures)
    }

    fn visit(&mut self, balls: u64) -> Option<BestOutcome> {
        if let Some(&known) = self.outcomes.get(&balls) {
            return Some(known);
        }
        if self.outcomes.len() >= MOST_POSITIONS {
            return None;
        }
        let mut best = BestOutcome {
            fewest_left: balls.count_ones(),
            spared: balls,
        };
        for next in Successors::new().of(balls) {
            let after = self.visit(next)?;
            if after.fewest_left < best.fewest_left {
                (best.fewest_left, best.spared) = (after.fewest_left, 0);
            }
            if after.fewest_left == best.fewest_left {
                best.spared |= after.spared & balls;
            }
        }
        self.outcomes.insert(balls, best);
        Some(best)
    }

    /// The board itself is one of them.
    pub fn positions(&self) -> impl Iterator<Item = Board> {
        self.outcomes
            .keys()
            .map(|&balls| self.board.with_bits(balls))
    }

    /// The balls that no play moves.
    pub fn unmoved(&self) -> Board {
        let balls = self
            .outcomes
            .keys()
            .fold(u64::MAX, |all, balls| all & balls);
        self.board.with_bits(balls)
    }

    /// The balls that some best play does not move.
    pub fn spared(&self) -> Board {
        self.board
            .with_bits(self.outcomes[&self.board.bits()].spared)
    }

    /// A best play that does not move this ball, which must be one of those.
    pub fn best_play_sparing(&self, ball: Square) -> Vec<Fling> {
        let (mut board, mut flings) = (self.board, Vec::new());
        let fewest_left = self.outcomes[&board.bits()].fewest_left;
        let spares = |(_, next): &(Fling, Board)| {
            let outcome = self.outcomes[&next.bits()];
            outcome.fewest_left == fewest_left && outcome.spared & bits::bit(ball) != 0
        };
        while let Some((fling, next)) = { board }.successors().find(spares) {
            flings.push(fling);
            board = next;
        }
        flings
    }
}

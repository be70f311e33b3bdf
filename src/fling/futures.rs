//! Every position that can follow from a board, and the best that can be done from each.

use rustc_hash::FxHashMap;

use super::bits::{self, Successors};
use super::{Board, Fling, Flung};
use crate::grid::Square;

/// Listing this many takes some milliseconds. The campaign's hardest boards have a third as many.
const MOST_POSITIONS: usize = 200_000;

pub struct Futures {
    board: Board,
    /// For each position, the fewest balls that any play leaves.
    fewest_left: FxHashMap<u64, u32>,
}

/// The balls that are left at the end of the best plays, by where they stand at first.
#[derive(Clone, Copy, Default)]
pub struct Survivors {
    pub of_some: u64,
    pub of_all: u64,
}

type KnownSurvivors = FxHashMap<Board, Survivors>;

impl Futures {
    /// `None` if there are too many.
    pub fn of(board: Board) -> Option<Self> {
        let fewest_left = FxHashMap::default();
        let mut futures = Self { board, fewest_left };
        futures.visit(board.bits())?;
        Some(futures)
    }

    fn visit(&mut self, balls: u64) -> Option<u32> {
        if let Some(&known) = self.fewest_left.get(&balls) {
            return Some(known);
        }
        if self.fewest_left.len() >= MOST_POSITIONS {
            return None;
        }
        let mut fewest = balls.count_ones();
        for next in Successors::new().of(balls) {
            fewest = fewest.min(self.visit(next)?);
        }
        self.fewest_left.insert(balls, fewest);
        Some(fewest)
    }

    /// The board itself is one of them.
    pub fn positions(&self) -> impl Iterator<Item = Board> {
        self.fewest_left
            .keys()
            .map(|&balls| self.board.with_bits(balls))
    }

    /// The balls that no play moves.
    pub fn unmoved(&self) -> u64 {
        self.fewest_left
            .keys()
            .fold(u64::MAX, |all, balls| all & balls)
    }

    pub fn survivors(&self) -> Survivors {
        self.survivors_from(self.board, &mut KnownSurvivors::default())
    }

    /// A best play that leaves this ball on the board, which some must.
    pub fn best_play_leaving(&self, mut ball: Square) -> Vec<Fling> {
        let (mut board, mut flings, mut known) =
            (self.board, Vec::new(), KnownSurvivors::default());
        loop {
            let found = self.best_flings(board).find_map(|(flung, next)| {
                let stop = stop(flung, ball)?;
                let survives = self.survivors_from(next, &mut known).of_some & bits::bit(stop) != 0;
                survives.then_some((flung.fling, next, stop))
            });
            let Some((fling, next, stop)) = found else {
                return flings;
            };
            flings.push(fling);
            (board, ball) = (next, stop);
        }
    }

    fn best_flings(&self, before: Board) -> impl Iterator<Item = (Flung, Board)> {
        let fewest = |board: Board| self.fewest_left[&board.bits()];
        let best = before
            .successors()
            .filter(move |&(_, next)| fewest(next) == fewest(before));
        best.map(move |(fling, next)| (Flung { fling, before }, next))
    }

    fn survivors_from(&self, board: Board, known: &mut KnownSurvivors) -> Survivors {
        if let Some(&survivors) = known.get(&board) {
            return survivors;
        }
        let each = self.best_flings(board).map(|(flung, next)| {
            let (later, rolls) = (self.survivors_from(next, known), flung.rolls());
            let earlier = |balls: u64| {
                let stops = rolls.iter().filter_map(|roll| Some((roll.from, roll.to?)));
                let moved = stops.filter(|&(_, to)| balls & bits::bit(to) != 0);
                moved.fold(balls & board.bits(), |all, (from, _)| all | bits::bit(from))
            };
            Survivors {
                of_some: earlier(later.of_some),
                of_all: earlier(later.of_all),
            }
        });
        let survivors = each.reduce(|one, other| Survivors {
            of_some: one.of_some | other.of_some,
            of_all: one.of_all & other.of_all,
        });
        let survivors = survivors.unwrap_or(Survivors {
            of_some: board.bits(),
            of_all: board.bits(),
        });
        known.insert(board, survivors);
        survivors
    }
}

/// Where the ball on this square is after the fling, unless it has rolled off.
pub fn stop(flung: Flung, ball: Square) -> Option<Square> {
    let roll = flung.rolls().into_iter().find(|roll| roll.from == ball);
    roll.map_or(Some(ball), |roll| roll.to)
}

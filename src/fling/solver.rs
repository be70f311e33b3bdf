//! The exact solver: depth first in the judge's order, remembering dead positions.

use rustc_hash::FxHashSet;

use super::{Board, Fling};
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp, Outcome, Search, Solution};

pub struct Solver {
    start: Board,
    dead: FxHashSet<Board>,
}

impl Solver {
    pub fn new(start: Board) -> Self {
        let dead = FxHashSet::default();
        Self { start, dead }
    }

    fn solve(&mut self, board: Board, budget: &Budget) -> Result<Option<Vec<Fling>>, GaveUp> {
        if board.is_won(&board) {
            return Ok(Some(Vec::new()));
        }
        budget.check()?;
        if !self.dead.contains(&board) {
            for fling in board.flings() {
                let mut next = board;
                let _ = board.apply(&mut next, fling);
                if let Some(mut rest) = self.solve(next, budget)? {
                    rest.insert(0, fling);
                    return Ok(Some(rest));
                }
            }
            self.dead.insert(board);
        }
        Ok(None)
    }
}

impl Search<Fling> for Solver {
    fn run(&mut self, budget: &Budget) -> Outcome<Fling> {
        match self.solve(self.start, budget) {
            Ok(Some(moves)) => Outcome::Solved(Solution {
                moves,
                optimal: true,
            }),
            Ok(None) => Outcome::Unsolvable,
            Err(why) => Outcome::Unknown(why),
        }
    }
}

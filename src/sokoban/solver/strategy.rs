//! What the portfolio asks of a way of searching, and what such a search may claim.

use super::thread_data::ThreadData;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{LevelAnalysis, MacroMove};

pub trait Strategy<const N: usize>: Send {
    /// Does a little work. After an error the same step can be taken again, though one that ran out
    /// of memory would only do so again.
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped;

    /// The memory held.
    fn bytes(&self) -> usize;
}

pub type Stepped = Result<StepResult, GaveUp>;

pub enum StepResult {
    Searching,
    Solved(Vec<MacroMove>),
    Unsolvable(NoSolution),
    /// There is nothing left to try, and that proves nothing.
    Inconclusive,
}

/// A proof that there is no solution. Only [`Coverage::exhausted`] can make one.
pub struct NoSolution(());

/// What a search has discarded so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// Nothing but what a rule in `deadlock/` has ruled out.
    Complete,
    Partial,
}

impl Coverage {
    /// What follows from running out of moves.
    pub fn exhausted(self) -> StepResult {
        match self {
            Self::Complete => StepResult::Unsolvable(NoSolution(())),
            Self::Partial => StepResult::Inconclusive,
        }
    }
}

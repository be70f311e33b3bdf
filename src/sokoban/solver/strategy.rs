//! What the portfolio asks of a way of searching, and what such a search may claim.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::thread_data::ThreadData;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, LevelAnalysis, MacroMove, Spot};
use crate::sokoban::meter::Meter;

pub trait Strategy<const N: usize>: Send {
    /// Does a little work. After an error the same step can be taken again, though one that ran out
    /// of memory would only do so again.
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped;

    /// The memory held.
    fn bytes(&self) -> usize;

    /// How far it has got, if it packs the goals by a plan.
    fn partial_packing(&self, _floor: &Floor<N>) -> Option<PartialPacking> {
        None
    }
}

pub struct PartialPacking {
    /// The way to its best position, and how many boxes are then on goals.
    pub trips: Vec<MacroMove>,
    pub packed: u32,
    pub goal_order: Vec<Spot>,
}

type SetUp<const N: usize, S> = dyn Fn(&LevelAnalysis<N>, &mut Meter) -> Result<S, GaveUp> + Send;

/// A strategy that is costly to set up, and so does that as its first step, if it ever gets one.
pub struct Deferred<const N: usize, S> {
    set_up: Box<SetUp<N, S>>,
    strategy: Option<S>,
}

impl<const N: usize, S> Deferred<N, S> {
    pub fn new(
        set_up: impl Fn(&LevelAnalysis<N>, &mut Meter) -> Result<S, GaveUp> + Send + 'static,
    ) -> Self {
        let (set_up, strategy) = (Box::new(set_up), None);
        Self { set_up, strategy }
    }
}

impl<const N: usize, S: Strategy<N>> Strategy<N> for Deferred<N, S> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        if let Some(strategy) = &mut self.strategy {
            return strategy.step(analysis, data);
        }
        self.strategy = Some((self.set_up)(analysis, &mut data.meter)?);
        Ok(StepResult::Searching)
    }

    fn bytes(&self) -> usize {
        self.strategy.as_ref().map_or(0, S::bytes)
    }
}

/// Sets one run of a strategy apart from another. Which of two nearly equal moves comes first can
/// change a search's length a thousandfold, so a run with another seed is a real second chance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seed(pub u64);

impl Seed {
    /// The guides' own order, undisturbed.
    pub const PLAIN: Self = Self(0);

    pub fn noise(self, trip: MacroMove) -> u64 {
        FxBuildHasher.hash_one((self.0, trip.from.0, trip.to.0)) << 32
    }
}

pub type Stepped = Result<StepResult, GaveUp>;

pub enum StepResult {
    Searching,
    Solved(Vec<MacroMove>),
    Unsolvable(NoSolution),
    /// There is nothing left to try, and that proves nothing.
    Inconclusive,
}

/// A proof that there is no solution or, when improving one, none that is cheaper. Only [`Coverage::exhausted`] can make one.
pub struct NoSolution(());

/// What a search has discarded so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Coverage {
    /// Nothing but what a rule in `deadlock/` has ruled out.
    #[default]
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

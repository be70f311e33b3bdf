//! What the strategies that improve a solution share: the best so far, and the least that any can cost.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::search::lock;
use crate::sokoban::optimize::{Metric, PushList};
use crate::sokoban::solver::strategy::{Coverage, StepResult};

/// What must be proved before the search may stop.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ProofWanted {
    /// The count that the metric puts first.
    FirstCount,
    BothCounts,
}

pub struct Bounds {
    pub metric: Metric,
    pub wanted: ProofWanted,
    best: Mutex<PushList>,
    /// The cost of `best`, to be read without the lock.
    upper: AtomicUsize,
    lower: AtomicUsize,
}

impl Bounds {
    pub fn new(best: PushList, metric: Metric, wanted: ProofWanted) -> Self {
        Self {
            metric,
            wanted,
            upper: AtomicUsize::new(best.cost(metric)),
            lower: AtomicUsize::new(0),
            best: Mutex::new(best),
        }
    }

    pub fn best(&self) -> PushList {
        lock(&self.best).clone()
    }

    /// Keeps a solution if it is as good as any so far.
    pub fn offer(&self, solution: PushList) {
        let mut best = lock(&self.best);
        let is_cheaper = solution.cost(self.metric) < self.upper.load(Relaxed);
        if is_cheaper || solution.total_cost(self.metric) <= best.total_cost(self.metric) {
            self.upper.store(solution.cost(self.metric), Relaxed);
            *best = solution;
        }
    }

    /// Takes note of a proof that no solution costs less than this.
    pub fn raise(&self, lower: usize) {
        if lower > self.lower.load(Relaxed) {
            self.lower.fetch_max(lower, Relaxed);
        }
    }

    /// Whether a solution that costs at least this could be cheaper than the best.
    pub fn could_improve(&self, least: usize) -> bool {
        // On a chessboard each push takes one box to the other colour, so the pushes of any two
        // solutions differ by an even number.
        let step = if self.metric == Metric::Pushes { 2 } else { 1 };
        least + step <= self.upper.load(Relaxed)
    }

    pub fn have_met(&self) -> bool {
        !self.could_improve(self.lower.load(Relaxed))
    }

    /// The proof that ends the search, if the bounds have met and nothing more is wanted.
    pub fn verdict(&self) -> StepResult {
        match self.have_met() && self.wanted == ProofWanted::FirstCount {
            true => Coverage::Complete.exhausted(),
            false => StepResult::Searching,
        }
    }

    /// The same for a search that looks only at the first count, and so is over once they have met.
    pub fn verdict_or(&self, otherwise: StepResult) -> StepResult {
        match (self.have_met(), self.wanted) {
            (true, ProofWanted::FirstCount) => Coverage::Complete.exhausted(),
            (true, ProofWanted::BothCounts) => StepResult::Inconclusive,
            (false, _) => otherwise,
        }
    }
}

#[cfg(test)]
impl Bounds {
    /// `stand_in` is the best until any solution replaces it.
    pub fn without_solution(stand_in: PushList) -> Self {
        let upper = AtomicUsize::new(usize::MAX);
        Self {
            upper,
            ..Self::new(stand_in, Metric::Pushes, ProofWanted::FirstCount)
        }
    }

    pub fn lower(&self) -> usize {
        self.lower.load(Relaxed)
    }
}

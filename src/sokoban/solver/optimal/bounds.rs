//! What the strategies of a proof share: the best solution so far, and the least that any can cost.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::search::lock;
use crate::sokoban::optimize::{Metric, PushList};
use crate::sokoban::solver::strategy::{Coverage, StepResult};

pub struct Bounds {
    pub metric: Metric,
    best: Mutex<PushList>,
    /// The cost of `best`, to be read without the lock.
    upper: AtomicUsize,
    lower: AtomicUsize,
}

impl Bounds {
    pub fn new(best: PushList, metric: Metric) -> Self {
        Self {
            metric,
            upper: AtomicUsize::new(best.cost(metric)),
            lower: AtomicUsize::new(0),
            best: Mutex::new(best),
        }
    }

    pub fn best(&self) -> PushList {
        lock(&self.best).clone()
    }

    /// Keeps a solution if it is the best so far.
    pub fn offer(&self, solution: PushList) {
        let mut best = lock(&self.best);
        let is_cheaper = solution.cost(self.metric) < self.upper.load(Relaxed);
        if is_cheaper || solution.total_cost(self.metric) < best.total_cost(self.metric) {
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

    /// The proof that there is no cheaper solution if the bounds have met, or else `otherwise`.
    pub fn verdict_or(&self, otherwise: StepResult) -> StepResult {
        match self.have_met() {
            true => Coverage::Complete.exhausted(),
            false => otherwise,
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
            ..Self::new(stand_in, Metric::Pushes)
        }
    }

    pub fn lower(&self) -> usize {
        self.lower.load(Relaxed)
    }
}

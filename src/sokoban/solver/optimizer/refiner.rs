//! The strategy that sweeps the whole of the best solution, ever more widely.

use std::sync::Arc;

use super::descent::{Descent, RoundStatus};
use crate::sokoban::bitboard::LevelAnalysis;
use crate::sokoban::optimize;
use crate::sokoban::solver::bounds::Bounds;
use crate::sokoban::solver::strategy::{Coverage, StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;

pub struct Refiner<const N: usize> {
    bounds: Arc<Bounds>,
    descent: Descent<N>,
}

impl<const N: usize> Refiner<N> {
    pub fn new(bounds: Arc<Bounds>) -> Self {
        let descent = Descent::new(bounds.best(), bounds.metric, 0);
        Self { bounds, descent }
    }
}

impl<const N: usize> Strategy<N> for Refiner<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let (bounds, status) = (&self.bounds, self.descent.step(analysis, &mut data.meter)?);
        if status == RoundStatus::Working {
            return Ok(StepResult::Searching);
        }
        // The others may have gained elsewhere in the solution meanwhile.
        let (mut merged, best) = (self.descent.list.clone(), bounds.best());
        let spliced = optimize::splice(&mut merged, &best, bounds.metric, &mut data.meter);
        bounds.offer(merged);
        if status == RoundStatus::Proved {
            bounds.raise(self.descent.list.cost(bounds.metric));
            return Ok(Coverage::Complete.exhausted());
        }
        if status == RoundStatus::Over {
            self.descent.list = bounds.best();
        }
        spliced?;
        Ok(bounds.verdict())
    }

    fn bytes(&self) -> usize {
        self.descent.bytes()
    }
}

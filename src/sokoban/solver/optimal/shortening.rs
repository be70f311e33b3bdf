//! Shortens the best solution of a proof, so that the lower bound has less far to rise, and so that
//! a proof that fails still leaves a good solution.

use std::sync::Arc;

use super::Bounds;
use crate::sokoban::bitboard::LevelAnalysis;
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::optimize::{self, Metric};
use crate::sokoban::solver::strategy::{StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;

/// The optimizer cannot be paused, so it runs in rounds, each twice as long as the last.
const FIRST_ROUND: Work = 25 * MILLISECOND;
/// Beyond this the time is better spent on the lower bound.
const LAST_ROUND: Work = 800 * MILLISECOND;

pub struct Shortening {
    bounds: Arc<Bounds>,
    round: Work,
}

impl Shortening {
    pub fn new(bounds: Arc<Bounds>) -> Self {
        Self {
            bounds,
            round: FIRST_ROUND,
        }
    }
}

impl<const N: usize> Strategy<N> for Shortening {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let (mut list, metric, meter) = (self.bounds.best(), self.bounds.metric, &mut data.meter);
        if metric == Metric::Pushes {
            optimize::polish(analysis, &mut list, self.round, meter);
        }
        optimize::search(&mut list, metric, self.round / 2, meter);
        self.bounds.offer(list);
        meter.spend_and_check(0)?;
        self.round *= 2;
        Ok(self.bounds.verdict_or(match self.round > LAST_ROUND {
            true => StepResult::Inconclusive,
            false => StepResult::Searching,
        }))
    }

    fn bytes(&self) -> usize {
        0
    }
}

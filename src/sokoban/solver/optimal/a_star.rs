//! A* from one end of the game to the other. It alone completes a proof, if the level is small.

use std::sync::Arc;

use crate::search::GaveUp;
use crate::sokoban::bitboard::{LevelAnalysis, MacroMove, Mode};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::Metric;
use crate::sokoban::solver::best_first::{BestFirst, Priority};
use crate::sokoban::solver::bounds::Bounds;
use crate::sokoban::solver::route;
use crate::sokoban::solver::strategy::{StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::Tree;

pub struct AStar<const N: usize> {
    bounds: Arc<Bounds>,
    search: BestFirst<N>,
    far_end: Tree<N>,
    /// The cheapest solution, until it has been handed in.
    found: Option<Vec<MacroMove>>,
}

impl<const N: usize> AStar<N> {
    pub fn new(
        analysis: &LevelAnalysis<N>,
        mode: Mode,
        bounds: Arc<Bounds>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let priority = match bounds.metric {
            Metric::Pushes => Priority::FewestPushes,
            Metric::Moves => Priority::FewestMoves,
        };
        Ok(Self {
            bounds,
            search: BestFirst::new(analysis, mode, priority, meter)?,
            far_end: Tree::with_roots(&analysis.floor, mode.reversed()),
            found: None,
        })
    }
}

impl<const N: usize> Strategy<N> for AStar<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        if let Some(trips) = &self.found {
            let cheapest = route::tidied(&analysis.floor, data, trips, self.bounds.metric)?;
            self.bounds.raise(cheapest.cost(self.bounds.metric));
            self.bounds.offer(cheapest);
        } else {
            self.bounds.raise(self.search.lower_bound());
            match self.search.step(analysis, data, &self.far_end)? {
                StepResult::Searching => {}
                StepResult::Solved(trips) => self.found = Some(trips),
                _ => unreachable!("the level has a solution"),
            }
        }
        Ok(self.bounds.verdict_or(StepResult::Searching))
    }

    fn bytes(&self) -> usize {
        self.search.bytes()
    }
}

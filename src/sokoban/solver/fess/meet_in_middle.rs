//! Scatters the boxes from one end of the game, then aims at the result from the other end. This
//! suits levels whose goals are spread about, or that have no room to spare.

use super::distance::{DistanceGuide, Objective};
use super::rounds::{RoundPhase, Rounds};
use super::search::FeatureSearch;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, Mode, Pricing};
use crate::sokoban::solver::strategy::{Seed, StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::Tree;

pub struct MeetInMiddle<const N: usize> {
    mode: Mode,
    objective: Objective,
    pricing: Pricing,
    seed: Seed,
    rounds: Rounds,
    scatter: Option<FeatureSearch<N>>,
    /// The search from the far end, and the layout that it aims at.
    aim: Option<(FeatureSearch<N>, Bits<N>)>,
    /// What the scattering can meet before there is an aim.
    far_end: Tree<N>,
}

impl<const N: usize> MeetInMiddle<N> {
    /// The mode and the objective are those of the scattering.
    pub fn new(
        analysis: &LevelAnalysis<N>,
        mode: Mode,
        objective: Objective,
        pricing: Pricing,
        seed: Seed,
    ) -> Self {
        Self {
            mode,
            objective,
            pricing,
            seed,
            rounds: Rounds::START,
            scatter: None,
            aim: None,
            far_end: Tree::with_roots(&analysis.floor, mode.reversed()),
        }
    }
}

impl<const N: usize> Strategy<N> for MeetInMiddle<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let (before, back) = (data.meter.spent(), self.mode.reversed());
        let mut set_out = |mode, objective, layout| {
            let guide = DistanceGuide::new(
                analysis,
                mode,
                objective,
                layout,
                self.pricing,
                &mut data.meter,
            )?;
            Ok(FeatureSearch::new(
                &analysis.floor,
                mode,
                Box::new(guide),
                self.seed,
            ))
        };
        let Some(scatter) = &mut self.scatter else {
            self.scatter = Some(set_out(
                self.mode,
                self.objective,
                analysis.floor.targets(back),
            )?);
            return Ok(StepResult::Searching);
        };
        let progress = match (self.rounds.phase(), &mut self.aim) {
            (RoundPhase::Prepare, None) => scatter.step(analysis, data, &self.far_end)?,
            (RoundPhase::Prepare, Some((aim, _))) => scatter.step(analysis, data, aim.tree())?,
            (RoundPhase::Search, Some((aim, _))) => aim.step(analysis, data, scatter.tree())?,
            (_, aim) => {
                let layout = scatter.best_boxes();
                if aim.as_ref().is_none_or(|(_, old)| *old != layout) {
                    *aim = Some((set_out(back, self.objective.aim(), layout)?, layout));
                }
                StepResult::Searching
            }
        };
        self.rounds.spend(data.meter.spent() - before);
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        let aim = self.aim.iter().map(|(search, _)| search);
        let searches = self.scatter.iter().chain(aim);
        searches.map(FeatureSearch::bytes).sum()
    }
}

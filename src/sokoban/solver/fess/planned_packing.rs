//! Unpacks the goals to get a plan, then packs them by it. This suits levels with a goal room.

use std::sync::Arc;

use super::hotspots::Hotspots;
use super::packing::{IdleBoxes, PackingGuide};
use super::plan::PackingPlan;
use super::rounds::{RoundPhase, Rounds};
use super::search::FeatureSearch;
use super::unpacking::{SinkRule, UnpackingGuide};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, LevelAnalysis, Mode};
use crate::sokoban::solver::strategy::{PartialPacking, Seed, StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::Tree;

/// Where the plan takes the boxes to come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Supply {
    /// Where they stand.
    Present,
    /// Where the level had them. In mid-game they may stand so near the goals that unpacking to
    /// there says little about the order of packing.
    Origin,
}

pub struct PlannedPacking<const N: usize> {
    sink: SinkRule,
    idle: IdleBoxes,
    seed: Seed,
    /// The level as it started, if the plan is made for that.
    origin: Option<Box<LevelAnalysis<N>>>,
    rounds: Rounds,
    unpacking: Option<FeatureSearch<N>>,
    packing: Option<Packing<N>>,
    finish: Tree<N>,
}

struct Packing<const N: usize> {
    plan: PackingPlan<N>,
    hotspots: Arc<Hotspots<N>>,
    search: FeatureSearch<N>,
}

impl<const N: usize> PlannedPacking<N> {
    pub fn new(
        analysis: &LevelAnalysis<N>,
        sink: SinkRule,
        idle: IdleBoxes,
        supply: Supply,
        seed: Seed,
    ) -> Self {
        let at_origin = || Floor {
            starts: analysis.floor.origins,
            ..analysis.floor.clone()
        };
        Self {
            sink,
            idle,
            seed,
            origin: (supply == Supply::Origin).then(|| Box::new(LevelAnalysis::new(at_origin()))),
            rounds: Rounds::START,
            unpacking: None,
            packing: None,
            finish: Tree::with_roots(&analysis.floor, Mode::Pull),
        }
    }

    /// Packing starts again only if the plan has changed.
    fn adopt(
        &mut self,
        plan: PackingPlan<N>,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
    ) -> Result<(), GaveUp> {
        let hotspots = match &self.packing {
            Some(packing) if packing.plan == plan => return Ok(()),
            Some(packing) => packing.hotspots.clone(),
            None => Arc::new(Hotspots::new(analysis, data)?),
        };
        let steps = plan.steps(analysis, data)?;
        let guide = PackingGuide::new(analysis, steps, hotspots.clone(), self.idle);
        let search = FeatureSearch::new(&analysis.floor, Mode::Push, Box::new(guide), self.seed);
        self.packing = Some(Packing {
            plan,
            hotspots,
            search,
        });
        Ok(())
    }
}

impl<const N: usize> Strategy<N> for PlannedPacking<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let (floor, before) = (&analysis.floor, data.meter.spent());
        let origin = self.origin.as_deref().unwrap_or(analysis);
        let unpacking = self.unpacking.get_or_insert_with(|| {
            FeatureSearch::new(
                floor,
                Mode::Pull,
                Box::new(UnpackingGuide::new(origin, self.sink)),
                self.seed,
            )
        });
        let mut progress = StepResult::Searching;
        match (self.rounds.phase(), &mut self.packing) {
            (RoundPhase::Search, Some(packing)) => {
                progress = packing.search.step(analysis, data, &self.finish)?;
            }
            (RoundPhase::Prepare, _) => {
                // Unpacking removes boxes, so it meets nothing.
                let is_over = unpacking.best_boxes().is_empty()
                    || !matches!(
                        unpacking.step(origin, data, &Tree::default())?,
                        StepResult::Searching
                    );
                if is_over {
                    self.rounds.end_phase();
                    return Ok(progress);
                }
            }
            _ => {
                let plan = PackingPlan::from_unpacking(floor, unpacking.tree(), unpacking.best());
                self.adopt(plan, analysis, data)?;
            }
        }
        self.rounds.spend(data.meter.spent() - before);
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        let packing = self.packing.iter().map(|packing| &packing.search);
        let searches = self.unpacking.iter().chain(packing);
        searches.map(FeatureSearch::bytes).sum()
    }

    fn partial_packing(&self, floor: &Floor<N>) -> Option<PartialPacking> {
        let Packing { plan, search, .. } = self.packing.as_ref()?;
        Some(PartialPacking {
            trips: search.tree().trips_to(search.best()),
            packed: (search.best_boxes() & floor.goals).count(),
            goal_order: plan.goal_order(floor.goals),
        })
    }
}

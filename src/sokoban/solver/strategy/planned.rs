//! Unpacks the goals to get a plan, then packs them by it. This suits levels with a goal room.

use std::sync::Arc;

use super::features::FeatureSearch;
use super::hotspots::Hotspots;
use super::pack::{Pack, Waiting};
use super::peel::{Exit, Peel};
use super::plan::Plan;
use super::rounds::{Phase, Rounds};
use super::tree::Tree;
use super::{Progress, Strategy};
use crate::search::GaveUp;
use crate::sokoban::solver::board::Way;
use crate::sokoban::solver::workshop::{Survey, Workshop};

pub struct Planned<const N: usize> {
    exit: Exit,
    waiting: Waiting,
    rounds: Rounds,
    peeling: Option<FeatureSearch<N>>,
    packing: Option<Packing<N>>,
    finish: Tree<N>,
}

struct Packing<const N: usize> {
    plan: Plan<N>,
    hotspots: Arc<Hotspots<N>>,
    search: FeatureSearch<N>,
}

impl<const N: usize> Planned<N> {
    pub fn new(survey: &Survey<N>, exit: Exit, waiting: Waiting) -> Self {
        Self {
            exit,
            waiting,
            rounds: Rounds::START,
            peeling: None,
            packing: None,
            finish: Tree::planted(&survey.floor, Way::Pull),
        }
    }

    /// Packing starts again only if the plan has changed.
    fn adopt(
        &mut self,
        plan: Plan<N>,
        survey: &Survey<N>,
        shop: &mut Workshop<N>,
    ) -> Result<(), GaveUp> {
        let hotspots = match &self.packing {
            Some(packing) if packing.plan == plan => return Ok(()),
            Some(packing) => packing.hotspots.clone(),
            None => Arc::new(Hotspots::new(survey, shop)?),
        };
        let stages = plan.stages(survey, shop)?;
        let guide = Pack::new(survey, stages, hotspots.clone(), self.waiting);
        let search = FeatureSearch::new(&survey.floor, Way::Push, Box::new(guide));
        self.packing = Some(Packing {
            plan,
            hotspots,
            search,
        });
        Ok(())
    }
}

impl<const N: usize> Strategy<N> for Planned<N> {
    fn step(&mut self, survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Progress, GaveUp> {
        let (floor, before) = (&survey.floor, shop.meter.spent());
        let peeling = self.peeling.get_or_insert_with(|| {
            FeatureSearch::new(floor, Way::Pull, Box::new(Peel::new(survey, self.exit)))
        });
        let mut progress = Progress::Searching;
        match (self.rounds.phase(), &mut self.packing) {
            (Phase::Search, Some(packing)) => {
                progress = packing.search.step(survey, shop, &self.finish)?;
            }
            (Phase::Prepare, _) => {
                // Peeling removes boxes, so it meets nothing, and its end proves nothing.
                let is_over = peeling.best_boxes().is_empty()
                    || matches!(
                        peeling.step(survey, shop, &Tree::default())?,
                        Progress::Exhausted
                    );
                if is_over {
                    self.rounds.end_phase();
                    return Ok(progress);
                }
            }
            _ => {
                let plan = Plan::from_unpacking(floor, peeling.tree(), peeling.best());
                self.adopt(plan, survey, shop)?;
            }
        }
        self.rounds.spend(shop.meter.spent() - before);
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        let packing = self.packing.iter().map(|packing| &packing.search);
        self.peeling
            .iter()
            .chain(packing)
            .map(FeatureSearch::bytes)
            .sum()
    }
}

//! Unpacks the goals to get a plan, then packs them by it. This suits levels with a goal room.

use std::sync::Arc;

use super::features::FeatureSearch;
use super::hotspots::Hotspots;
use super::pack::Pack;
use super::peel::{Exit, Peel};
use super::plan::Plan;
use super::tree::Tree;
use super::{Progress, Strategy};
use crate::search::GaveUp;
use crate::sokoban::solver::board::Way;
use crate::sokoban::solver::meter::{MILLISECOND, Work};
use crate::sokoban::solver::tune;
use crate::sokoban::solver::workshop::{Survey, Workshop};

pub struct Planned<const N: usize> {
    exit: Exit,
    style: u8,
    peeling: Option<FeatureSearch<N>>,
    peeled: bool,
    packing: Option<Packing<N>>,
    hotspots: Option<Arc<Hotspots<N>>>,
    spent: Work,
    round: Work,
    peel_phase: bool,
}

struct Packing<const N: usize> {
    plan: Plan<N>,
    search: FeatureSearch<N>,
    finish: Tree<N>,
}

impl<const N: usize> Planned<N> {
    pub fn new(exit: Exit, style: u8) -> Self {
        Self {
            exit,
            style,
            peeling: None,
            peeled: false,
            packing: None,
            hotspots: None,
            spent: 0,
            round: tune(21, 4) as u64 * MILLISECOND,
            peel_phase: true,
        }
    }
}

impl<const N: usize> Strategy<N> for Planned<N> {
    fn step(&mut self, survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Progress, GaveUp> {
        let (floor, before) = (&survey.floor, shop.meter.spent());
        let peeling = self.peeling.get_or_insert_with(|| {
            FeatureSearch::new(floor, Way::Pull, Box::new(Peel::new(survey, self.exit)))
        });
        if self.peel_phase {
            if !self.peeled && self.spent < self.round {
                let unused = Tree::planted(floor, Way::Push);
                let progress = peeling.step(survey, shop, &unused)?;
                self.peeled = matches!(progress, Progress::Exhausted)
                    || peeling.tree().node(peeling.best()).boxes.is_empty();
                self.spent += shop.meter.spent() - before;
                return Ok(Progress::Searching);
            }
            let plan = Plan::from_unpacking(floor, peeling.tree(), peeling.best());
            if self
                .packing
                .as_ref()
                .is_none_or(|packing| packing.plan != plan)
            {
                if self.hotspots.is_none() {
                    self.hotspots = Some(Arc::new(Hotspots::new(survey, shop)?));
                }
                let stages = plan.stages(survey, shop)?;
                if tune(0 + 30, 0) > 0 {
                    eprintln!(
                        "plan after {} nodes, left {}: {} stages",
                        peeling.tree().len(),
                        peeling.tree().node(peeling.best()).boxes.count(),
                        stages.len()
                    );
                    if tune(30, 0) > 1 {
                        crate::sokoban::solver::show(
                            floor,
                            &stages
                                .iter()
                                .map(|s| (s.filled, s.danger))
                                .collect::<Vec<_>>(),
                        );
                    }
                }
                let guide = Pack::new(survey, stages, self.hotspots.clone().unwrap(), self.style);
                let search = FeatureSearch::new(floor, Way::Push, Box::new(guide));
                self.packing = Some(Packing {
                    plan,
                    search,
                    finish: Tree::planted(floor, Way::Pull),
                });
            }
            (self.peel_phase, self.spent) = (false, 0);
            return Ok(Progress::Searching);
        }
        let packing = self.packing.as_mut().unwrap();
        let progress = packing.search.step(survey, shop, &packing.finish)?;
        self.spent += shop.meter.spent() - before;
        if self.spent > 2 * self.round {
            if tune(30, 0) > 0 {
                eprintln!(
                    "pack {} nodes best {:x?}",
                    packing.search.tree().len(),
                    packing.search.best_rank()
                );
                let s = packing.search.tree().stance(floor, packing.search.best());
                if tune(30, 0) > 1 && self.round > 100 * MILLISECOND {
                    crate::sokoban::solver::show(floor, &[(s.boxes, s.reach)]);
                }
            }
            (self.peel_phase, self.spent, self.round) = (true, 0, self.round * 2);
        }
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        self.peeling
            .iter()
            .chain(self.packing.iter().map(|packing| &packing.search))
            .map(FeatureSearch::bytes)
            .sum()
    }
}

//! Scatters the boxes from one end of the game, then aims at the result from the other end. This
//! suits levels whose goals are spread about, or that have no room to spare.

use super::features::FeatureSearch;
use super::rounds::{Phase, Rounds};
use super::steer::{Course, Steer};
use super::tree::Tree;
use super::{Progress, Strategy};
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Pricing, Way};
use crate::sokoban::solver::workshop::{Survey, Workshop};

pub struct Rendezvous<const N: usize> {
    way: Way,
    course: Course,
    pricing: Pricing,
    rounds: Rounds,
    scatter: Option<FeatureSearch<N>>,
    /// The search from the far end, and the layout that it aims at.
    aim: Option<(FeatureSearch<N>, Bits<N>)>,
    /// What the scattering can meet before there is an aim.
    far_end: Tree<N>,
}

impl<const N: usize> Rendezvous<N> {
    /// The scattering goes this `way`, on this `course`.
    pub fn new(survey: &Survey<N>, way: Way, course: Course, pricing: Pricing) -> Self {
        Self {
            way,
            course,
            pricing,
            rounds: Rounds::START,
            scatter: None,
            aim: None,
            far_end: Tree::planted(&survey.floor, way.reversed()),
        }
    }
}

impl<const N: usize> Strategy<N> for Rendezvous<N> {
    fn step(&mut self, survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Progress, GaveUp> {
        let (before, back) = (shop.meter.spent(), self.way.reversed());
        let mut set_out = |way, course, landmark| {
            let guide = Steer::new(survey, way, course, landmark, self.pricing, &mut shop.meter)?;
            Ok(FeatureSearch::new(&survey.floor, way, Box::new(guide)))
        };
        let Some(scatter) = &mut self.scatter else {
            self.scatter = Some(set_out(self.way, self.course, survey.floor.targets(back))?);
            return Ok(Progress::Searching);
        };
        let progress = match (self.rounds.phase(), &mut self.aim) {
            (Phase::Prepare, None) => scatter.step(survey, shop, &self.far_end)?,
            (Phase::Prepare, Some((aim, _))) => scatter.step(survey, shop, aim.tree())?,
            (Phase::Search, Some((aim, _))) => aim.step(survey, shop, scatter.tree())?,
            (_, aim) => {
                let landmark = scatter.best_boxes();
                if aim.as_ref().is_none_or(|(_, old)| *old != landmark) {
                    *aim = Some((set_out(back, Course::Towards, landmark)?, landmark));
                }
                Progress::Searching
            }
        };
        self.rounds.spend(shop.meter.spent() - before);
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        let aim = self.aim.iter().map(|(search, _)| search);
        self.scatter
            .iter()
            .chain(aim)
            .map(FeatureSearch::bytes)
            .sum()
    }
}

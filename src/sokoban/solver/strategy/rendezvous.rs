//! Scatters the boxes from one end of the game, then aims at the result from the other end. This
//! suits levels whose goals are spread about, or that have no room to spare.

use super::features::FeatureSearch;
use super::steer::{Course, Steer};
use super::tree::{NodeId, Tree};
use super::{Progress, Strategy};
use crate::search::GaveUp;
use crate::sokoban::solver::board::Way;
use crate::sokoban::solver::meter::{MILLISECOND, Work};
use crate::sokoban::solver::tune;
use crate::sokoban::solver::workshop::{Survey, Workshop};

pub struct Rendezvous<const N: usize> {
    way: Way,
    styles: [u8; 2],
    scatter: Option<FeatureSearch<N>>,
    aim: Option<(NodeId, FeatureSearch<N>)>,
    spent: Work,
    round: Work,
    scattering: bool,
    roots: Option<Tree<N>>,
}

impl<const N: usize> Rendezvous<N> {
    pub fn new(way: Way, scatter: u8, aim: u8) -> Self {
        Self {
            way,
            styles: [scatter, aim],
            scatter: None,
            aim: None,
            spent: 0,
            round: tune(22, 4) as u64 * MILLISECOND,
            scattering: true,
            roots: None,
        }
    }
}

impl<const N: usize> Strategy<N> for Rendezvous<N> {
    fn step(&mut self, survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Progress, GaveUp> {
        let (floor, before, back) = (&survey.floor, shop.meter.spent(), self.way.reversed());
        let Some(scatter) = &mut self.scatter else {
            let guide = if self.styles[0] & 64 == 0 {
                Steer::new(
                    survey,
                    self.way,
                    Course::Away,
                    floor.targets(back),
                    self.styles[0],
                    &mut shop.meter,
                )?
            } else {
                Steer::new(
                    survey,
                    self.way,
                    Course::Towards,
                    floor.targets(self.way),
                    self.styles[0],
                    &mut shop.meter,
                )?
            };
            self.scatter = Some(FeatureSearch::new(floor, self.way, Box::new(guide)));
            self.roots = Some(Tree::planted(floor, back));
            return Ok(Progress::Searching);
        };
        let progress;
        if self.scattering {
            if self.spent >= self.round {
                let best = scatter.best();
                if self.aim.as_ref().is_none_or(|aim| aim.0 != best) {
                    let mut landmark = scatter.tree().node(best).boxes;
                    if self.styles[1] & 64 != 0 {
                        landmark = floor.targets(back);
                    }
                    if self.aim.is_none() || self.styles[1] & 64 == 0 {
                        let guide = Steer::new(
                            survey,
                            back,
                            Course::Towards,
                            landmark,
                            self.styles[1],
                            &mut shop.meter,
                        )?;
                        self.aim = Some((best, FeatureSearch::new(floor, back, Box::new(guide))));
                    }
                }
                (self.scattering, self.spent) = (false, 0);
                return Ok(Progress::Searching);
            }
            progress = scatter.step(
                survey,
                shop,
                self.aim
                    .as_ref()
                    .map_or(self.roots.as_ref().unwrap(), |aim| aim.1.tree()),
            )?;
        } else {
            let aim = &mut self.aim.as_mut().unwrap().1;
            progress = aim.step(survey, shop, scatter.tree())?;
            if self.spent >= self.round * tune(23, 2) as u64 {
                if tune(30, 0) > 0 {
                    eprintln!(
                        "scatter {} {:x?} aim {} {:x?}",
                        scatter.tree().len(),
                        scatter.best_rank(),
                        aim.tree().len(),
                        aim.best_rank()
                    );
                    let (s, t) = (
                        scatter.tree().stance(floor, scatter.best()),
                        aim.tree().stance(floor, aim.best()),
                    );
                    if tune(30, 0) > 1 {
                        crate::sokoban::solver::show(
                            floor,
                            &[(s.boxes, s.reach), (t.boxes, t.reach)],
                        );
                    }
                }
                (self.scattering, self.spent, self.round) = (true, 0, self.round * 2);
            }
        }
        self.spent += shop.meter.spent() - before;
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        self.scatter
            .iter()
            .chain(self.aim.iter().map(|aim| &aim.1))
            .map(FeatureSearch::bytes)
            .sum()
    }
}

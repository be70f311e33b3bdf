//! Scatters the boxes from one end of the game, then aims at the result from the other end. This
//! suits levels whose goals are spread about, or that have no room to spare.
//!
//! An aim usually comes within a few boxes of its target and sticks, because no play can reach that
//! target. So when one stops making progress, the two ends change roles: the other end aims at a
//! position that this one did reach, starting from all that was on the way to its own best.

use super::distance::{DistanceGuide, Objective};
use super::search::FeatureSearch;
use crate::recipe::Dice;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, Mode, Pricing};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::solver::strategy::{Seed, StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::Tree;

/// Enough to scatter most small levels completely. Each later scattering doubles the total.
const FIRST_SCATTERING: Work = 4 * MILLISECOND;

/// The aims get this many times the work of the scattering, before it goes on.
const AIMING_FACTOR: Work = 4;

/// An aim may go without progress for the geometric mean of this and the work of the scattering.
/// Every second one gets twice that, every fourth four times, and so on, for levels that need a
/// long search.
const PATIENCE: Work = MILLISECOND;

pub struct MeetInMiddle<const N: usize> {
    mode: Mode,
    objective: Objective,
    pricing: Pricing,
    seed: Seed,
    dice: Dice,
    scatter: Option<FeatureSearch<N>>,
    /// What the scattering can meet by itself.
    far_end: Tree<N>,
    /// The work of the scattering, and how much it is to have had before the next aim.
    scattered: Work,
    scatter_until: Work,
    /// The search that is aiming, and the one before it unless that is the scattering.
    aim: Option<FeatureSearch<N>>,
    previous: Option<FeatureSearch<N>>,
    aims: u64,
    /// The work of all the aims, and of this one since it last made progress.
    aimed: Work,
    stalled: Work,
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
            dice: Dice::new(seed.0),
            scatter: None,
            far_end: Tree::with_roots(&analysis.floor, mode.reversed()),
            scattered: 0,
            scatter_until: FIRST_SCATTERING,
            aim: None,
            previous: None,
            aims: 0,
            aimed: 0,
            stalled: 0,
        }
    }

    fn has_patience(&self) -> bool {
        let least = self.scattered.saturating_mul(PATIENCE).isqrt();
        self.stalled <= least << self.aims.trailing_zeros()
    }

    /// Starts the next aim: from the far end after scattering, and otherwise from the other end
    /// than the last.
    fn retarget(&mut self, analysis: &LevelAnalysis<N>, meter: &mut Meter) -> Result<(), GaveUp> {
        let (floor, scatter) = (
            &analysis.floor,
            self.scatter.as_ref().expect("a scattering"),
        );
        let (objective, seed) = match self.aims {
            0 => (self.objective.aim(), self.seed),
            _ => {
                let objective = self.dice.choose([Objective::Onto, Objective::Nearer]);
                (objective, Seed(self.dice.below(1 << 30) as u64))
            }
        };
        let mut guide = |mode, target: Bits<N>| {
            DistanceGuide::new(analysis, mode, objective, target, self.pricing, meter).map(Box::new)
        };
        let next = match &self.aim {
            None => {
                let back = self.mode.reversed();
                FeatureSearch::new(floor, back, guide(back, scatter.best_boxes())?, seed)
            }
            Some(stuck) => {
                // Its best is often a dead end, so any position on the way there may be the target.
                let way = Vec::from_iter(stuck.tree().lineage(stuck.best()));
                let target = stuck.tree().node(way[self.dice.below(way.len())]).boxes;
                let other = self.previous.as_ref().unwrap_or(scatter);
                other.following_best(floor, guide(other.mode(), target)?, seed)
            }
        };
        self.previous = self.aim.replace(next);
        (self.aims, self.stalled) = (self.aims + 1, 0);
        Ok(())
    }
}

impl<const N: usize> Strategy<N> for MeetInMiddle<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let (before, has_patience) = (data.meter.spent(), self.aims > 0 && self.has_patience());
        let Some(scatter) = &mut self.scatter else {
            let (mode, floor, meter) = (self.mode, &analysis.floor, &mut data.meter);
            let layout = floor.targets(mode.reversed());
            let guide =
                DistanceGuide::new(analysis, mode, self.objective, layout, self.pricing, meter)?;
            self.scatter = Some(FeatureSearch::new(floor, mode, Box::new(guide), self.seed));
            return Ok(StepResult::Searching);
        };
        if self.scattered < self.scatter_until {
            let result = scatter.step(analysis, data, &self.far_end)?;
            self.scattered += data.meter.spent() - before;
            return Ok(result);
        }
        let mut result = StepResult::Searching;
        match &mut self.aim {
            Some(aim) if has_patience => {
                let (progress, other) = (aim.progress(), self.previous.as_ref().unwrap_or(scatter));
                result = aim.step(analysis, data, other.tree())?;
                self.stalled += data.meter.spent() - before;
                if aim.progress() != progress {
                    self.stalled = 0;
                }
            }
            Some(_) if self.aimed > AIMING_FACTOR * self.scattered => {
                (self.aim, self.previous) = (None, None);
                self.scatter_until = 2 * self.scattered;
            }
            _ => self.retarget(analysis, &mut data.meter)?,
        }
        self.aimed += data.meter.spent() - before;
        Ok(result)
    }

    fn bytes(&self) -> usize {
        let searches = [&self.scatter, &self.aim, &self.previous];
        searches
            .into_iter()
            .flatten()
            .map(FeatureSearch::bytes)
            .sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Puzzle;
    use crate::sokoban::solver::route;
    use crate::sokoban::solver::tests::reference::{Truth, small_levels};
    use crate::sokoban::solver::tests::set_up;

    /// Small levels are over before an aim would stick, so here each is cut short at random.
    #[test]
    fn aims_that_often_change_ends_agree_with_exhaustive_search() {
        let (mut dice, mut retargeted) = (Dice::new(1), 0);
        for level in small_levels(30, 300) {
            let (analysis, mut data) = set_up::<2>(&level);
            let mode = dice.choose([Mode::Push, Mode::Pull]);
            let mut strategy = MeetInMiddle {
                scatter_until: 1,
                ..MeetInMiddle::new(&analysis, mode, Objective::Off, Pricing::Exact, Seed::PLAIN)
            };
            let trips = loop {
                if strategy.aims < 6 && dice.below(3) == 0 {
                    (strategy.stalled, strategy.aimed) = (Work::MAX / 2, 0);
                }
                match strategy.step(&analysis, &mut data).unwrap() {
                    StepResult::Searching => {}
                    StepResult::Solved(trips) => break Some(trips),
                    StepResult::Unsolvable(_) => break None,
                    StepResult::Inconclusive => panic!("no proof of\n{level}"),
                }
            };
            retargeted += usize::from(strategy.previous.is_some());
            let is_solvable = Truth::of(&level).fewest_pushes[0].is_some();
            assert_eq!(trips.is_some(), is_solvable, "{level}");
            if let Some(trips) = trips {
                let (movegen, meter) = (&mut data.movegen, &mut data.meter);
                let mut list = route::push_list(&analysis.floor, movegen, &trips, meter).unwrap();
                let mut end = level.start();
                level.replay(&mut end, &list.moves()).unwrap();
                assert!(level.is_won(&end), "{level}");
            }
        }
        assert!(retargeted > 20, "{retargeted}");
    }
}

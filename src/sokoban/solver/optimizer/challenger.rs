//! The strategy that tries other ways through one stretch of the best solution after another.
//!
//! A stretch is a level of its own, whose goals are where the boxes stand at its end. A *rival*
//! solution of that level is shortened for as long as it looks promising, and wherever it then beats
//! the best solution it is spliced in. Unlike a sweep, this can pass through worse solutions.

use std::sync::Arc;

use super::descent::{Descent, RoundStatus};
use crate::recipe::Dice;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis};
use crate::sokoban::cost::{self, MILLISECOND, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{self, PushList};
use crate::sokoban::solver::bounds::Bounds;
use crate::sokoban::solver::lineup::{self, Variant};
use crate::sokoban::solver::route;
use crate::sokoban::solver::strategy::{Seed, StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::{SharedTables, ThreadData};

/// A stretch is one part in any of these of the solution, within the limits that follow.
const PARTS: [usize; 6] = [1, 2, 2, 3, 4, 6];
const SHORTEST_STRETCH: usize = 30;
const LONGEST_STRETCH: usize = 600;

/// The work allowed for the first fresh solution. It grows as the square root of all the work done,
/// so that rivals become both more numerous and better.
const FIRST_PATIENCE: Work = 5 * MILLISECOND;
/// A rival that has stopped gaining is given up when a round would take this percentage of that.
const ROUND_PATIENCE: Work = 50;
/// A rival that is longer by this percentage gets half as much.
const HALVING_GAP: Work = 4;

/// Where a rival comes from.
#[derive(Clone, Copy)]
enum RivalSource {
    /// The stretch itself. Sweeps then steer by its end instead of the level's.
    Stretch,
    /// The same, shortened first by the other count.
    OtherMetric,
    /// A search that knows nothing of the stretch but its ends.
    Fresh,
}

pub struct Challenger<const N: usize> {
    bounds: Arc<Bounds>,
    dice: Dice,
    spent: Work,
    rival: Option<Box<Rival<N>>>,
}

struct Rival<const N: usize> {
    analysis: LevelAnalysis<N>,
    /// The shortest way through the stretch so far.
    stretch: PushList,
    /// The challenger's work when it began.
    began: Work,
    task: RivalTask<N>,
}

enum RivalTask<const N: usize> {
    /// Backward deadlocks and meetings depend on a level's ends, so the search has data of its own.
    Solving(Box<dyn Strategy<N>>, Box<ThreadData<N>>),
    Shortening(Box<Descent<N>>),
}

impl<const N: usize> Strategy<N> for Challenger<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let (before, meter) = (data.meter.spent(), &mut data.meter);
        let patience = (FIRST_PATIENCE.pow(2) + self.spent.saturating_mul(MILLISECOND)).isqrt();
        match &mut self.rival {
            None => self.rival = self.new_rival(&analysis.floor, meter)?,
            Some(rival) => {
                if !rival.step(&self.bounds, self.spent, patience, meter)? {
                    self.rival = None;
                }
            }
        }
        self.spent += meter.spent() - before;
        Ok(self.bounds.verdict())
    }

    fn bytes(&self) -> usize {
        self.rival.as_ref().map_or(0, |rival| match &rival.task {
            RivalTask::Solving(search, data) => {
                search.bytes() + data.bytes() + data.shared.meeting.bytes()
            }
            RivalTask::Shortening(descent) => descent.bytes(),
        })
    }
}

impl<const N: usize> Challenger<N> {
    pub fn new(bounds: Arc<Bounds>, seed: u64) -> Self {
        Self {
            bounds,
            dice: Dice::new(seed),
            spent: 0,
            rival: None,
        }
    }

    /// `None` if the stretch that is drawn ends with the boxes where they began.
    fn new_rival(
        &mut self,
        whole: &Floor<N>,
        meter: &mut Meter,
    ) -> Result<Option<Box<Rival<N>>>, GaveUp> {
        let (mut best, metric) = (self.bounds.best(), self.bounds.metric);
        let pushes = best.pushes().len();
        let length = pushes.min(LONGEST_STRETCH) / self.dice.choose(PARTS);
        let length = length.max(SHORTEST_STRETCH).min(pushes);
        let middle = self.dice.below(pushes + 1);
        let start = middle.saturating_sub(length / 2).min(pushes - length);
        let [starts, goals] = [start, start + length].map(|at| Bits::from_iter(best.boxes_at(at)));
        meter.spend_and_check(cost::level_analysis(whole.numbering.spots(), N))?;
        if starts == goals {
            return Ok(None);
        }
        let floor = Floor {
            starts,
            origins: starts,
            goals,
            player: best.player_at(start),
            ..whole.clone()
        };
        let stretch = best.pushes()[start..start + length].to_vec();
        let stretch = PushList::on_floor(&floor, stretch, meter)?;
        let (analysis, seed) = (LevelAnalysis::new(floor), self.dice.below(1 << 30) as u64);
        let shortening =
            |metric| RivalTask::Shortening(Box::new(Descent::new(stretch.clone(), metric, seed)));
        let sources = [
            RivalSource::Stretch,
            RivalSource::OtherMetric,
            RivalSource::Fresh,
        ];
        let task = match self.dice.choose(sources) {
            RivalSource::Stretch => shortening(metric),
            RivalSource::OtherMetric => shortening(metric.other()),
            RivalSource::Fresh => {
                let variant: Variant = lineup::any_variant(&analysis, &mut self.dice);
                let shared = SharedTables::new(&analysis.floor);
                let data = ThreadData::new(&analysis, shared, meter.clone());
                RivalTask::Solving(variant.start(&analysis, Seed(seed)), Box::new(data))
            }
        };
        Ok(Some(Box::new(Rival {
            analysis,
            stretch,
            began: self.spent,
            task,
        })))
    }
}

impl<const N: usize> Rival<N> {
    /// Whether it is worth going on with. `now` is all the challenger's work.
    fn step(
        &mut self,
        bounds: &Bounds,
        now: Work,
        patience: Work,
        meter: &mut Meter,
    ) -> Result<bool, GaveUp> {
        let analysis = &self.analysis;
        let descent = match &mut self.task {
            RivalTask::Shortening(descent) => descent,
            RivalTask::Solving(search, data) => {
                std::mem::swap(meter, &mut data.meter);
                let stepped = search.step(analysis, data);
                std::mem::swap(meter, &mut data.meter);
                let trips = match stepped {
                    Ok(StepResult::Solved(trips)) => trips,
                    Ok(StepResult::Searching) => return Ok(now - self.began < patience),
                    // The meter stops the challenger at its next step, if that was the reason.
                    _ => return Ok(false),
                };
                let list = route::push_list(&analysis.floor, &mut data.movegen, &trips, meter);
                let Ok(mut list) = list else { return Ok(false) };
                optimize::tidy(&mut list, bounds.metric, meter);
                self.task = RivalTask::Shortening(Box::new(Descent::new(list, bounds.metric, now)));
                return Ok(true);
            }
        };
        let status = descent.step(analysis, meter)?;
        if matches!(status, RoundStatus::Working | RoundStatus::Gained) {
            return Ok(true);
        }
        let [own, to_beat] = [&descent.list, &self.stretch].map(|it| it.cost(descent.metric));
        let gap = (100 * own.saturating_sub(to_beat) / to_beat) as Work;
        let allowed = patience * ROUND_PATIENCE / 100 * HALVING_GAP / (HALVING_GAP + gap);
        let is_gaining = own < to_beat;
        let goes_on =
            status == RoundStatus::Over && (is_gaining || descent.round_work() <= allowed);
        if is_gaining {
            self.stretch = descent.list.clone();
        }
        if descent.metric != bounds.metric {
            if !goes_on {
                descent.restart(bounds.metric);
            }
            return Ok(true);
        }
        if !goes_on || own <= to_beat {
            let mut best = bounds.best();
            let spliced = optimize::splice(&mut best, &descent.list, bounds.metric, meter);
            bounds.offer(best);
            spliced?;
        }
        Ok(goes_on)
    }
}

//! Grows a plan from each end of the game until the two meet, by mending one small area at a time.
//! This is large neighbourhood search, and it suits levels with many boxes among their goals.
//!
//! A tree search that went wrong in one corner has to take back everything that it did since, in
//! every other corner. A repair takes back only the steps in one window, searches there again, and
//! keeps whatever else can still be played. It finds solutions, and proves nothing.

mod gap;
mod half_plan;
mod window;

use super::strategy::{Seed, StepResult, Stepped, Strategy};
use super::thread_data::ThreadData;
use crate::recipe::Dice;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis, Mode, Spot, State};
use crate::sokoban::cost;
use crate::sokoban::deadlock::{self, Examined};
use crate::sokoban::meter::held;
use gap::{DISTANCE, DistanceCache, OtherEnd, Score};
use half_plan::{BoxStep, HalfPlan};
use window::Window;

/// A window is grown until it has from the first of these to the second number of boxes.
const FEWEST_BOXES: usize = 3;
const MOST_BOXES: usize = 6;
/// A window's search has this patience. Every fourth has twice as much, and so on.
const WINDOW_PATIENCE: usize = 35;
const MOST_DOUBLINGS: u32 = 6;

/// Of a hundred repairs, how many first take steps back, and how many look away from the differences.
const UNDOING_PERCENT: usize = 65;
const WANDERING_PERCENT: usize = 10;
/// How many go to where the player can get nearest to a difference, since the work has to begin there.
const FRONTIER_PERCENT: usize = 75;
/// Of the backward plans that are played anew, how many start with the player in another region.
const OTHER_FINISH_PERCENT: usize = 25;

/// A repair that makes the score worse by less than this may be kept, the more often the less it does.
const MOST_SLACK: usize = 24;
/// This many steps of plan cost one point, or the plans would fill with steps that do nothing.
const STEPS_PER_POINT: usize = 3;

/// After this many repairs without a better score, an area is cleared of steps whatever that costs.
/// Every second time it waits twice as long, and so on, for levels that need a long descent.
const RESTART_PATIENCE: u64 = 50;
const LARGEST_RESTART_RADIUS: usize = 6;
/// Plans that end this much worse than those before the restart are given up for those.
const RESTART_TOLERANCE: Score = 20;

pub struct LocalRepair<const N: usize> {
    dice: Dice,
    /// A square of each region where the player can finish.
    finishes: Vec<Spot>,
    distances: [DistanceCache; 2],
    current: PlanPair<N>,
    /// What the latest restart began with.
    fallback: PlanPair<N>,
    /// The best score since then, and the repairs since that.
    best: Score,
    stalled: u64,
    repairs: u64,
    restarts: u64,
}

#[derive(Clone)]
struct PlanPair<const N: usize> {
    /// By mode.
    halves: [HalfPlan<N>; 2],
    score: Score,
}

impl<const N: usize> LocalRepair<N> {
    pub fn new(analysis: &LevelAnalysis<N>, seed: Seed) -> Self {
        let (floor, live) = (&analysis.floor, analysis.live(Mode::Pull));
        let can_pull = |&reach: &Bits<N>| {
            let boxes = floor.goals;
            !deadlock::movable(floor, Mode::Pull, &State { boxes, reach }, live).is_empty()
        };
        let regions = Vec::from_iter(floor.regions(floor.squares - floor.goals).filter(can_pull));
        let largest = regions.iter().max_by_key(|region| region.count());
        let finish = largest
            .and_then(|region| region.first())
            .unwrap_or(floor.player);
        let plans = PlanPair {
            halves: [(Mode::Push, floor.player), (Mode::Pull, finish)]
                .map(|(mode, root)| HalfPlan::empty(floor, mode, root)),
            score: Score::MAX / 2,
        };
        Self {
            dice: Dice::new(seed.0),
            finishes: regions.into_iter().filter_map(Bits::first).collect(),
            distances: [Mode::Push, Mode::Pull].map(|mode| DistanceCache::new(floor, mode)),
            current: plans.clone(),
            fallback: plans,
            best: Score::MAX,
            stalled: 0,
            repairs: 0,
            restarts: 0,
        }
    }

    fn happens(&mut self, percent: usize) -> bool {
        self.dice.below(100) < percent
    }

    fn any_of(&mut self, squares: Bits<N>) -> Spot {
        let place = self.dice.below(squares.len());
        squares.into_iter().nth(place).expect("a square")
    }

    /// Mostly a square where the two ends differ.
    fn any_focus(&mut self) -> Spot {
        let [one, other] = self.current.halves.each_ref().map(|half| half.end.boxes);
        match one == other || self.happens(WANDERING_PERCENT) {
            true => self.any_of(one | other),
            false => self.any_of((one - other) | (other - one)),
        }
    }

    /// The squares to search, and the middle part of them in which to take steps back.
    fn any_window(&mut self, floor: &Floor<N>, end: &State<N>) -> (Bits<N>, Bits<N>) {
        let mut window = Bits::only(self.any_focus());

        if self.happens(FRONTIER_PERCENT) {
            let touched = floor.widen(end.reach);
            while !window.meets(touched) {
                window = floor.widen(window);
            }
            window = Bits::only(self.any_of(window & touched));
        }
        let boxes = FEWEST_BOXES + self.dice.below(MOST_BOXES + 1 - FEWEST_BOXES);
        let (mut middle, middle_boxes) = (window, 1 + self.dice.below(boxes));
        while (window & end.boxes).len() < boxes && window != floor.squares {
            window = match self.happens(50) {
                true => floor.widen(window),
                false => floor.surround(window),
            };
            if (middle & end.boxes).len() < middle_boxes {
                middle = window;
            }
        }
        (window, middle)
    }

    /// One half plan without its steps in the area from the `first` on, and the other steps that
    /// can then no longer be made.
    fn without(
        &mut self,
        floor: &Floor<N>,
        mode: Mode,
        (area, first): (Bits<N>, usize),
        data: &mut ThreadData<N>,
    ) -> Result<(HalfPlan<N>, Vec<BoxStep>), GaveUp> {
        let moves_root = mode == Mode::Pull && first == 0 && self.happens(OTHER_FINISH_PERCENT);
        let other_root = self.dice.pick(&self.finishes).filter(|_| moves_root);
        let old = &self.current.halves[mode as usize];
        data.meter
            .spend_and_check(old.steps.len() as u64 * cost::flood(N))?;
        let mut plan = HalfPlan::empty(floor, mode, other_root.unwrap_or(old.root));
        let postponed = plan.extend(floor, old.steps_outside(floor, area, first));
        Ok((plan, postponed))
    }

    /// `None` if the plan ends in a dead position.
    fn score(
        &mut self,
        plan: &HalfPlan<N>,
        target: &OtherEnd<N>,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
    ) -> Result<Option<Score>, GaveUp> {
        let (floor, end) = (&analysis.floor, &plan.end);
        if let Examined::Dead { .. } = data.examine(floor, plan.mode, end)? {
            return Ok(None);
        }
        let (stray, lacking) = (end.boxes - target.end.boxes, target.end.boxes - end.boxes);
        let (distances, meter) = (&mut self.distances[plan.mode as usize], &mut data.meter);
        let distance = match stray.is_empty() {
            true => 0,
            false => distances
                .assignment(analysis, lacking, stray, meter)?
                .load(stray, meter)?,
        };
        Ok(Some(target.shape(floor, end, meter) + DISTANCE * distance))
    }

    fn target(&self, floor: &Floor<N>, mode: Mode) -> OtherEnd<N> {
        OtherEnd::new(
            floor,
            mode,
            self.current.halves[mode.reversed() as usize].end,
        )
    }

    fn length_cost(&self, plan: &HalfPlan<N>) -> Score {
        let other = &self.current.halves[plan.mode.reversed() as usize];
        ((plan.steps.len() + other.steps.len()) / STEPS_PER_POINT) as Score
    }

    fn adopt(&mut self, plan: HalfPlan<N>, score: Score) {
        let mode = plan.mode;
        (self.current.halves[mode as usize], self.current.score) = (plan, score);
    }

    fn repair(
        &mut self,
        mode: Mode,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
    ) -> Result<(), GaveUp> {
        let (floor, target) = (&analysis.floor, self.target(&analysis.floor, mode));
        let (mut plan, mut postponed) = (self.current.halves[mode as usize].clone(), Vec::new());
        let (squares, middle) = self.any_window(floor, &plan.end);
        if self.happens(UNDOING_PERCENT) {
            let first = self.dice.below(plan.steps.len() + 1) * self.dice.below(2);
            (plan, postponed) = self.without(floor, mode, (middle, first), data)?;
        }
        self.repairs += 1;
        let patience = WINDOW_PATIENCE << (self.repairs.trailing_zeros() / 2).min(MOST_DOUBLINGS);
        let tools = (&mut self.distances[mode as usize], &mut self.dice);
        let window = Window { squares, patience };
        let Some(mut score) = window.improve(&mut plan, &target, tools, analysis, data)? else {
            return Ok(());
        };
        // The search may have opened the way again for steps that had to be left out.
        let mut longer = plan.clone();
        longer.extend(floor, postponed);
        if longer.steps.len() > plan.steps.len()
            && !target.is_met_by(&plan.end)
            && let Some(better) = self
                .score(&longer, &target, analysis, data)?
                .filter(|&it| it < score)
        {
            (plan, score) = (longer, better);
        }
        score += self.length_cost(&plan);
        let slack = self.dice.below(MOST_SLACK) as Score;
        if score <= self.current.score + slack || target.is_met_by(&plan.end) {
            self.adopt(plan, score);
        }
        Ok(())
    }

    fn restart(
        &mut self,
        mode: Mode,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
    ) -> Result<(), GaveUp> {
        match self.current.score > self.fallback.score + RESTART_TOLERANCE {
            true => self.current = self.fallback.clone(),
            false => self.fallback = self.current.clone(),
        }
        let (floor, radius) = (&analysis.floor, 1 + self.dice.below(LARGEST_RESTART_RADIUS));
        let area = (0..radius).fold(Bits::only(self.any_focus()), |area, _| floor.surround(area));
        let (plan, _) = self.without(floor, mode, (area, 0), data)?;
        if let Some(score) = self.score(&plan, &self.target(floor, mode), analysis, data)? {
            let score = score + self.length_cost(&plan);
            self.adopt(plan, score);
        }
        (self.best, self.stalled, self.restarts) = (self.current.score, 0, self.restarts + 1);
        Ok(())
    }
}

impl<const N: usize> Strategy<N> for LocalRepair<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let floor = &analysis.floor;
        // A level that starts on its goals still needs a push, and the two ends would meet without one.
        if self.finishes.is_empty() || floor.starts == floor.goals {
            return Ok(StepResult::Inconclusive);
        }
        data.meter.spend_and_check(4 * cost::flood(N))?;
        let mode = self.dice.choose([Mode::Push, Mode::Pull]);
        match self.stalled < RESTART_PATIENCE << (self.restarts + 1).trailing_zeros() {
            true => self.repair(mode, analysis, data)?,
            false => self.restart(mode, analysis, data)?,
        }
        self.stalled += 1;
        if self.current.score < self.best {
            (self.best, self.stalled) = (self.current.score, 0);
        }
        let [forward, backward] = &self.current.halves;
        if !self.target(floor, Mode::Push).is_met_by(&forward.end) {
            return Ok(StepResult::Searching);
        }
        let pushes = [forward.pushes(floor), backward.pushes(floor)];
        Ok(StepResult::Solved(pushes.concat()))
    }

    fn bytes(&self) -> usize {
        let halves = self.current.halves.iter().chain(&self.fallback.halves);
        let steps: usize = halves.map(|half| held(&half.steps)).sum();
        let tables: usize = self.distances.iter().map(DistanceCache::bytes).sum();
        steps + tables
    }
}

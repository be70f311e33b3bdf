//! Shortens one solution in rounds, and tries harder whenever a round fails. Most rounds are
//! sweeps, forwards and backwards in turn, and the rest replan.

use super::potentials::LonePotentials;
use super::sweep::Sweep;
use super::tuning::Tuning;
use crate::recipe::Dice;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{LevelAnalysis, Mode};
use crate::sokoban::cost::{self, MILLISECOND, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{self, Cost, Metric, PushList};
use crate::sokoban::solver::strategy::Coverage;

/// The positions that a sweep keeps after each push, at first and at most. Choosing among more
/// would hold up a request to stop.
const FIRST_BEAM: usize = 16;
const WIDEST_BEAM: usize = 1 << 15;

/// The beam grows by these percentages after a round that gains nothing, and after one that gains
/// only in the second count.
const GROWTH_AFTER_NO_GAIN: usize = 50;
const GROWTH_AFTER_TIE: usize = 10;

/// One round in this many replans.
const ROUNDS_A_REPLAN: usize = 5;

/// A sweep may hold one part in this many of the memory for tables.
const MEMORY_PART: usize = 8;

/// A long sweep hands in its gains this often, since time may run out before it ends.
const WORK_BETWEEN_GAINS: Work = 50 * MILLISECOND;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RoundStatus {
    Working,
    /// The round goes on, and the solution is already shorter.
    Gained,
    Over,
    /// No solution is better by either count.
    Proved,
}

pub struct Descent<const N: usize> {
    /// It may be replaced between rounds.
    pub list: PushList,
    pub metric: Metric,
    dice: Dice,
    /// For each mode, once a sweep has needed them.
    potentials: [Option<LonePotentials>; 2],
    beam: usize,
    rounds: usize,
    /// The solution's first count and whole cost when the round began.
    before: (usize, Cost),
    sweep: Option<Sweep<N>>,
    work_since_gain: Work,
}

impl<const N: usize> Descent<N> {
    pub fn new(list: PushList, metric: Metric, seed: u64) -> Self {
        Self {
            list,
            metric,
            dice: Dice::new(seed),
            potentials: [None, None],
            beam: FIRST_BEAM,
            rounds: 0,
            before: (0, 0),
            sweep: None,
            work_since_gain: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.sweep.as_ref().map_or(0, Sweep::bytes)
    }

    /// Starts again from the narrowest beam, between rounds.
    pub fn restart(&mut self, metric: Metric) {
        (self.metric, self.beam) = (metric, FIRST_BEAM);
    }

    /// About how much work the next round will be.
    pub fn round_work(&self) -> Work {
        cost::typical_sweep(self.beam * self.list.pushes().len(), N)
    }

    /// The solution must win from the start of the analysed floor.
    pub fn step(
        &mut self,
        analysis: &LevelAnalysis<N>,
        meter: &mut Meter,
    ) -> Result<RoundStatus, GaveUp> {
        let Some(sweep) = &mut self.sweep else {
            return self.begin_round(analysis, meter);
        };
        let start = meter.spent();
        let ending = sweep.step(analysis, meter)?;
        self.work_since_gain += meter.spent() - start;
        let has_gained = sweep.best_cost() < self.list.total_cost(self.metric);
        if ending.is_none() && !(has_gained && self.work_since_gain >= WORK_BETWEEN_GAINS) {
            return Ok(RoundStatus::Working);
        }
        self.list = sweep.best(&analysis.floor, meter)?;
        self.work_since_gain = 0;
        let Some(coverage) = ending else {
            return Ok(RoundStatus::Gained);
        };
        self.end_round(meter);
        Ok(match coverage {
            Coverage::Complete => RoundStatus::Proved,
            Coverage::Partial => RoundStatus::Over,
        })
    }

    fn begin_round(
        &mut self,
        analysis: &LevelAnalysis<N>,
        meter: &mut Meter,
    ) -> Result<RoundStatus, GaveUp> {
        let metric = self.metric;
        self.before = (self.list.cost(metric), self.list.total_cost(metric));
        // It follows a sweep each way, which removes most waste more cheaply.
        if self.rounds % ROUNDS_A_REPLAN == 2 {
            let mut replanned = self.list.clone();
            optimize::replan(analysis, &mut replanned, self.round_work(), meter);
            if replanned.pushes() != self.list.pushes() {
                optimize::tidy(&mut replanned, metric, meter);
                optimize::splice(&mut self.list, &replanned, metric, meter)?;
            }
            self.end_round(meter);
            return Ok(RoundStatus::Over);
        }
        let mode = [Mode::Push, Mode::Pull][self.rounds % 2];
        let potentials = match &mut self.potentials[mode as usize] {
            Some(known) => known.clone(),
            unknown => (unknown.insert(LonePotentials::new(analysis, mode, meter)?)).clone(),
        };
        let room = meter.table_allowance() / MEMORY_PART / Sweep::<N>::BYTES_A_POSITION;
        self.beam = (self.beam.min(room / self.list.pushes().len())).clamp(FIRST_BEAM, WIDEST_BEAM);
        let tuning = Tuning::draw(&mut self.dice, metric, mode, self.beam);
        let sweep = Sweep::new(&analysis.floor, &self.list, metric, tuning, potentials);
        self.sweep = Some(sweep);
        Ok(RoundStatus::Working)
    }

    fn end_round(&mut self, meter: &mut Meter) {
        let (metric, (first_count, cost)) = (self.metric, self.before);
        if self.list.total_cost(metric) == cost {
            self.beam += self.beam * GROWTH_AFTER_NO_GAIN / 100;
        } else {
            optimize::tidy(&mut self.list, metric, meter);
            if self.list.cost(metric) == first_count {
                self.beam += self.beam * GROWTH_AFTER_TIE / 100;
            }
        }
        (self.sweep, self.rounds) = (None, self.rounds + 1);
    }
}

/// Polishing is over when a round would be more work than this.
const LONGEST_POLISHING_ROUND: Work = 100 * MILLISECOND;
/// Replanning has one part in this many of the work of polishing.
const REPLANNING_PART: Work = 3;

/// Makes a solution one to teach from: few pushes, and few changes of box. It stops with what it
/// has gained when little more is to be found, when the work is done, or when the meter says so.
pub fn polish<const N: usize>(
    analysis: &LevelAnalysis<N>,
    list: &mut PushList,
    work: Work,
    meter: &mut Meter,
) {
    let end = meter.spent().saturating_add(work - work / REPLANNING_PART);
    let mut descent = Descent::new(list.clone(), Metric::Pushes, 0);
    let mut status = Ok(RoundStatus::Over);
    while status.is_ok_and(|status| status != RoundStatus::Proved)
        && meter.spent() < end
        && descent.round_work() <= LONGEST_POLISHING_ROUND
    {
        status = descent.step(analysis, meter);
    }
    // A sweep breaks up trips to save footsteps, which makes a solution harder to follow.
    if descent.list.cost(Metric::Pushes) < list.cost(Metric::Pushes) {
        *list = descent.list;
    }
    optimize::replan(analysis, list, work / REPLANNING_PART, meter);
}

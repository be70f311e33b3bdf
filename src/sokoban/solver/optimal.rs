//! Proves a solution the cheapest there is, or finds the one that is.

use super::best_first::{BestFirst, Priority};
use super::strategy::StepResult;
use super::thread_data::{THREAD_DATA_PART, ThreadData};
use super::tree::Tree;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{LevelAnalysis, MacroMove, Mode};
use crate::sokoban::cost::Work;
use crate::sokoban::optimize::Metric;

pub enum Optimality {
    /// Nothing beats the solution in hand.
    Unbeaten,
    Cheaper(Vec<MacroMove>),
}

/// A* from one end of the game to the other.
struct Attempt<const N: usize> {
    search: BestFirst<N>,
    far_end: Tree<N>,
    spent: Work,
}

pub struct OptimalSearch<const N: usize> {
    attempts: Vec<Attempt<N>>,
}

impl<const N: usize> OptimalSearch<N> {
    pub fn new(
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
        metric: Metric,
    ) -> Result<Self, GaveUp> {
        // Pushes count the same from either end, and one end is often far easier than the other.
        let (order, modes): (_, &[Mode]) = match metric {
            Metric::Pushes => (Priority::FewestPushes, &[Mode::Push, Mode::Pull]),
            Metric::Moves => (Priority::FewestMoves, &[Mode::Push]),
        };
        let attempts = modes.iter().map(|&mode| {
            let search = BestFirst::new(analysis, mode, order, &mut data.meter)?;
            Ok(Attempt {
                search,
                far_end: Tree::with_roots(&analysis.floor, mode.reversed()),
                spent: 0,
            })
        });
        Ok(Self {
            attempts: attempts.collect::<Result<_, _>>()?,
        })
    }

    /// Searches for a solution cheaper than `to_beat`, within the work and memory allowed.
    pub fn run(
        &mut self,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
        to_beat: usize,
        work: Work,
        bytes: usize,
    ) -> Result<Optimality, GaveUp> {
        const STEPS_A_TURN: usize = 64;
        let end = data.meter.spent().saturating_add(work);
        while data.meter.spent() < end {
            data.trim(analysis, bytes / THREAD_DATA_PART);
            if data.bytes()
                + self
                    .attempts
                    .iter()
                    .map(|attempt| attempt.search.bytes())
                    .sum::<usize>()
                > bytes
            {
                return Err(GaveUp::OutOfMemory);
            }
            let attempt = self
                .attempts
                .iter_mut()
                .min_by_key(|attempt| attempt.spent)
                .expect("an attempt");
            let before = data.meter.spent();
            for _ in 0..STEPS_A_TURN {
                if attempt.search.lower_bound() >= to_beat {
                    return Ok(Optimality::Unbeaten);
                }
                match attempt.search.step(analysis, data, &attempt.far_end)? {
                    StepResult::Searching => {}
                    StepResult::Solved(trips) => return Ok(Optimality::Cheaper(trips)),
                    _ => unreachable!("the level has a solution"),
                }
            }
            attempt.spent += data.meter.spent() - before;
        }
        Err(GaveUp::OutOfTime)
    }
}

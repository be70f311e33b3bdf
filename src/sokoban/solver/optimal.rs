//! Proves a solution the cheapest there is, or finds the one that is.

use super::best_first::{BestFirst, Priority};
use super::route;
use super::strategy::StepResult;
use super::thread_data::{THREAD_DATA_PART, ThreadData};
use super::tree::Tree;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{LevelAnalysis, Mode};
use crate::sokoban::cost::Work;
use crate::sokoban::optimize;
use crate::sokoban::optimize::{Metric, PushList};

/// A* from one end of the game to the other.
struct Attempt<const N: usize> {
    search: BestFirst<N>,
    far_end: Tree<N>,
    spent: Work,
}

/// On success `best` is the cheapest solution. It fails when the work or the memory allowed runs out.
pub fn prove<const N: usize>(
    analysis: &LevelAnalysis<N>,
    data: &mut ThreadData<N>,
    best: &mut PushList,
    metric: Metric,
    work: Work,
) -> Result<(), GaveUp> {
    const STEPS_A_TURN: usize = 64;
    // Pushes count the same from either end, and one end is often far easier than the other.
    let (priority, modes): (_, &[Mode]) = match metric {
        Metric::Pushes => (Priority::FewestPushes, &[Mode::Push, Mode::Pull]),
        Metric::Moves => (Priority::FewestMoves, &[Mode::Push]),
    };
    let mut attempts = Vec::new();
    for &mode in modes {
        attempts.push(Attempt {
            search: BestFirst::new(analysis, mode, priority, &mut data.meter)?,
            far_end: Tree::with_roots(&analysis.floor, mode.reversed()),
            spent: 0,
        });
    }
    let (end, bytes) = (
        data.meter.spent().saturating_add(work),
        data.meter.table_allowance(),
    );
    while data.meter.spent() < end {
        data.trim(analysis, bytes / THREAD_DATA_PART);
        if data.bytes() + attempts.iter().map(|it| it.search.bytes()).sum::<usize>() > bytes {
            return Err(GaveUp::OutOfMemory);
        }
        let attempt = attempts.iter_mut().min_by_key(|attempt| attempt.spent);
        let (attempt, before) = (attempt.expect("an attempt"), data.meter.spent());
        for _ in 0..STEPS_A_TURN {
            if attempt.search.lower_bound() >= best.cost(metric) {
                return Ok(());
            }
            match attempt.search.step(analysis, data, &attempt.far_end)? {
                StepResult::Searching => {}
                StepResult::Solved(trips) => {
                    *best = route::push_list(&analysis.floor, data, &trips)?;
                    optimize::tidy(best, metric, &mut data.meter);
                    return Ok(());
                }
                _ => unreachable!("the level has a solution"),
            }
        }
        attempt.spent += data.meter.spent() - before;
    }
    Err(GaveUp::OutOfTime)
}

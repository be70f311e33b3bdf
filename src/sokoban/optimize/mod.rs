//! Makes a solution shorter. Every change is replayed and kept only if it costs less.

mod push_list;
mod rearrange;
mod replan;
mod reroute;
mod scratch_board;
mod vicinity;

use self::push_list::Pass;
pub use self::push_list::{Metric, PushList};
use self::replan::Replanner;
use self::vicinity::Radius;
use super::bitboard::{LevelAnalysis, with_floor};
use super::cost::{MILLISECOND, Work};
use super::meter::Meter;
use super::{Level, Position};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp};

/// Tidying gets this much work for each push, up to a limit, so that it stays a small part of solving.
const TIDY_WORK_PER_PUSH: Work = MILLISECOND / 20;
const MOST_TIDY_WORK: Work = 100 * MILLISECOND;

/// Removes plain waste, in a few milliseconds. Like [`search`], it stops early with what it has
/// gained when the meter says so.
pub fn tidy(list: &mut PushList, metric: Metric, meter: &mut Meter) {
    let pass = &mut Pass::new(metric, tidy_work(list), meter);
    _ = cheap_edits(list, pass, false).and_then(|()| cheap_edits(list, pass, true));
}

/// Makes a solution one to teach from: few pushes, and few changes of box. The list is of a win
/// from the start of the analysed floor.
pub fn polish<const N: usize>(
    analysis: &LevelAnalysis<N>,
    list: &mut PushList,
    work: Work,
    meter: &mut Meter,
) {
    let pass = &mut Pass::new(Metric::Pushes, work, meter);
    let mut replanner = Replanner::new(analysis, list.pushes.clone());
    _ = replanner.improve(pass);
    list.replace(replanner.into_pushes());
    // Replanning takes no notice of walking. This keeps each trip whole.
    _ = cheap_edits(
        list,
        &mut Pass::new(Metric::Pushes, tidy_work(list), meter),
        false,
    );
}

fn tidy_work(list: &PushList) -> Work {
    (list.pushes.len() as Work * TIDY_WORK_PER_PUSH).min(MOST_TIDY_WORK)
}

/// Vicinity search on one thread.
pub fn search(list: &mut PushList, metric: Metric, work: Work, meter: &mut Meter) {
    widen(list, &mut Pass::new(metric, work, meter), vicinity::sweep);
}

/// Sweeps ever wider vicinities, and stays with each while it gains.
fn widen(
    list: &mut PushList,
    pass: &mut Pass,
    sweep: impl Fn(&mut PushList, &mut Pass, Radius) -> Result<(), GaveUp>,
) {
    let metric = pass.metric;
    _ = cheap_edits(list, pass, true).and_then(|()| {
        vicinity::RADII.into_iter().try_for_each(|radius| {
            loop {
                let (before, first_count) = (list.total_cost(metric), list.cost(metric));
                sweep(list, pass, radius)?;
                let has_gained = list.cost(metric) < first_count;
                if list.total_cost(metric) < before {
                    cheap_edits(list, pass, true)?;
                }
                if !has_gained {
                    return Ok(());
                }
            }
        })
    });
}

fn cheap_edits(list: &mut PushList, pass: &mut Pass, thorough: bool) -> Result<(), GaveUp> {
    loop {
        let before = list.total_cost(pass.metric);
        rearrange::cut_loops(list, pass)?;
        rearrange::merge_trips(list, pass)?;
        reroute::each_trip(list, pass)?;
        rearrange::reorder(list, pass, thorough)?;
        if list.total_cost(pass.metric) == before {
            return Ok(());
        }
    }
}

/// A solution no longer than `moves`, which must win the level from its start.
pub fn shorten(
    level: &Level,
    moves: &[Direction],
    metric: Metric,
    budget: &Budget,
) -> Vec<Direction> {
    let meter = &mut Meter::new(budget);
    let Ok(mut list) = PushList::of_moves(level, &level.start(), moves, meter) else {
        return moves.to_vec();
    };
    widen(
        &mut list,
        &mut Pass::new(metric, Work::MAX, meter),
        |list, _, radius| vicinity::sweep_in_parallel(list, metric, radius, budget),
    );
    list.moves()
}

/// [Polishes](polish) moves that win from a position, until nothing more is found or the budget ends.
pub fn polish_moves(
    level: &Level,
    position: &Position,
    moves: &[Direction],
    budget: &Budget,
) -> Vec<Direction> {
    let meter = &mut Meter::new(budget);
    let Ok(mut list) = PushList::of_moves(level, position, moves, meter) else {
        return moves.to_vec();
    };
    with_floor!(level, position, |floor| polish(
        &LevelAnalysis::new(floor),
        &mut list,
        Work::MAX,
        meter
    ));
    list.moves()
}

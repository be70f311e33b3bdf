//! Makes a solution shorter. Every change is replayed and kept only if it costs less.

mod push_list;
mod rearrange;
mod reroute;
mod scratch_board;
mod vicinity;

use self::push_list::Pass;
pub use self::push_list::{Metric, PushList};
use super::Level;
use super::bitboard::{Numbering, Push};
use super::cost::{MILLISECOND, Work};
use super::meter::Meter;
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp};

/// Tidying gets this much work for each push, up to a limit, so that it stays a small part of solving.
const TIDY_WORK_PER_PUSH: Work = MILLISECOND / 20;
const MOST_TIDY_WORK: Work = 100 * MILLISECOND;

/// Removes plain waste, in a few milliseconds. Like [`search`], it stops early with what it has
/// gained when the meter says so.
pub fn tidy(list: &mut PushList, metric: Metric, meter: &mut Meter) {
    let work = (list.pushes.len() as Work * TIDY_WORK_PER_PUSH).min(MOST_TIDY_WORK);
    let pass = &mut Pass::new(metric, work, meter);
    _ = cheap_edits(list, pass, false).and_then(|()| cheap_edits(list, pass, true));
}

/// Searches ever wider vicinities, and stays with each while it gains.
pub fn search(list: &mut PushList, metric: Metric, work: Work, meter: &mut Meter) {
    let pass = &mut Pass::new(metric, work, meter);
    _ = cheap_edits(list, pass, true).and_then(|()| {
        vicinity::RADII.into_iter().try_for_each(|radius| {
            loop {
                let (before, first_count) = (list.total_cost(metric), list.cost(metric));
                vicinity::sweep(list, pass, radius)?;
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
    let (numbering, start) = (Numbering::new(level), level.start());
    let (mut position, mut pushes) = (start.clone(), Vec::new());
    for &direction in moves {
        let step = level.apply(&mut position, direction).expect("a legal move");
        let from = numbering.spot(position.player());
        pushes.extend(step.pushed.then_some(Push { from, direction }));
    }
    let (meter, player) = (&mut Meter::new(budget), numbering.spot(start.player()));
    let boxes = start.boxes().map(|square| numbering.spot(square));
    let Ok(mut list) = PushList::new(&numbering, boxes, player, pushes, meter) else {
        return moves.to_vec();
    };
    search(&mut list, metric, Work::MAX, meter);
    list.moves()
}

//! A solution as a list of pushes, and the edits that shorten it with little or no search. Every
//! edit is replayed, and kept only if it costs less.

mod metric;
mod push_list;
mod rearrange;
mod replan;
mod reroute;
mod scratch_board;
mod splice;

pub use self::metric::{Cost, Metric};
use self::push_list::Pass;
pub use self::push_list::PushList;
use self::replan::Replanner;
pub use self::splice::splice;
use super::bitboard::LevelAnalysis;
use super::cost::{MILLISECOND, Work};
use super::meter::Meter;
use crate::search::GaveUp;

/// Tidying gets this much work for each push, up to a limit, so that it stays a small part of solving.
const TIDY_WORK_PER_PUSH: Work = MILLISECOND / 20;
const MOST_TIDY_WORK: Work = 100 * MILLISECOND;

/// Removes plain waste, in a few milliseconds. It stops early with what it has gained when the
/// meter says so.
pub fn tidy(list: &mut PushList, metric: Metric, meter: &mut Meter) {
    tidy_within(list, metric, tidy_work(list), meter);
}

pub fn tidy_within(list: &mut PushList, metric: Metric, work: Work, meter: &mut Meter) {
    let pass = &mut Pass::new(metric, work, meter);
    _ = cheap_edits(list, pass, false).and_then(|()| cheap_edits(list, pass, true));
}

/// Saves pushes and changes of box, whatever that does to the moves. The list is of a win from the
/// start of the analysed floor.
pub fn replan<const N: usize>(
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

//! A solution as the searches find it, box trip by box trip, and its expansion into single pushes.

use super::thread_data::ThreadData;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, MacroMove, MoveGenerator};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{self, Metric, PushList};

/// Makes each trip in the fewest pushes.
pub fn push_list<const N: usize>(
    floor: &Floor<N>,
    movegen: &mut MoveGenerator,
    trips: &[MacroMove],
    meter: &mut Meter,
) -> Result<PushList, GaveUp> {
    let mut state = floor.state(floor.starts, floor.player);
    let mut pushes = Vec::new();
    for &trip in trips {
        state = movegen.write_pushes(floor, &state, trip, &mut pushes, meter)?;
    }
    PushList::on_floor(floor, pushes, meter)
}

/// The same, with its plain waste removed.
pub fn tidied<const N: usize>(
    floor: &Floor<N>,
    data: &mut ThreadData<N>,
    trips: &[MacroMove],
    metric: Metric,
) -> Result<PushList, GaveUp> {
    let mut list = push_list(floor, &mut data.movegen, trips, &mut data.meter)?;
    optimize::tidy(&mut list, metric, &mut data.meter);
    Ok(list)
}

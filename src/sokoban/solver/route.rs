//! A solution as the searches find it, box trip by box trip, and its expansion into single pushes.

use super::thread_data::ThreadData;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, MacroMove, Mode, Push, Sided};
use crate::sokoban::cost;
use crate::sokoban::optimize::PushList;

/// Makes each trip in the fewest pushes.
pub fn push_list<const N: usize>(
    floor: &Floor<N>,
    data: &mut ThreadData<N>,
    trips: &[MacroMove],
) -> Result<PushList, GaveUp> {
    let ThreadData { movegen, meter, .. } = data;
    let anywhere = Sided::every_side(floor.squares);
    let mut state = floor.state(floor.starts, floor.player);
    let mut pushes = Vec::new();
    for trip in trips {
        let after = floor.state(state.boxes.moved(trip.from, trip.to), trip.player);
        // Most trips are short, so look nearby before looking everywhere.
        let mut arrival = None;
        for most in [1, 64, usize::MAX] {
            movegen.load(floor, state.boxes);
            movegen.explore(floor, Mode::Push, &state, &anywhere, trip.from, most);
            meter.spend_and_check(cost::trip_to_pushes(movegen.stops().len(), N))?;
            let mut stops = movegen.stops().iter().copied();
            arrival = stops.find(|it| it.to == trip.to && after.reach.has(it.trip(floor).player));
            if arrival.is_some() {
                break;
            }
        }
        let first = pushes.len();
        let trail = movegen.trail(arrival.expect("a trip that a search made"));
        pushes.extend(trail.map(|stop| Push {
            from: floor.next(stop.to, stop.side),
            direction: stop.side.opposite(),
        }));
        pushes[first..].reverse();
        state = after;
    }
    let boxes = floor.starts.into_iter();
    PushList::new(&floor.numbering, boxes, floor.player, pushes, meter)
}

//! A solution as the searches find it, box trip by box trip, and its expansion into single pushes.

use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, MacroMove, Mode, MoveGenerator, Push, Sided};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;

/// Makes each trip in the fewest pushes.
pub fn pushes<const N: usize>(
    floor: &Floor<N>,
    movegen: &mut MoveGenerator,
    trips: &[MacroMove],
    meter: &mut Meter,
) -> Result<Vec<Push>, GaveUp> {
    let anywhere = Sided::every_side(floor.squares);
    let mut state = floor.state(floor.starts, floor.player);
    let mut pushes = Vec::new();
    for trip in trips {
        let after = floor.state(state.boxes.without(trip.from).with(trip.to), trip.player);
        // Most trips are short, so look nearby before looking everywhere.
        let mut arrival = None;
        for most in [1, 64, usize::MAX] {
            movegen.load(floor, state.boxes);
            movegen.explore(floor, Mode::Push, &state, &anywhere, trip.from, most);
            meter.spend_and_check(cost::trip_to_pushes(movegen.stops().len(), N))?;
            let mut stops = movegen.stops().iter();
            arrival = stops
                .find(|stop| stop.to == trip.to && after.reach.has(floor.next(stop.to, stop.side)))
                .copied();
            if arrival.is_some() {
                break;
            }
        }
        let first = pushes.len();
        pushes.extend(
            movegen
                .trail(arrival.expect("a trip that a search made"))
                .map(|stop| Push {
                    from: floor.next(stop.to, stop.side),
                    direction: stop.side.opposite(),
                }),
        );
        pushes[first..].reverse();
        state = after;
    }
    Ok(pushes)
}

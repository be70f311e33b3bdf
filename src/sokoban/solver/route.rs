//! A solution as the searches find it, box trip by box trip, and its expansion into single pushes.

use super::board::{Floor, Sided, Spot, Trips, Way};
use super::meter::Meter;
use crate::grid::Direction;
use crate::search::GaveUp;

/// One box's trip, and a square of the region where it leaves the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    pub from: Spot,
    pub to: Spot,
    pub player: Spot,
}

/// The box on a square moves one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Push {
    pub from: Spot,
    pub direction: Direction,
}

/// Makes each trip in the fewest pushes.
pub fn pushes<const N: usize>(
    floor: &Floor<N>,
    trips: &mut Trips,
    legs: &[Leg],
    meter: &mut Meter,
) -> Result<Vec<Push>, GaveUp> {
    let anywhere = Sided::every_side(floor.squares);
    let mut stance = floor.stance(floor.starts, floor.player);
    let mut pushes = Vec::new();
    for leg in legs {
        let after = floor.stance(stance.boxes.without(leg.from).with(leg.to), leg.player);
        // Most trips are short, so look nearby before looking everywhere.
        let mut arrival = None;
        for most in [1, 64, usize::MAX] {
            trips.load(floor, stance.boxes);
            trips.explore(floor, Way::Push, &stance, &anywhere, leg.from, most);
            meter.spend_and_check(Meter::flood_cost(N) + 30 * trips.stops().len() as u64)?;
            let mut stops = trips.stops().iter();
            arrival = stops
                .find(|stop| stop.to == leg.to && after.reach.has(floor.next(stop.to, stop.side)))
                .copied();
            if arrival.is_some() {
                break;
            }
        }
        let first = pushes.len();
        pushes.extend(
            trips
                .trail(arrival.expect("a trip that a search made"))
                .map(|stop| Push {
                    from: floor.next(stop.to, stop.side),
                    direction: stop.side.opposite(),
                }),
        );
        pushes[first..].reverse();
        stance = after;
    }
    Ok(pushes)
}

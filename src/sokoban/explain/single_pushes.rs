//! The moves of a search that, unlike the solver's, leaves out none.

use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, MacroMove, Mode, Push, State};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::PushList;

/// Every push of one square that the player can go and make, however bad.
pub fn single_pushes<const N: usize>(
    floor: &Floor<N>,
    state: State<N>,
) -> impl Iterator<Item = MacroMove> {
    Direction::ALL.into_iter().flat_map(move |side| {
        let movable = floor.movable(Mode::Push, &state, side, floor.squares);
        movable.into_iter().map(move |from| MacroMove {
            from,
            to: floor.next(from, side.opposite()),
            player: from,
        })
    })
}

/// The trip must be of one square.
pub fn push_of<const N: usize>(floor: &Floor<N>, trip: MacroMove) -> Push {
    let arrives = |push: &Push| floor.next(push.from, push.direction) == trip.to;
    let push = Push::each_way(trip.from).into_iter().find(arrives);
    push.expect("a trip of one square")
}

/// The pushes with the walks between them, from the start of the floor.
pub fn moves<const N: usize>(
    floor: &Floor<N>,
    pushes: Vec<Push>,
    meter: &mut Meter,
) -> Result<Vec<Direction>, GaveUp> {
    Ok(PushList::on_floor(floor, pushes, meter)?.moves())
}

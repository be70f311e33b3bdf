//! The moves of a search that, unlike the solver's, leaves out none.

use crate::grid::Direction;
use crate::sokoban::bitboard::{Floor, MacroMove, Mode, State};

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

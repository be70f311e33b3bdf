//! Boxes that can never move again.
//!
//! Both tests delete every box that could move, and repeat. Deleting a box only ever frees others,
//! so a box that survives cannot move in any real continuation either, except onto a dead square.

use crate::grid::Direction;
use crate::sokoban::bitboard::{Bits, Floor, Mode, Sided, State};

/// The boxes that could not be pushed even by a player who could stand anywhere.
pub fn jammed<const N: usize>(floor: &Floor<N>, mut boxes: Bits<N>, live: Bits<N>) -> Bits<N> {
    let sides = |set, side: Direction| [floor.facing(set, side), floor.shift(set, side)];
    let beside_live = |side| floor.facing(live, side) | floor.shift(live, side);
    let (across, down) = (beside_live(Direction::Left), beside_live(Direction::Up));
    loop {
        let free = floor.squares - boxes;
        let ([left, right], [above, below]) =
            (sides(free, Direction::Left), sides(free, Direction::Up));
        let loose = boxes & ((left & right & across) | (above & below & down));
        boxes -= loose;
        if loose.is_empty() || boxes.is_empty() {
            return boxes;
        }
    }
}

/// The boxes that this player can never move, and all the floor that the player may ever walk on.
pub fn frozen<const N: usize>(
    floor: &Floor<N>,
    squares: Bits<N>,
    mode: Mode,
    mut state: State<N>,
    live: &Sided<N>,
) -> State<N> {
    loop {
        let loose = movable(floor, mode, &state, live);
        if loose.is_empty() {
            return state;
        }
        state.boxes -= loose;
        if state.boxes.is_empty() {
            state.reach = squares;
            return state;
        }
        state.reach = floor.flood(state.reach | loose, squares - state.boxes);
    }
}

/// The boxes that the player can move now, in any direction that keeps them on `live`.
pub fn movable<const N: usize>(
    floor: &Floor<N>,
    mode: Mode,
    state: &State<N>,
    live: &Sided<N>,
) -> Bits<N> {
    let from = |side| floor.movable(mode, state, side, *live.on(side));
    from(Direction::Up) | from(Direction::Left) | from(Direction::Right) | from(Direction::Down)
}

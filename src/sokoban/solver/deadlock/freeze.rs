//! Boxes that can never move again.
//!
//! Both tests delete every box that could move, and repeat. Deleting a box only ever frees others,
//! so a box that survives cannot move in any real continuation either, except onto a dead square.

use crate::grid::Direction;
use crate::sokoban::solver::board::{Bits, Floor, Sided, Stance, Way};

/// The boxes that could not be pushed even by a player who could stand anywhere.
pub fn jammed<const N: usize>(floor: &Floor<N>, mut boxes: Bits<N>, live: Bits<N>) -> Bits<N> {
    let sides = |set, side: Direction| [floor.facing(set, side), floor.shift(set, side)];
    let [across, down] = [Direction::Left, Direction::Up].map(|side| {
        let [one, other] = sides(live, side);
        one | other
    });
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
    way: Way,
    mut stance: Stance<N>,
    live: &Sided<N>,
) -> Stance<N> {
    loop {
        let loose = super::movable(floor, way, &stance, live);
        if loose.is_empty() {
            return stance;
        }
        stance.boxes -= loose;
        if stance.boxes.is_empty() {
            stance.reach = squares;
            return stance;
        }
        stance.reach = floor.flood(stance.reach | loose, squares - stance.boxes);
    }
}

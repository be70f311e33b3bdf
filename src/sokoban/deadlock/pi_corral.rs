//! PI-corral pruning: when a closed-off area must be dealt with, and can be now, do that first.
//!
//! A *corral* is floor that the player cannot reach, and its *fence* is the boxes that hold it shut.
//! Suppose that a fence box must move some time, and that every push that could be the fence's first
//! goes into the corral and can be made now. A solution's earlier pushes then touch neither fence nor
//! corral, so they can as well come after that one. Trying only those pushes keeps both solvability
//! and the fewest pushes, though not the fewest moves.

use crate::grid::Direction;
use crate::sokoban::bitboard::{Bits, Floor, Sided, Spot, State};

/// Bounds the time spent on one position of a huge level.
pub const MOST_CORRALS_EXAMINED: usize = 24;

pub struct PiCorral<const N: usize> {
    pub inside: Bits<N>,
    pub fence: Bits<N>,
    /// The fence boxes that can be pushed in. If there are none, the position is dead.
    pub pushable: Bits<N>,
}

/// Grows `inside`, a closed-off region, until it meets the conditions, if it can. `ground` is the
/// floor less any frozen boxes, and `wanted` the squares known to need a box.
pub fn pi_corral<const N: usize>(
    floor: &Floor<N>,
    state: &State<N>,
    ground: Bits<N>,
    live: &Sided<N>,
    wanted: Bits<N>,
    mut inside: Bits<N>,
) -> Option<PiCorral<N>> {
    let boxes = state.boxes & ground;
    let mut fence = floor.widen(inside) & boxes;
    loop {
        let (mut pushable, mut obstacles) = (Bits::EMPTY, Bits::EMPTY);
        // Any box but the fence may have been moved away by the time of the push.
        let outside = ground - inside - fence;
        for side in Direction::ALL {
            let landings = (*live.on(side) & ground) - fence;
            let possible = fence & floor.facing(outside, side) & floor.shift(landings, side);
            let from_reach = possible & floor.facing(state.reach, side);
            let inward = from_reach & floor.shift(inside, side);
            pushable |= inward;
            let outward = floor.facing(from_reach - inward, side);
            if outward.meets(state.reach) {
                return None;
            }
            obstacles |= outward | floor.shift(possible - from_reach, side);
        }
        if obstacles.is_empty() {
            let unfinished = !fence.is_within(floor.goals) || inside.meets(wanted);
            return unfinished.then_some(PiCorral {
                inside,
                fence,
                pushable,
            });
        }
        // What spoils the test is another box or another closed region: take it in, and try again.
        if !obstacles.is_within(boxes) {
            inside |= floor.flood(obstacles, ground - boxes);
        }
        fence |= (obstacles | floor.widen(inside)) & boxes;
    }
}

/// Whether some corral should be dealt with before the box on `spot` is pushed.
pub fn postpones<const N: usize>(
    floor: &Floor<N>,
    state: &State<N>,
    live: &Sided<N>,
    spot: Spot,
) -> bool {
    let closed = floor
        .regions(floor.squares - state.boxes - state.reach)
        .take(MOST_CORRALS_EXAMINED);
    let mut found = closed
        .filter_map(|inside| pi_corral(floor, state, floor.squares, live, Bits::EMPTY, inside));
    found.any(|corral| !corral.pushable.has(spot))
}

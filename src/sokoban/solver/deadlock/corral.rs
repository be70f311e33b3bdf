//! PI-corral pruning: when a closed-off area must be dealt with, and can be now, do that first.
//!
//! A *corral* is floor that the player cannot reach, and its *fence* is the boxes that hold it shut.
//! Suppose that a fence box must move some time, and that every push that could be the fence's first
//! goes into the corral and can be made now. A solution's earlier pushes then touch neither fence nor
//! corral, so they can as well come after that one. Trying only those pushes keeps both solvability
//! and the fewest pushes, though not the fewest moves.

use crate::grid::Direction;
use crate::sokoban::solver::board::{Bits, Floor, Sided, Stance};

pub struct Corral<const N: usize> {
    pub inside: Bits<N>,
    pub fence: Bits<N>,
    /// The fence boxes that can be pushed in. If there are none, the position is dead.
    pub gates: Bits<N>,
}

/// Grows `inside`, a closed-off region, until it meets the conditions, if it can. `ground` is the
/// floor less any frozen boxes, and `wanted` the squares known to need a box.
pub fn pressing<const N: usize>(
    floor: &Floor<N>,
    stance: &Stance<N>,
    ground: Bits<N>,
    live: &Sided<N>,
    wanted: Bits<N>,
    mut inside: Bits<N>,
) -> Option<Corral<N>> {
    let boxes = stance.boxes & ground;
    let mut fence = floor.widen(inside) & boxes;
    loop {
        let (mut gates, mut spoilers) = (Bits::EMPTY, Bits::EMPTY);
        // Any box but the fence may have been moved away by the time of the push.
        let outside = ground - inside - fence;
        for side in Direction::ALL {
            let landings = (*live.on(side) & ground) - fence;
            let possible = fence & floor.facing(outside, side) & floor.shift(landings, side);
            let from_reach = possible & floor.facing(stance.reach, side);
            let inward = from_reach & floor.shift(inside, side);
            gates |= inward;
            let outward = floor.facing(from_reach - inward, side);
            if outward.meets(stance.reach) {
                return None;
            }
            spoilers |= outward | floor.shift(possible - from_reach, side);
        }
        if spoilers.is_empty() {
            let unfinished = !fence.is_within(floor.goals) || inside.meets(wanted);
            return unfinished.then_some(Corral {
                inside,
                fence,
                gates,
            });
        }
        // What spoils the test is another box or another closed region: take it in, and try again.
        if !spoilers.is_within(boxes) {
            inside |= floor.flood(spoilers, ground - boxes);
        }
        fence |= (spoilers | floor.widen(inside)) & boxes;
    }
}

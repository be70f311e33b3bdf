//! Losses that can be seen without a search.

use super::blame::{Blame, fewest};
use crate::explanation::Cause;
use crate::grid::Direction;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, Mode, Spot};
use crate::sokoban::deadlock;

/// Boxes that are [`stuck`], or that hold each other so that any push of one would get it stuck.
pub fn obvious<const N: usize>(
    analysis: &LevelAnalysis<N>,
    boxes: Bits<N>,
    player: Spot,
) -> Option<Blame<N>> {
    let live = analysis.live(Mode::Push).any();
    stuck(analysis, boxes, player).or_else(|| jam(analysis, boxes, live, Cause::Wedged))
}

/// Boxes on dead squares, or the fewest that make a jam. Either way, some box can never reach a goal.
pub fn stuck<const N: usize>(
    analysis: &LevelAnalysis<N>,
    boxes: Bits<N>,
    player: Spot,
) -> Option<Blame<N>> {
    let (floor, live) = (&analysis.floor, analysis.live(Mode::Push));
    // A box in a passage can be lost just because the player is on the wrong side of it.
    let facing = |side| (boxes & floor.facing(Bits::only(player), side)) - *live.on(side);
    let stranded = Direction::ALL
        .into_iter()
        .fold(boxes - live.any(), |all, side| all | facing(side));
    if !stranded.is_empty() {
        return Some(Blame::of_core(Cause::DeadSquare, stranded, Bits::EMPTY));
    }
    jam(analysis, boxes, floor.squares, Cause::Jam)
}

/// The fewest boxes, not all on goals, of which none can be pushed onto an `allowed` square.
fn jam<const N: usize>(
    analysis: &LevelAnalysis<N>,
    boxes: Bits<N>,
    allowed: Bits<N>,
    cause: Cause,
) -> Option<Blame<N>> {
    let floor = &analysis.floor;
    let jammed = |boxes| deadlock::jammed(floor, boxes, allowed);
    let is_jam = |boxes| !jammed(boxes).is_within(floor.goals);
    is_jam(boxes).then(|| Blame::of_core(cause, fewest(jammed(boxes), is_jam), Bits::EMPTY))
}

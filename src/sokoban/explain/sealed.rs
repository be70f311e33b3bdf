//! Floor that some boxes keep the player from, for good.
//!
//! Every way of pushing those boxes is tried, with the other boxes off the board, short of getting
//! one [`stuck`]. Other boxes could only be in the way, so floor that is never reached here is never
//! reached in the real game either.

use super::blame::Blame;
use super::obvious::stuck;
use super::single_pushes::single_pushes;
use crate::explanation::Cause;
use crate::sokoban::bitboard::{Bits, LevelAnalysis};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;
use crate::sokoban::solver::{IndexKey, Tree};

/// Boxes that can be arranged in more ways than this are not what a player would call a seal.
const MOST_POSITIONS: usize = 5000;

/// The floor that the boxes seal off, or the player's own if that is the smaller part.
pub fn sealed<const N: usize>(
    analysis: &LevelAnalysis<N>,
    boxes: Bits<N>,
    meter: &mut Meter,
) -> Option<Blame<N>> {
    let floor = &analysis.floor;
    let (mut closed, mut walked) = (floor.squares - boxes, Bits::EMPTY);
    let mut tree = Tree::rooted(boxes, [floor.player]);
    let mut pending = Vec::from_iter(tree.roots());
    while let Some(id) = pending.pop() {
        let state = tree.state(floor, id);
        walked |= state.reach;
        // The player has no need to stand on a goal that a box can be pushed onto.
        closed -= state.reach | (state.boxes & floor.goals);
        if closed.is_empty() || tree.len() > MOST_POSITIONS {
            return None;
        }
        for push in single_pushes(floor, state) {
            meter.spend_and_check(2 * cost::flood(N)).ok()?;
            let next = floor.state(state.boxes.moved(push.from, push.to), push.player);
            let key = IndexKey::of(&next.boxes);
            if tree.find(key, &next).is_none() && stuck(analysis, next.boxes, push.player).is_none()
            {
                pending.push(tree.add(key, next.boxes, id, push));
            }
        }
    }
    Some(match closed.count() > walked.count() {
        true => Blame::among_others(Cause::ShutIn, boxes, walked),
        false if closed.meets(floor.goals - floor.starts) => {
            Blame::among_others(Cause::SealedGoal, boxes, closed)
        }
        false => Blame::among_others(Cause::SealedArea, boxes, closed),
    })
}

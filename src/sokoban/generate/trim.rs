//! Walls up the floor that the solution does not need.
//!
//! What stays is walked on, sets a trap, lies in the open, gives the player room at the start, or
//! mirrors a square that does.

use super::candidate::Candidate;
use super::style::{DraftRoom, Squares, Style};
use super::tablebase::Tablebase;
use crate::grid::Direction::{self, Down, Left, Right, Up};

/// The par stays the same, and the score does not fall, nor rise to `score_limit`.
pub fn trim(mut best: Candidate, style: &Style, score_limit: u32) -> Candidate {
    let pieces = best.draft.goals | best.start.boxes;
    let mut needed = pieces;
    while let Some(spot) = (edges(&best.draft) - needed).first() {
        let squares = style.balanced(Squares::only(spot));
        match without(&best, squares).filter(|it| it.score() < score_limit) {
            // A square that was needed to reach these may not be needed any more.
            Some(trimmed) => (best, needed) = (trimmed, pieces),
            None => needed |= squares,
        }
    }
    best
}

/// The level without these squares and whatever they cut off, if it is as good.
fn without(whole: &Candidate, squares: Squares) -> Option<Candidate> {
    let Candidate { draft, start, .. } = *whole;
    let floor = draft.region(draft.goals.first()?, draft.floor - squares);
    let player = (start.reach & floor).first()?;
    if !(draft.goals | start.boxes).is_within(floor) {
        return None;
    }
    let draft = DraftRoom { floor, ..draft };
    // Less floor leaves about as many positions at most, so no limit is needed.
    let tablebase = Tablebase::new(draft, usize::MAX)?;
    let index = tablebase.find(start.boxes, player)?;
    let (start, route) = (tablebase.states[index], tablebase.route(index));
    let as_good = route.rating.pushes == whole.route.rating.pushes
        && route.rating.score() >= whole.score()
        && route.steps <= whole.route.steps
        && tablebase.is_open(&start);
    as_good.then_some(Candidate {
        draft,
        start,
        route,
    })
}

/// The squares that can be walled up without leaving a stub in an open space: its corners, dead
/// ends and corridors.
fn edges(draft: &DraftRoom) -> Squares {
    let open = |way: Direction| draft.shift(draft.floor, way.opposite());
    let (upright, across) = (open(Up) & open(Down), open(Left) & open(Right));
    draft.floor - (upright & (open(Left) | open(Right))) - (across & (open(Up) | open(Down)))
}

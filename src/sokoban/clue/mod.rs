//! What every win from a position must do, and what a losing push has made impossible.
//!
//! Whatever every win does, the known one does, so the candidates are read off that. One is proved
//! if no win is left once it is forbidden. The searches count work and not time, so a position and
//! a solution always get the same clue.

mod given_up;
mod known_win;
mod landmark;
mod proof;
mod search;
#[cfg(test)]
mod tests;
mod unfillable;

use std::cmp::Reverse;

use super::bitboard::{Bits, Floor, LevelAnalysis, with_floor};
use super::meter::Meter;
use super::{Level, Position};
use crate::clue::{Clue, Fact};
use crate::grid::Direction;
use crate::search::{Budget, GaveUp};
use known_win::KnownWin;
use landmark::boxes_on;

/// More boxes than this are too many to hold in mind as one aim.
const MOST_WAYPOINT_BOXES: usize = 4;

/// The least obvious thing that every win must do, or else a stage that `solution` passes through.
/// There is none if one box has only to be pushed home.
pub fn clue(
    level: &Level,
    position: &Position,
    solution: &[Direction],
    budget: &Budget,
) -> Option<Clue> {
    with_floor!(level, position, |floor| clue_on(floor, solution, budget))
}

/// Something that every win from `before` does, such as `solution`, and that no play does from
/// `after`, one push later.
pub fn needed(
    level: &Level,
    before: &Position,
    solution: &[Direction],
    after: &Position,
    budget: &Budget,
) -> Option<Clue> {
    let meter = &mut Meter::new(budget);
    let fact = with_floor!(level, before, |floor| needed_on(
        floor, solution, after, meter
    ));
    fact.ok()?.map(Clue::certain)
}

fn needed_on<const N: usize>(
    floor: Floor<N>,
    solution: &[Direction],
    after: &Position,
    meter: &mut Meter,
) -> Result<Option<Fact>, GaveUp> {
    let (starts, player) = (
        floor.state_of(after).boxes,
        floor.numbering.spot(after.player()),
    );
    let (win, before) = (
        KnownWin::new(&floor, solution),
        LevelAnalysis::new(floor.clone()),
    );
    if let Some(fact) = given_up::landmark(&before, &win, (starts, player), meter)? {
        return Ok(Some(fact));
    }
    let after = LevelAnalysis::new(Floor {
        starts,
        player,
        ..floor
    });
    Ok(unfillable::goals(&after, meter)?.map(|goals| boxes_on(&after.floor, goals)))
}

fn clue_on<const N: usize>(floor: Floor<N>, moves: &[Direction], budget: &Budget) -> Option<Clue> {
    let (analysis, meter) = (LevelAnalysis::new(floor), &mut Meter::new(budget));
    let (floor, win) = (&analysis.floor, KnownWin::new(&analysis.floor, moves));
    // A level that starts with every box on a goal looks won to the searches.
    let landmarks = match floor.starts == floor.goals {
        true => Vec::new(),
        false => landmark::ranked(&analysis, &win, meter).unwrap_or_default(),
    };
    match proof::first_proved(floor, &win, &landmarks, meter) {
        Some(landmark) => Some(Clue::certain(landmark.fact(floor, &win))),
        None => waypoint(floor, &win).map(|boxes| Clue::suggested(boxes_on(floor, boxes))),
    }
}

/// The squares that are newly filled at an early stage of the win. The best stage has the most boxes
/// parked off the goals, since parking is what a player does not think of.
fn waypoint<const N: usize>(floor: &Floor<N>, win: &KnownWin) -> Option<Bits<N>> {
    let stages = win.stages().map(|boxes| boxes - floor.starts);
    let early = stages.take_while(|moved| moved.len() <= MOST_WAYPOINT_BOXES);
    let numbered = early.filter(|moved| !moved.is_empty()).zip(0..);
    let best = numbered.max_by_key(|&(moved, index)| {
        let parked = (moved - floor.goals).len();
        (parked, moved.len().min(2), Reverse(index))
    });
    best.map(|(moved, _)| moved)
}

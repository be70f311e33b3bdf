//! What every win from a position must do, and what a losing push has made impossible.
//!
//! Whatever every win does, the known one does, so the candidates are read off that. One is proved
//! if no win is left once it is forbidden. The searches count work and not time, so a position and
//! a solution always get the same clue.

mod example;
mod given_up;
mod known_win;
mod landmark;
mod proof;
mod search;
#[cfg(test)]
mod tests;
mod unfillable;
mod upset;
mod waypoint;

use super::bitboard::{Floor, LevelAnalysis, with_floor};
use super::meter::Meter;
use super::{Level, Position};
use crate::clue::Clue;
use crate::grid::Direction;
use crate::needed::Needed;
use crate::search::{Budget, GaveUp};
use example::example;
use known_win::KnownWin;
use landmark::{PushEvent, box_on, boxes_on};
pub use upset::upset;

/// The least obvious thing that every win must do, or else a waypoint of `solution`.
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
) -> Option<Needed<Direction>> {
    let meter = &mut Meter::new(budget);
    with_floor!(level, before, |floor| needed_on(
        floor, solution, after, meter
    ))
    .ok()?
}

fn needed_on<const N: usize>(
    floor: Floor<N>,
    solution: &[Direction],
    after: &Position,
    meter: &mut Meter,
) -> Result<Option<Needed<Direction>>, GaveUp> {
    let after = LevelAnalysis::new(Floor {
        starts: floor.state_of(after).boxes,
        player: floor.numbering.spot(after.player()),
        ..floor.clone()
    });
    let (win, before) = (KnownWin::new(&floor, solution), LevelAnalysis::new(floor));
    if let Some(needed) = given_up::landmark(&before, &win, &after, meter)? {
        return Ok(Some(needed));
    }
    let goals = unfillable::goals(&after, meter)?;
    Ok(goals.map(|goals| Needed::bare(boxes_on(&after.floor, goals))))
}

fn clue_on<const N: usize>(floor: Floor<N>, moves: &[Direction], budget: &Budget) -> Option<Clue> {
    let (analysis, meter) = (LevelAnalysis::new(floor), &mut Meter::new(budget));
    let (floor, win) = (&analysis.floor, KnownWin::new(&analysis.floor, moves));
    // A level that starts with every box on a goal looks won to the searches.
    let landmarks = match floor.starts == floor.goals {
        true => Vec::new(),
        false => landmark::ranked(&analysis, &win, meter).unwrap_or_default(),
    };
    let proved = proof::first_proved(floor, &win, &landmarks, meter);
    let (fact, event, index) = match proved {
        Some(landmark) => (landmark.fact(floor), landmark.event, landmark.index),
        None => {
            let index = waypoint::waypoint(floor, &win)?;
            let spot = win.pushes[index].to;
            (box_on(floor, spot), PushEvent::Onto(spot), index)
        }
    };
    Some(Clue {
        fact,
        is_certain: proved.is_some(),
        trap: None,
        example: example(floor, &win, event, index),
    })
}

//! The try that a player would make in a lost position, played until it is stuck.
//!
//! It takes the boxes at fault as near to their goals as it can without a plain mistake, and then
//! makes the push that it would have to make next.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::blame::Blame;
use super::obvious::obvious;
use super::single_pushes::{moves, push_of, single_pushes};
use crate::explanation::Cause;
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, MacroMove, Mode, SpotMap};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;
use crate::sokoban::solver::{IndexKey, Tree};

const MOST_POSITIONS: usize = 3000;
/// A longer try is more than anyone would watch.
const MOST_PUSHES: u32 = 30;
/// Added to the distance of a box that cannot be pushed to a goal at all.
const DEAD_DISTANCE: u16 = 1000;

/// Legal moves from the start of the analysed floor.
pub fn play_out<const N: usize>(
    analysis: &LevelAnalysis<N>,
    blame: &Blame<N>,
    meter: &mut Meter,
) -> Result<Vec<Direction>, GaveUp> {
    let floor = &analysis.floor;
    let aims_at_area = matches!(
        blame.cause,
        Cause::BlockedGoal | Cause::UnreachableGoal | Cause::CrowdedGoals
    );
    let still = match blame.cause {
        Cause::Search | Cause::NoWayBack => Bits::EMPTY,
        _ if aims_at_area => floor.starts & floor.goals,
        _ => floor.starts - blame.boxes,
    };
    let mut distances = SpotMap::new(floor.numbering.spots(), 0);
    floor.measure_walks(
        if aims_at_area {
            blame.area
        } else {
            floor.goals - still
        },
        floor.squares,
        &mut distances,
    );
    if !aims_at_area {
        floor
            .squares
            .into_iter()
            .for_each(|spot| distances[spot] += DEAD_DISTANCE);
        (analysis.lone_box).measure(floor, Mode::Pull, floor.goals - still, |spot, pushes| {
            distances[spot] = pushes
        });
    }
    let distance = |boxes: Bits<N>| {
        let each = (boxes - still)
            .into_iter()
            .map(|spot| u32::from(distances[spot]));
        if aims_at_area {
            each.min().unwrap_or(0)
        } else {
            each.sum()
        }
    };
    let trips = |state| single_pushes(floor, state).filter(|push| !still.has(push.from));
    let was_plain = obvious(analysis, floor.starts, floor.player).is_some();
    let is_mistake = |boxes, player| !was_plain && obvious(analysis, boxes, player).is_some();

    let mut tree = Tree::with_roots(floor, Mode::Push);
    let root = tree.roots().next().expect("a root");
    let mut best = (distance(floor.starts), 0, root);
    let mut queue = BinaryHeap::from([Reverse(best)]);
    while let Some(Reverse(entry @ (_, pushes, id))) = queue.pop()
        && tree.len() < MOST_POSITIONS
    {
        best = best.min(entry);
        let state = tree.state(floor, id);
        for trip in trips(state).filter(|_| pushes < MOST_PUSHES) {
            meter.spend_and_check(2 * cost::flood(N))?;
            let next = floor.state(state.boxes.moved(trip.from, trip.to), trip.player);
            let key = IndexKey::of(&next.boxes);
            if tree.find(key, &next).is_none() && !is_mistake(next.boxes, trip.player) {
                queue.push(Reverse((
                    distance(next.boxes),
                    pushes + 1,
                    tree.add(key, next.boxes, id, trip),
                )));
            }
        }
    }

    let (mut line, end) = (tree.trips_to(best.2), tree.state(floor, best.2));
    let after = |trip: &MacroMove| end.boxes.moved(trip.from, trip.to);
    let mistakes = trips(end).filter(|trip| is_mistake(after(trip), trip.player));
    // A push into the sealed floor is the one that the player is waiting to see.
    let last = mistakes.min_by_key(|trip| (!blame.area.has(trip.to), distance(after(trip))));
    line.extend(last.filter(|_| !aims_at_area && blame.cause != Cause::Search));
    let pushes = line.into_iter().map(|trip| push_of(floor, trip));
    moves(floor, pushes.collect(), meter)
}

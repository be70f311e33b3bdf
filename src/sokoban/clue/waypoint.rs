//! The clue where nothing can be proved: one square that the known win soon takes a box to.

use super::example::gain;
use super::known_win::{KnownWin, Visit};
use super::landmark::walks;
use crate::clue::Gain;
use crate::sokoban::bitboard::{Bits, Floor};

/// The box must get there within this many trips, or the player could not aim for it.
const MOST_TRIPS: usize = 5;
/// And within this many stops and turns, so that a long trip takes no long time.
const MOST_CANDIDATES: usize = 16;
/// A longer detour is no more surprising than one of this many steps.
const LONGEST_DETOUR: u16 = 8;

/// The index of the push that arrives there. There is none if one box has only to go home.
pub fn waypoint<const N: usize>(floor: &Floor<N>, win: &KnownWin) -> Option<usize> {
    let ends = (0..win.pushes.len()).filter(|&index| win.ends_trip(index));
    let early = 0..=ends.take(MOST_TRIPS).last()?;
    let is_stop = |&index: &usize| {
        win.visit(index) != Visit::Passes && !floor.starts.has(win.pushes[index].to)
    };
    let stops = Vec::from_iter(early.filter(is_stop).take(MOST_CANDIDATES));
    // Of equals, the earliest.
    let latest_first = stops.into_iter().rev();
    // A lone box that only follows the corridors needs no clue.
    let is_news = |&index: &usize| win.starts.len() > 1 || detour(floor, win, index) > 0;
    latest_first
        .filter(is_news)
        .max_by_key(|&index| interest(floor, win, index))
}

/// A square is worth telling if it is out of the box's way, and there is a reason to show.
fn interest<const N: usize>(floor: &Floor<N>, win: &KnownWin, index: usize) -> u16 {
    let square = win.pushes[index].to;
    let reason = match gain(floor, win, index) {
        Gain::LetsThrough(_) | Gain::LeavesGoalTo(_) | Gain::LetsPush(..) => 5,
        Gain::Waits { is_packed, .. } => 2 + 3 * u16::from(is_packed),
        Gain::Turns(_) | Gain::HeadsFor(_) | Gain::Stays => 0,
    };
    let is_parking = win.ends_trip(index) && !floor.goals.has(square);
    // The first push is the next hint's business, and the player hides an outline.
    let is_plain = index == 0 || square == floor.player;
    detour(floor, win, index).min(LONGEST_DETOUR)
        + reason
        + 4 * u16::from(is_parking)
        + 4 * u16::from(!is_plain)
}

/// The steps that the push's square adds to the box's shortest walk to a goal.
fn detour<const N: usize>(floor: &Floor<N>, win: &KnownWin, index: usize) -> u16 {
    let (start, square) = (win.starts[win.pushes[index].id], win.pushes[index].to);
    let to_goals = walks(floor, floor.goals);
    walks(floor, Bits::only(square))[start] + to_goals[square] - to_goals[start]
}

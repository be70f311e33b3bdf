//! What the coach has found, as marks on the board. The square to look at comes first.

use std::iter;

use super::Playable;
use super::hand::heading;
use crate::clue::{BallRoute, Clue, Fact, Mentions};
use crate::explanation::{Explanation, Purpose};
use crate::grid::Square;
use crate::needed::Needed;
use crate::play::{Loss, Trip};
use crate::tui::board::{Mark, Tone};

/// An arrow would hide too much of an area of this many squares.
const SMALL_AREA: usize = 2;

pub type Marks = Vec<(Square, Mark)>;

fn each(squares: &[Square], mark: Mark) -> impl Iterator<Item = (Square, Mark)> {
    squares.iter().map(move |&at| (at, mark))
}

/// The piece to move, and with `detail` its way.
pub fn trip<G: Playable>(trip: &Trip, detail: bool) -> Marks {
    let mut marks = vec![(trip.piece, Mark::Piece(Tone::Hint))];
    if detail {
        marks.extend(G::trip_marks(trip, path(trip, Tone::Hint)));
        marks.push((trip.piece, Mark::Arrow(trip.directions[0], Tone::Hint)));
    }
    marks
}

pub fn purpose(purpose: &Purpose) -> Marks {
    each(purpose.starred(), Mark::Star)
        .chain(each(purpose.shaded(), Mark::Area(Tone::Hint)))
        .collect()
}

/// A clue's outlines, and the pieces that its words point at.
pub fn clue(clue: &Clue, pieces: &[Square]) -> Marks {
    drawn(clue, clue.mentions(), Tone::Hint, pieces)
}

fn given_up<Move>(needed: &Needed<Move>, pieces: &[Square]) -> Marks {
    let is_trouble = needed.left_over.is_some() || needed.mentions().piece.is_none();
    let tone = if is_trouble { Tone::Loss } else { Tone::Hint };
    drawn(&needed.clue, needed.mentions(), tone, pieces)
}

/// `tone` is that of the piece and of the shading.
fn drawn(clue: &Clue, mentions: Mentions, tone: Tone, pieces: &[Square]) -> Marks {
    let mut marks = aim(&clue.fact, Tone::Hint);
    let dots = (clue.fact.meeting().into_iter()).flat_map(|(from, to)| between(from, to));
    let lines = (dots.map(|at| (at, Mark::Dot(Tone::Hint))))
        .chain(clue.arrival().into_iter().flat_map(route));
    // On a piece that it only crosses, a line would look like a mark of that piece.
    marks.extend(lines.filter(|(at, _)| !pieces.contains(at)));
    // What the words name in another way needs no outline as well.
    let named = [mentions.piece, mentions.starred];
    let is_named = |at| {
        named.contains(&Some(at))
            || matches!(clue.fact, Fact::BoxesOn { .. }) && mentions.shaded.contains(&at)
    };
    marks.retain(|&(at, mark)| !(matches!(mark, Mark::Ghost(_)) && is_named(at)));
    marks.extend(each(mentions.piece.as_slice(), Mark::Piece(tone)));
    marks.extend(each(mentions.starred.as_slice(), Mark::Star));
    if let Some(stopper) = mentions
        .ringed
        .and(clue.arrival().and_then(|it| it.stopper))
    {
        marks.extend(each(
            &[stopper.ball, stopper.square],
            Mark::Target(Tone::Hint),
        ));
    }
    marks.extend(each(&mentions.shaded, Mark::Area(tone)));
    marks
}

/// The squares that a ball leaves on its way, or on its last roll if the arrows would overlap.
fn route(arrival: &BallRoute) -> impl Iterator<Item = (Square, Mark)> {
    let hidden = if arrival.repeats_a_line() {
        arrival.rolls() - 1
    } else {
        0
    };
    arrival.stops.windows(2).skip(hidden).flat_map(|roll| {
        let way = heading(roll[0], roll[1]).expect("a straight roll");
        let squares = iter::once(roll[0]).chain(between(roll[0], roll[1]));
        squares.map(move |at| (at, Mark::Arrow(way, Tone::Hint)))
    })
}

/// A loss's reason, with the move that lost. That move's marks give way to the reason's, so that
/// each thing that the words name has one sign.
pub fn loss<Move>(loss: &Loss<Move>, pieces: &[Square]) -> Marks {
    let mut marks = match &loss.given_up.told {
        Some(needed) => given_up(needed, pieces),
        None => trouble(&loss.explanation),
    };
    marks.extend(loss.starred().map(|at| (at, Mark::Star)));
    marks.extend(each(loss.stuck_squares(), Mark::Area(Tone::Loss)));
    let mut losing_move = match loss.losing_push.as_ref().filter(|_| loss.is_exact()) {
        Some(trip) if loss.is_shown_before() => {
            [vec![(trip.piece, Mark::Cross)], path(trip, Tone::Loss)].concat()
        }
        Some(trip) => just_made(trip),
        None => Marks::new(),
    };
    // Words for an arrow must not fit two, unless the losing move goes by its own name.
    let has_arrows =
        !loss.is_shown_before() && marks.iter().any(|it| matches!(it.1, Mark::Arrow(..)));
    // A partner's way may run along the losing fling, whose arrows then say more.
    if loss.is_shown_before() {
        let is_covered = |at| losing_move.iter().any(|it| it.0 == at);
        marks.retain(|&(at, mark)| !(matches!(mark, Mark::Arrow(..)) && is_covered(at)));
    }
    let has_room = |mark: Mark| match mark {
        Mark::Area(_) => loss.explanation.area.len() > SMALL_AREA,
        _ => matches!(mark, Mark::Dot(_)),
    };
    losing_move.retain(|&(at, mark)| {
        let mut others = marks.iter().filter(|it| it.0 == at);
        others.all(|it| has_room(it.1)) && (mark == Mark::Cross || !has_arrows)
    });
    [marks, losing_move].concat()
}

/// A clue that the player is working on. The pieces that it began with may have moved.
pub fn reminder(fact: &Fact) -> Marks {
    match *fact {
        Fact::LeavesGoal(goal) => vec![(goal, Mark::Piece(Tone::Faint))],
        _ => aim(fact, Tone::Faint),
    }
}

/// Where pieces have to get to.
fn aim(fact: &Fact, tone: Tone) -> Marks {
    let ghost = Mark::Ghost(tone);
    match *fact {
        // The player hides an arrow, and may be standing on either square.
        Fact::Push { from, direction } => {
            let (to, arrow) = (from.step(direction), Mark::Arrow(direction, tone));
            vec![(to, ghost), (from, arrow), (to, arrow)]
        }
        Fact::BallOn { square, .. } | Fact::FirstUse { square, .. } => vec![(square, ghost)],
        Fact::Fling { from, into } => {
            let way = heading(from, into).expect("two squares in line");
            let arrows = between(from, into).map(|at| (at, Mark::Arrow(way, tone)));
            each(&[from, into], ghost).chain(arrows).collect()
        }
        _ => each(&fact.squares(), ghost).collect(),
    }
}

fn between(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let way = heading(from, to).expect("two squares in line");
    let line = iter::successors(Some(from.step(way)), move |at| Some(at.step(way)));
    line.take_while(move |&at| at != to)
}

/// The places in an order, as far as a square has room for the number.
pub fn numbered(squares: impl Iterator<Item = Square>) -> Marks {
    squares.zip((1..=99).map(Mark::Number)).collect()
}

pub fn trouble(explanation: &Explanation) -> Marks {
    each(&explanation.pieces, Mark::Piece(Tone::Loss))
        .chain(each(&explanation.area, Mark::Area(Tone::Loss)))
        .collect()
}

/// A mistake that is yet to be made: its piece, and its way with the end crossed out.
pub fn ruled_out(trip: &Trip) -> Marks {
    let mut marks = path(trip, Tone::Loss);
    marks.pop();
    marks.extend(trip.route.last().map(|&end| (end, Mark::Cross)));
    marks.push((trip.piece, Mark::Arrow(trip.directions[0], Tone::Loss)));
    marks
}

/// A mistake that has just been made: the way that it came, with the piece crossed out.
fn just_made(trip: &Trip) -> Marks {
    let way = trip.directions[0];
    // The player now stands where a box did, and so the arrow goes where the player stood.
    let start = if trip.struck.is_empty() {
        trip.piece.step(way.opposite())
    } else {
        trip.piece
    };
    let mut marks = path(trip, Tone::Loss);
    let end = marks.pop().map(|(end, _)| (end, Mark::Cross));
    end.into_iter()
        .chain(marks)
        .chain([(start, Mark::Arrow(way, Tone::Loss))])
        .collect()
}

/// Each arrow points the way out of its square, and the last the way in.
fn path(trip: &Trip, tone: Tone) -> Marks {
    let ways = trip.directions[1..]
        .iter()
        .chain(trip.directions.last().into_iter().cycle());
    trip.route
        .iter()
        .zip(ways)
        .map(|(&at, &way)| (at, Mark::Arrow(way, tone)))
        .collect()
}

//! What the coach has found, as marks on the board. The square to look at comes first.

use std::iter;

use super::Playable;
use super::hand::heading;
use crate::clue::Fact;
use crate::explanation::{Explanation, Purpose};
use crate::grid::{Direction, Square};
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

/// What a clue is about: a ghost where a piece has to get to, and a mark on one that is there.
pub fn clue(fact: &Fact) -> Marks {
    match *fact {
        Fact::LastGoal {
            goal,
            has_box: true,
        } => vec![(goal, Mark::Piece(Tone::Hint))],
        _ => aim(fact, Tone::Hint),
    }
}

/// A loss's reason, with the move that lost. That move's marks give way to the reason's, so that
/// each thing that the words name has one sign.
pub fn loss<Move>(loss: &Loss<Move>) -> Marks {
    let marks = match &loss.needed {
        Some(clue) => aim(&clue.fact, Tone::Hint),
        None => trouble(&loss.explanation),
    };
    let mut losing_move = match loss.losing_push.as_ref().filter(|_| loss.is_exact()) {
        Some(trip) if loss.is_shown_before() => {
            [vec![(trip.piece, Mark::Cross)], path(trip, Tone::Loss)].concat()
        }
        Some(trip) => just_made(trip),
        None => Marks::new(),
    };
    let has_arrows = marks.iter().any(|it| matches!(it.1, Mark::Arrow(..)));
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
        Fact::BallOn { square, .. } => vec![(square, Mark::Ghost(Tone::Faint))],
        _ => aim(fact, Tone::Faint),
    }
}

fn aim(fact: &Fact, tone: Tone) -> Marks {
    let ghost = Mark::Ghost(tone);
    match *fact {
        Fact::Push {
            from, direction, ..
        } => vec![
            (from.step(direction), ghost),
            (from, Mark::Arrow(direction, tone)),
        ],
        Fact::LeavesGoal(goal) => vec![(goal, Mark::Piece(tone))],
        Fact::BallOn {
            square,
            waiting: Some(ball),
        } => {
            let ends = [(square, ghost), (ball.square, Mark::Piece(tone))];
            joined(ends, |_| Mark::Dot(tone))
        }
        Fact::FirstUse {
            ball,
            square,
            partner,
        } => {
            let mut marks = joined([(ball, Mark::Piece(tone)), (square, ghost)], |_| {
                Mark::Dot(tone)
            });
            marks.retain(|it| it.0 != partner);
            marks.push((partner, Mark::Star));
            marks
        }
        Fact::Fling {
            from,
            into,
            is_ready: true,
        } => joined([(from, Mark::Piece(tone)), (into, Mark::Star)], |_| {
            Mark::Dot(tone)
        }),
        Fact::Fling { from, into, .. } => {
            joined([(from, ghost), (into, ghost)], |way| Mark::Arrow(way, tone))
        }
        _ => each(&fact.squares(), ghost).collect(),
    }
}

/// Two marks in one line, with a link on each square between them.
fn joined(ends: [(Square, Mark); 2], link: impl Fn(Direction) -> Mark) -> Marks {
    let [(from, _), (to, _)] = ends;
    let way = heading(from, to).expect("two squares in line");
    let line = iter::successors(Some(from.step(way)), |at| Some(at.step(way)));
    let links = line.take_while(|&at| at != to).map(|at| (at, link(way)));
    ends.into_iter().chain(links).collect()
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

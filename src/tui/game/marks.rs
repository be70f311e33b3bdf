//! What the coach has found, as marks on the board. The square to look at comes first.

use std::iter;

use super::Playable;
use super::hand::heading;
use crate::clue::Fact;
use crate::explanation::{Explanation, Purpose};
use crate::grid::Square;
use crate::play::Trip;
use crate::tui::board::{Mark, Tone};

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
        Fact::Push {
            from,
            direction,
            has_box: true,
            ..
        } => vec![
            (from, Mark::Piece(Tone::Hint)),
            (from, Mark::Arrow(direction, Tone::Hint)),
        ],
        Fact::LastGoal {
            goal,
            has_box: true,
        } => vec![(goal, Mark::Piece(Tone::Hint))],
        _ => aim(fact, Tone::Hint),
    }
}

/// What a losing move gave up, with that move's marks. Its arrows give way to the fact's marks, and
/// all go if the words are about an arrow of the fact's own.
pub fn needed(fact: &Fact, mut losing_move: Marks) -> Marks {
    let marks = aim(fact, Tone::Hint);
    let is_taken = |at| matches!(fact, Fact::Push { .. }) || marks.iter().any(|it| it.0 == at);
    losing_move.retain(|&(at, mark)| mark == Mark::Cross || !is_taken(at));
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
        } => vec![(from, ghost), (from, Mark::Arrow(direction, tone))],
        Fact::LeavesGoal(goal) => vec![(goal, Mark::Piece(tone))],
        Fact::BallOn {
            square,
            waiting: Some(ball),
        } => vec![(square, ghost), (ball.square, Mark::Piece(tone))],
        Fact::Fling { from, into, .. } => {
            let way = heading(from, into).expect("two squares in line");
            let line = iter::successors(Some(from.step(way)), |at| Some(at.step(way)));
            let arrows = line.take_while(|&at| at != into);
            let arrows = arrows.map(|at| (at, Mark::Arrow(way, tone)));
            each(&[from, into], ghost).chain(arrows).collect()
        }
        _ => each(&fact.squares(), ghost).collect(),
    }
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
pub fn just_made(trip: &Trip) -> Marks {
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

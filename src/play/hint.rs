//! What the coach answers.

use super::{Game, Trip};
use crate::clue::{Clue, Mentions};
use crate::explanation::{Explanation, LossLine, Purpose};
use crate::grid::Square;
use crate::needed::{GivenUp, Needed, Obstacle, Upset};
use crate::search::{Furthest, GaveUp};

#[derive(Clone, Debug)]
pub enum Hint<G: Game> {
    Won,
    Solvable(Advice<G::Move>),
    /// A proof.
    Dead(Loss<G::Move>),
    Unknown(Doubt<G::Move>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice<Move> {
    /// From the player's position to a win.
    pub solution: Vec<Move>,
    pub pushes: usize,
    /// Proved to have the fewest pushes.
    pub optimal: bool,
    /// How the solution starts, and why.
    pub trip: Trip,
    pub purpose: Purpose,
    /// The idea behind it, if that was asked for and there is one.
    pub clue: Option<Clue>,
}

impl<Move> Advice<Move> {
    /// The moves of the first trip.
    pub fn next(&self) -> &[Move] {
        &self.solution[..self.trip.length]
    }
}

/// A point of the player's line of play, as the moves and the pushes that lead to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LinePoint {
    pub moves: usize,
    pub pushes: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss<Move> {
    /// The last point at which the level is proved solvable.
    pub keep: Option<LinePoint>,
    /// The first at which it is proved dead: just after a push, or the start.
    pub lost: LinePoint,
    /// That push.
    pub losing_push: Option<Trip>,
    /// What was wrong at that point, and moves from there that show it.
    pub explanation: Explanation,
    pub attempt: LossLine<Move>,
    /// The plain trouble that those moves end in, if any.
    pub dead_end: Option<Explanation>,
    /// What that push gave up, where the explanation has no simpler cause.
    pub given_up: Box<GivenUp<Move>>,
    /// What it got in the way of, where nothing else shows that.
    pub upset: Option<Upset>,
}

impl<Move> Loss<Move> {
    /// Whether it is drawn on the board just before the losing push, and not just after.
    /// An example is about balls that the fling may have moved.
    pub fn is_shown_before(&self) -> bool {
        self.given_up
            .told
            .as_ref()
            .is_some_and(|it| it.clue.arrival().is_some())
    }

    /// What the words for the upset point at, unless that is marked as to blame.
    pub fn starred(&self) -> Option<Square> {
        let is_blamed =
            |at: &Square| self.given_up.told.is_none() && self.explanation.pieces.contains(at);
        self.upset.map(Upset::square).filter(|at| !is_blamed(at))
    }

    /// Where the attempt gets boxes stuck, if that is the obstacle.
    pub fn stuck_squares(&self) -> &[Square] {
        let told = self.given_up.told.as_ref();
        let is_wanted = told.is_some_and(|it| it.obstacle == Some(Obstacle::Sticks));
        let dead_end = self.dead_end.as_ref().filter(|_| is_wanted);
        dead_end.map_or(&[], |it| &it.pieces)
    }

    /// What its message points at, beyond the pieces and the area of the explanation.
    pub fn mentions(&self) -> Mentions {
        let told = self.given_up.told.as_ref();
        let mut mentions = told.map(Needed::mentions).unwrap_or_default();
        mentions.starred = mentions.starred.or(self.starred());
        mentions.shaded.extend(self.stuck_squares());
        mentions
    }

    /// Whether the push that lost is known for certain, or that the start was already dead.
    pub fn is_exact(&self) -> bool {
        self.keep.map_or(0, |keep| keep.pushes + 1) == self.lost.pushes
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt<Move> {
    pub why: GaveUp,
    /// The last point at which the level is known to be solvable.
    pub keep: Option<LinePoint>,
    /// What the search was trying, from the player's position. It proves nothing.
    pub guess: Option<Furthest<Move>>,
}

impl<G: Game> Hint<G> {
    /// The last point known to be solvable, unless that is where the player stands.
    pub fn rewind(&self) -> Option<LinePoint> {
        match self {
            Self::Dead(Loss { keep, .. }) | Self::Unknown(Doubt { keep, .. }) => *keep,
            Self::Won | Self::Solvable(_) => None,
        }
    }

    /// Whether it tells the player anything about how to win.
    pub fn is_help(&self) -> bool {
        match self {
            Self::Solvable(_) | Self::Dead(_) => true,
            Self::Unknown(doubt) => doubt.keep.is_some() || doubt.guess.is_some(),
            Self::Won => false,
        }
    }

    /// Whether more time could give a better answer.
    pub fn is_unfinished(&self) -> bool {
        match self {
            Self::Dead(loss) => !loss.is_exact(),
            Self::Unknown(doubt) => doubt.why != GaveUp::OutOfMemory,
            Self::Won | Self::Solvable(_) => false,
        }
    }
}

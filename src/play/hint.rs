//! What the coach answers, and the sentences that it answers in.

use super::{Game, Trip, Trouble};
use crate::search::GaveUp;

#[derive(Clone, Debug)]
pub enum Hint<G: Game> {
    Won,
    Solvable(Advice<G::Move>),
    /// A proof.
    Dead(Loss),
    Unknown(Doubt),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice<Move> {
    /// From the player's position to a win.
    pub solution: Vec<Move>,
    pub pushes: usize,
    /// Proved to have the fewest pushes.
    pub optimal: bool,
    /// How the solution starts.
    pub trip: Trip,
}

impl<Move> Advice<Move> {
    /// The moves of the first trip.
    pub fn next(&self) -> &[Move] {
        &self.solution[..self.trip.length]
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    /// The most leading moves after which the level is proved solvable.
    pub keep: Option<usize>,
    /// One move more is proved dead. With nothing to keep, it is the start that is dead.
    pub exact: bool,
    /// The first push after which the level is proved dead, counted from 1.
    pub push: usize,
    /// What was wrong after that push, with the pieces where they stand now.
    pub trouble: Trouble,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doubt {
    pub why: GaveUp,
    /// The most leading moves after which the level is known to be solvable.
    pub keep: Option<usize>,
}

impl<G: Game> Hint<G> {
    /// How many moves to keep, to be back at the last position known to be solvable.
    pub fn rewind(&self) -> Option<usize> {
        match self {
            Self::Dead(Loss { keep, .. }) | Self::Unknown(Doubt { keep, .. }) => *keep,
            Self::Won | Self::Solvable(_) => None,
        }
    }

    /// Whether more time could give a better answer.
    pub fn is_unfinished(&self) -> bool {
        match self {
            Self::Dead(loss) => !loss.exact,
            Self::Unknown(doubt) => doubt.why != GaveUp::OutOfMemory,
            Self::Won | Self::Solvable(_) => false,
        }
    }

    /// The first hint. It gives the verdict, but not yet the move.
    pub fn message(&self) -> String {
        let [push, pushes] = G::PUSH_NOUNS;
        let verdict = match self {
            Self::Won => return "This level is already won.".into(),
            Self::Solvable(advice) => {
                return match (advice.pushes, advice.optimal && G::SOLUTIONS_VARY) {
                    (1, _) => format!("This can still be won, with one {push}."),
                    (count, true) => {
                        format!("This can still be won, in {count} {pushes} and no fewer.")
                    }
                    (count, false) => format!("This can still be won, in {count} {pushes}."),
                };
            }
            Self::Dead(loss) => {
                let (number, reason) = (loss.push, &loss.trouble);
                let (initial, rest) = push.split_at(1);
                let initial = initial.to_uppercase();
                match (loss.exact, loss.keep) {
                    (true, None) => {
                        return format!("This level cannot be solved at all: {reason}.");
                    }
                    (true, _) => return format!("{initial}{rest} {number} lost it: {reason}."),
                    (false, _) => format!("It was lost by {push} {number} or sooner: {reason}."),
                }
            }
            Self::Unknown(doubt) => match doubt.why {
                GaveUp::OutOfTime => "The search ran out of time, with no verdict yet.",
                GaveUp::OutOfMemory => "The search ran out of memory, with no verdict.",
                GaveUp::Cancelled => "The search was stopped, with no verdict yet.",
            }
            .into(),
        };
        match self.rewind() {
            None => verdict,
            Some(0) => format!("{verdict} It can be won from the start."),
            Some(keep) => format!("{verdict} It could be won after move {keep}."),
        }
    }
}

//! How one known win meets a clue. None of this is proved of other wins.

use crate::grid::{Direction, Square};

/// The piece with which the known win meets a fact. Pieces are named by where they stand now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Example {
    Box {
        piece: Square,
        /// Whether another box is pushed first.
        is_later: bool,
        gain: Gain,
    },
    Ball(BallRoute),
}

/// What the known win makes of the box's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    /// The box is next pushed this way, from another side.
    Turns(Direction),
    /// The box goes straight on, and ends up on this goal.
    HeadsFor(Square),
    /// While the box waits, the other is pushed onto a square that it has left.
    LetsThrough(Square),
    /// The same, and the other stays there for good.
    LeavesGoalTo(Square),
    /// While the box waits, the player pushes the other this way, from floor that it has left or opened.
    LetsPush(Square, Direction),
    /// It waits while the other is pushed, and perhaps packed for good.
    Waits { other: Square, is_packed: bool },
    /// It is on the goal where it stays.
    Stays,
}

/// How a ball gets to the square of a fact.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BallRoute {
    /// Where it stands now, and then each square where it stops. It may be there already.
    pub stops: Vec<Square>,
    /// The ball that its last roll runs into.
    pub stopper: Option<Stopper>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopper {
    pub ball: Square,
    /// Where it stands when it is hit.
    pub square: Square,
}

impl Gain {
    /// The other box that it is about.
    pub(super) fn other(self) -> Option<Square> {
        match self {
            Self::LetsThrough(other)
            | Self::LeavesGoalTo(other)
            | Self::LetsPush(other, _)
            | Self::Waits { other, .. } => Some(other),
            Self::Turns(_) | Self::HeadsFor(_) | Self::Stays => None,
        }
    }
}

impl BallRoute {
    pub fn ball(&self) -> Square {
        self.stops[0]
    }

    /// Whether two of its rolls run along one line, so that they cannot both be drawn.
    pub fn repeats_a_line(&self) -> bool {
        let is_straight =
            |stops: &[Square]| stops[0].row == stops[2].row || stops[0].column == stops[2].column;
        self.stops.windows(3).any(is_straight)
    }

    pub fn rolls(&self) -> usize {
        self.stops.len() - 1
    }
}

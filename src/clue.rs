//! Clues, as data: the idea behind a win, without its moves. Each game finds them, the coach passes
//! them on, and `wording` puts them into sentences.

use crate::grid::{Direction, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub fact: Fact,
    /// Proved of every win from the position. Otherwise it is true of one known win.
    pub is_certain: bool,
}

/// Something that happens on the way to a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// Some box is pushed onto a square that is empty now, and is no goal.
    BoxOn { square: Square, visit: Visit },
    /// Some box is pushed this way from the square, to farther from the nearest goal.
    PushAway {
        from: Square,
        direction: Direction,
        /// Whether a box stands on the square now.
        has_box: bool,
    },
    /// The box on this goal is moved.
    LeavesGoal(Square),
    /// The winning push is onto this goal.
    LastGoal {
        goal: Square,
        /// Whether a box stands on it now.
        has_box: bool,
    },
    /// Boxes stand on all of these squares at once.
    BoxesOn(Vec<Square>),
    /// Some ball comes to rest on a square that is empty now.
    BallOn {
        square: Square,
        waiting: Option<WaitingBall>,
    },
    /// Balls stand on all of these squares at once.
    BallsOn(Vec<Square>),
    /// A ball on one square is flung into a ball on the other.
    Fling { from: Square, into: Square },
}

/// What the known win does with a box on the square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    /// It stays while another box is pushed.
    Waits,
    /// It is next pushed from another side.
    Turns,
    Passes,
}

/// A ball whose first fling, as the flung ball or a struck one, goes through the clue's ball too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitingBall {
    pub square: Square,
    /// No other ball is in its row or its column now.
    pub is_isolated: bool,
}

impl Clue {
    pub fn certain(fact: Fact) -> Self {
        let is_certain = true;
        Self { fact, is_certain }
    }

    pub fn suggested(fact: Fact) -> Self {
        let is_certain = false;
        Self { fact, is_certain }
    }
}

impl Fact {
    /// The name is part of the JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::BoxOn { .. } | Self::BallOn { .. } => "square",
            Self::PushAway { .. } => "push",
            Self::LeavesGoal(_) => "leave_goal",
            Self::LastGoal { .. } => "last_goal",
            Self::BoxesOn(_) => "boxes",
            Self::BallsOn(_) => "balls",
            Self::Fling { .. } => "fling",
        }
    }

    /// The squares that it is about, in the order of the JSON.
    pub fn squares(&self) -> Vec<Square> {
        match *self {
            Self::BoxOn { square, .. }
            | Self::PushAway { from: square, .. }
            | Self::LeavesGoal(square)
            | Self::LastGoal { goal: square, .. } => vec![square],
            Self::BoxesOn(ref squares) | Self::BallsOn(ref squares) => squares.clone(),
            Self::BallOn { square, waiting } => {
                let waiting = waiting.map(|ball| ball.square);
                [square].into_iter().chain(waiting).collect()
            }
            Self::Fling { from, into } => vec![from, into],
        }
    }
}

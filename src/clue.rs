//! Clues, as data: the idea behind a win, without its moves. Each game finds them, the coach passes
//! them on, and `wording` puts them into sentences.

use crate::grid::{Direction, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub fact: Fact,
    /// Proved of every win from the position. Otherwise it is true of one known win.
    pub is_certain: bool,
    /// Fling: what is proved of the flings that would meet it at once.
    pub trap: Option<Trap>,
}

/// A clue that the next move can meet invites that move, so it must say if that loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    SomeLose,
    AllLose,
}

/// Something that happens on the way to a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// Some box is pushed onto a square that is empty now. In a clue to aim for, it is no goal.
    BoxOn {
        square: Square,
        visit: Visit,
        /// Whether the player stands on it now.
        has_player: bool,
    },
    /// Some box is pushed this way from the square. In a clue to aim for, that takes it farther from
    /// the nearest goal.
    Push {
        from: Square,
        direction: Direction,
        visit: Visit,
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
    BoxesOn {
        squares: Vec<Square>,
        /// How many of them are goals.
        goals: usize,
    },
    /// Some ball comes to rest on a square that is empty now.
    BallOn {
        square: Square,
        waiting: Option<WaitingBall>,
    },
    /// Balls stand on all of these squares at once.
    BallsOn(Vec<Square>),
    /// A ball on one square is flung into a ball on the other.
    Fling {
        from: Square,
        into: Square,
        /// Whether both have balls now, with nothing between them.
        is_ready: bool,
    },
    /// The first fling that touches the ball also goes through a ball on the square.
    FirstUse {
        ball: Square,
        square: Square,
        /// Where the ball that the known win has on that square stands now. That may be the square.
        partner: Square,
    },
}

/// What the known win does with the box after that push.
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
        Self {
            fact,
            is_certain: true,
            trap: None,
        }
    }

    pub fn suggested(fact: Fact) -> Self {
        Self {
            fact,
            is_certain: false,
            trap: None,
        }
    }
}

impl Fact {
    /// The name is part of the JSON.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::BoxOn { .. } | Self::BallOn { .. } => "square",
            Self::Push { .. } => "push",
            Self::LeavesGoal(_) => "leave_goal",
            Self::LastGoal { .. } => "last_goal",
            Self::BoxesOn { .. } => "boxes",
            Self::BallsOn(_) => "balls",
            Self::Fling { .. } => "fling",
            Self::FirstUse { .. } => "first_use",
        }
    }

    /// The name when a loss has made it impossible. A box can be got nearly anywhere by stranding
    /// others, so there a push counts only if it leaves no box on a dead square or in a jam.
    pub fn kind_when_needed(&self) -> &'static str {
        match self {
            Self::BoxOn { .. } => "safe_square",
            Self::Push { .. } => "safe_push",
            Self::BoxesOn { .. } => "safe_boxes",
            _ => self.kind(),
        }
    }

    /// Whether it is about pieces that a losing move shifts, and so is drawn as they stood before it.
    pub fn is_shown_before_loss(&self) -> bool {
        matches!(
            self,
            Self::FirstUse { .. } | Self::Fling { is_ready: true, .. }
        )
    }

    /// The squares that it is about, in the order of the JSON.
    pub fn squares(&self) -> Vec<Square> {
        match *self {
            Self::BoxOn { square, .. }
            | Self::Push { from: square, .. }
            | Self::LeavesGoal(square)
            | Self::LastGoal { goal: square, .. } => vec![square],
            Self::BoxesOn { ref squares, .. } | Self::BallsOn(ref squares) => squares.clone(),
            Self::BallOn { square, waiting } => {
                let waiting = waiting.map(|ball| ball.square);
                [square].into_iter().chain(waiting).collect()
            }
            Self::FirstUse { ball, square, .. } => vec![ball, square],
            Self::Fling { from, into, .. } => vec![from, into],
        }
    }
}

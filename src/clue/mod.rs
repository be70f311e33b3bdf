//! Clues, as data: the idea behind a win, without its moves. Each game finds them, the coach passes
//! them on, and `wording` puts them into sentences.

mod example;

use crate::grid::{Direction, Square};
pub use example::{BallRoute, Example, Gain, Stopper};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    pub fact: Fact,
    /// Proved of every win from the position. Otherwise it is true of one known win.
    pub is_certain: bool,
    /// Fling: what is proved of the flings that would meet it at once.
    pub trap: Option<Trap>,
    /// How the known win does it. Other wins may do it in another way.
    pub example: Option<Example>,
}

/// A clue that the next move can meet invites that move, so it must say if that loses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    SomeLose,
    AllLose(Option<Preparation>),
}

/// What the known win changes in the line of the fling that meets the clue, before it makes that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preparation {
    /// It brings a ball to this square.
    Fill(Square),
    /// It moves the ball from this one.
    Vacate(Square),
}

/// Something that happens on the way to a win.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// Some box is pushed onto a square that is empty now.
    BoxOn { square: Square, place: SquareKind },
    /// Some box is pushed this way from the square. In a clue to aim for, that takes it farther from
    /// the nearest goal.
    Push { from: Square, direction: Direction },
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
    Fling { from: Square, into: Square },
    /// The first fling that touches the ball also goes through a ball on the square.
    FirstUse { ball: Square, square: Square },
}

/// What an empty square is to the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SquareKind {
    Floor,
    /// Floor that the player stands on.
    Player,
    Goal,
}

/// A ball whose first fling, as the flung ball or a struck one, goes through the clue's ball too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaitingBall {
    pub square: Square,
    pub company: Company,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// No other ball is in its row or its column now.
    Isolated,
    /// Some are, but no fling goes through it.
    Idle,
    /// Some fling goes through it now.
    Usable,
}

/// What a sentence points at.
#[derive(Default)]
pub struct Mentions {
    /// The squares of the fact.
    pub marked: Vec<Square>,
    /// "That box" or "that ball".
    pub piece: Option<Square>,
    pub starred: Option<Square>,
    pub ringed: Option<Square>,
    pub shaded: Vec<Square>,
}

impl Clue {
    pub fn certain(fact: Fact) -> Self {
        Self {
            fact,
            is_certain: true,
            trap: None,
            example: None,
        }
    }

    pub fn mentions(&self) -> Mentions {
        let mut mentions = match self.example {
            Some(Example::Box { piece, gain, .. }) => Mentions {
                piece: Some(piece),
                starred: gain.other(),

                shaded: match gain {
                    Gain::HeadsFor(goal) => vec![goal],
                    _ => Vec::new(),
                },
                ..Mentions::default()
            },
            Some(Example::Ball(ref arrival)) => Mentions {
                starred: Some(arrival.ball()),
                ringed: arrival.stopper.map(|it| it.ball),
                ..Mentions::default()
            },
            None => Mentions::default(),
        };
        mentions.marked = self.fact.squares();
        if let Some(Trap::AllLose(Some(Preparation::Fill(at) | Preparation::Vacate(at)))) =
            self.trap
        {
            mentions.shaded.push(at);
        }
        match self.fact {
            // The example is about the first square, which the words have to tell from the second.
            Fact::BoxesOn { ref squares, .. } if self.example.is_some() => {
                mentions.shaded = squares[1..].to_vec()
            }
            Fact::LeavesGoal(goal) => mentions.piece = Some(goal),
            Fact::LastGoal { goal, has_box } => mentions.piece = has_box.then_some(goal),
            Fact::BallOn { waiting, .. } => mentions.piece = waiting.map(|it| it.square),
            _ => {}
        }
        mentions
    }

    pub fn arrival(&self) -> Option<&BallRoute> {
        match &self.example {
            Some(Example::Ball(arrival)) => Some(arrival),
            _ => None,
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

    /// Fling: the ball that waits, and the square of the ball that it waits for.
    pub fn meeting(&self) -> Option<(Square, Square)> {
        match *self {
            Self::BallOn { square, waiting } => Some((waiting?.square, square)),
            Self::FirstUse { ball, square } => Some((ball, square)),
            _ => None,
        }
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
            Self::FirstUse { ball, square } => vec![ball, square],
            Self::Fling { from, into } => vec![from, into],
        }
    }
}

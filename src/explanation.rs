//! Why a position is lost and what a move is for, as data. Each game works them out, the coach
//! passes them on, and `wording` puts them into sentences.

use std::slice;

use serde::Serialize;

use crate::grid::Square;

/// Why a position is lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub cause: Cause,
    /// The pieces to blame, in reading order.
    pub pieces: Vec<Square>,
    /// Whether those boxes are proved dead with every other box off the board.
    pub alone: bool,
    /// The squares that the cause is about.
    pub area: Vec<Square>,
}

impl Explanation {
    pub fn new(cause: Cause, pieces: Vec<Square>) -> Self {
        Self {
            cause,
            pieces,
            alone: false,
            area: Vec::new(),
        }
    }
}

/// Each is defined by what its sentence claims of the pieces and the area. A box is *stuck* when it
/// is off the goals and can never reach one. The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// None of the boxes could reach a goal, even if it were alone.
    DeadSquare,
    /// None of the boxes can ever move again, and one is off the goals.
    Jam,
    /// The boxes can reach only the goals in the area, which are fewer than they are.
    TooFewGoals,
    /// Because of the boxes, the player cannot get to any of the area until a box is stuck.
    SealedArea,
    /// The same, and the area has an empty goal.
    #[serde(rename = "sealed_area")]
    SealedGoal,
    /// The same, and with the player in the area the boxes could get home, if they were alone.
    #[serde(rename = "sealed_area")]
    SealedSide,
    /// Because of the boxes, the player cannot leave the area until a box is stuck.
    ShutIn,
    /// The boxes were pushed onto goals and can never move again. Because of that, none of the goals
    /// in the area can ever be filled.
    BlockedGoal,
    /// None of the goals in the area can be filled until a box is stuck.
    UnreachableGoal,
    /// The goals in the area cannot all be filled at once until a box is stuck.
    #[serde(rename = "unreachable_goal")]
    CrowdedGoals,
    /// The boxes can never all be on goals, even with every other box off the board.
    Obstruction,
    /// The same, because any push of one would get it stuck.
    #[serde(rename = "obstruction")]
    Wedged,
    /// The level looks won from the start, and no push leads back to that.
    NoWayBack,
    /// In reverse mode, no box can be pulled.
    NoPull,
    NoFling,
    /// The ball lies diagonally apart from all the others, so none can ever get in line with it.
    StrandedBall,
    /// Trying every play shows that the balls never move or leave the board.
    #[serde(rename = "stranded_ball")]
    UnmovedBall,
    /// Balls only move inwards, so the area will always hold one, and so will the rest of the board.
    Corner,
    /// The same of the area, where only trying every play shows it.
    #[serde(rename = "corner")]
    UnclearedCorner,
    /// Only trying every move shows the loss.
    Search,
}

/// Moves from a lost position that show the loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LossLine<Move> {
    pub moves: Vec<Move>,
    /// Fling: the balls that they leave, if no play is proved to leave fewer.
    pub fewest_left: Option<usize>,
}

/// What the first trip of a solution achieves. "Later" means later in that solution, and pieces are
/// named by where they stand before the trip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// The box ends on a goal, and stays. No box can be pushed onto that goal while the goal
    /// `before` holds one.
    Goal { before: Option<Square> },
    /// The player can then walk to this floor, could not before, and later pushes from it.
    Open { floor: Vec<Square> },
    /// The `other` box needs the square that this one leaves, before this one moves again. `goal` is
    /// where the other ends up, if that is empty now.
    Clear {
        other: Square,
        need: Need,
        goal: Option<Square>,
    },
    /// The box will move again.
    Park(Option<Wait>),
    /// A ball comes into line with the `other`, and later one of the two hits the other from there.
    /// It is the ball that `is_flung`, or else one that is knocked on.
    LineUp { other: Square, is_flung: bool },
    /// A ball moves off from beside the `other`, and later one of the two is flung at the other.
    Gap { other: Square },
    /// From where it stops, the flung ball later `strikes` the `other`, or else is struck by it.
    /// By then the other may have moved.
    SetUp {
        other: Square,
        strikes: bool,
        other_moves: bool,
    },
    /// The last fling, which knocks the `other` ball off.
    Win { other: Square },
}

/// What one box needs another's square for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// It is a goal, and the box ends up on it.
    Goal,
    /// The box is pushed onto it, and moves on.
    Passage,
    /// The player stands on it to push the box.
    Standing,
}

/// Another box, which moves while a parked one waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wait {
    While(Square),
    /// It comes to rest on a square that the trip to the parking place needs.
    Before(Square),
}

impl Purpose {
    /// Its name in the JSON.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Goal { .. } => "goal",
            Self::Open { .. } => "open",
            Self::Clear { .. } => "clear",
            Self::Park(_) => "park",
            Self::LineUp { .. } => "line_up",
            Self::Gap { .. } => "gap",
            Self::SetUp { .. } => "set_up",
            Self::Win { .. } => "knock_off",
        }
    }

    /// The piece or goal that the sentence calls starred.
    pub fn starred(&self) -> &[Square] {
        match self {
            Self::Goal { before } => before.as_slice(),
            Self::Open { .. } | Self::Park(None) => &[],
            Self::Clear { other, .. }
            | Self::Park(Some(Wait::While(other) | Wait::Before(other)))
            | Self::LineUp { other, .. }
            | Self::Gap { other }
            | Self::SetUp { other, .. }
            | Self::Win { other } => slice::from_ref(other),
        }
    }

    /// The squares that the sentence calls shaded.
    pub fn shaded(&self) -> &[Square] {
        match self {
            Self::Open { floor } => floor,
            Self::Clear { goal, .. } => goal.as_slice(),
            _ => &[],
        }
    }
}

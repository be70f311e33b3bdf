//! Why a position is lost and what a move is for, as data. Each game works them out, the coach
//! passes them on, and `wording` puts them into sentences.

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

/// The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// A box could reach no goal even if it were alone.
    DeadSquare,
    /// Boxes hold each other still, and one is off its goal.
    Jam,
    /// The boxes can reach only the goals in the area, which are too few.
    TooFewGoals,
    /// The boxes close off the area, and every way of opening it fails.
    SealedArea,
    /// The same, with the player inside the area.
    ShutIn,
    /// Packed boxes keep the goals in the area from being filled.
    BlockedGoal,
    /// The boxes can still move, but never all get past each other.
    Obstruction,
    /// The level looks won from the start, and no push leads back to that.
    NoWayBack,
    /// In reverse mode, no box can be pulled.
    NoPull,
    NoFling,
    /// The balls can never touch any of the others.
    StrandedBall,
    /// The area will always hold a ball, and so will the rest of the board.
    Corner,
    /// Only trying every move shows it.
    Search,
}

/// Moves from a lost position that show the loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Attempt<Move> {
    pub moves: Vec<Move>,
    /// Fling: the balls that they leave, if no play is proved to leave fewer.
    pub fewest_left: Option<usize>,
}

/// What the first trip of a solution achieves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Purpose {
    pub kind: PurposeKind,
    /// The other piece or place that it is about, as the board stands before the trip.
    pub squares: Vec<Square>,
}

/// The names are part of the JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum PurposeKind {
    /// The box ends on a goal, and stays. The square, if any, is a goal that must be filled later.
    Goal,
    /// The player can then walk to the squares, and could not before.
    Open,
    /// The box on the square will need the square that this box leaves.
    Clear,
    /// The box will move again.
    Park,
    /// A ball comes into line with the ball on the square, and a later fling uses that.
    LineUp,
    /// A ball moves off from beside the ball on the square, and a later fling uses the gap.
    Gap,
    /// The ball on the square rolls off.
    KnockOff,
}

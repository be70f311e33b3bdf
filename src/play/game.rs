//! What the history and the coach need to know about a puzzle beyond its rules.
//!
//! A *piece* is a box or a ball, and a *push* is any move that shifts one: so every fling is a push.

use std::fmt;

use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};

pub trait Game: Puzzle {
    /// What a player calls one push, and several.
    const PUSH_NOUNS: [&str; 2];
    /// Whether one solution of a level can take more pushes than another.
    const SOLUTIONS_VARY: bool;

    /// What a position holds besides its pieces, which moves can change without a push.
    type PlayerSquare: Copy + Send;
    /// Whatever is worked out once for a level, to spot trouble without a search.
    type Inspector: Send + Sync;

    fn search(&self, position: &Self::Position, aim: Aim) -> Box<dyn Search<Self::Move>>;

    fn action(played: Self::Played) -> Self::Move;

    fn is_push(played: Self::Played) -> bool;

    fn pieces(position: &Self::Position) -> impl Iterator<Item = Square>;

    /// What a move did to the pieces, starting with the one that the player moved.
    fn shifts(after: &Self::Position, played: Self::Played) -> Vec<Shift>;

    fn player_square(position: &Self::Position) -> Self::PlayerSquare;

    /// Moves that take up a stance without a push.
    fn approach(
        &self,
        position: &Self::Position,
        player_square: Self::PlayerSquare,
    ) -> Option<Vec<Self::Move>>;

    /// A win from `position` that gets back onto the solution that `moves` make from `known`.
    /// Only a game whose moves can be taken back by other moves has one.
    fn rejoin(
        &self,
        _position: &Self::Position,
        _known: &Self::Position,
        _moves: &[Self::Move],
        _budget: &Budget,
    ) -> Option<Vec<Self::Move>> {
        None
    }

    /// The first trip of a solution.
    fn trip(&self, position: &Self::Position, solution: &[Self::Move]) -> Trip;

    fn inspector(&self) -> Self::Inspector;

    /// A proof of defeat that is quick enough to look for after every move.
    fn obvious(inspector: &Self::Inspector, position: &Self::Position) -> Option<Trouble>;

    /// A simple reason why a position that is known to be dead is so. It may take some milliseconds.
    fn explain(inspector: &Self::Inspector, position: &Self::Position) -> Option<Trouble>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shift {
    pub from: Square,
    /// `None` if the piece left the board.
    pub to: Option<Square>,
}

/// One box's run of pushes with the walking that it takes, or one fling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Trip {
    /// How many moves it takes.
    pub length: usize,
    pub piece: Square,
    /// Each square that the piece moves onto, ending where it stops.
    pub route: Vec<Square>,
    /// The balls that the blow passes through.
    pub struck: Vec<Square>,
    /// The direction of each push.
    pub directions: Vec<Direction>,
    pub ends_on_goal: bool,
}

/// Why a position is lost, and the pieces to blame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trouble {
    pub reason: Reason,
    pub squares: Vec<Square>,
}

impl Trouble {
    /// The warning that is given without being asked.
    pub fn message(&self) -> String {
        format!("This can no longer be won: {self}.")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    DeadSquare,
    Jam,
    TooFewGoals,
    SealedArea,
    StrandedBall,
    NoFling,
    /// Only a search shows it.
    EveryContinuationFails,
    /// The same, in a level that looks won from the start.
    NoWayBack,
}

/// The reason in a player's words.
impl fmt::Display for Trouble {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [one, several] = match self.reason {
            Reason::DeadSquare => [
                "that box cannot reach any goal",
                "those boxes cannot reach any goal",
            ],
            Reason::Jam => ["that box is jammed", "those boxes jam each other"],
            Reason::TooFewGoals => [
                "with that box there, too few goals can be reached",
                "those boxes can reach too few goals",
            ],
            Reason::SealedArea => ["that box seals off an area", "those boxes seal off an area"],
            Reason::StrandedBall => ["that ball is stranded", "those balls are stranded"],
            Reason::NoFling => ["no ball can be flung"; 2],
            Reason::NoWayBack => ["a win needs a push, and no push leads back to the goals"; 2],
            Reason::EveryContinuationFails => ["every continuation fails"; 2],
        };
        out.write_str(if self.squares.len() == 1 {
            one
        } else {
            several
        })
    }
}

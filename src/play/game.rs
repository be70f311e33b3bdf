//! What the history and the coach need to know about a puzzle beyond its rules.
//!
//! A *piece* is a box or a ball, and a *push* is any move that shifts one: so every fling is a push.

use crate::clue::Clue;
use crate::explanation::{Explanation, LossLine, Purpose};
use crate::grid::{Direction, Square};
use crate::needed::{GivenUp, Upset};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};

pub trait Game: Puzzle {
    /// What a player calls one push, and several.
    const PUSH_NOUNS: [&str; 2];
    /// Whether one solution of a level can take more pushes than another.
    const SOLUTIONS_VARY: bool;

    /// Where the player stands, if the game has one. Moves can change it without a push.
    type PlayerSquare: Copy + Eq + Send;
    /// Whatever is worked out once for a level, and whatever its searches learn.
    type Inspector: Send + Sync;

    fn search(&self, position: &Self::Position, aim: Aim) -> Box<dyn Search<Self::Move>>;

    fn action(played: Self::Played) -> Self::Move;

    fn is_push(played: Self::Played) -> bool;

    fn pieces(position: &Self::Position) -> impl Iterator<Item = Square>;

    /// What a move did to the pieces, starting with the one that the player moved.
    fn shifts(after: &Self::Position, played: Self::Played) -> Vec<Shift>;

    fn player_square(position: &Self::Position) -> Self::PlayerSquare;

    /// Moves that bring the player to a square without a push.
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

    /// Moves that win from the position as `moves` do, and are better to learn from.
    fn polish(
        &self,
        _position: &Self::Position,
        moves: &[Self::Move],
        _budget: &Budget,
    ) -> Vec<Self::Move> {
        moves.to_vec()
    }

    /// What the first trip of a solution achieves.
    fn purpose(&self, position: &Self::Position, solution: &[Self::Move]) -> Purpose;

    /// The idea behind a solution, if the game can put it in a clue.
    fn clue(
        &self,
        _position: &Self::Position,
        _solution: &[Self::Move],
        _budget: &Budget,
    ) -> Option<Clue> {
        None
    }

    /// Something that every win from `before` does, such as `solution`, and that the `losing`
    /// push spoils.
    fn given_up(
        &self,
        _before: &Self::Position,
        _solution: &[Self::Move],
        _losing: Self::Played,
        _budget: &Budget,
    ) -> GivenUp<Self::Move> {
        GivenUp::from(None)
    }

    /// How the `losing` push gets in the way of `solution`.
    fn upset(
        &self,
        _before: &Self::Position,
        _solution: &[Self::Move],
        _losing: Self::Played,
    ) -> Option<Upset> {
        None
    }

    /// The first trip of moves that have a push.
    fn trip(&self, position: &Self::Position, solution: &[Self::Move]) -> Trip;

    fn inspector(&self) -> Self::Inspector;

    /// A proof of defeat that is quick enough to look for after every move.
    fn obvious(inspector: &Self::Inspector, position: &Self::Position) -> Option<Explanation>;

    /// Whether what earlier searches have learnt proves the position dead.
    fn is_known_dead(_inspector: &Self::Inspector, _position: &Self::Position) -> bool {
        false
    }

    /// A search that uses and adds to what has been learnt. `suspects` are the pieces likeliest to be
    /// in trouble, the likeliest first.
    fn probe(
        &self,
        _inspector: &Self::Inspector,
        position: &Self::Position,
        aim: Aim,
        _suspects: &[Square],
    ) -> Box<dyn Search<Self::Move>> {
        self.search(position, aim)
    }

    /// Why a position that is known to be dead is so. `moved` is the piece that was moved last.
    fn explain(
        inspector: &Self::Inspector,
        position: &Self::Position,
        moved: Option<Square>,
        budget: &Budget,
    ) -> (Explanation, LossLine<Self::Move>);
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
    /// Whether the player goes ahead of the box, as in reverse mode.
    pub is_pulled: bool,
}

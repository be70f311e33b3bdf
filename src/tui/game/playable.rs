//! What the screen needs to know about a game, beyond its rules.

use std::time::Duration;

use super::hand::Hand;
use super::orient::Orient;
use crate::grid::{Grid, Square};
use crate::play::{Game, Trip};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Solution};
use crate::sokoban::optimize::Metric;
use crate::text::count;
use crate::tui::board::{Mark, Scene};

pub type Shortener<G> =
    fn(&G, &[<G as Puzzle>::Move], Metric, &Budget) -> Solution<<G as Puzzle>::Move>;

/// One instant of a game, to be drawn.
pub struct Moment<'a, G: Game> {
    pub level: &'a G,
    pub position: &'a G::Position,
    /// The moves that led to the position.
    pub played: &'a [G::Played],
    /// The move that is under way from it, and how far along it is, from 0 to 1.
    pub moving: Option<(G::Played, f32)>,
    pub marks: Vec<(Square, Mark)>,
    /// What the player or the coach is pointing at, for a scrolling view to turn to.
    pub pointer: Option<Square>,
    pub dead_squares: Option<&'a Grid<bool>>,
    /// Whether the moves are only a picture of what could happen.
    pub has_ghosts: bool,
}

/// How a game is steered and shown.
pub trait Playable: Game + Orient {
    type Hand: Hand<Self>;

    /// The rules and the controls, for the help.
    const GUIDE: &str;
    /// Whether a move is one footstep, so that moves and pushes are counted apart.
    const MOVES_ARE_STEPS: bool;
    /// What the keys that undo and redo a whole push are called.
    const UNDO_PUSH_LABEL: &str = "undo, redo a push";
    /// Whether the board has walls and goals. Then it may have dead squares, be worth turning, and
    /// have pieces that play no part in a loss.
    const IS_MAZE: bool;
    /// Whether a win is announced by its stars, and not by a word.
    const HAS_STAR_BANNER: bool = false;
    /// `None` if every solution is equally long.
    const SHORTENER: Option<Shortener<Self>>;

    /// Width and height, in squares.
    fn dimensions(&self) -> (u8, u8);

    /// What must be said about a level that is not won as it seems to be.
    fn caveat(&self) -> Option<&'static str> {
        None
    }

    /// The marks of the fuller hint, given the squares that the piece moves through.
    fn trip_marks(trip: &Trip, path: Vec<(Square, Mark)>) -> Vec<(Square, Mark)>;

    /// How long the move takes to watch.
    fn duration(played: Self::Played) -> Duration;

    fn dead_squares(&self, inspector: &Self::Inspector) -> Option<Grid<bool>>;

    /// As in `12 moves and 3 pushes`.
    fn length(moves: usize, joint: &str, pushes: usize) -> String {
        [
            count(moves, ["move", "moves"]),
            count(pushes, Self::PUSH_NOUNS),
        ]
        .join(joint)
    }

    /// The counts to show beside the board.
    fn figures(moment: &Moment<Self>) -> Vec<(&'static str, String)>;

    fn scene(moment: Moment<'_, Self>) -> impl Scene;
}

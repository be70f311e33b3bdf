//! A game on the screen: the player's hand, the board in motion, and the coach at its side.
//! Playing, replaying and Arcade all build on this.

mod board_view;
mod box_hand;
mod coach_view;
mod controls;
mod drag;
mod fling;
mod ghost_play;
mod jump;
mod lines;
mod loss_view;
pub mod marks;
mod optimizer;
mod orient;
mod reverse;
mod session;
mod sokoban;
pub mod view_keys;

use std::cmp::Ordering;
use std::time::Duration;

pub use board_view::BoardView;

pub use jump::JumpPrompt;
pub use loss_view::LossView;
pub use optimizer::Optimizer;
pub use session::Session;

use super::board::{Mark, Scene};
use super::keymap::Command;

use crate::grid::{Direction, Grid, Square};
use crate::play::{Coach, Game, History, Trip};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Solution};
use crate::sokoban::optimize::Metric;
use orient::Orient;

/// What the player does on the board, by key or by mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gesture {
    Go(Direction),
    Dash(Direction),
    Select,
    NextPiece,
    Press(Square),
    /// The button came up after the mouse had moved to this other square.
    Drop(Square),
    /// The mouse is this many cells from where the button went down, in a game that has swipes.
    Swipe {
        right: i32,
        down: i32,
        is_released: bool,
    },
}

/// Moves to make as one step, which may be none, or the reason why not.
pub type Intent<Move> = Result<Vec<Move>, String>;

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
    /// The cursor and whatever it holds. It is no part of the position, so undo ignores it.
    type Hand: Default;

    /// The rules and the controls, for the help.
    const GUIDE: &str;
    /// Whether a move is one footstep, so that moves and pushes are counted apart.
    const MOVES_ARE_STEPS: bool;
    /// What the keys that undo and redo a whole push are called.
    const UNDO_PUSH_LABEL: &str = "undo, redo a push";
    /// Whether dragging a piece that is held is a swipe, and not a drop on a square.
    const SWIPES: bool = false;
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

    fn commands(hand: &Self::Hand) -> Vec<Command>;

    fn steer(
        hand: &mut Self::Hand,
        history: &History<Self>,
        gesture: Gesture,
    ) -> Intent<Self::Move>;

    /// Finds which of the places that the hand offers would plainly lose the level.
    fn find_dead_ends(_hand: &mut Self::Hand, _coach: &Coach<Self>) {}

    /// Whether the hand is in the middle of something, which Esc would cancel.
    fn is_busy(hand: &Self::Hand) -> bool;

    /// Lets go of everything, after the position has changed or on Esc. `near` is a piece that the
    /// player is likely to want next.
    fn release(hand: &mut Self::Hand, history: &History<Self>, near: Option<Square>);

    fn hand_marks(hand: &Self::Hand, history: &History<Self>) -> Vec<(Square, Mark)>;

    /// The marks of the fuller hint, given the squares that the piece moves through.
    fn trip_marks(trip: &Trip, path: Vec<(Square, Mark)>) -> Vec<(Square, Mark)>;

    /// How long the move takes to watch.
    fn duration(played: Self::Played) -> Duration;

    fn dead_squares(&self, inspector: &Self::Inspector) -> Option<Grid<bool>>;

    /// The counts to show beside the board.
    fn figures(moment: &Moment<Self>) -> Vec<(&'static str, String)>;

    fn scene(moment: Moment<'_, Self>) -> impl Scene;
}

/// The piece after this square in reading order, going round.
fn next_piece<G: Game>(position: &G::Position, after: Square) -> Option<Square> {
    let later = G::pieces(position).find(|&piece| piece > after);
    later.or_else(|| G::pieces(position).next())
}

/// How far down and how far right one square lies from another.
fn offset(from: Square, to: Square) -> (i32, i32) {
    let gap = |from: u8, to: u8| i32::from(to) - i32::from(from);
    (gap(from.row, to.row), gap(from.column, to.column))
}

/// The direction in which one square mostly lies from another, unless it is exactly diagonal.
fn heading(from: Square, to: Square) -> Option<Direction> {
    let (down, right) = offset(from, to);
    let step = match down.abs().cmp(&right.abs()) {
        Ordering::Greater => (down.signum() as i8, 0),
        Ordering::Less => (0, right.signum() as i8),
        Ordering::Equal => return None,
    };
    Direction::ALL.into_iter().find(|way| way.offset() == step)
}

//! The player's hand on a board: a cursor, and whatever it holds.

use std::cmp::Ordering;

use crate::grid::{Direction, Square};
use crate::play::{Coach, Game, History};
use crate::tui::board::Mark;
use crate::tui::keymap::Command;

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

/// It is no part of the position, so undo ignores it.
pub trait Hand<G: Game>: Default {
    /// Whether dragging a piece that is held is a swipe, and not a drop on a square.
    const SWIPES: bool = false;

    fn commands(&self) -> Vec<Command>;

    fn steer(&mut self, history: &History<G>, gesture: Gesture) -> Intent<G::Move>;

    /// Finds which of the places on offer would plainly lose the level.
    fn find_dead_ends(&mut self, _coach: &Coach<G>) {}

    /// Whether it is in the middle of something, which Esc would cancel.
    fn is_busy(&self) -> bool;

    /// Lets go of everything, after the position has changed or on Esc. `near` is a piece that the
    /// player is likely to want next.
    fn release(&mut self, history: &History<G>, near: Option<Square>);

    fn marks(&self, history: &History<G>) -> Vec<(Square, Mark)>;

    /// What its marks mean, where that is not plain.
    fn legend(&self) -> Option<&'static str> {
        None
    }
}

/// The piece after this square in reading order, going round.
pub fn next_piece<G: Game>(position: &G::Position, after: Square) -> Option<Square> {
    let later = G::pieces(position).find(|&piece| piece > after);
    later.or_else(|| G::pieces(position).next())
}

/// How far down and how far right one square lies from another.
pub fn offset(from: Square, to: Square) -> (i32, i32) {
    let gap = |from: u8, to: u8| i32::from(to) - i32::from(from);
    (gap(from.row, to.row), gap(from.column, to.column))
}

/// The direction in which one square mostly lies from another, unless it is exactly diagonal.
pub fn heading(from: Square, to: Square) -> Option<Direction> {
    let (down, right) = offset(from, to);
    let step = match down.abs().cmp(&right.abs()) {
        Ordering::Greater => (down.signum() as i8, 0),
        Ordering::Less => (0, right.signum() as i8),
        Ordering::Equal => return None,
    };
    Direction::ALL.into_iter().find(|way| way.offset() == step)
}

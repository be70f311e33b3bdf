//! One mistake in a game, with a better move.

use std::sync::Arc;

use crate::play::{Game, Loss, Trip};

pub struct ReviewMoment<G: Game> {
    /// The line that it happened in. Moments share it, since a long game can have thousands.
    pub(super) line: Arc<[G::Move]>,
    /// How many moves of that line came before the push.
    pub(super) moves_before: usize,
    /// The push's number, counted from 1.
    pub push: usize,
    pub played: Trip,
    pub mistake: Misplay<G::Move>,
    /// `None` if no win is known from before the push, or there was no time to look one up.
    pub better: Option<BetterMove<G>>,
}

pub enum Misplay<Move> {
    Wasted(Waste),
    /// Unless the loss is exact, an earlier push may be the one to blame.
    Lost(Box<Loss<Move>>),
}

/// Pushes that a win takes because of a move, over the fewest that it took before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waste {
    pub pushes: usize,
    /// If not, this compares the best ways known before and after.
    pub proved: bool,
}

/// The pushes of the shortest win that is known from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortest {
    pub pushes: usize,
    /// Whether no win has fewer.
    pub proved: bool,
}

pub struct BetterMove<G: Game> {
    pub trip: Trip,
    /// Its moves, with the walk to it.
    pub played: Vec<G::Played>,
    /// The win that it begins.
    pub win: Shortest,
}

impl<G: Game> BetterMove<G> {
    /// The first trip of a solution that takes the pushes of `win`.
    pub(super) fn new(level: &G, from: &G::Position, solution: &[G::Move], win: Shortest) -> Self {
        let trip = level.trip(from, solution);
        let played = level.replay(&mut from.clone(), &solution[..trip.length]);
        Self {
            played: played.expect("a solution is legal"),
            trip,
            win,
        }
    }
}

impl<G: Game> ReviewMoment<G> {
    /// The moves from the start up to just before the push.
    pub fn before(&self) -> &[G::Move] {
        &self.line[..self.moves_before]
    }

    /// Moves from the start that pass the push.
    pub fn line(&self) -> &[G::Move] {
        &self.line
    }
}

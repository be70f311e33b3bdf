//! How a screen gives a changed history back to the game below it.

use std::cell::Cell;
use std::rc::Rc;

use crate::play::{Game, History};

/// Clones share their slot.
#[derive(Clone)]
pub struct Handback<G: Game>(Rc<Cell<Option<Handed<G>>>>);

pub struct Handed<G: Game> {
    pub history: History<G>,
    /// The index of the first move that the player has yet to see being made.
    pub unseen: Option<usize>,
}

impl<G: Game> Handback<G> {
    pub fn new() -> Self {
        Self(Rc::default())
    }

    pub fn give(&self, history: History<G>, unseen: Option<usize>) {
        self.0.set(Some(Handed { history, unseen }));
    }

    pub fn take(&self) -> Option<Handed<G>> {
        self.0.take()
    }
}

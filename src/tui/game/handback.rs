//! How a screen gives a changed history back to the game below it.

use std::cell::Cell;
use std::rc::Rc;

use crate::play::achievement::ChangeCause;
use crate::play::{Game, History};

/// Clones share their slot.
#[derive(Clone)]
pub struct Handback<G: Game>(Rc<Cell<Option<Handed<G>>>>);

pub(super) struct Handed<G: Game> {
    pub history: History<G>,
    /// The index of the first move that the player has yet to see being made.
    pub unseen: Option<usize>,
    pub cause: ChangeCause,
}

impl<G: Game> Handback<G> {
    pub fn new() -> Self {
        Self(Rc::default())
    }

    /// For a history in which the player has gone elsewhere, or tidied up.
    pub fn give(&self, history: History<G>) {
        let (unseen, cause) = (None, ChangeCause::Travel);
        self.0.set(Some(Handed {
            history,
            unseen,
            cause,
        }));
    }

    /// For one whose moves from index `first` on are new.
    pub fn give_moves(&self, history: History<G>, first: usize, cause: ChangeCause) {
        let unseen = Some(first);
        self.0.set(Some(Handed {
            history,
            unseen,
            cause,
        }));
    }

    pub(super) fn take(&self) -> Option<Handed<G>> {
        self.0.take()
    }
}

//! Holds the fast code against the plain rules, on seeded random boards.

mod geometry;
mod proofs;
pub mod reference;
mod searches;
mod signature;

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::board::{Floor, Frame};
use super::meter::Meter;
use super::workshop::{Survey, Workshop};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Limits};
use crate::sokoban::Level;

/// Enough for every random board, and more than one, so that carries between words are tested.
const WORDS: usize = 2;

fn unlimited(threads: usize) -> Budget {
    let threads = NonZeroUsize::new(threads).unwrap();
    Budget::start(Limits {
        time: None,
        threads,
        ..Limits::default()
    })
}

pub(super) fn set_up<const N: usize>(level: &Level) -> (Survey<N>, Workshop<N>) {
    let survey = Survey::new(Floor::new(level, &level.start(), Frame::new(level)));
    let shop = Workshop::new(&survey, Meter::new(&unlimited(1), Arc::default()));
    (survey, shop)
}

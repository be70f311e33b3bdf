//! Holds the fast code against the plain rules, on seeded random boards.

mod geometry;
mod proofs;
pub mod reference;
mod searches;
mod signature;

use std::num::NonZeroUsize;

use super::thread_data::{SharedTables, ThreadData};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Limits};
use crate::sokoban::Level;
use crate::sokoban::bitboard::{Floor, LevelAnalysis, Numbering};
use crate::sokoban::meter::Meter;

/// Enough for every random board, and more than one, so that carries between words are tested.
const WORDS: usize = 2;

pub fn unlimited(threads: usize) -> Budget {
    let threads = NonZeroUsize::new(threads).unwrap();
    Budget::start(Limits {
        time: None,
        threads,
        ..Limits::default()
    })
}

pub(super) fn set_up<const N: usize>(level: &Level) -> (LevelAnalysis<N>, ThreadData<N>) {
    let analysis = LevelAnalysis::new(Floor::new(level, &level.start(), Numbering::new(level)));
    let data = ThreadData::new(
        &analysis,
        SharedTables::new(&analysis.floor),
        Meter::new(&unlimited(1)),
    );
    (analysis, data)
}

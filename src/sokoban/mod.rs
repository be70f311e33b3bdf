//! Sokoban: push every box onto a goal. `docs/architecture.md` gives the order of the layers.

mod bitboard;
mod cell;
pub mod clue;
mod cost;
mod deadlock;
pub mod explain;
pub mod forecast;
pub mod format;
pub mod generate;
mod level;
pub mod lurd;
mod meter;
pub mod optimize;
pub mod path;
pub mod pull_search;
pub mod reverse;
mod rules;
mod run_length;
pub mod solver;

pub use cell::Cell;
pub use level::{Flaw, Level, MAX_SIDE};
pub use rules::{Position, Step};

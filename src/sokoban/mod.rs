//! Sokoban: push every box onto a goal.

mod cell;
pub mod format;
pub mod generate;
mod level;
pub mod lurd;
pub mod optimize;
pub mod path;
mod rejoin;
mod rules;
mod run_length;
pub mod solver;

pub use cell::Cell;
pub use level::{Flaw, Level, MAX_SIDE};
pub use rejoin::rejoin;
pub use rules::{Position, Step};

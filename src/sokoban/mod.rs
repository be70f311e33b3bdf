//! Sokoban: push every box onto a goal.

mod cell;
mod level;
mod rules;
pub mod solver;

pub use cell::Cell;
pub use level::{Flaw, Level, MAX_SIDE};
pub use rules::{Blocked, Position, Step};

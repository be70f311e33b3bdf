//! Fling: knock furballs off the board until one is left.

mod beam;
mod bits;
mod board;
pub mod clue;
pub mod explain;
pub mod format;
mod futures;
pub mod generate;
pub mod notation;
mod rating;
mod rules;
mod solver;
mod stranded;

pub use beam::BeamFirst;
pub use board::{Board, Shape};
pub use rules::{Fling, Flung, Roll};
pub use solver::Solver;

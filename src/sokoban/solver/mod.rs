//! The Sokoban solver's facade. `docs/solver.md` explains how it works, and what counts as a proof.

mod best_first;
mod bidirectional;
mod driver;
mod fess;
mod lineup;
mod optimal;
mod portfolio;
mod rejoin;
mod route;
mod shortest;
mod strategy;
#[cfg(test)]
pub mod tests;
mod thread_data;
mod tree;

pub use self::driver::search;
pub use self::rejoin::rejoin;
pub use self::shortest::shorten;

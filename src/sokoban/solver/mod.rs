//! The Sokoban solver's facade. `docs/solver.md` explains how it works, and what counts as a proof.

mod best_first;
mod bidirectional;
mod cores;
mod direct;
mod driver;
mod fess;
mod learned;
mod lineup;
mod meeting;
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

pub use self::cores::{CoreSearch, SubsetTools};
pub use self::driver::{search, search_with};
pub use self::learned::Learned;
pub use self::rejoin::rejoin;
pub use self::shortest::shorten;
pub use self::tree::{IndexKey, Tree};

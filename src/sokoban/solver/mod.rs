//! The Sokoban solver's facade. `docs/solver.md` explains how it works, and what counts as a proof.

mod best_first;
mod bidirectional;
mod bounds;
mod cores;
mod direct;
mod driver;
mod fess;
mod improvement;
mod learned;
mod lineup;
mod meeting;
mod optimal;
mod optimizer;
mod portfolio;
mod rejoin;
mod repair;
mod route;
mod strategy;
#[cfg(test)]
pub mod tests;
mod thread_data;
mod tree;

pub use self::cores::{CoreSearch, SubsetTools};
pub use self::driver::{polish, search, search_with, shorten};
pub use self::learned::Learned;
pub use self::rejoin::rejoin;
pub use self::tree::{IndexKey, NodeId, Tree};

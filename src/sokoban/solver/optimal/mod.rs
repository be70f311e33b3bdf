//! The searches that prove a solution the cheapest there is, or find the one that is.

mod a_star;
mod low_waste;
mod packing_check;
mod potentials;
mod relaxed;
#[cfg(test)]
mod tests;

pub use self::a_star::AStar;
pub use self::low_waste::LowWasteSearch;
pub use self::potentials::Potentials;
pub use self::relaxed::RelaxedSearch;

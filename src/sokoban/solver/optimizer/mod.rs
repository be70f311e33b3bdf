//! The optimizer's search. `docs/solver.md` describes it.

mod challenger;
mod descent;
mod potentials;
mod reference;
mod refiner;
mod sweep;
#[cfg(test)]
mod tests;
mod tiers;
mod tuning;

pub use self::challenger::Challenger;
pub use self::descent::polish;
pub use self::refiner::Refiner;

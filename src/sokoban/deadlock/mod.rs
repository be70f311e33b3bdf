//! Proofs that a position is dead. Nothing in this folder is a guess: each file says why its rule
//! is sound, and the tests hold them all against exhaustive search. A new rule gets a file of its
//! own, and a call in [`DeadlockDetector::examine`].

mod detector;
mod freeze;
mod patterns;
mod pi_corral;
mod reduced_level;
mod search;

pub use detector::{DeadlockDetector, Examined, Rule};
pub use freeze::{frozen, jammed, movable};
pub use patterns::Pattern;
pub use pi_corral::postpones;

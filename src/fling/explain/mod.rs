//! Why a board is lost and what a fling is for, in terms that a player can check.

mod best_play;
mod loss;
mod purpose;
#[cfg(test)]
mod tests;

pub use best_play::best_play;
pub use loss::{explain, obvious};
pub use purpose::purpose;

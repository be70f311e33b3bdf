//! The mistakes in a game: the pushes that were wasted, and the moves that lost.
//!
//! A review takes time and memory in proportion to the game's length, apart from its searches, and
//! those stop with the budget.

mod moment;
mod retry;
mod search;
mod waste;

pub use moment::{Misplay, ReviewMoment, Shortest, Waste};
pub use retry::{Judgement, Retry};
pub use search::{Ending, Review, review};

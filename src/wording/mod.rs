//! The coach's findings in a player's words. A sentence counts in pushes, and never in moves.

mod hint;
mod numbering;
mod purpose;
mod reason;
mod review;

pub use crate::text::count;
pub use hint::{attempt_end, hint};
pub use purpose::{directions, directions_in};
pub use reason::reason;
pub use review::{better, better_in, mistake, review};

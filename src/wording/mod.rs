//! The coach's findings in a player's words. A sentence counts in pushes, and never in moves.

mod clue;
mod hint;
mod numbering;
mod purpose;
mod reason;
mod review;

pub use crate::text::count;
pub use clue::{CLUE_MET, clue, clue_reminder, needed};
pub use hint::{attempt_end, board_on_show, hint};
pub use purpose::{directions, directions_in};
pub use reason::reason;
pub use review::{better, better_in, judgement, mistake, review};

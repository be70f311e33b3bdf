//! The coach's findings in a player's words. A sentence counts in pushes, and never in moves.

mod clue;
mod hint;
mod needed;
mod numbering;
mod purpose;
mod reason;
mod review;

pub use clue::{CLUE_MET, GUESS_END, clue, clue_reminder, guess};
pub use hint::{attempt_end, hint, loss_and_its_board};
pub use needed::needed;
pub use purpose::{directions, directions_in};
pub use reason::reason;
pub use review::{better, better_in, judgement, mistake, review};

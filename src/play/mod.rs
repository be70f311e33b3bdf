//! A game in progress, for either puzzle: its history, the coach, and the modes. Nothing here
//! does I/O.

mod arcade;
mod coach;
mod fling;
mod game;
mod hint;
mod history;
mod losing_move;
mod plans;
mod puzzle_request;
mod sokoban;
#[cfg(test)]
mod tests;

pub use arcade::Arcade;
pub use coach::Coach;
pub use game::{Game, Reason, Trip, Trouble};
pub use hint::{Advice, Doubt, Hint, Loss};
pub use history::{Help, History, Timeline, TimelineEvent};
pub use puzzle_request::PuzzleRequest;

//! A game in progress, for either puzzle: its history, the coach, and the modes. Nothing here
//! does I/O.

mod arcade;
mod coach;
mod fling;
mod fresh;
mod game;
mod hint;
mod history;
mod inquest;
mod plans;
mod sokoban;
#[cfg(test)]
mod tests;

pub use arcade::Arcade;
pub use coach::{Coach, Thinking};
pub use fresh::Fresh;
pub use game::{Game, Reason, Trip, Trouble};
pub use hint::{Advice, Doubt, Hint, Loss};
pub use history::{Event, History, Timeline};

//! A game in progress, for either puzzle: its history, and the coach. Nothing here does I/O.

mod coach;
mod fling;
mod game;
mod hint;
mod history;
mod inquest;
mod plans;
mod sokoban;

pub use coach::{Coach, Thinking};
pub use game::{Game, Reason, Trip, Trouble};
pub use hint::{Advice, Doubt, Hint, Loss};
pub use history::{Event, History, Timeline};

//! A level in play: its history in both directions, its clock, its help and its mode.

mod command;
mod earnings;
mod level;
mod mode;
mod reverse;
mod side;
#[cfg(test)]
mod tests;

pub use command::{Change, PlayCommand, Response, Situation, ToSave};
pub use earnings::Earnings;
pub use level::LevelInPlay;
pub use mode::PlayMode;
pub use side::Side;

//! What is kept on disk between games.

mod bookmark;
mod disk;
mod game_slot;
pub mod places;
mod progress;
mod record;
mod saved_game;
pub mod settings;
#[cfg(test)]
mod tests;
mod writer;

pub use bookmark::Bookmark;
pub use progress::Progress;
pub use record::{Record, Win};

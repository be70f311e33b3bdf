//! What is kept on disk between games.

mod achievements;
mod bookmark;
mod disk;
mod drafts;
mod game_slot;
mod import;
pub mod places;
mod progress;
mod record;
mod saved_game;
pub mod settings;
#[cfg(test)]
mod tests;
mod writer;

pub use achievements::today;
pub use bookmark::Bookmark;
pub use import::FileSolution;
pub use progress::Progress;
pub use record::{Record, Win};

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
mod statistics;
#[cfg(test)]
mod tests;
mod timed_runs;
mod writer;

pub use achievements::today;
pub use bookmark::Bookmark;
pub use import::FileSolution;
pub use progress::Progress;
pub use record::{Record, Win};
pub use statistics::{Statistics, StatisticsCount};
pub use timed_runs::SavedRun;

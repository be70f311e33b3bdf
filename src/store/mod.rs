//! What is kept on disk between games.
//!
//! Every saved value is a [`saved::Saved`]. It is read and changed through the `cache`, and the
//! `writer` merges each change into its file under the lock. What cannot wait for that goes to the
//! `journal` first. `folder` lists the types, and `migrate` reads older versions.

mod achievements;
mod bookmark;
mod cache;
mod disk;
mod drafts;
mod folder;
mod game_text;
mod games;
mod import;
mod journal;
mod level_files;
mod level_in_play;
mod migrate;
pub mod places;
mod progress;
mod saved;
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
pub use level_files::PASTED_FOLDER;
pub use level_in_play::SolutionSource;
pub use progress::Progress;
pub use statistics::{Statistics, Tally};
pub use timed_runs::SavedRun;

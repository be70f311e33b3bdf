//! `config.toml`: the player's settings.
//!
//! The file belongs to the player. A mistake costs only the entry that holds it, and a change made
//! in the game rewrites that one entry, and leaves every other byte as it was.

mod file;
mod splice;
mod values;

pub use file::SettingsFile;
pub use values::{Binding, Colors, Look, Mistake, Preset, Settings};

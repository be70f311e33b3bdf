//! `config.toml`: the player's settings.
//!
//! The file belongs to the player. A mistake costs only the entry that holds it, and a change made
//! in the game rewrites that one entry, and leaves every other byte as it was.

mod file;
mod own_look;
mod splice;
mod values;

pub use file::SettingsFile;
pub use own_look::{OwnLook, OwnLooks};
pub use values::{Binding, Choice, Colors, ImageMode, Look, Mistake, Preset, Settings, Tiles};

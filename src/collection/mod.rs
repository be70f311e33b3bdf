//! From a path, a pack's name or some text to numbered levels of either game.
//!
//! A broken level keeps its place and its number, and never takes its file down. Every title and
//! note has lost its control characters by the time it is in a [`Collection`].

mod annotations;
mod archive;
mod details;
mod diagnosis;
mod entry;
mod files;
mod gap;
mod generated;
mod keys;
mod layout;
mod level;
mod load;
mod loose_moves;
mod macros;
mod model;
mod move_list;
mod notes;
mod open;
mod packs;
mod quoted;
mod read;
mod runs;
mod save;
mod sets;
#[cfg(test)]
mod tests;
mod wrapping;
mod write;

pub use details::Details;
pub use entry::{Broken, Entry, find_again};
pub use files::{Origin, natural_key, stem};
pub(crate) use level::with_level;
pub use level::{AnyLevel, GameKind, LevelId, Notation};
pub use loose_moves::solutions_beside;
pub use model::Collection;
pub use move_list::MoveList;
pub use packs::{PACKS, Pack};
pub use save::{
    LevelEdit, SavedLevel, Slot, UNKNOWN_AUTHOR, WrittenEdit, describe_collection, edit_level,
    save_level, save_solution,
};

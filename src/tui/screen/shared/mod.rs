//! What several screens are made from. Nothing here is a screen.

pub mod background_save;

pub mod form_request;
pub mod level_cursor;
pub mod path_text;
pub mod preview;
pub mod puzzle_job;

/// Stands for the name of a file, in messages about pasted levels.
pub const PASTED: &str = "Pasted text";

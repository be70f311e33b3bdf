//! Playing a level.

mod claim;
pub mod level;
pub mod milestone;
mod next_level;
mod save_form;
mod status;
pub mod timed;
pub mod trial;
mod win;

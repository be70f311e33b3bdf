//! The level editor, for both games, and the screen that solves a board from a phone.
//!
//! Quitting never asks, so nothing may be lost by it: whatever has been drawn and not saved is kept
//! as a draft, and comes back when the same level is opened again.

mod any_sketch;
mod credits;
mod details_form;
mod document;
mod file_history;
mod fling;
pub mod menu;
mod palette;
pub mod phone;
mod pieces;
mod request;
mod reshape;
mod save;
pub mod screen;
mod selection;
mod sketch;
mod sokoban;
mod solver_query;
mod stroke;

pub use any_sketch::draft_originals;
pub use request::{EditorFile, SketchRequest};

//! The screens, grouped by what the player is doing. They form a stack: the top one is drawn and
//! gets the input, and Esc pops it.
//!
//! No screen knows another. It returns a [`Route`], and [`build`] makes the screens for that.

mod build;
mod choosing;
mod editing;
mod flow;
mod general;
mod playing;
mod route;
mod shared;
mod studying;

pub use build::build;
pub use editing::{EditorFile, draft_originals};
pub use flow::{Flow, Screen};
pub use route::{Menu, Route};

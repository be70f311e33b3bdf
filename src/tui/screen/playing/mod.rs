//! Playing a level.

mod backward;
mod board;
pub mod level;
mod lines;
pub mod milestone;
mod next_level;
mod reverse;
mod save_form;
mod scorecard;
pub mod solutions;
pub mod timed;
pub mod trial;
mod win;

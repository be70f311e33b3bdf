//! Writing files so that nothing is lost.

mod atomic;

pub use atomic::{UNFINISHED, replace, replace_through_links};

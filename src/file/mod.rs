//! Writing files so that nothing is lost, and nothing changes but what was meant to.

mod atomic;
#[cfg(test)]
mod tests;
mod text;
mod user;

pub use atomic::{UNFINISHED, lock, replace, sync_folder};
pub use text::{FileText, Splice};
pub use user::{check_regular, create, update};

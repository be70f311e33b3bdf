//! Ways to play one generated puzzle after another.

mod arcade;
mod daily;
mod endless;
mod puzzle_request;

pub use arcade::Arcade;
pub use daily::{DailyLog, DailyResult};
pub use endless::EndlessLog;
pub use puzzle_request::PuzzleRequest;

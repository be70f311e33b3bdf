//! Ways to play one generated puzzle after another.

mod arcade;
mod puzzle_request;

pub use arcade::Arcade;
pub use puzzle_request::PuzzleRequest;

//! A game in progress, for either puzzle: its history, the coach, and the modes. Nothing here
//! does I/O.

pub mod achievement;
mod coach;
mod coaching;
mod fling;
mod game;
mod given_clue;
mod hint;
mod hint_search;
mod history;
mod level_in_play;
mod loss;
mod meeting;
pub mod mode;
mod plans;
mod played_line;

mod reverse;
mod review;
mod sokoban;
#[cfg(test)]
mod tests;

pub use coach::Coach;
pub use coaching::{Coaching, Detail};
pub use game::{Game, Trip};
pub use given_clue::ClueStatus;
pub use hint::{Advice, Doubt, Hint, LinePoint, Loss};
pub use hint_search::HintSearch;
pub use history::{
    Attempt, History, LineSummary, LineTree, LineVerdict, MAX_MOVES, PlayLine, Timeline, shared_len,
};
pub use level_in_play::{
    Change, Earnings, LevelInPlay, PlayCommand, PlayMode, Response, Side, Situation, ToSave,
};
pub use meeting::Meeting;
pub use mode::PuzzleRequest;
pub use review::{
    Ending, Judgement, Misplay, Retry, Review, ReviewMoment, Shortest, Waste, review,
};

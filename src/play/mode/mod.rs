//! Ways to play one generated puzzle after another.

mod best_runs;
mod daily;
mod endless;
mod puzzle_request;
mod timed_mode;
mod timed_run;

pub use best_runs::{BestRuns, RunResult};
pub use daily::{DailyLog, DailyResult};
pub use endless::EndlessLog;
pub use puzzle_request::PuzzleRequest;
pub use timed_mode::TimedMode;
pub use timed_run::{Reward, TimedRun};

//! Arcade and Challenge runs that are under way. Each game changes only its own run in the file.

use serde::{Deserialize, Serialize};

use super::Progress;
use super::writer::{Urgency, WriteJob};
use crate::play::mode::{RunResult, TimedMode, TimedRun};

const UNFINISHED: &str = "unfinished-runs.json";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRun {
    pub run: TimedRun,
    /// The flings made so far on its board.
    pub flings: String,
}

/// The latest last.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct UnfinishedRuns {
    runs: Vec<SavedRun>,
}

impl Progress {
    pub fn unfinished_run(&self, mode: TimedMode) -> Option<SavedRun> {
        let UnfinishedRuns { runs } = self.read_file(UNFINISHED)?;
        runs.into_iter().rfind(|it| it.run.result().mode == mode)
    }

    pub fn save_run(&self, saved: SavedRun) {
        self.replace_run(saved.run.result(), Some(saved));
    }

    pub fn end_run(&self, run: RunResult) {
        self.replace_run(run, None);
    }

    fn replace_run(&self, run: RunResult, saved: Option<SavedRun>) {
        let replace = move |UnfinishedRuns { runs }: &mut UnfinishedRuns| {
            runs.retain(|other| !other.run.result().is_same_run(run));
            runs.extend(saved.clone());
        };
        self.with_file(UNFINISHED, |known| replace(known.get_or_insert_default()));
        let job = WriteJob::merging(UNFINISHED.into(), Urgency::Soon, replace);
        self.writer.send(job);
    }
}

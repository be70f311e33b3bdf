//! Arcade and Challenge runs: the best, and those that are under way.

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::saved::{Saved, merge_list};
use crate::play::achievement::Merge;
use crate::play::mode::{BestRuns, RunResult, TimedMode, TimedRun};
use crate::text::count;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct RunRecords {
    #[serde(flatten)]
    best: BestRuns,
    /// The longest run need not be among those with the most points.
    #[serde(default)]
    arcade_most_boards: usize,
}

impl Saved for RunRecords {
    const KIND: &str = "best-runs";

    fn merge(&mut self, _: &Self, new: &Self) {
        self.best.merge(&new.best);
        self.arcade_most_boards = self.arcade_most_boards.max(new.arcade_most_boards);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedRun {
    pub run: TimedRun,
    /// The flings made so far on its board.
    pub flings: String,
}

impl SavedRun {
    fn is_of(&self, run: RunResult) -> bool {
        self.run.result().is_same_run(run)
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct UnfinishedRuns {
    /// The latest first.
    runs: Vec<SavedRun>,
}

impl Saved for UnfinishedRuns {
    const KIND: &str = "unfinished-runs";

    fn merge(&mut self, base: &Self, new: &Self) {
        let is_same = |one: &SavedRun, other: &SavedRun| one.is_of(other.run.result());
        merge_list(&mut self.runs, &base.runs, &new.runs, is_same);
    }
}

impl Progress {
    pub fn best_runs(&self) -> BestRuns {
        self.cache.get::<RunRecords>(None).best.clone()
    }

    /// The most boards that an Arcade run has cleared.
    pub fn arcade_high_score(&self) -> usize {
        self.cache.get::<RunRecords>(None).arcade_most_boards
    }

    /// The best run's score, or else the boards of an Arcade run from before there were points.
    pub fn best_score(&self, mode: TimedMode) -> Option<String> {
        let best = self.best_runs().in_mode(mode).next().map(RunResult::score);
        let boards =
            Some(self.arcade_high_score()).filter(|&it| mode == TimedMode::Arcade && it > 0);
        best.or(boards.map(|boards| count(boards, ["board", "boards"])))
    }

    pub fn record_run(&self, run: RunResult) {
        let records = RunRecords {
            best: BestRuns::of(run),
            arcade_most_boards: match run.mode {
                TimedMode::Arcade => run.boards,
                TimedMode::Challenge => 0,
            },
        };
        self.cache.add(None, &records);
    }

    pub fn unfinished_run(&self, mode: TimedMode) -> Option<SavedRun> {
        let saved = self.cache.get::<UnfinishedRuns>(None);
        let run = saved.runs.iter().find(|it| it.run.result().mode == mode);
        run.cloned()
    }

    pub fn save_run(&self, saved: SavedRun) {
        self.cache.edit(None, |UnfinishedRuns { runs }| {
            runs.retain(|other| !other.is_of(saved.run.result()));
            runs.insert(0, saved);
        });
    }

    pub fn end_run(&self, run: RunResult) {
        self.cache.edit(None, |UnfinishedRuns { runs }| {
            runs.retain(|other| !other.is_of(run));
        });
    }
}

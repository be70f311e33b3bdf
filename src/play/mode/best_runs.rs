//! What timed runs came to, and the table of the best.

use std::cmp::Reverse;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::timed_mode::TimedMode;
use crate::play::achievement::{Day, Merge, clock_text};
use crate::text::count;

/// As many of each mode as fit under a result on a small screen.
const KEPT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunResult {
    pub mode: TimedMode,
    /// It tells one run from another.
    pub seed: u64,
    /// When it began.
    pub day: Day,
    pub boards: usize,
    /// Challenge has none.
    pub points: usize,
    /// The time used up to its last win.
    pub millis: u64,
}

impl RunResult {
    pub fn is_same_run(self, other: Self) -> bool {
        (self.mode, self.seed, self.day) == (other.mode, other.seed, other.day)
    }

    /// Whether it has cleared every board of a mode that has an end.
    pub fn is_complete(self) -> bool {
        (self.mode.rules().boards).is_some_and(|all| self.boards >= all)
    }

    pub fn time(self) -> Duration {
        Duration::from_millis(self.millis)
    }

    /// What it is judged by, in a few characters.
    pub fn score(self) -> String {
        match self.mode {
            TimedMode::Arcade => self.points.to_string(),
            TimedMode::Challenge if self.is_complete() => clock_text(self.time()),
            TimedMode::Challenge => count(self.boards, ["board", "boards"]),
        }
    }

    pub fn summary(self) -> String {
        let boards = count(self.boards, ["board", "boards"]);
        match self.mode {
            TimedMode::Arcade => format!("{boards} for {} points", self.points),
            TimedMode::Challenge => format!("{boards} in {}", clock_text(self.time())),
        }
    }
}

/// The best first. A run is entered with each board that it clears, so no ending can lose it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct BestRuns {
    runs: Vec<RunResult>,
}

impl BestRuns {
    pub fn of(run: RunResult) -> Self {
        Self { runs: vec![run] }
    }

    pub fn in_mode(&self, mode: TimedMode) -> impl Iterator<Item = RunResult> {
        self.runs.iter().copied().filter(move |it| it.mode == mode)
    }
}

impl Merge for BestRuns {
    fn merge(&mut self, other: &Self) {
        let mut all = [std::mem::take(&mut self.runs), other.runs.clone()].concat();
        all.sort_by_key(|run| (Reverse((run.points, run.boards)), run.millis));
        for run in all {
            let is_listed = self.runs.iter().any(|it| it.is_same_run(run));
            if !is_listed && self.in_mode(run.mode).count() < KEPT {
                self.runs.push(run);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::TimedMode::{Arcade, Challenge};
    use super::*;

    #[test]
    fn each_mode_keeps_its_best_runs_once_each() {
        let day = Day::from_number(20270101).unwrap();
        let arcade = (1..=7).map(|seed| (Arcade, seed, 3, 100 * seed as usize, 0));
        let later = [
            (Arcade, 4, 9, 900, 0),
            (Challenge, 1, 9, 0, 100),
            (Challenge, 2, 10, 0, 900),
            (Challenge, 3, 10, 0, 800),
            (Challenge, 2, 9, 0, 1),
        ];
        let mut best = BestRuns::default();
        for (mode, seed, boards, points, millis) in arcade.chain(later) {
            best.merge(&BestRuns::of(RunResult {
                mode,
                seed,
                day,
                boards,
                points,
                millis,
            }));
        }
        let seeds = |mode| Vec::from_iter(best.in_mode(mode).map(|run| run.seed));
        assert_eq!(seeds(Arcade), [4, 7, 6, 5, 3]);
        assert_eq!(seeds(Challenge), [3, 2, 1]);
    }
}

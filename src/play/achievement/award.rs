//! What is kept about a level's wins that their moves do not tell.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Day, Merge, least};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Award {
    /// When the player first solved it. Imported wins have no day.
    pub solved_on: Option<Day>,
    /// Whether its solution was watched before it had been solved.
    pub watched: bool,
    /// Whether, as well as being watched, it has a win that was imported or merged and so has no day.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub solved_elsewhere: bool,
    /// Fling: whether it has been won with no hint, undo or restart.
    pub perfect: bool,
    /// Fling: the time of the quickest win with no hint.
    pub best_millis: Option<u64>,
}

impl Award {
    /// Whether the only win is one that the player watched.
    pub fn is_only_watched(self) -> bool {
        self.watched && self.solved_on.is_none() && !self.solved_elsewhere
    }

    /// The level has gained a win from elsewhere that was not just watched.
    pub fn count_as_solved(&mut self) {
        self.solved_elsewhere |= self.is_only_watched();
    }

    pub fn best_time(self) -> Option<Duration> {
        self.best_millis.map(Duration::from_millis)
    }
}

impl Merge for Award {
    fn merge(&mut self, other: &Self) {
        self.solved_on = least(self.solved_on, other.solved_on);
        self.watched |= other.watched;
        self.solved_elsewhere |= other.solved_elsewhere;
        self.perfect |= other.perfect;
        self.best_millis = least(self.best_millis, other.best_millis);
    }
}

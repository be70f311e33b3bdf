//! The modes that are played against a clock, and their rules.

use std::time::Duration;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TimedMode {
    Arcade,
    Challenge,
}

/// The numbers that a mode is played by.
#[derive(Clone, Copy, Debug)]
pub struct TimedRules {
    pub name: &'static str,
    pub clock: Duration,
    pub hints: usize,
    /// `None` if they never run out.
    pub boards: Option<usize>,
    pub(super) boards_per_difficulty: usize,
}

impl TimedMode {
    pub const ALL: [Self; 2] = [Self::Arcade, Self::Challenge];

    pub fn rules(self) -> TimedRules {
        match self {
            Self::Arcade => TimedRules {
                name: "Arcade",
                clock: Duration::from_secs(90),
                hints: 3,
                boards: None,
                boards_per_difficulty: 4,
            },
            // From three balls to about eight, at half a minute a board.
            Self::Challenge => TimedRules {
                name: "Challenge",
                clock: Duration::from_secs(300),
                hints: 1,
                boards: Some(10),
                boards_per_difficulty: 2,
            },
        }
    }
}

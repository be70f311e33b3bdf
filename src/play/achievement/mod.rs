//! What a win earns: a record, stars, a best time, and a step through a campaign.

mod award;
mod clock;
mod day;
mod record;
mod stages;
mod standing;
mod stars;

pub use award::Award;
pub use clock::{BoardClock, SavedClock, clock_text};
pub use day::Day;
pub use record::{Record, Win};
pub use stages::{Campaign, Stage, main_campaign, tutorial};
pub use standing::{Assistance, Completion, Standing};
pub use stars::Stars;

use serde::{Deserialize, Serialize};

use crate::collection::GameKind;

/// Something saved that two games may add to at once, so an addition is itself one of these.
pub trait Merge: Default {
    /// Keeps the better of everything. Merging the same again changes nothing.
    fn merge(&mut self, other: &Self);
}

/// The lesser of two values, either of which may be missing.
pub fn least<T: Ord>(one: Option<T>, other: Option<T>) -> Option<T> {
    one.into_iter().chain(other).min()
}

/// One of something for each game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByGame<T> {
    fling: T,
    sokoban: T,
}

impl<T: Default> ByGame<T> {
    /// With nothing for the other game.
    pub fn only(game: GameKind, value: T) -> Self {
        let mut both = Self::default();
        match game {
            GameKind::Fling => both.fling = value,
            GameKind::Sokoban => both.sokoban = value,
        }
        both
    }

    pub fn of(&self, game: GameKind) -> &T {
        match game {
            GameKind::Fling => &self.fling,
            GameKind::Sokoban => &self.sokoban,
        }
    }
}

impl<T: Merge> Merge for ByGame<T> {
    fn merge(&mut self, other: &Self) {
        self.fling.merge(&other.fling);
        self.sokoban.merge(&other.sokoban);
    }
}

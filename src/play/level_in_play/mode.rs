//! Why a level is being played, which decides what is free and what is kept.

use crate::collection::{Collection, Origin};
use crate::play::PuzzleRequest;
use crate::play::achievement::Day;
use crate::recipe::Recipe;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayMode {
    /// A level of a file, a paste or a campaign.
    Ordinary,
    /// A level of a built-in tutorial. The hint that a warning suggests is free, and in a lesson
    /// about hints so is every hint and undo.
    Lesson {
        has_free_hints: bool,
    },
    Daily(Day),
    Endless(Recipe),
    /// The author is trying a level. A win sets no record, but its moves are kept as a line.
    Trial,
    /// Nothing is kept: a board of a timed run, a moment of a review, or an answer on show.
    Practice,
}

impl PlayMode {
    /// It follows from where the collection came from, and never from what its text says.
    pub fn of(collection: &Collection, index: usize) -> Self {
        let entry = &collection.entries[index];
        if let Some(day) = PuzzleRequest::daily_at(collection) {
            Self::Daily(day)
        } else if let Some(run) = PuzzleRequest::endless_at(collection) {
            Self::Endless(run.recipe)
        } else if matches!(collection.origin, Origin::Pack(_)) && entry.lesson.is_some() {
            let has_free_hints = entry.has_free_hints;
            Self::Lesson { has_free_hints }
        } else {
            Self::Ordinary
        }
    }

    pub fn is_lesson(self) -> bool {
        matches!(self, Self::Lesson { .. })
    }

    pub(super) fn has_free_hints(self) -> bool {
        self == Self::Lesson {
            has_free_hints: true,
        }
    }

    pub(super) fn keeps_records(self) -> bool {
        !matches!(self, Self::Trial | Self::Practice)
    }
}

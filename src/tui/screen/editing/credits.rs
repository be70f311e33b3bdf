//! The title, author and notes that come with a level from outside any file.

use serde::{Deserialize, Serialize};

use crate::collection::{Collection, Details};
use crate::tui::screen::shared::PASTED;
use crate::tui::screen::shared::level_cursor::is_untitled;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credits {
    pub level: Details,
    /// They are written only if the level begins a new file.
    pub collection: Details,
}

impl Credits {
    pub fn of(collection: &Collection, index: usize) -> Self {
        let entry = &collection.entries[index];
        let (mut level, mut whole) = (Details::of_level(entry), Details::of_collection(collection));
        if is_untitled(entry, index) {
            level.title.clear();
        }
        if whole.title == PASTED {
            whole.title.clear();
        }
        // Whatever heads one untitled level is about that level.
        if collection.entries.len() == 1 && level.title.is_empty() {
            let notes = [whole.notes.as_str(), &level.notes]
                .join("\n")
                .trim()
                .to_owned();
            level = Details {
                notes,
                ..level.or(&whole)
            };
            whole = Details::default();
        }
        Self {
            level,
            collection: whole,
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

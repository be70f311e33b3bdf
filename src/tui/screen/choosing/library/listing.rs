//! A collection in the library: what a search finds in it, and how far the player has got.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::collection::{AnyLevel, Collection};
use crate::search::Budget;
use crate::store::{Progress, Tally};
use crate::tui::screen::shared::level_cursor::{LevelCursor, is_untitled};

pub struct Listing {
    pub cursor: LevelCursor,
    /// The last count, which stays in view while the next is taken.
    pub tally: Option<Tally>,
    /// Each level's title and author in lower case, from the first search on.
    level_texts: OnceCell<Vec<String>>,
}

/// The levels that a search has found in a collection.
#[derive(Clone, PartialEq, Eq)]
pub struct FoundLevels {
    pub first: usize,
    pub count: usize,
    /// The words of the search that the collection's own title and author lack.
    pub words: String,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Match {
    Collection,
    Levels(FoundLevels),
}

impl Listing {
    pub fn new(collection: Collection) -> Self {
        Self {
            cursor: LevelCursor::new(collection, 0),
            tally: None,
            level_texts: OnceCell::new(),
        }
    }

    /// Takes up what the editor has saved.
    pub fn catch_up(&mut self) {
        if self.cursor.catch_up() {
            self.level_texts.take();
        }
    }

    /// Each word of `wanted`, which is in lower case, must be in the title or the author of the
    /// collection or of one and the same level.
    pub fn search(&self, wanted: &str) -> Option<Match> {
        let text = |title: &str, author: &Option<String>| {
            format!("{title} {}", author.as_deref().unwrap_or_default()).to_lowercase()
        };
        let collection = &self.cursor.collection;
        let own = text(&collection.title, &collection.author);
        let words = Vec::from_iter(wanted.split_whitespace().filter(|it| !own.contains(it)));
        if words.is_empty() {
            return Some(Match::Collection);
        }
        let texts = self.level_texts.get_or_init(|| {
            let entries = collection.entries.iter().enumerate();
            let texts = entries.map(|(index, entry)| match is_untitled(entry, index) {
                true => text("", &entry.author),
                false => text(&entry.title, &entry.author),
            });
            texts.collect()
        });
        let mut found =
            (0..texts.len()).filter(|&at| words.iter().all(|it| texts[at].contains(it)));
        Some(Match::Levels(FoundLevels {
            first: found.next()?,
            count: 1 + found.count(),
            words: words.join(" "),
        }))
    }
}

/// The player's progress in some collections, and in all of them together.
pub struct Tallies {
    pub each: Vec<Tally>,
    pub total: Tally,
}

impl Tallies {
    pub fn of(collections: &[Arc<Collection>], progress: &Progress, budget: &Budget) -> Self {
        let (mut each, mut all) = (Vec::new(), Vec::new());
        for collection in collections {
            let entries = collection
                .entries
                .iter()
                .take_while(|_| budget.check().is_ok());
            let ids = Vec::from_iter(entries.filter_map(|it| it.level().ok().map(AnyLevel::id)));
            all.extend(&ids);
            each.push(progress.tally(ids));
        }
        Self {
            each,
            total: progress.tally(all),
        }
    }
}

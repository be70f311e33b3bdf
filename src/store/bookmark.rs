//! The level that Continue reopens.

use anyhow::Result;
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::saved::Saved;
use crate::collection::{Collection, Origin, Pack, find_again};
use crate::text;

/// It holds a copy of the level, so it outlives its file, and serves for a level that had none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bookmark {
    origin: Origin,
    /// The label of the encoding that the file was opened in, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    encoding: Option<String>,
    /// The collection's title.
    pub collection: String,
    /// The level's title.
    pub title: String,
    /// Counted from 1.
    pub level: usize,
    text: String,
    /// Whether its file had no other level.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    only: bool,
}

impl Saved for Option<Bookmark> {
    const KIND: &str = "continue";
}

impl Progress {
    pub fn bookmark(&self) -> Option<Bookmark> {
        let mut bookmark: Bookmark = Option::clone(&self.cache.get(None))?;
        if let Origin::File(path) = &mut bookmark.origin {
            *path = self.full_path(path);
        }
        Some(bookmark)
    }

    pub fn set_bookmark(&self, mut bookmark: Option<Bookmark>) {
        if let Some(Origin::File(path)) = bookmark.as_mut().map(|it| &mut it.origin) {
            *path = self.saved_path(path);
        }
        self.cache.put(None, bookmark);
    }
}

impl Bookmark {
    /// `index` counts from 0.
    pub fn new(collection: &Collection, index: usize) -> Self {
        let entry = &collection.entries[index];
        Self {
            origin: collection.origin.clone(),
            encoding: collection.encoding.map(|it| it.name().to_owned()),
            collection: collection.title.clone(),
            title: entry.title.clone(),
            level: index + 1,
            text: entry.with_solutions(Vec::new()).to_string(),
            only: collection.entries.len() == 1,
        }
    }

    /// Whether reopening it may bring other levels with it.
    pub fn has_other_levels(&self) -> bool {
        !self.only && self.origin.is_lasting()
    }

    /// The level on its own, which is quick whatever the size of its file.
    pub fn alone(&self) -> Result<Collection> {
        let mut alone = Collection::from_text(&self.collection, &self.text)?;
        alone.title = text::clean(&self.collection);
        if !self.origin.is_lasting() {
            alone.origin = self.origin.clone();
        }
        Ok(alone)
    }

    /// The collection and the level's index in it, even if the file has since been rearranged.
    pub fn reopen(&self) -> Result<(Collection, usize)> {
        let alone = self.alone()?;
        let (index, id) = (self.level.saturating_sub(1), alone.entries[0].id());
        let encoding = self.encoding.as_ref();
        let encoding = encoding.and_then(|label| Encoding::for_label(label.as_bytes()));
        let home = match &self.origin {
            Origin::File(path) => Collection::open(path, encoding).ok(),
            Origin::Pack(name) => Pack::named(name).map(Pack::open),
            Origin::Text | Origin::Daily | Origin::Endless => None,
        };
        let found = home.and_then(|home| {
            let index = find_again(&home.entries, index, |it| it.id() == id)?;
            Some((home, index))
        });
        Ok(found.unwrap_or((alone, 0)))
    }
}

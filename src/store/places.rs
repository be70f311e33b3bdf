//! Where the player left off in each collection, and the files that they opened last.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::saved::{Saved, merge_list};
use crate::collection::{Collection, Entry, LevelId, Origin, find_again};
use crate::play::achievement::Campaign;

/// As many as fit on a small screen.
const MOST_RECENT_FILES: usize = 10;
/// More collections than anyone has open games in, and few enough to rewrite in a moment.
const MOST_PLACES: usize = 1000;

/// Which of a collection's levels are listed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LevelFilter {
    #[default]
    All,
    Unsolved,
    InProgress,
    Solved,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaceInCollection {
    /// Counted from 0.
    pub index: usize,
    pub filter: LevelFilter,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct SavedPlace {
    origin: Origin,
    /// The set's key, if the collection is a part of its origin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    set: Option<String>,
    /// Counted from 1.
    level: usize,
    /// Finds the level again if its file has been rearranged. A broken level has none.
    id: Option<LevelId>,
    filter: LevelFilter,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct SavedPlaces {
    /// The latest first.
    places: Vec<SavedPlace>,
}

impl SavedPlace {
    fn is_in_same_collection(&self, other: &Self) -> bool {
        self.origin == other.origin && self.set == other.set
    }
}

impl Saved for SavedPlaces {
    const KIND: &str = "places";

    fn merge(&mut self, base: &Self, new: &Self) {
        let is_same = SavedPlace::is_in_same_collection;
        merge_list(&mut self.places, &base.places, &new.places, is_same);
        self.places.truncate(MOST_PLACES);
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct RecentFiles {
    /// The latest first.
    files: Vec<PathBuf>,
}

impl Saved for RecentFiles {
    const KIND: &str = "recent";

    fn merge(&mut self, base: &Self, new: &Self) {
        merge_list(&mut self.files, &base.files, &new.files, PathBuf::eq);
        self.files.truncate(MOST_RECENT_FILES);
    }
}

impl Progress {
    fn saved_origin(&self, collection: &Collection) -> Origin {
        match &collection.origin {
            Origin::File(path) => Origin::File(self.saved_path(path)),
            other => other.clone(),
        }
    }

    /// How many other collections the player has been in since this one, if they ever were.
    pub fn place_age(&self, collection: &Collection) -> Option<usize> {
        self.saved_place(collection).map(|(age, _)| age)
    }

    fn saved_place(&self, collection: &Collection) -> Option<(usize, SavedPlace)> {
        let origin = self.saved_origin(collection);
        let saved = self.cache.get::<SavedPlaces>(None);
        let is_its = |it: &SavedPlace| it.origin == origin && it.set == collection.set;
        let age = saved.places.iter().position(is_its)?;
        Some((age, saved.places[age].clone()))
    }

    pub fn place(&self, collection: &Collection) -> Option<PlaceInCollection> {
        let (_, saved) = self.saved_place(collection)?;
        let last = collection.entries.len().checked_sub(1)?;
        let numbered = saved.level.saturating_sub(1).min(last);
        let is_it = |entry: &Entry| saved.id.is_none() || entry.id() == saved.id;
        Some(PlaceInCollection {
            index: find_again(&collection.entries, numbered, is_it).unwrap_or(numbered),
            filter: saved.filter,
        })
    }

    /// With no `filter`, the collection keeps the one that it has.
    pub fn set_place(&self, collection: &Collection, index: usize, filter: Option<LevelFilter>) {
        if !collection.origin.is_lasting() {
            return;
        }
        let old_filter = self.saved_place(collection).map(|(_, it)| it.filter);
        let place = SavedPlace {
            origin: self.saved_origin(collection),
            set: collection.set.clone(),
            level: index + 1,
            id: collection.entries.get(index).and_then(Entry::id),
            filter: filter.or(old_filter).unwrap_or_default(),
        };
        let places = vec![place];
        self.cache.edit(None, |saved: &mut SavedPlaces| {
            saved.merge(&SavedPlaces::default(), &SavedPlaces { places });
        });
    }

    /// The level of a pack to offer, going by where the player left it.
    pub fn next_up(&self, pack: &Collection, campaign: &Campaign) -> usize {
        campaign.next_up(self.place(pack).map(|it| it.index))
    }

    /// The latest first.
    pub fn recent_files(&self) -> Vec<PathBuf> {
        let saved = self.cache.get::<RecentFiles>(None);
        saved.files.iter().map(|it| self.full_path(it)).collect()
    }

    /// `path` is from an [`Origin::File`].
    pub fn add_recent_file(&self, path: &Path) {
        let files = vec![self.saved_path(path)];
        self.cache.edit(None, |saved: &mut RecentFiles| {
            saved.merge(&RecentFiles::default(), &RecentFiles { files });
        });
    }
}

//! Where the player left off in each collection, and where they keep their own.

use std::cell::RefCell;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::Progress;
use super::writer::{Urgency, WriteJob};
use crate::collection::{AnyLevel, Collection, LevelId, Origin};

const FILE: &str = "places.json";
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

#[derive(Clone, Default, Serialize, Deserialize)]
struct SavedPlaces {
    /// The latest first.
    places: Vec<SavedPlace>,
}

impl SavedPlaces {
    fn put(&mut self, place: &SavedPlace) {
        self.places
            .retain(|it| it.origin != place.origin || it.set != place.set);
        self.places.insert(0, place.clone());
        self.places.truncate(MOST_PLACES);
    }
}

/// The file, once it has been read.
#[derive(Default)]
pub struct Places(RefCell<Option<SavedPlaces>>);

fn level_id(collection: &Collection, index: usize) -> Option<LevelId> {
    let level = collection.entries.get(index)?.level();
    level.ok().map(AnyLevel::id)
}

impl Progress {
    /// The folder whose levels the library lists as the player's own. It need not exist.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        Some(self.disk.folder().ok()?.join("levels"))
    }

    fn with_places<T>(&self, work: impl FnOnce(&mut SavedPlaces) -> T) -> T {
        let read = || self.disk.read(FILE).unwrap_or_default();
        work(self.places.0.borrow_mut().get_or_insert_with(read))
    }

    /// How many other collections the player has been in since this one, if they ever were.
    pub fn place_age(&self, collection: &Collection) -> Option<usize> {
        let is_its = |it: &SavedPlace| it.origin == collection.origin && it.set == collection.set;
        self.with_places(|saved| saved.places.iter().position(is_its))
    }

    fn saved_place(&self, collection: &Collection) -> Option<SavedPlace> {
        let age = self.place_age(collection)?;
        Some(self.with_places(|saved| saved.places[age].clone()))
    }

    pub fn place(&self, collection: &Collection) -> Option<PlaceInCollection> {
        let saved = self.saved_place(collection)?;
        let last = collection.entries.len().checked_sub(1)?;
        let numbered = saved.level.saturating_sub(1).min(last);
        let mut indices = [numbered].into_iter().chain(0..=last);
        let found = indices.find(|&at| saved.id.is_none() || level_id(collection, at) == saved.id);
        Some(PlaceInCollection {
            index: found.unwrap_or(numbered),
            filter: saved.filter,
        })
    }

    /// With no `filter`, the collection keeps the one that it has.
    pub fn set_place(&self, collection: &Collection, index: usize, filter: Option<LevelFilter>) {
        let old = self.saved_place(collection);
        let old_filter = old.as_ref().map(|it| it.filter);
        let place = SavedPlace {
            origin: collection.origin.clone(),
            set: collection.set.clone(),
            level: index + 1,
            id: level_id(collection, index),
            filter: filter.or(old_filter).unwrap_or_default(),
        };
        let is_known = old.as_ref() == Some(&place) && self.place_age(collection) == Some(0);
        if collection.origin == Origin::Text || is_known {
            return;
        }
        self.with_places(|saved| saved.put(&place));
        let put = move |saved: &mut SavedPlaces| saved.put(&place);
        self.writer
            .send(WriteJob::merging(FILE.into(), Urgency::Soon, put));
    }
}

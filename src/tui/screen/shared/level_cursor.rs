//! Where a level stands among others, and so what comes before and after it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;

use crate::collection::{Collection, Entry};
use crate::store::Progress;

/// Whether the title is no more than the level's number.
pub fn is_untitled(entry: &Entry, index: usize) -> bool {
    entry.title.parse() == Ok(index + 1)
}

/// Clones share the index, so the browser follows the player from level to level.
#[derive(Clone)]
pub struct LevelCursor {
    pub collection: Arc<Collection>,
    index: Rc<Cell<usize>>,
    /// The collection as any clone last read it. `None` while the editor may be changing it.
    latest: Rc<RefCell<Option<Arc<Collection>>>>,
}

impl LevelCursor {
    pub fn new(collection: Collection, index: usize) -> Self {
        let collection = Arc::new(collection);
        Self {
            latest: Rc::new(RefCell::new(Some(Arc::clone(&collection)))),
            collection,
            index: Rc::new(Cell::new(index)),
        }
    }

    /// Has the next [`Self::catch_up`] read the file again.
    pub fn expect_edits(&self) {
        self.latest.take();
    }

    /// Takes up what the editor has saved, and tells whether the collection may have changed.
    pub fn catch_up(&mut self) -> bool {
        let old = Arc::clone(&self.collection);
        let reread = || old.reread().map_or_else(|| Arc::clone(&old), Arc::new);
        self.collection = Arc::clone(self.latest.borrow_mut().get_or_insert_with(reread));
        self.go_to(self.index().min(self.collection.entries.len() - 1));
        !Arc::ptr_eq(&old, &self.collection)
    }

    /// Makes this level the player's place in its collection.
    pub fn remember(&self, progress: &Progress) {
        progress.set_place(&self.collection, self.index(), None);
    }

    pub fn index(&self) -> usize {
        self.index.get()
    }

    pub fn go_to(&self, index: usize) {
        self.index.set(index);
    }

    pub fn entry(&self) -> &Entry {
        &self.collection.entries[self.index()]
    }

    pub fn title(&self) -> String {
        match is_untitled(self.entry(), self.index()) {
            true => format!("Level {}", self.index() + 1),
            false => self.entry().title.clone(),
        }
    }

    /// The index of the next playable level.
    pub fn after(&self) -> Option<usize> {
        (self.index() + 1..self.collection.entries.len()).find(|&it| self.is_playable(it))
    }

    pub fn before(&self) -> Option<usize> {
        (0..self.index()).rfind(|&it| self.is_playable(it))
    }

    fn is_playable(&self, index: usize) -> bool {
        self.collection.entries[index].level().is_ok()
    }
}

//! What has been drawn in the editor and not saved. Two windows may be drawing on one level.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::saved::Saved;
use crate::collection::LevelId;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Drafts {
    /// The latest first. There are several only if several windows have left one.
    boards: Vec<String>,
}

impl Saved for Drafts {
    const KIND: &str = "drafts";

    /// A window's own draft is always written, since another may have opened it and drawn on.
    fn merge(&mut self, base: &Self, new: &Self) {
        let is_known = |board: &String| base.boards.contains(board) || new.boards.contains(board);
        self.boards.retain(|board| !is_known(board));
        self.boards.splice(..0, new.boards.iter().cloned());
    }
}

impl Progress {
    /// What the drafts of a board in a file are kept under.
    pub fn draft_id(&self, file: Option<&Path>, board: &str) -> LevelId {
        let id = LevelId::of_draft(file.map(|it| self.saved_path(it)).as_deref(), board);
        // Before version 3, a file inside the data folder went by its absolute path too.
        let old_id = LevelId::of_draft(file, board);
        if old_id != id {
            let old = self.cache.get::<Drafts>(old_id);
            self.cache.add(id, &*old);
            self.cache.edit(old_id, |Drafts { boards }| boards.clear());
        }
        id
    }

    /// The oldest first.
    pub fn drafts(&self, id: LevelId) -> Vec<String> {
        let saved = self.cache.get::<Drafts>(id);
        saved.boards.iter().rev().cloned().collect()
    }

    /// Takes the place of all that [`Self::drafts`] gives.
    pub fn save_draft(&self, id: LevelId, board: Option<String>) {
        let boards = Vec::from_iter(board);
        self.cache.put(id, Drafts { boards });
    }
}

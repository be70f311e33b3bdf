//! What has been drawn in the editor and not saved. Two windows may be drawing on one level.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::level_files::CopiedFile;
use super::migrate;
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

    /// A draft goes by its file's path, which is another here if the merge has renamed the file, or
    /// if an older version saved the draft. The path cannot be told from the ID, so each is tried.
    pub(super) fn take_in_drafts(
        &self,
        theirs: &Self,
        files: &[CopiedFile],
        originals: fn(&Path) -> Vec<String>,
    ) {
        let ids = theirs.cache.levels::<Drafts>();
        let Some(folder) = theirs.real_folder.as_ref().filter(|_| !ids.is_empty()) else {
            return;
        };
        let former = migrate::former_folders(folder);
        for CopiedFile { from, to, .. } in files {
            let (there, here) = (theirs.saved_path(from), self.saved_path(to));
            let mut paths = vec![theirs.full_path(&there), there.clone()];
            paths.extend(former.iter().map(|it| migrate::former_path(it, &there)));
            for board in originals(from) {
                let old_ids = paths.iter().map(|it| LevelId::of_draft(Some(it), &board));
                for old_id in old_ids.filter(|&it| ids.contains(&Some(it))) {
                    let id = LevelId::of_draft(Some(&here), &board);
                    self.cache.take_in(id, &*theirs.cache.get::<Drafts>(old_id));
                }
            }
        }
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

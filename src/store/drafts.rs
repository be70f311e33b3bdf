//! What has been drawn in the editor and not saved. Two windows may be drawing on one level.
//!
//! A window replaces only the drafts that it has written, or has read and so shown to the player.
//! Any other in the file is another window's, and stays.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use serde::{Deserialize, Serialize};

use super::Progress;
use super::writer::{Urgency, WriteJob};
use crate::collection::LevelId;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Draft {
    board: String,
    /// Tells apart the games that have written drafts.
    #[serde(default)]
    window: u32,
}

#[derive(Serialize, Deserialize)]
struct DraftFile {
    #[serde(flatten)]
    latest: Draft,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    earlier: Vec<Draft>,
}

/// The oldest first.
fn drafts_in(file: Option<DraftFile>) -> Vec<Draft> {
    file.map_or_else(Vec::new, |file| [file.earlier, vec![file.latest]].concat())
}

fn file_name(id: LevelId) -> String {
    format!("drafts/{id}.json")
}

/// One level's drafts, as this window knows them.
struct KnownDrafts {
    read: Vec<Draft>,
    boards: Vec<String>,
}

pub struct Drafts {
    window: u32,
    known: RefCell<HashMap<LevelId, KnownDrafts>>,
}

impl Default for Drafts {
    fn default() -> Self {
        Self {
            window: RandomState::new().hash_one(()) as u32,
            known: RefCell::default(),
        }
    }
}

impl Progress {
    fn with_drafts<T>(&self, id: LevelId, work: impl FnOnce(&mut KnownDrafts) -> T) -> T {
        let read = || {
            let read = drafts_in(self.disk.read(&file_name(id)));
            let boards = read.iter().map(|draft| draft.board.clone()).collect();
            KnownDrafts { read, boards }
        };
        let mut known = self.drafts.known.borrow_mut();
        work(known.entry(id).or_insert_with(read))
    }

    /// The oldest first. There are several only if several windows have left one.
    pub fn drafts(&self, id: LevelId) -> Vec<String> {
        self.with_drafts(id, |known| known.boards.clone())
    }

    /// Takes the place of all that [`Self::drafts`] gives.
    pub fn save_draft(&self, id: LevelId, board: Option<String>) {
        let read = self.with_drafts(id, |known| {
            known.boards = Vec::from_iter(board.clone());
            known.read.clone()
        });
        let window = self.drafts.window;
        let merge = move |found| {
            let mut earlier = drafts_in(found);
            earlier.retain(|it| {
                it.window != window && !read.contains(it) && Some(&it.board) != board.as_ref()
            });
            let own = board.clone().map(|board| Draft { board, window });
            let latest = own.or_else(|| earlier.pop())?;
            Some(DraftFile { latest, earlier })
        };
        self.writer.send(WriteJob::new(
            file_name(id),
            Urgency::Replaceable,
            move |disk, name| disk.update(name, &merge),
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_windows_on_one_level_each_keep_their_draft() {
        let home = tempfile::tempdir().unwrap();
        let window = || Progress::at(Some(home.path().into()), |text| panic!("{text}"));
        let id = LevelId::of_draft(None, "#");
        let save = |window: &Progress, board: Option<&str>| {
            window.save_draft(id, board.map(String::from));
            window.flush();
        };
        save(&window(), Some("old"));
        let (one, other) = (window(), window());
        assert_eq!([one.drafts(id), other.drafts(id)], [["old"]; 2]);
        save(&one, Some("a"));
        save(&other, Some("b"));
        save(&one, Some("aa"));
        assert_eq!(window().drafts(id), ["b", "aa"]);
        save(&one, None);
        assert_eq!(window().drafts(id), ["b"]);
        save(&window(), None);
        assert!(window().drafts(id).is_empty());
    }
}

//! The handle on the player's progress. Each kind of saved value adds its own methods to it.
//!
//! Each level has files of its own, named by its board's identity, so the cost of a save does not
//! grow with the number of levels solved. `docs/progress.md` specifies the files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::cache::Cache;

/// Clones share everything, and may be used on any thread. Dropping the last one writes whatever
/// is not yet saved.
#[derive(Clone)]
pub struct Progress {
    pub(super) cache: Arc<Cache>,
    /// The data folder with its links resolved, as they are in the paths of level files.
    pub(super) real_folder: Option<PathBuf>,
}

impl Progress {
    /// Waits until nothing is left to write, and so no lock is held against another game.
    pub fn flush(&self) {
        self.cache.writer.flush(false);
    }

    /// Writes whatever is waiting, and tells whether everything has been saved.
    pub fn close(self) -> bool {
        self.cache.writer.flush(true)
    }

    /// The folder whose levels the library lists as the player's own. It need not exist.
    pub fn levels_folder(&self) -> Option<PathBuf> {
        Some(self.cache.disk.folder().ok()?.join("levels"))
    }

    /// A path as it is saved. One inside the data folder is relative to it, with `/` on every
    /// system, so that the folder can move.
    pub(super) fn saved_path(&self, path: &Path) -> PathBuf {
        let folders = [&self.real_folder, &self.cache.disk.folder];
        let mut folders = folders.into_iter().flatten();
        let Some(inside) = folders.find_map(|folder| path.strip_prefix(folder).ok()) else {
            return path.to_owned();
        };
        let names = inside.iter().map(|name| name.to_string_lossy());
        Vec::from_iter(names).join("/").into()
    }

    /// The reverse of [`Self::saved_path`].
    pub(super) fn full_path(&self, saved: &Path) -> PathBuf {
        // To Windows, a path from another system's root is a relative one.
        match self.real_folder.as_ref().filter(|_| !saved.has_root()) {
            Some(folder) => folder.iter().chain(saved).collect(),
            None => saved.to_owned(),
        }
    }
}

//! A folder of progress as a whole: opening it, and merging another into it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use etcetera::BaseStrategy;

use super::achievements::{DailyLogs, EndlessLogs};
use super::bookmark::Bookmark;
use super::cache::Cache;
use super::disk::Disk;
use super::drafts::Drafts;
use super::games::{SavedPlan, SavedView};
use super::journal::{self, JournalEntry};
use super::level_files;
use super::places::{RecentFiles, SavedPlaces};
use super::progress::Progress;
use super::saved::Saved;
use super::saved_game::SavedGame;
use super::timed_runs::{RunRecords, UnfinishedRuns};
use crate::play::achievement::{Award, Record, SavedClock};

/// Every type that is saved. A new one needs only a row here and its [`Saved`].
const KINDS: [SavedKind; 14] = [
    SavedKind::of::<Award>(),
    SavedKind::of::<Record>(),
    SavedKind::of::<SavedGame>(),
    SavedKind::of::<Option<SavedClock>>(),
    SavedKind::of::<SavedView>(),
    SavedKind::of::<SavedPlan>(),
    SavedKind::of::<Drafts>(),
    SavedKind::of::<DailyLogs>(),
    SavedKind::of::<EndlessLogs>(),
    SavedKind::of::<RunRecords>(),
    SavedKind::of::<UnfinishedRuns>(),
    SavedKind::of::<Option<Bookmark>>(),
    SavedKind::of::<SavedPlaces>(),
    SavedKind::of::<RecentFiles>(),
];

struct SavedKind {
    name: &'static str,
    recover: fn(&Cache, PathBuf, JournalEntry),
    merge: fn(&Cache, &Cache) -> Option<usize>,
}

impl SavedKind {
    const fn of<T: Saved>() -> Self {
        Self {
            name: T::KIND,
            recover: Cache::recover::<T>,
            merge: merge_all::<T>,
        }
    }
}

/// Returns how many of our values changed, or `None` if they have none of this type.
fn merge_all<T: Saved>(ours: &Cache, theirs: &Cache) -> Option<usize> {
    let merge = |&level: &_| ours.take_in(level, &*theirs.get::<T>(level));
    let levels = Some(theirs.levels::<T>()).filter(|it| !it.is_empty())?;
    Some(levels.into_iter().filter(merge).count())
}

impl Progress {
    /// The user's progress. `notify` is told, from any thread, what cannot be saved or read.
    pub fn open(notify: impl Fn(String) + Send + Sync + 'static) -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Self::at(
            folders.map(|folders| folders.data_dir().join("flingoban")),
            notify,
        )
    }

    pub fn at(folder: Option<PathBuf>, notify: impl Fn(String) + Send + Sync + 'static) -> Self {
        Self::on(Disk {
            folder,
            is_own: true,
            notify: Box::new(notify),
        })
    }

    /// Beyond the journal, it reads nothing until something is asked for.
    fn on(disk: Disk) -> Self {
        let cache = Cache::new(disk);
        for (path, entry) in journal::entries(&cache.disk) {
            if let Some(kind) = KINDS.iter().find(|kind| kind.name == entry.kind) {
                (kind.recover)(&cache, path, entry);
            }
        }
        let folder = cache.disk.folder.clone();
        Self {
            cache: Arc::new(cache),
            real_folder: folder.map(|it| it.canonicalize().unwrap_or(it)),
        }
    }

    /// Takes in all that another folder of progress holds, and leaves that folder as it is.
    /// `notify` is told of each file there that has to be left out. Returns how many files have
    /// changed here, by the name of their kind. `originals` gives each board that a draft in a file
    /// may have been started from.
    pub fn merge_folder(
        &self,
        folder: &Path,
        originals: fn(&Path) -> Vec<String>,
        notify: impl Fn(String) + Send + Sync + 'static,
    ) -> Result<BTreeMap<&'static str, usize>> {
        let name = folder.display();
        let readable = folder.read_dir();
        readable.with_context(|| format!("cannot read the folder {name}"))?;
        let theirs = Self::on(Disk {
            folder: Some(folder.to_owned()),
            is_own: false,
            notify: Box::new(notify),
        });
        let solved = [self, &theirs].map(Self::solved_levels);
        let merge = |kind: &SavedKind| Some((kind.name, (kind.merge)(&self.cache, &theirs.cache)?));
        let mut changed = BTreeMap::from_iter(KINDS.iter().filter_map(merge));
        // What one side has solved stays solved, even if the other side has only watched it.
        for (level, _) in solved.into_iter().flatten() {
            self.count_as_solved(level);
        }
        // Many folders have a `levels`, so that alone does not make this one of ours.
        ensure!(
            !changed.is_empty() || folder.join("lock").exists(),
            "{name} holds no saved progress: give the folder named flingoban, which has records/ in it"
        );
        if let Some((from, to)) = theirs.levels_folder().zip(self.levels_folder()) {
            let copied = level_files::copy_all(&from, &to, &theirs.cache.disk.notify);
            changed.insert("levels", copied.iter().filter(|it| it.is_new).count());
            self.take_in_drafts(&theirs, &copied, originals);
        }
        changed.retain(|_, files| *files > 0);
        Ok(changed)
    }
}

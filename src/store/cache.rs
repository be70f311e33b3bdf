//! The one way to read and change a saved value.
//!
//! A file is read once, and from then on this window works on its own copy, so play goes on the
//! same whether or not the disk takes it. Each change goes to the writer as the value before and
//! after, and only that difference is merged into the file.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::disk::Disk;
use super::journal::{self, JournalEntry};
use super::saved::{FileName, Saved};
use super::writer::{UnsavedChange, Writer};
use crate::collection::LevelId;

/// A file that is missing is `None`, which is most of those that a library asks for.
type Values = HashMap<FileName, Option<Arc<dyn Any + Send + Sync>>>;

/// In each method, `level` is a level's ID, or `None` for a value of which there is only one.
pub struct Cache {
    pub disk: Arc<Disk>,
    pub writer: Writer,
    values: Mutex<Values>,
}

impl Cache {
    pub fn new(disk: Disk) -> Self {
        let disk = Arc::new(disk);
        Self {
            writer: Writer::start(Arc::clone(&disk)),
            disk,
            values: Mutex::default(),
        }
    }

    fn values(&self) -> MutexGuard<'_, Values> {
        self.values.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A file's value, and the lock that keeps it so. No other thread waits while the disk is read.
    fn load<T: Saved>(&self, file: FileName) -> (Arc<T>, MutexGuard<'_, Values>) {
        let mut values = self.values();
        if !values.contains_key(&file) {
            drop(values);
            let read = self.disk.read::<T>(file).map(|it| Arc::new(it) as _);
            values = self.values();
            values.entry(file).or_insert(read);
        }
        let typed = |it| Arc::<dyn Any + Send + Sync>::downcast(it).expect("one type a file");
        (values[&file].clone().map(typed).unwrap_or_default(), values)
    }

    pub fn get<T: Saved>(&self, level: impl Into<Option<LevelId>>) -> Arc<T> {
        self.load(FileName::of::<T>(level)).0
    }

    /// Saves a value within a second, without checking whether it is a change.
    pub fn put<T: Saved>(&self, level: impl Into<Option<LevelId>>, new: T) {
        self.replace(FileName::of::<T>(level), None, |_| Some(new));
    }

    /// Edits a value, and saves it within a second. Tells whether it changed.
    pub fn edit<T: Saved>(
        &self,
        level: impl Into<Option<LevelId>>,
        edit: impl FnOnce(&mut T),
    ) -> bool {
        self.replace(FileName::of::<T>(level), None, |old: &T| {
            let mut new = old.clone();
            edit(&mut new);
            (new != *old).then_some(new)
        })
    }

    /// Merges in an addition, which is on disk before this returns. Tells whether it added anything.
    pub fn add<T: Saved>(&self, level: impl Into<Option<LevelId>>, addition: &T) -> bool {
        let (file, nothing) = (FileName::of::<T>(level), T::default());
        let old = self.get::<T>(file.level);
        let is_new = merged(&*old, &nothing, addition) != *old;
        if is_new {
            // The writer may be waiting for the disk or for another game, and a kill will not.
            let entry = journal::append(&self.disk, file, &nothing, addition).ok();
            self.replace(file, entry, |old| Some(merged(old, &nothing, addition)));
        }
        is_new
    }

    /// Merges in another computer's value. Ours prevails where only one can be kept. Tells whether
    /// anything changed.
    pub fn take_in<T: Saved>(&self, level: impl Into<Option<LevelId>>, theirs: &T) -> bool {
        self.edit(level, |own: &mut T| match *own == T::default() {
            true => own.clone_from(theirs),
            false => *own = merged(theirs, &T::default(), own),
        })
    }

    /// Takes up a change that an earlier game left in the journal, unless it does not read.
    pub fn recover<T: Saved>(&self, path: PathBuf, entry: JournalEntry) {
        let read = |json| serde_json::from_value::<Option<T>>(json).map(Option::unwrap_or_default);
        if let (Ok(base), Ok(new)) = (read(entry.base), read(entry.new)) {
            let file = FileName::of::<T>(entry.level);
            self.replace(file, Some(path), |old| Some(merged(old, &base, &new)));
        }
    }

    fn replace<T: Saved>(
        &self,
        file: FileName,
        journal_entry: Option<PathBuf>,
        make: impl FnOnce(&T) -> Option<T>,
    ) -> bool {
        let (base, mut values) = self.load::<T>(file);
        let Some(new) = make(&base).map(Arc::new) else {
            return false;
        };
        values.insert(file, Some(new.clone()));
        let journal = Vec::from_iter(journal_entry);
        self.writer.send(file, UnsavedChange { base, new, journal });
        true
    }

    /// Has a file read anew when it is next asked for. It must have no change waiting.
    pub fn forget(&self, file: FileName) {
        self.values().remove(&file);
        self.writer.shared_files().remove(&file);
    }

    /// The `level` of every value of a type that there is, whether or not it is on disk yet.
    pub fn levels<T: Saved>(&self) -> HashSet<Option<LevelId>> {
        let mut files = self.disk.files(T::KIND);
        let values = self.values();
        let cached = values.iter().filter(|(_, value)| value.is_some());
        files.extend(
            cached
                .map(|(&file, _)| file)
                .filter(|it| it.kind == T::KIND),
        );
        files.into_iter().map(|file| file.level).collect()
    }
}

fn merged<T: Saved>(value: &T, base: &T, new: &T) -> T {
    let mut merged = value.clone();
    merged.merge(base, new);
    merged
}

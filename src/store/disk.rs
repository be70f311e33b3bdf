//! Small JSON files that are replaced whole, so that a reader sees the old one or the new one.
//!
//! Nothing unreadable is ever overwritten: a damaged file is renamed, and one from a newer version
//! is left as it is.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::file::{self, UNFINISHED};

/// Raise it only when an older release would lose something by rewriting a file. Version 2 keeps
/// every line of a game; each type that is saved also reads what version 1 wrote.
const VERSION: u32 = 2;
const NOTES: &str = "pending";
/// A game that holds the lock for longer than this has been suspended, so the writer tries later.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Deserialize)]
struct Version {
    version: u64,
}

fn encode(content: impl Serialize) -> io::Result<Vec<u8>> {
    let version = VERSION;
    let mut bytes = serde_json::to_vec(&Versioned { version, content })?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub struct Disk {
    /// `None` if the user has no home.
    folder: Option<PathBuf>,
    pub notify: Box<dyn Fn(String) + Send + Sync>,
}

impl Disk {
    pub fn new(folder: Option<PathBuf>, notify: Box<dyn Fn(String) + Send + Sync>) -> Self {
        Self { folder, notify }
    }

    pub fn folder(&self) -> io::Result<&Path> {
        let folder = self.folder.as_deref();
        folder.ok_or_else(|| io::Error::other("there is no home folder"))
    }

    /// What a file holds. Any trouble is reported, and counts as no file.
    pub fn read<T: DeserializeOwned>(&self, name: &str) -> Option<T> {
        let path = self.folder().ok()?.join(name);
        self.load(&path).unwrap_or_else(|error| {
            (self.notify)(format!("Cannot read {}: {error}", path.display()));
            None
        })
    }

    fn load<T: DeserializeOwned>(&self, path: &Path) -> io::Result<Option<T>> {
        let bytes = match fs::read(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            bytes => bytes?,
        };
        if let Ok(Versioned {
            version: 1..=VERSION,
            content,
        }) = serde_json::from_slice(&bytes)
        {
            return Ok(Some(content));
        }
        if serde_json::from_slice(&bytes).is_ok_and(|Version { version }| version > VERSION.into())
        {
            return Err(io::Error::other(
                "a newer version of flingoban wrote it, so it is left untouched",
            ));
        }
        self.set_aside(path)?;
        Ok(None)
    }

    pub fn set_aside(&self, path: &Path) -> io::Result<()> {
        let mut names = (1..).map(|copy| path.with_extension(format!("damaged-{copy}")));
        let aside = names.find(|name| !name.exists()).expect("a free name");
        fs::rename(path, &aside).map_err(|error| {
            io::Error::other(format!("it is damaged, and cannot be set aside: {error}"))
        })?;
        (self.notify)(format!(
            "A damaged save was set aside as {}",
            aside.display()
        ));
        Ok(())
    }

    /// Replaces a file with what `change` makes of it, where `None` is no file.
    pub fn update<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        change: impl FnOnce(Option<T>) -> Option<T>,
    ) -> io::Result<()> {
        let folder = self.folder()?;
        let path = folder.join(name);
        let old = self.load(&path)?;
        let replacing = old.is_some();
        let Some(content) = change(old) else {
            return if replacing {
                fs::remove_file(path)
            } else {
                Ok(())
            };
        };
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        file::replace(&path, &encode(content)?, folder, |_| Ok(()))
    }

    /// Leaves a note that outlasts this process, without waiting for a lock or for the device.
    pub fn leave_note(&self, content: impl Serialize) -> io::Result<PathBuf> {
        let folder = self.folder()?.join(NOTES);
        fs::create_dir_all(&folder)?;
        let mut note = tempfile::Builder::new()
            .prefix("")
            .suffix(".json")
            .tempfile_in(folder)?;
        note.write_all(&encode(content)?)?;
        Ok(note.keep()?.1)
    }

    /// The notes that are still there. One that does not read is passed over, since another game
    /// may be writing it.
    pub fn notes<T: DeserializeOwned>(&self) -> Vec<(PathBuf, T)> {
        let notes = self
            .folder()
            .and_then(|folder| fs::read_dir(folder.join(NOTES)));
        let read = |path: PathBuf| {
            let note: Versioned<T> = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
            (1..=VERSION)
                .contains(&note.version)
                .then_some((path, note.content))
        };
        let notes = notes.into_iter().flatten().flatten();
        notes.filter_map(|note| read(note.path())).collect()
    }

    /// Waits until a file would outlast a power cut, and so would the folders that lead to it.
    pub fn sync(&self, name: &str) -> io::Result<()> {
        let folder = self.folder()?;
        let path = folder.join(name);
        File::options().append(true).open(&path)?.sync_all()?;
        let mut folders = path
            .ancestors()
            .skip(1)
            .take_while(|it| it.starts_with(folder));
        folders.try_for_each(file::sync_folder)
    }

    /// Keeps other games from writing until the result is dropped. It fails with `WouldBlock`
    /// while another game holds the lock.
    pub fn lock(&self) -> io::Result<File> {
        let folder = self.folder()?;
        fs::create_dir_all(folder)?;
        let path = folder.join("lock");
        // A game that ran as root may have left one that only root can write.
        let lock = File::create(&path).or_else(|error| File::open(&path).or(Err(error)))?;
        file::lock(&lock, LOCK_PATIENCE)?;
        // With the lock held, an unfinished file can only be left over from a killed game.
        for entry in fs::read_dir(folder)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
                _ = fs::remove_file(entry.path());
            }
        }
        Ok(lock)
    }
}

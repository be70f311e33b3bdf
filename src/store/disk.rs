//! A data folder: small JSON files that are replaced whole, so that a reader sees the old one or
//! the new one.
//!
//! Nothing unreadable is ever overwritten: a damaged file is renamed, and one from a newer version
//! is left as it is.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::migrate::{self, VERSION};
use super::saved::{FileName, Saved};
use crate::collection::LevelId;
use crate::file::{self, UNFINISHED};

/// A game that holds the lock for longer than this has been suspended, so the writer tries later.
const LOCK_PATIENCE: Duration = Duration::from_secs(1);

/// A file's bytes: the content's fields, after the version.
pub fn encode(content: impl Serialize) -> io::Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Versioned<T> {
        version: u64,
        #[serde(flatten)]
        content: T,
    }
    let version = VERSION;
    let mut bytes = serde_json::to_vec(&Versioned { version, content })?;
    bytes.push(b'\n');
    Ok(bytes)
}

pub struct Disk {
    /// `None` if the user has no home.
    pub folder: Option<PathBuf>,
    /// False for another computer's folder, where not even a damaged file is touched.
    pub is_own: bool,
    pub notify: Box<dyn Fn(String) + Send + Sync>,
}

impl Disk {
    pub fn folder(&self) -> io::Result<&Path> {
        let folder = self.folder.as_deref();
        folder.ok_or_else(|| io::Error::other("there is no home folder"))
    }

    pub fn path(&self, file: FileName) -> io::Result<PathBuf> {
        Ok(self.folder()?.join(file.to_string()))
    }

    /// The paths in one of its folders.
    pub fn list(&self, name: &str) -> impl Iterator<Item = PathBuf> + use<> {
        let entries = self.folder().and_then(|it| it.join(name).read_dir());
        entries.into_iter().flatten().flatten().map(|it| it.path())
    }

    /// The files of one kind that there are.
    pub fn files(&self, kind: &'static str) -> Vec<FileName> {
        let level = |path: PathBuf| {
            let name = path.file_name()?.to_str()?.strip_suffix(".json")?;
            LevelId::try_from(name.to_owned()).ok()
        };
        let levels = self.list(kind).filter_map(level).map(Some).chain([None]);
        let files = levels.map(|level| FileName { kind, level });
        let exists = |&file: &FileName| self.path(file).is_ok_and(|path| path.exists());
        files.filter(exists).collect()
    }

    /// What a file holds. Any trouble is reported, and counts as no file.
    pub fn read<T: DeserializeOwned>(&self, file: FileName) -> Option<T> {
        let path = self.path(file).ok()?;
        self.load(file.kind, &path).unwrap_or_else(|error| {
            (self.notify)(format!("Cannot read {}: {error}", path.display()));
            None
        })
    }

    fn load<T: DeserializeOwned>(&self, kind: &str, path: &Path) -> io::Result<Option<T>> {
        let bytes = match fs::read(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                return Ok(None);
            }
            bytes => bytes?,
        };
        let json: Value = serde_json::from_slice(&bytes).unwrap_or_default();
        if json["version"].as_u64() > Some(VERSION) {
            return Err(io::Error::other(
                "a newer version of flingoban wrote it, so it is left untouched",
            ));
        }
        let content = migrate::read(kind, json, self.folder()?);
        if content.is_none() {
            self.set_aside(path)?;
        }
        Ok(content)
    }

    pub fn set_aside(&self, path: &Path) -> io::Result<()> {
        if !self.is_own {
            return Err(io::Error::other("it is damaged"));
        }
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

    /// Merges a change into a file, and tells whether the file has also been changed by someone
    /// else. The lock must be held.
    pub fn merge<T: Saved>(&self, file: FileName, base: &T, new: &T) -> io::Result<bool> {
        let (folder, path) = (self.folder()?, self.path(file)?);
        let existed = path.exists();
        let found = match self.load::<T>(file.kind, &path)? {
            Some(found) => found,
            // It was damaged, which is not the same as another window having emptied it.
            None if existed => base.clone(),
            None => T::default(),
        };
        let is_shared = found != *base;
        let mut merged = found;
        match is_shared {
            true => merged.merge(base, new),
            false => merged.clone_from(new),
        }
        if merged != T::default() {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            file::replace(&path, &encode(merged)?, folder, |_| Ok(()))?;
        } else if path.exists() {
            fs::remove_file(path)?;
        }
        Ok(is_shared)
    }

    /// Waits until a file would outlast a power cut, and so would the folders that lead to it.
    pub fn sync(&self, file: FileName) -> io::Result<()> {
        let (folder, path) = (self.folder()?, self.path(file)?);
        if !path.exists() {
            return Ok(());
        }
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

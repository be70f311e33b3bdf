//! Changes that must outlast this process before they can be merged into their files: a win, and
//! whatever is left when the game ends while another holds the lock. Each is a file in `pending/`.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::disk::{self, Disk};
use super::migrate;
use super::saved::{FileName, Saved};
use crate::collection::LevelId;

const FOLDER: &str = "pending";

/// The arguments of a [`Saved::merge`] that is still to be done.
#[derive(Serialize, Deserialize)]
pub struct JournalEntry<T = Value> {
    pub kind: String,
    pub level: Option<LevelId>,
    /// Null for the default value.
    #[serde(default)]
    pub base: T,
    pub new: T,
}

/// Waits neither for the lock nor for the device.
pub fn append<T: Saved>(disk: &Disk, file: FileName, base: &T, new: &T) -> io::Result<PathBuf> {
    let entry = JournalEntry {
        kind: file.kind.to_owned(),
        level: file.level,
        base: Some(base).filter(|&it| *it != T::default()),
        new: Some(new),
    };
    write(disk, &disk::encode(entry)?)
}

fn write(disk: &Disk, entry: &[u8]) -> io::Result<PathBuf> {
    let folder = disk.folder()?.join(FOLDER);
    fs::create_dir_all(&folder)?;
    let mut file = tempfile::Builder::new()
        .prefix("")
        .suffix(".json")
        .tempfile_in(folder)?;
    file.write_all(entry)?;
    Ok(file.keep()?.1)
}

/// Each entry, with the file to remove once it is merged. One that does not read is passed over,
/// since another game may be writing it.
pub fn entries(disk: &Disk) -> Vec<(PathBuf, JournalEntry)> {
    let read = |path: PathBuf| {
        let json = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        Some((path, migrate::read(FOLDER, json, disk.folder().ok()?)?))
    };
    let arcade = disk.path(migrate::ARCADE).ok();
    let arcade = arcade.and_then(|path| Some((path, disk.read(migrate::ARCADE)?)));
    disk.list(FOLDER).filter_map(read).chain(arcade).collect()
}

//! Replacing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Starts the name of a file that is still being written.
pub const UNFINISHED: &str = ".unfinished-";

/// Writes the bytes in the folder `aside`, and renames them into place with the old permissions.
pub fn replace(path: &Path, bytes: &[u8], aside: &Path) -> io::Result<()> {
    let mut new = tempfile::NamedTempFile::with_prefix_in(UNFINISHED, aside)?;
    new.as_file_mut().write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        new.as_file().set_permissions(old.permissions())?;
        // A power cut must not leave an empty file where there was a whole one.
        new.as_file().sync_all()?;
    }
    Ok(new.persist(path).map(drop)?)
}

pub fn replace_through_links(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Opening it refuses a read-only file, and gives a new one the usual permissions.
    File::options().create(true).append(true).open(path)?;
    let path = fs::canonicalize(path)?;
    replace(&path, bytes, path.parent().unwrap_or(&path))
}

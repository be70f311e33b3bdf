//! Replacing a file whole or not at all, one writer at a time.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

/// Starts the name of a file that is still being written.
pub const UNFINISHED: &str = ".unfinished-";
const LOCK_RETRY: Duration = Duration::from_millis(1);

/// Writes the bytes in the folder `aside`, and renames them into place if `prepare` accepts the
/// new file.
pub fn replace(
    path: &Path,
    bytes: &[u8],
    aside: &Path,
    prepare: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    let mut new = NamedTempFile::with_prefix_in(UNFINISHED, aside)?;
    new.as_file_mut().write_all(bytes)?;
    // A power cut must not leave an empty file where there was a whole one.
    if path.exists() {
        new.as_file().sync_all()?;
    }
    prepare(new.as_file())?;
    Ok(new.persist(path).map(drop)?)
}

/// Waits until the names in a folder would outlast a power cut, where the system can promise that.
pub fn sync_folder(folder: &Path) -> io::Result<()> {
    if cfg!(windows) {
        return Ok(());
    }
    let synced = File::open(folder)?.sync_all();
    synced.or_else(|error| match error.kind() {
        ErrorKind::InvalidInput | ErrorKind::Unsupported => Ok(()),
        _ => Err(error),
    })
}

/// Locks a file until it is closed. It fails, with `WouldBlock`, only if another holds the lock for
/// too long: a file system that has no locks is no reason not to save.
pub fn lock(file: &File, patience: Duration) -> io::Result<()> {
    let started = Instant::now();
    while let Err(TryLockError::WouldBlock) = file.try_lock() {
        if started.elapsed() > patience {
            let cause = "another program has it locked";
            return Err(io::Error::new(ErrorKind::WouldBlock, cause));
        }
        thread::sleep(LOCK_RETRY);
    }
    Ok(())
}

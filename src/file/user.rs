//! Writing a file that belongs to the user. Only its contents change: its mode, its owner, the
//! links to it and whatever others write to it meanwhile all stay.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, ErrorKind, Read, Seek, Write};
use std::path::{self, Path};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use rustc_hash::FxBuildHasher;
use tempfile::NamedTempFile;

use super::atomic::{lock, replace, sync_folder};

/// Long enough for another editor to save a large file.
const LOCK_PATIENCE: Duration = Duration::from_secs(3);
/// A file that has changed under this many tries in a row is being written all the time.
const MOST_TRIES: usize = 8;

/// Makes a file that does not exist yet. If that fails, none is left.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    check_regular(path)?;
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => io::Error::other("it exists, so choose another name"),
        _ => error,
    })?;
    let written = file.write_all(bytes).and_then(|()| file.sync_all());
    written.inspect_err(|_| _ = fs::remove_file(path))
}

/// Refuses a pipe or a device, on which a read or a write could wait for ever, and a folder.
pub fn check_regular(path: &Path) -> io::Result<()> {
    match path.metadata() {
        Ok(found) if found.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => Ok(()),
    }
}

/// Gives a file the bytes that `change` makes of its old ones, and passes on the rest of its
/// result. A missing file counts as empty, and stays missing on failure. If another program writes
/// the file meanwhile, `change` runs again on what that has written.
pub fn update<T>(path: &Path, change: impl Fn(&[u8]) -> Result<(Vec<u8>, T)>) -> Result<T> {
    // Windows replaces no open file, so there the file's own lock has to end before it is written.
    let _stand_in = cfg!(windows).then(|| lock_stand_in(path)).transpose()?;
    let is_new = !path.exists();
    for _ in 0..MOST_TRIES {
        let (mut file, mut old) = (open(path)?, Vec::new());
        file.read_to_end(&mut old)?;
        // The lock lasts as long as the file is open.
        let _lock = cfg!(unix).then_some(file);
        let path = fs::canonicalize(path)?;
        let updated = change(&old).and_then(|(new, result)| {
            let is_written = new == old || rewrite(&path, &old, &new)?;
            Ok(is_written.then_some(result))
        });
        if is_new && path.metadata().is_ok_and(|left| left.len() == 0) {
            _ = fs::remove_file(&path);
        }
        if let Some(result) = updated? {
            return Ok(result);
        }
    }
    bail!("another program keeps changing it")
}

/// Opens and locks a file. One that is missing is made, and so gets the usual mode and owner.
fn open(path: &Path) -> Result<File> {
    check_regular(path)?;
    // The system would let root write it.
    let is_read_only = path.metadata().is_ok_and(|it| it.permissions().readonly());
    ensure!(!is_read_only, "it is read-only");
    Ok(open_locked(path)?)
}

fn open_locked(path: &Path) -> io::Result<File> {
    let file = (File::options().read(true).append(true).create(true)).open(path)?;
    lock(&file, LOCK_PATIENCE)?;
    Ok(file)
}

/// Locks an empty file in the temporary folder, which every writer of `path` finds by its name.
fn lock_stand_in(path: &Path) -> io::Result<File> {
    let path = path::absolute(path)?;
    let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
    let name = path.file_name().map(OsStr::to_ascii_lowercase);
    let hash = FxBuildHasher.hash_one((folder, name));
    open_locked(&env::temp_dir().join(format!("flingoban-{hash:x}.lock")))
}

/// Writes nothing, and returns false, if the file no longer holds `old`. The lock cannot promise
/// that: text editors take none, and its last holder may have put another file in this one's place.
fn rewrite(path: &Path, old: &[u8], new: &[u8]) -> io::Result<bool> {
    use ErrorKind::{
        Interrupted, InvalidInput, NotFound, PermissionDenied, ReadOnlyFilesystem, ResourceBusy,
        Unsupported,
    };
    let check_unchanged = || match fs::read(path)? == old {
        true => Ok(()),
        false => Err(Interrupted.into()),
    };
    let folder = path.parent().unwrap_or(path);
    let prepare = |copy: &File| copy_attributes(path, copy).and_then(|()| check_unchanged());
    let written = replace(path, new, folder, prepare).or_else(|error| match error.kind() {
        // No new file can stand in for this one, or its folder takes none, or it is a mount point.
        Unsupported | InvalidInput | PermissionDenied | ReadOnlyFilesystem | ResourceBusy => {
            overwrite(path, old, new, check_unchanged)
        }
        _ => Err(error),
    });
    match written {
        Err(error) if matches!(error.kind(), Interrupted | NotFound) => Ok(false),
        Err(error) => Err(error),
        Ok(()) => {
            // The file is saved by now, whatever becomes of this.
            _ = sync_folder(folder);
            Ok(true)
        }
    }
}

/// Fails if `copy` cannot be made like the file in everything but its contents.
fn copy_attributes(path: &Path, copy: &File) -> io::Result<()> {
    let file = File::open(path)?;
    let old = file.metadata()?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        if old.nlink() > 1 || extended_attributes(&file) != extended_attributes(copy) {
            return Err(ErrorKind::Unsupported.into());
        }
        fchown(copy, Some(old.uid()), Some(old.gid()))?;
    }
    #[cfg(windows)]
    if winapi_util::file::information(&file)?.number_of_links() > 1 {
        return Err(ErrorKind::Unsupported.into());
    }
    copy.set_permissions(old.permissions())
}

/// The length of the list of a file's extended attributes, which hold its access control list.
#[cfg(target_os = "linux")]
fn extended_attributes(file: &File) -> isize {
    use std::os::fd::AsRawFd;
    // SAFETY: the file is open, and with a size of 0 nothing is written through the pointer.
    unsafe { libc::flistxattr(file.as_raw_fd(), std::ptr::null_mut(), 0) }
}

#[cfg(all(unix, not(target_os = "linux")))]
fn extended_attributes(_: &File) -> isize {
    0
}

/// Writes into the file itself. That can be cut short, so a copy of it is kept until the end.
fn overwrite(
    path: &Path,
    old: &[u8],
    new: &[u8],
    check_unchanged: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    const BACKUP: &str = "flingoban-backup-";
    let beside = NamedTempFile::with_prefix_in(BACKUP, path.parent().unwrap_or(path));
    let mut backup = beside.or_else(|_| NamedTempFile::with_prefix(BACKUP))?;
    fill(backup.as_file_mut(), old)?;
    let mut file = File::options().write(true).open(path)?;
    check_unchanged()?;
    let Err(error) = fill(&mut file, new) else {
        return Ok(());
    };
    if fill(&mut file, old).is_ok() {
        return Err(error);
    }
    let (_, backup) = backup.keep()?;
    let backup = backup.display();
    Err(io::Error::other(format!(
        "{error}; what it held is in {backup}"
    )))
}

/// The file is cut only at the end, so a full disk still has room for what it held before.
fn fill(file: &mut File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

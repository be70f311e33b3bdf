//! Adds to `levels/` what is pasted, and what another computer has. Nothing is ever replaced.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::progress::Progress;
use crate::file;

/// The folder within `levels/` that has a file for each paste.
pub const PASTED_FOLDER: &str = "Pasted";

impl Progress {
    /// Writes the text to the first free number, unless an earlier one has it already.
    pub fn keep_pasted(&self, text: &str) -> io::Result<()> {
        let Some(folder) = self.levels_folder().map(|it| it.join(PASTED_FOLDER)) else {
            return Ok(());
        };
        let path = |number: usize| folder.join(format!("Pasted {number:03}.txt"));
        create_once(path, text.as_bytes()).map(drop)
    }
}

/// One of another computer's files, and the file here that now has its bytes.
pub struct CopiedFile {
    pub from: PathBuf,
    pub to: PathBuf,
    pub is_new: bool,
}

/// `notify` is told of any file that cannot be copied.
pub fn copy_all(from: &Path, to: &Path, notify: &dyn Fn(String)) -> Vec<CopiedFile> {
    let report = |path: &Path, error| notify(format!("Cannot copy {}: {error}", path.display()));
    let mut copied = Vec::new();
    if from.exists() {
        copy_folder(from, to, &[], &mut copied, &report).unwrap_or_else(|it| report(from, it));
    }
    copied
}

/// `above` has the real paths of the folders that led here, so that a link to one is not followed.
fn copy_folder(
    from: &Path,
    to: &Path,
    above: &[PathBuf],
    copied: &mut Vec<CopiedFile>,
    report: &dyn Fn(&Path, io::Error),
) -> io::Result<()> {
    let real = from.canonicalize()?;
    if above.contains(&real) {
        return Ok(());
    }
    let above = [above, &[real]].concat();
    let own = to.read_dir().into_iter().flatten().flatten();
    let own = own.filter_map(|it| Some((Identity::of(&it.path()).ok()?, it.path())));
    let own = HashMap::from_iter(own);
    for entry in from.read_dir()? {
        let name = entry?.file_name();
        let (from, to) = (from.join(&name), to.join(&name));
        let outcome = match from.is_dir() {
            true => copy_folder(&from, &to, &above, copied, report),
            false => copy_file(&from, &to, &own).map(|file| copied.push(file)),
        };
        outcome.unwrap_or_else(|error| report(&from, error));
    }
    Ok(())
}

/// What shows that two files are one, although a merge has given one of them a number. Without
/// this, merging back and forth would copy each renamed file again every time.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    unnumbered_stem: String,
    extension: Option<OsString>,
    bytes: Vec<u8>,
}

impl Identity {
    fn of(path: &Path) -> io::Result<Self> {
        file::check_regular(path)?;
        let whole = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut stem = &*whole;
        while let Some((name, number)) = stem.rsplit_once('-')
            && number.parse::<usize>().is_ok()
        {
            stem = name;
        }
        Ok(Self {
            unnumbered_stem: stem.to_owned(),
            extension: path.extension().map(OsString::from),
            bytes: fs::read(path)?,
        })
    }
}

/// `own` has the files that were beside `to` before the merge. If a different one has the name, the
/// copy becomes `NAME-2.sok`, and so on.
fn copy_file(from: &Path, to: &Path, own: &HashMap<Identity, PathBuf>) -> io::Result<CopiedFile> {
    let path = |number| {
        let mut name = to.file_stem().unwrap_or_default().to_owned();
        if number > 1 {
            name.push(format!("-{number}"));
        }
        if let Some(extension) = to.extension() {
            name.extend([".".as_ref(), extension]);
        }
        to.with_file_name(name)
    };
    let identity = Identity::of(from)?;
    let (to, is_new) = match own.get(&identity) {
        Some(same) => (same.clone(), false),
        None => create_once(path, &identity.bytes)?,
    };
    let from = from.to_owned();
    Ok(CopiedFile { from, to, is_new })
}

/// Finds the first of the paths, numbered from 1, that has these bytes or is free, and writes them
/// if it is free. Also tells whether it was.
fn create_once(path: impl Fn(usize) -> PathBuf, bytes: &[u8]) -> io::Result<(PathBuf, bool)> {
    let mut number = 1;
    while path(number).symlink_metadata().is_ok() {
        if path(number).is_file() && fs::read(path(number))? == bytes {
            return Ok((path(number), false));
        }
        number += 1;
    }
    let path = path(number);
    fs::create_dir_all(path.parent().unwrap_or(&path))?;
    file::create(&path, bytes).map(|()| (path, true))
}

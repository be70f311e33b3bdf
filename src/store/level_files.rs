//! Adds to `levels/` what is pasted, and what another computer has. Nothing is ever replaced.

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
        fs::create_dir_all(&folder)?;
        create_once(path, text.as_bytes()).map(drop)
    }
}

/// Returns how many files were new here. `notify` is told of any that cannot be copied.
pub fn copy_all(from: &Path, to: &Path, notify: &dyn Fn(String)) -> usize {
    match from.exists() {
        true => copy(from, to, &[], notify),
        false => 0,
    }
}

/// `above` has the real paths of the folders that led here, so that a link to one is not followed.
fn copy(from: &Path, to: &Path, above: &[PathBuf], notify: &dyn Fn(String)) -> usize {
    let copy_folder = || {
        let real = from.canonicalize()?;
        if above.contains(&real) {
            return Ok(0);
        }
        let (above, mut copied) = ([above, &[real]].concat(), 0);
        for entry in from.read_dir()? {
            let name = entry?.file_name();
            copied += copy(&from.join(&name), &to.join(&name), &above, notify);
        }
        Ok(copied)
    };
    let copied = match from.is_dir() {
        true => copy_folder(),
        false => copy_file(from, to).map(usize::from),
    };
    copied.unwrap_or_else(|error| {
        notify(format!("Cannot copy {}: {error}", from.display()));
        0
    })
}

/// If another file has its name, it becomes `NAME-2.sok`, and so on. Tells whether it was new.
fn copy_file(from: &Path, to: &Path) -> io::Result<bool> {
    file::check_regular(from)?;
    let bytes = fs::read(from)?;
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
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    create_once(path, &bytes)
}

/// Writes to the first of the paths, numbered from 1, that is free. Returns false, and writes
/// nothing, if one before it has these bytes.
fn create_once(path: impl Fn(usize) -> PathBuf, bytes: &[u8]) -> io::Result<bool> {
    let mut number = 1;
    while path(number).symlink_metadata().is_ok() {
        if path(number).is_file() && fs::read(path(number))? == bytes {
            return Ok(false);
        }
        number += 1;
    }
    file::create(&path(number), bytes).map(|()| true)
}

//! Copies another computer's `levels/` into this one's, and replaces nothing.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::file;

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
    let (mut path, mut number) = (to.to_owned(), 1);
    while path.symlink_metadata().is_ok() {
        if path.is_file() && fs::read(&path)? == bytes {
            return Ok(false);
        }
        number += 1;
        let mut name = to.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        if let Some(extension) = to.extension() {
            name.extend([".".as_ref(), extension]);
        }
        path.set_file_name(name);
    }
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    file::create(&path, &bytes).map(|()| true)
}

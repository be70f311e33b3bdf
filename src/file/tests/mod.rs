//! What writing a user's file keeps, and what it refuses.

#[cfg(unix)]
mod unix;

use std::cell::Cell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::Result;
use tempfile::{TempDir, tempdir};

use super::*;

fn sample() -> (PathBuf, TempDir) {
    let folder = tempdir().unwrap();
    let path = folder.path().join("mine");
    fs::write(&path, "old").unwrap();
    (path, folder)
}

fn append(path: &Path, text: &str) -> Result<()> {
    update(path, |old| Ok(([old, text.as_bytes()].concat(), ())))
}

fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

#[test]
fn writers_at_once_keep_each_others_changes() {
    for is_linked in [false, true] {
        let (path, folder) = sample();
        if is_linked {
            fs::hard_link(&path, folder.path().join("hard")).unwrap();
        }
        thread::scope(|scope| {
            for letter in ["w", "x", "y", "z"] {
                let path = &path;
                scope.spawn(move || append(path, letter).unwrap());
            }
        });
        let mut added: Vec<_> = read(&path).chars().skip("old".len()).collect();
        added.sort_unstable();
        assert_eq!(added, ['w', 'x', 'y', 'z']);
        if is_linked {
            assert_eq!(read(&folder.path().join("hard")), read(&path));
        }
    }
}

#[test]
fn an_edit_by_a_program_that_takes_no_lock_is_kept() {
    let (path, _folder) = sample();
    let interfering = |times: usize| {
        let left = Cell::new(times);
        update(&path, |old| {
            if left.replace(left.get().saturating_sub(1)) > 0 {
                fs::write(&path, [old, b"!"].concat())?;
            }
            Ok(([old, b" mine"].concat(), ()))
        })
    };
    interfering(1).unwrap();
    assert_eq!(read(&path), "old! mine");
    let refusal = interfering(usize::MAX).unwrap_err();
    assert_eq!(refusal.to_string(), "another program keeps changing it");
    assert_eq!(read(&path).trim_end_matches('!'), "old! mine");
}

#[test]
fn a_file_that_stays_locked_is_refused() {
    let (path, _folder) = sample();
    let holder = File::open(&path).unwrap();
    holder.lock().unwrap();
    let refusal = append(&path, " new").unwrap_err();
    assert_eq!(refusal.to_string(), "another program has it locked");
    drop(holder);
    assert_eq!(read(&path), "old");
}

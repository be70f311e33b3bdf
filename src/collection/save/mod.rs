//! Makes one change to a level file, and leaves every other byte of it as it was. Nothing is
//! written unless the whole file then reads as it should.

mod arrange;
mod board;
mod describe;
mod level_file;
mod lines;
mod note_lines;
mod outdated;
mod rows;
mod subject;
#[cfg(test)]
mod tests;
mod text_details;
mod undoable;
mod xml;
mod xml_details;

use std::path::Path;

use anyhow::{Context, Result};

use super::{AnyLevel, Details, Entry, MoveList, files};
use crate::file;
pub use describe::UNKNOWN_AUTHOR;
use describe::{credit, describe};
use level_file::{LevelFile, title_or_number};
use subject::Subject;
pub use undoable::{LevelEdit, WrittenEdit, describe_collection, edit_level};

/// Where in a file a level goes.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    /// In place of this entry, which was at this index. If the file no longer has it, at the end.
    Replace(usize, &'a Entry),
    /// After the last level.
    New,
}

/// A level as a file now has it.
pub struct SavedLevel {
    pub index: usize,
    pub entry: Entry,
    /// Whether it went in after the last.
    pub is_added: bool,
    /// How many of its solutions no longer win, and have become snapshots.
    pub snapshots: usize,
    /// Whether one that was read from another file no longer wins. That file is left alone.
    pub outdates_another_file: bool,
}

/// With an empty title, the level goes by its number.
pub fn save_level(
    path: &Path,
    level: &AnyLevel,
    details: &Details,
    slot: Slot,
) -> Result<SavedLevel> {
    update(path, |bytes| put_level(bytes, level, details, slot))
}

/// Writes a solution below a level, unless the file has those moves already, and returns the level
/// as the file then has it. `entry` was at `index` when it was read.
pub fn save_solution(path: &Path, index: usize, entry: &Entry, list: &MoveList) -> Result<Entry> {
    update(path, |bytes| {
        let file = LevelFile::read(bytes)?;
        let index = file.find(index, entry);
        let index = index.context("it no longer has this level")?;
        let file = board::add_moves(file, index, list)?;
        Ok((file.bytes()?, file.numbered(index)))
    })
}

fn update<T>(path: &Path, change: impl Fn(&[u8]) -> Result<(Vec<u8>, T)>) -> Result<T> {
    let saved = || {
        files::check_size(path.metadata().map_or(0, |it| it.len()))?;
        file::update(path, &change)
    };
    saved().with_context(|| files::name(path))
}

fn put_level(
    bytes: &[u8],
    level: &AnyLevel,
    details: &Details,
    slot: Slot,
) -> Result<(Vec<u8>, SavedLevel)> {
    let file = LevelFile::read(bytes)?;
    let old = match slot {
        Slot::Replace(index, entry) => file.find(index, entry).map(|index| (index, entry)),
        Slot::New => None,
    };
    let index = old.map_or(file.entries.len(), |(index, _)| index);
    let (file, snapshots, seen) = match old {
        Some((_, entry)) => {
            let (file, snapshots) = board::replace(file, index, level)?;
            (file, snapshots, Details::of_level(entry))
        }
        None => {
            let file = board::add(&file, level, &title_or_number(&details.title, index))?;
            let file = credit(file, Subject::Level(index), &details.author)?;
            let notes = file.entries[index].notes.clone();
            (
                file,
                0,
                Details {
                    notes,
                    ..details.clone()
                },
            )
        }
    };
    let file = describe(file, Subject::Level(index), &seen, details)?;

    let entry = file.numbered(index);
    let is_here = |moves: &str| entry.move_lists.iter().any(|it| it.text == moves);
    let outdates_another_file = old.is_some_and(|(_, old)| {
        let mut lists = old.move_lists.iter();
        lists.any(|it| !is_here(&it.text) && outdated::stops_winning(&it.text, old, level))
    });
    let is_added = old.is_none();
    let saved = SavedLevel {
        index,
        entry,
        is_added,
        snapshots,
        outdates_another_file,
    };
    Ok((file.bytes()?, saved))
}

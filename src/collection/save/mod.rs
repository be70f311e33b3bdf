//! Puts one level into a file, and leaves every other byte of the file as it was.

mod lines;
mod outdated;
mod rows;
mod splice;
#[cfg(test)]
mod tests;
mod xml;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;

use super::entry::BoardFormat;
use super::{AnyLevel, Collection, Entry, Origin, files, notes};
use crate::file::{self, FileText, Splice};
use crate::sokoban::format::slc;
use splice::{addition, board, renaming, replacement};

/// How gzip and zip files start. A zip file may hold its levels as plain text.
const PACKED: [&[u8]; 2] = [b"\x1f\x8b", b"PK\x03\x04"];

/// Where in a file a level goes.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    /// In place of this entry, which was at this index. If the file no longer has it, at the end.
    Replace(usize, &'a Entry),
    /// After the last level. With an empty title, it goes by its number.
    New { title: &'a str },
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

/// A file's new bytes, and the level that has changed in it.
type Edited = (Vec<u8>, SavedLevel);

/// What is to happen to one level of a file.
struct Change {
    index: usize,
    splices: Vec<Splice>,
    /// The title that it is given, if it is given one.
    title: Option<String>,
    snapshots: usize,
}

pub fn save_level(path: &Path, level: &AnyLevel, slot: Slot) -> Result<SavedLevel> {
    update(path, |bytes| edit(bytes, level, slot))
}

/// Like `save_level`, but only the title changes. `entry` was at `index` when it was read.
pub fn rename_level(path: &Path, index: usize, entry: &Entry, title: &str) -> Result<SavedLevel> {
    update(path, |bytes| rename(bytes, index, entry, title))
}

fn update(path: &Path, change: impl Fn(&[u8]) -> Result<Edited>) -> Result<SavedLevel> {
    let saved = || {
        files::check_size(path.metadata().map_or(0, |it| it.len()))?;
        file::update(path, &change)
    };
    saved().with_context(|| files::name(path))
}

fn edit(bytes: &[u8], level: &AnyLevel, slot: Slot) -> Result<Edited> {
    let plan = |text: &str, old: &[Entry]| {
        let (index, title) = match slot {
            Slot::New { title } => (None, title),
            Slot::Replace(index, entry) => (find(old, index, entry), entry.title.as_str()),
        };
        if let Some(index) = index {
            let (splices, snapshots) = replacement(text, old, index, level)?;
            return Ok(Change {
                index,
                splices,
                title: None,
                snapshots,
            });
        }
        let title = title_or_number(title, old.len());
        Ok(Change {
            index: old.len(),
            splices: addition(text, old, level, &title)?,
            title: Some(title),
            snapshots: 0,
        })
    };
    let (bytes, mut saved) = rewrite(bytes, plan, |entry| entry.level() == Ok(level))?;
    if let (Slot::Replace(_, old), false) = (slot, saved.is_added) {
        let mut lists = old.move_lists.iter();
        let is_here = |moves: &str| saved.entry.move_lists.iter().any(|it| it.text == moves);
        saved.outdates_another_file =
            lists.any(|it| !is_here(&it.text) && outdated::stops_winning(&it.text, old, level));
    }
    Ok((bytes, saved))
}

fn rename(bytes: &[u8], index: usize, entry: &Entry, title: &str) -> Result<Edited> {
    let plan = |text: &str, old: &[Entry]| {
        let index = find(old, index, entry).context("it no longer has this level")?;
        let title = title_or_number(title, index);
        Ok(Change {
            index,
            splices: vec![renaming(text, board(&old[index]), &title)?],
            title: Some(title),
            snapshots: 0,
        })
    };
    rewrite(bytes, plan, |renamed| is_same(renamed, entry))
}

/// Where an entry is now: the file may have been changed since it was read from there.
fn find(entries: &[Entry], index: usize, wanted: &Entry) -> Option<usize> {
    let mut places = [index].into_iter().chain(0..entries.len());
    places.find(|&at| entries.get(at).is_some_and(|it| is_same(it, wanted)))
}

fn title_or_number(title: &str, index: usize) -> String {
    match notes::title(title) {
        title if title.is_empty() => (index + 1).to_string(),
        title => title,
    }
}

/// Makes a change in the file's own encoding and line endings, and checks that it reads back.
fn rewrite(
    bytes: &[u8],
    plan: impl FnOnce(&str, &[Entry]) -> Result<Change>,
    is_right: impl FnOnce(&Entry) -> bool,
) -> Result<Edited> {
    ensure!(
        !PACKED.iter().any(|start| bytes.starts_with(start)),
        "packed files are read but not written, so save under another name"
    );
    let file = FileText::decode(bytes)?;
    let old = entries(&file.text);
    ensure!(
        !old.is_empty() || file.text.trim().is_empty(),
        "it holds something other than levels"
    );

    let Change {
        index,
        splices,
        title,
        snapshots,
    } = plan(&file.text, &old)?;
    let is_unicode = file.is_unicode() && !is_declared_otherwise(bytes);
    ensure!(
        title.as_deref().is_none_or(str::is_ascii) || is_unicode,
        "its text is not Unicode, so a new title must be in plain ASCII"
    );
    let new_text = file.spliced(splices);
    let new_bytes = file.encode(&new_text);
    files::check_size(new_bytes.len() as u64).context("it would become too large")?;

    let mut after = entries(&new_text);
    let is_kept = |at: usize| {
        at == index
            || (written(&old[at]) == written(&after[at]) && old[at].title == after[at].title)
    };
    ensure!(
        after.len() == old.len().max(index + 1)
            && is_right(&after[index])
            && title.is_none_or(|title| after[index].title == title)
            && (0..old.len()).all(is_kept),
        "this level would not read back from it"
    );
    let saved = SavedLevel {
        index,
        entry: after.swap_remove(index),
        is_added: index == old.len(),
        snapshots,
        outdates_another_file: false,
    };
    Ok((new_bytes, saved))
}

fn is_declared_otherwise(bytes: &[u8]) -> bool {
    slc::declared_encoding(bytes).is_some_and(|encoding| encoding != UTF_8)
}

fn entries(text: &str) -> Vec<Entry> {
    Collection::parse(Origin::Text, "", text.into())
        .map_or_else(|_| Vec::new(), |read| read.entries)
}

fn is_same(one: &Entry, other: &Entry) -> bool {
    one.level().ok() == other.level().ok() && one.drawing() == other.drawing()
}

fn written(entry: &Entry) -> (&str, BoardFormat) {
    let board = board(entry);
    (board.lines().rest().trim_end(), board.format)
}

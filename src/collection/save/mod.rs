//! Puts one level into a file, and leaves every other byte of the file as it was.

mod splice;
#[cfg(test)]
mod tests;

use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::entry::{BoardFormat, BoardText};
use super::{AnyLevel, Collection, Entry, Origin, files, notes};
use crate::sokoban::format::slc;
use crate::{file, text};
use splice::{Splice, addition, renaming, replacement};

/// Where in a file a level goes.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    /// In place of this entry, which was at this index. If the file no longer has it, at the end.
    Replace(usize, &'a Entry),
    /// After the last level. With an empty title, it goes by its number.
    New { title: &'a str },
}

/// A file's new bytes, and the index and entry of the level that has changed in it.
type Edited = (Vec<u8>, usize, Entry);

/// What is to happen to one level of a file.
struct Change {
    index: usize,
    splice: Splice,
    /// The title that it is given, if it is given one.
    title: Option<String>,
}

/// Returns the level's index, and its entry as the file now has it.
pub fn save_level(path: &Path, level: &AnyLevel, slot: Slot) -> Result<(usize, Entry)> {
    update(path, |bytes| edit(bytes, level, slot))
}

/// Like `save_level`, but only the title changes. `entry` was at `index` when it was read.
pub fn rename_level(
    path: &Path,
    index: usize,
    entry: &Entry,
    title: &str,
) -> Result<(usize, Entry)> {
    update(path, |bytes| rename(bytes, index, entry, title))
}

fn update(path: &Path, change: impl FnOnce(&[u8]) -> Result<Edited>) -> Result<(usize, Entry)> {
    let saved = || {
        let bytes = match files::read_path(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let (bytes, index, entry) = change(&bytes)?;
        file::replace_through_links(path, &bytes)?;
        anyhow::Ok((index, entry))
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
            let (splice, title) = (replacement(text, old, index, level)?, None);
            return Ok(Change {
                index,
                splice,
                title,
            });
        }
        let title = title_or_number(title, old.len());
        Ok(Change {
            index: old.len(),
            splice: addition(text, old, level, &title)?,
            title: Some(title),
        })
    };
    rewrite(bytes, plan, |entry| entry.level() == Ok(level))
}

fn rename(bytes: &[u8], index: usize, entry: &Entry, title: &str) -> Result<Edited> {
    let plan = |text: &str, old: &[Entry]| {
        let index = find(old, index, entry).context("it no longer has this level")?;
        let title = title_or_number(title, index);
        Ok(Change {
            index,
            splice: renaming(text, board(&old[index]), &title)?,
            title: Some(title),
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
    // Boards are ASCII, so where the rest is not Unicode it is enough to carry each byte through.
    let (marked, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
    let (mark, body) = bytes.split_at(mark);
    let is_bytes = marked == UTF_8 && str::from_utf8(body).is_err();
    let encoding = if is_bytes { WINDOWS_1252 } else { marked };
    let old_text = encoding.decode_without_bom_handling_and_without_replacement(body);
    let old_text = old_text.context("its text is damaged")?;
    let old = entries(&old_text);
    ensure!(
        !old.is_empty() || old_text.trim().is_empty(),
        "it holds something other than levels"
    );

    let Change {
        index,
        splice: (span, new),
        title,
    } = plan(&old_text, &old)?;
    ensure!(
        title.as_deref().is_none_or(str::is_ascii) || !(is_bytes || is_declared_otherwise(bytes)),
        "its text is not Unicode, so a new title must be in plain ASCII"
    );
    let new = new.replace('\n', line_ending(&old_text));
    let new_text = [&old_text[..span.start], &new, &old_text[span.end..]].concat();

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
    let units = new_text.encode_utf16();
    let body = match encoding {
        _ if encoding == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
        _ => encoding.encode(&new_text).0.into_owned(),
    };
    Ok(([mark, &body].concat(), index, after.swap_remove(index)))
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

fn board(entry: &Entry) -> &BoardText {
    entry
        .board
        .as_ref()
        .expect("an entry from a file has its text")
}

fn written(entry: &Entry) -> (&str, BoardFormat) {
    let board = board(entry);
    (board.lines().rest().trim_end(), board.format)
}

fn line_ending(text: &str) -> &str {
    let line = &text[..text::line_len(text.as_bytes())];
    match &line[line.trim_end_matches(['\r', '\n']).len()..] {
        "" => "\n",
        ending => ending,
    }
}

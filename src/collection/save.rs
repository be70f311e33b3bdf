//! Puts one level into a file, and leaves every other byte of the file as it was.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::entry::{BoardText, Format};
use super::{AnyLevel, Collection, Entry, Origin, files, notes};
use crate::sokoban::format::slc;
use crate::text::{self, Lines};

/// Where in a file a level goes.
#[derive(Clone, Copy)]
pub enum Slot<'a> {
    /// In place of this entry, which was at this index. If the file no longer has it, at the end.
    Replace(usize, &'a Entry),
    /// After the last level. With an empty title, it goes by its number.
    New { title: &'a str },
}

/// Returns the level's index, and its entry as the file now has it.
pub fn save_level(path: &Path, level: &AnyLevel, slot: Slot) -> Result<(usize, Entry)> {
    let saved = || {
        let bytes = match files::read_path(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes?,
        };
        let (bytes, index, entry) = edit(&bytes, level, slot)?;
        replace_file(path, &bytes).map(|()| (index, entry))
    };
    saved().with_context(|| files::name(path))
}

fn edit(bytes: &[u8], level: &AnyLevel, slot: Slot) -> Result<(Vec<u8>, usize, Entry)> {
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

    // The file may have been changed since the level was read from it.
    let (index, title) = match slot {
        Slot::New { title } => (None, title),
        Slot::Replace(index, wanted) => {
            let mut places = [index].into_iter().chain(0..old.len());
            let found = places.find(|&at| old.get(at).is_some_and(|it| is_same(it, wanted)));
            (found, wanted.title.as_str())
        }
    };
    let title = match notes::title(title) {
        title if title.is_empty() => (old.len() + 1).to_string(),
        title => title,
    };
    let (span, new) = match index {
        Some(index) => replacement(&old_text, &old, index, level)?,
        None => addition(&old_text, &old, level, &title)?,
    };
    let index = index.unwrap_or(old.len());
    ensure!(
        new.is_ascii() || index < old.len() || !(is_bytes || is_declared_otherwise(bytes)),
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
            && after[index].level() == Ok(level)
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

fn written(entry: &Entry) -> (&str, Format) {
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

/// The part of the text to replace, and what with.
fn replacement(
    text: &str,
    old: &[Entry],
    index: usize,
    level: &AnyLevel,
) -> Result<(Range<usize>, String)> {
    let BoardText { span, format, .. } = board(&old[index]);
    if old[index].level() == Ok(level) {
        return Ok((0..0, String::new()));
    }
    match format {
        Format::Slc => return Ok((span.clone(), element(level, &text[span.clone()], "")?)),
        Format::Digits => bail!("digit grids are read but not written, so save under another name"),
        _ => {}
    }
    // The par and the seed were those of the old board. They stand among the keys just below it.
    let end = old
        .get(index + 1)
        .map_or(text.len(), |next| board(next).span.start);
    let mut below = Lines::new(&text[span.end..end], 0);
    let mut new = level.to_string();
    while let Some(line) = below.clone().next()
        && let Some((key, _)) = notes::key_value(line.text)
    {
        below.next();
        if !matches!(key, "par" | "seed") {
            new.extend([line.text, "\n"]);
        }
    }
    Ok((span.start..end - below.rest().len(), new))
}

fn addition(
    text: &str,
    old: &[Entry],
    level: &AnyLevel,
    title: &str,
) -> Result<(Range<usize>, String)> {
    let (at, new) = match old.last().map(board) {
        Some(last) if last.format == Format::Slc => (
            last.span.end,
            format!("\n    {}", element(level, "", title)?),
        ),
        last => {
            let gap = match last {
                None => "",
                Some(_) if text.ends_with(['\n', '\r']) => "\n",
                Some(_) => "\n\n",
            };
            // With a title of its own, it cannot take the last note above it for one.
            let entry = Entry::new(title, level.clone());
            (text.len(), format!("{gap}{entry}"))
        }
    };
    Ok((at..at, new))
}

fn element(level: &AnyLevel, old_element: &str, title: &str) -> Result<String> {
    match level {
        AnyLevel::Sokoban(level) => Ok(slc::write(level, old_element, title)),
        AnyLevel::Fling(_) => bail!("an SLC file holds only Sokoban levels"),
    }
}

/// Replaces a file whole or not at all, through any link to it and with its permissions.
fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    // Opening it refuses a read-only file, and gives a new one the usual permissions.
    let permissions = File::options()
        .create(true)
        .append(true)
        .open(path)?
        .metadata()?
        .permissions();
    let path = fs::canonicalize(path)?;
    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(&path))?;
    file.write_all(bytes)?;
    file.as_file().set_permissions(permissions)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fling::Board;
    use crate::sokoban::Level;

    const NEW: Slot = Slot::New { title: "" };

    fn longer() -> AnyLevel {
        AnyLevel::Sokoban(Level::drawn("######|#@$ .#|######"))
    }

    fn replace(bytes: &[u8], index: usize) -> Vec<u8> {
        let old = entries(&UTF_8.decode(bytes).0);
        edit(bytes, &longer(), Slot::Replace(index, &old[index]))
            .unwrap()
            .0
    }

    #[test]
    fn only_the_board_and_its_par_change() {
        let file = |board: &[u8]| {
            let above = b"Caf\xe9 \x81\r\n\r\n; One\r\n";
            [
                above,
                board,
                b"Author: Zo\xeb\r\nA note\r\n\r\n; Two\r\n5#|#.$@#|5#",
            ]
            .concat()
        };
        let before = file(b"#####\r\n#@$.#\r\n#####\r\nPar: 1\r\n");
        assert_eq!(replace(&before, 0), file(b"######\r\n#@$ .#\r\n######\r\n"));
    }

    #[test]
    fn a_broken_level_is_mended_in_utf_16() {
        let wide = |text: &str| {
            text.encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect::<Vec<_>>()
        };
        let mended = replace(&wide("\u{feff}倉庫\n######\n# $ .#\n######\n"), 0);
        assert_eq!(mended, wide("\u{feff}倉庫\n######\n#@$ .#\n######\n"));
    }

    #[test]
    fn an_slc_level_keeps_its_title_and_author() {
        let file = |level: &str| format!("<SokobanLevels><!-- kept -->{level}</SokobanLevels>");
        let before = file(
            "<Level Id='A &amp; \"B\"' Width='5' Copyright='C'><L>#####</L><L>#@$.#</L><L>#####</L></Level>",
        );
        let after = file(
            "<Level Id=\"A &amp; &quot;B&quot;\" Copyright=\"C\" Width=\"6\" Height=\"3\">\n      \
             <L>######</L>\n      <L>#@$ .#</L>\n      <L>######</L>\n    </Level>",
        );
        assert_eq!(
            String::from_utf8(replace(before.as_bytes(), 0)).unwrap(),
            after
        );
        assert_eq!(edit(before.as_bytes(), &longer(), NEW).unwrap().1, 1);
    }

    #[test]
    fn a_new_level_goes_after_the_last_note() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.txt");
        assert_eq!(save_level(&path, &longer(), NEW).unwrap().0, 0);
        fs::write(&path, fs::read_to_string(&path).unwrap() + "\nA note").unwrap();
        let board = AnyLevel::Fling(Board::drawn("O.O"));
        assert_eq!(save_level(&path, &board, NEW).unwrap().0, 1);
        let read = Collection::open(&path, None).unwrap();
        assert_eq!(read.entries[0].notes, "A note");
        assert_eq!(read.entries[1].level(), Ok(&board));
    }

    #[test]
    fn a_level_that_has_left_the_file_replaces_no_other() {
        let gone = Entry::new("", AnyLevel::Sokoban(Level::drawn("#####|#.$@#|#####")));
        assert_eq!(
            edit(b"5#|#@$.#|5#", &longer(), Slot::Replace(0, &gone))
                .unwrap()
                .1,
            1
        );
    }

    #[test]
    fn a_title_that_the_encoding_may_not_hold_is_refused() {
        let add = |file: &[u8], title| edit(file, &longer(), Slot::New { title });
        assert_eq!(add(b"5#|#@$.#|5#", "Café").unwrap().2.title, "Café");
        assert_eq!(add(b"\xe9\n5#|#@$.#|5#", "Hall").unwrap().2.title, "Hall");
        assert!(add(b"\xe9\n5#|#@$.#|5#", "Café").is_err());
    }

    #[test]
    fn a_file_of_something_else_is_left_alone() {
        assert!(edit(b"Dear diary", &longer(), NEW).is_err());
    }
}

//! Giving a level or a collection another title, author or notes, one at a time.

use std::collections::HashMap;

use anyhow::{Context, Result, ensure};

use super::level_file::{
    LevelFile, NO_DIGITS, are_same_notes, board, has_same_play, is_unchanged, title_or_number,
};
use super::subject::{Field, Subject};
use super::text_details::TextPart;
use super::xml_details;
use crate::collection::entry::BoardFormat;
use crate::collection::keys::content;
use crate::collection::{Details, Entry, notes};
use crate::text;

/// The author of a level that names none, in a file that would otherwise credit it to another.
pub const UNKNOWN_AUTHOR: &str = "Unknown";

/// Writes those of the `new` details that differ from the ones that the author has `seen`.
pub fn describe<'a>(
    mut file: LevelFile<'a>,
    subject: Subject,
    seen: &Details,
    new: &Details,
) -> Result<LevelFile<'a>> {
    if new.title != seen.title {
        let title = match subject {
            Subject::Collection => notes::title(&new.title),
            Subject::Level(index) => title_or_number(&new.title, index),
        };
        file.check_holds(&title)?;
        file = set(file, subject, Field::Title, &title)?;
    }
    if new.author != seen.author {
        file = credit(file, subject, &new.author)?;
    }
    if new.notes != seen.notes {
        let notes = edited_notes(
            &file,
            &details(&file, subject).notes,
            &seen.notes,
            &new.notes,
        )?;
        file = set(file, subject, Field::Notes, &notes)?;
    }
    Ok(file)
}

/// A level with no author is never left to take the collection's.
pub fn credit<'a>(file: LevelFile<'a>, subject: Subject, author: &str) -> Result<LevelFile<'a>> {
    let mut author = notes::title(author);
    file.check_holds(&author)?;
    if author.is_empty() && subject != Subject::Collection && file.header.author.is_some() {
        author = UNKNOWN_AUTHOR.to_owned();
    }
    set(file, subject, Field::Author, &author)
}

/// The details as the file has them now.
pub fn details(file: &LevelFile, subject: Subject) -> Details {
    match subject {
        Subject::Level(index) => Details::of_level(&file.entries[index]),
        Subject::Collection => {
            let [title, author] = [&file.header.title, &file.header.author].map(Option::as_deref);
            Details::new(
                title.unwrap_or_default(),
                author.unwrap_or_default(),
                &file.header.notes,
            )
        }
    }
}

/// The new notes, with each line that the author has left alone as it is `in_file`. The two differ
/// if the file is not in Unicode.
fn edited_notes(file: &LevelFile, in_file: &str, seen: &str, new: &str) -> Result<String> {
    let pairs = || seen.lines().zip(in_file.lines());
    ensure!(
        seen.lines().count() == in_file.lines().count()
            && pairs().all(|(seen, line)| seen == line || !(seen.is_ascii() && line.is_ascii())),
        "someone else has changed these notes meanwhile"
    );
    let (kept, mut notes) = (HashMap::<_, _>::from_iter(pairs()), String::new());
    for line in new.lines().map(text::clean) {
        match kept.get(line.as_str()) {
            Some(line) => notes::push_line(&mut notes, line),
            None => {
                file.check_holds(&line)?;
                notes::push_line(&mut notes, content(&line));
            }
        }
    }
    Ok(notes.trim_end().to_owned())
}

fn set<'a>(
    file: LevelFile<'a>,
    subject: Subject,
    field: Field,
    value: &str,
) -> Result<LevelFile<'a>> {
    let old = details(&file, subject);
    let mut wanted = old.clone();
    let (slot, name) = match field {
        Field::Title => (&mut wanted.title, "this title"),
        Field::Author => (&mut wanted.author, "this author"),
        Field::Notes => (&mut wanted.notes, "these notes"),
    };
    value.clone_into(slot);
    if wanted == old {
        return Ok(file);
    }
    let index = match subject {
        Subject::Level(index) => index,
        Subject::Collection => 0,
    };
    let entry = file.entries.get(index).context("it has no level")?;
    ensure!(board(entry).format != BoardFormat::Digits, NO_DIGITS);
    let ways = match file.is_slc() {
        true => vec![xml_details::change(&file, subject, field, value)?],
        false => TextPart::of(&file, subject).changes(field, &old, value),
    };
    let is_right = |new: &LevelFile| {
        keeps_the_rest(&file, new, subject, field)
            && has(&details(new, subject), &wanted, new.is_slc())
    };
    let new = file.try_splices(ways, is_right);
    new.with_context(|| format!("{name} would not read back from it"))
}

/// An SLC file keeps an address apart from its other notes, so there their order may change.
fn has(found: &Details, wanted: &Details, in_any_order: bool) -> bool {
    let ordered = |notes: &str| {
        let mut lines = Vec::from_iter(notes.lines());
        if in_any_order {
            lines.sort_unstable();
        }
        lines.join("\n")
    };
    (&found.title, &found.author) == (&wanted.title, &wanted.author)
        && are_same_notes(&ordered(&found.notes), &ordered(&wanted.notes))
}

fn keeps_the_rest(old: &LevelFile, new: &LevelFile, subject: Subject, field: Field) -> bool {
    // The levels that name no author follow the collection's.
    let is_kept = |(old, new): (&Entry, &Entry)| {
        has_same_play(old, new)
            && (old.title == new.title && are_same_notes(&old.notes, &new.notes))
            && (old.author == new.author || field == Field::Author)
    };
    match subject {
        Subject::Collection => {
            old.entries.len() == new.entries.len()
                && old.entries.iter().zip(&new.entries).all(is_kept)
        }
        Subject::Level(index) => {
            new.keeps_others(&old.entries, index, is_unchanged)
                && new.has_header_of(old)
                && has_same_play(&old.entries[index], &new.entries[index])
        }
    }
}

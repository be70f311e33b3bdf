//! Which part of a file's text a change replaces, and with what.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::board;
use crate::collection::entry::{BoardFormat, BoardText};
use crate::collection::{AnyLevel, Entry, notes};
use crate::sokoban::format::slc;
use crate::text::Lines;

/// Text to put in place of a span of the old text.
pub type Splice = (Range<usize>, String);

const NO_DIGITS: &str = "digit grids are read but not written, so save under another name";

pub fn replacement(text: &str, old: &[Entry], index: usize, level: &AnyLevel) -> Result<Splice> {
    let BoardText { span, format, .. } = board(&old[index]);
    if old[index].level() == Ok(level) {
        return Ok((0..0, String::new()));
    }
    match format {
        BoardFormat::Slc => return Ok((span.clone(), element(level, &text[span.clone()], "")?)),
        BoardFormat::Digits => bail!(NO_DIGITS),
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

pub fn addition(text: &str, old: &[Entry], level: &AnyLevel, title: &str) -> Result<Splice> {
    let (at, new) = match old.last().map(board) {
        Some(last) if last.format == BoardFormat::Slc => (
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

/// The title changes on the line that holds it, and otherwise goes in a key below the board.
pub fn renaming(text: &str, board: &BoardText, title: &str) -> Result<Splice> {
    let BoardText { span, format, .. } = board;
    ensure!(*format != BoardFormat::Digits, NO_DIGITS);
    if *format == BoardFormat::Slc {
        let element = slc::rename(&text[span.clone()], title).context("the level is empty")?;
        return Ok((span.clone(), element));
    }
    if let Some(number) = board.title_line {
        let mut lines = Lines::new(text, 1);
        lines.by_ref().take(number - 1).for_each(drop);
        let start = text.len() - lines.rest().len();
        let old = lines.rest().split(['\r', '\n']).next().unwrap_or_default();
        let is_commented = old.trim_start().starts_with(';');
        let new = match notes::key_value(old).and(old.split_once(':')) {
            Some((key, _)) => Some(format!("{key}: {title}")),
            None if !notes::can_be_title(title) => None,
            None if is_commented || !notes::is_plain_title(title) => Some(format!("; {title}")),
            None => Some(title.to_owned()),
        };
        if let Some(new) = new {
            return Ok((start..start + old.len(), new));
        }
    }
    let is_ended = text[..span.end].ends_with(['\n', '\r']);
    let ending = if is_ended { "" } else { "\n" };
    Ok((span.end..span.end, format!("{ending}Title: {title}\n")))
}

fn element(level: &AnyLevel, old_element: &str, title: &str) -> Result<String> {
    match level {
        AnyLevel::Sokoban(level) => Ok(slc::write(level, old_element, title)),
        AnyLevel::Fling(_) => bail!("an SLC file holds only Sokoban levels"),
    }
}

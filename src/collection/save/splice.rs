//! Which parts of a file's text a change replaces, and with what.

use anyhow::{Context, Result, bail, ensure};

use super::lines::lines;
use super::{outdated, rows, xml};
use crate::collection::entry::{BoardFormat, BoardText};
use crate::collection::{AnyLevel, Entry, notes};
use crate::file::Splice;
use crate::sokoban::Level;
use crate::sokoban::format::slc;
use crate::text::Lines;

const NO_DIGITS: &str = "digit grids are read but not written, so save under another name";

pub fn board(entry: &Entry) -> &BoardText {
    let board = entry.board.as_ref();
    board.expect("an entry from a file has its text")
}

/// Also tells how many solutions become snapshots.
pub fn replacement(
    text: &str,
    old: &[Entry],
    index: usize,
    level: &AnyLevel,
) -> Result<(Vec<Splice>, usize)> {
    let (entry, BoardText { span, format, .. }) = (&old[index], board(&old[index]));
    if entry.level() == Ok(level) {
        return Ok((Vec::new(), 0));
    }
    ensure!(*format != BoardFormat::Digits, NO_DIGITS);
    if *format == BoardFormat::Slc {
        let level = slc_level(level)?;
        let mut splices = xml::redraw(text, span.clone(), level);
        splices.extend(largest_sizes(text, old, index, level));
        return Ok((splices, 0));
    }
    let next = old.get(index + 1).map(board);
    let below = Vec::from_iter(lines(
        text,
        span.end..next.map_or(text.len(), |it| it.span.start),
    ));
    let mut splices = outdated::demote_solutions(&below, entry, level);
    let snapshots = splices.len();
    splices.extend(outdated::drop_keys(&below));
    splices.extend(rows::redraw(text, span.clone(), entry.level().ok(), level)?);
    Ok((splices, snapshots))
}

pub fn addition(text: &str, old: &[Entry], level: &AnyLevel, title: &str) -> Result<Vec<Splice>> {
    let gap = match old.last().map(board) {
        Some(last) if last.format == BoardFormat::Slc => {
            let (level, at) = (slc_level(level)?, last.span.end);
            let mut splices = largest_sizes(text, old, old.len(), level);
            splices.push((at..at, format!("\n    {}", slc::write(level, "", title))));
            return Ok(splices);
        }
        None => "",
        Some(_) if text.ends_with(['\n', '\r']) => "\n",
        Some(_) => "\n\n",
    };
    // With a title of its own, it cannot take the last note above it for one.
    let entry = Entry::new(title, level.clone());
    Ok(vec![(text.len()..text.len(), format!("{gap}{entry}"))])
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

fn slc_level(level: &AnyLevel) -> Result<&Level> {
    match level {
        AnyLevel::Sokoban(level) => Ok(level),
        AnyLevel::Fling(_) => bail!("an SLC file holds only Sokoban levels"),
    }
}

fn largest_sizes(text: &str, old: &[Entry], index: usize, level: &Level) -> Vec<Splice> {
    let starts = Vec::from_iter(old.iter().map(|entry| board(entry).span.start));
    xml::largest_sizes(text, old, &starts, index, level)
}

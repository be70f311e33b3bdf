//! A board in place of another or after the last, and moves below one.

use anyhow::{Context, Result, bail, ensure};

use super::level_file::{LevelFile, NO_DIGITS, board, has_same_credits, is_unchanged};
use super::{arrange, outdated, rows, xml};
use crate::collection::entry::{BoardFormat, BoardText};
use crate::collection::write::written_moves;
use crate::collection::{AnyLevel, Entry, MoveList};
use crate::file::Splice;
use crate::sokoban::Level;
use crate::sokoban::format::slc;

const UNREADABLE: &str = "this level, with any solutions, would not read back from it";

/// Also tells how many solutions become snapshots.
pub fn replace<'a>(
    file: LevelFile<'a>,
    index: usize,
    level: &AnyLevel,
) -> Result<(LevelFile<'a>, usize)> {
    if file.entries[index].level() == Ok(level) {
        return Ok((file, 0));
    }
    let redrawn = replacement(&file, index, level)?;
    let demoted = outdated::demote_solutions(&file, index, level);
    let snapshots = demoted.len();
    // Moves above a board can be its own just because they win it.
    let has_as_many_lists =
        |(old, new): (&Entry, &Entry)| old.move_lists.len() == new.move_lists.len();
    let is_right = |new: &LevelFile| {
        new.keeps_others(&file.entries, index, has_same_credits)
            && file.entries.iter().zip(&new.entries).all(has_as_many_lists)
            && new.entries[index].level() == Ok(level)
    };
    // Above a board, an added heading could be taken for its title. Then the moves go without.
    let ways = vec![[redrawn.clone(), demoted].concat(), redrawn];
    let new = file.try_splices(ways, is_right);
    Ok((new.context(UNREADABLE)?, snapshots))
}

fn replacement(file: &LevelFile, index: usize, level: &AnyLevel) -> Result<Vec<Splice>> {
    let (text, entry) = (file.text(), &file.entries[index]);
    let BoardText { span, format, .. } = board(entry);
    ensure!(*format != BoardFormat::Digits, NO_DIGITS);
    if *format == BoardFormat::Slc {
        let level = slc_level(level)?;
        let mut splices = xml::redraw(text, span.clone(), level);
        splices.extend(xml::largest_sizes(
            file,
            index,
            [level.width(), level.height()],
        ));
        return Ok(splices);
    }
    let rows = rows::redraw(text, span.clone(), entry.level().ok(), level);
    Ok([rows, outdated::drop_keys(file, index)].concat())
}

pub fn add<'a>(file: &LevelFile<'a>, level: &AnyLevel, title: &str) -> Result<LevelFile<'a>> {
    file.check_holds(title)?;
    let (ways, index) = (additions(file, level, title)?, file.entries.len());
    let is_added = |new: &LevelFile, alike| {
        new.keeps_others(&file.entries, index, alike)
            && new.entries[index].level() == Ok(level)
            && new.entries[index].title == title
    };
    let is_exact = |new: &LevelFile| is_added(new, is_unchanged) && new.has_header_of(file);
    // A second level can show that a line was not the collection's note, but the first level's.
    let is_credited_alike = |new: &LevelFile| is_added(new, has_same_credits);
    let exact = file.try_splices(ways.clone(), is_exact);
    exact
        .or_else(|| file.try_splices(ways, is_credited_alike))
        .context(UNREADABLE)
}

pub fn add_moves<'a>(file: LevelFile<'a>, index: usize, list: &MoveList) -> Result<LevelFile<'a>> {
    ensure!(!file.is_slc(), "an SLC file has no place for a solution");
    let old = &file.entries[index];
    let has_them = |entry: &Entry| entry.move_lists.iter().any(|it| it.text == list.text);
    if has_them(old) {
        return Ok(file);
    }
    let end = arrange::extent(&file, index).end;
    let moves = format!("\n{}", written_moves(list, old.level().ok()).trim_end());
    let is_right = |new: &LevelFile| {
        new.keeps_others(&file.entries, index, is_unchanged)
            && has_same_credits(old, &new.entries[index])
            && has_them(&new.entries[index])
    };
    let new = file.try_splices(vec![vec![(end..end, moves)]], is_right);
    new.context("these moves would not read back from it")
}

/// The level in each of the layouts that a file may have.
fn additions(file: &LevelFile, level: &AnyLevel, title: &str) -> Result<Vec<Vec<Splice>>> {
    let text = file.text();
    let gap = match file.entries.last().map(board) {
        Some(last) if last.format == BoardFormat::Slc => {
            let (level, at) = (slc_level(level)?, last.span.end);
            let size = [level.width(), level.height()];
            let mut splices = xml::largest_sizes(file, file.entries.len(), size);
            splices.push((at..at, format!("\n    {}", slc::write(level, "", title))));
            return Ok(vec![splices]);
        }
        None => "",
        Some(_) if text.ends_with(['\n', '\r']) => "\n",
        Some(_) => "\n\n",
    };
    let mut layouts = vec![
        // With a title of its own, it cannot take the last note above it for one.
        Entry::new(title, level.clone()).to_string(),
        format!("; {title}\n{level}"),
        format!("{level}; {title}\n"),
        format!("{level}Title: {title}\n"),
        format!("Title: {title}\n{level}"),
        format!("Title: {title}\n\n{level}"),
    ];
    let next = file.entries.last().and_then(|it| counted_on(&it.title));
    layouts.extend(next.map(|heading| format!("; {heading}\n{level}Title: {title}\n")));
    let appended = |layout| vec![(text.len()..text.len(), format!("{gap}{layout}"))];
    Ok(layouts.into_iter().map(appended).collect())
}

/// `Level 8` for `Level 7`.
fn counted_on(title: &str) -> Option<String> {
    let (label, rest) = title.split_at(title.find(|sign: char| sign.is_ascii_digit())?);
    let digits = rest.split(|sign: char| !sign.is_ascii_digit()).next()?;
    Some(format!(
        "{label}{}",
        digits.parse::<usize>().ok()?.checked_add(1)?
    ))
}

fn slc_level(level: &AnyLevel) -> Result<&Level> {
    match level {
        AnyLevel::Sokoban(level) => Ok(level),
        AnyLevel::Fling(_) => bail!("an SLC file holds only Sokoban levels"),
    }
}

//! What a file says of a board that stops being true when the board changes.

use std::ops::Range;

use super::level_file::{LevelFile, board};
use super::lines::PlacedLine;
use crate::collection::keys::{Keyword, content, headed_moves, key_value};
use crate::collection::{AnyLevel, Entry};
use crate::file::Splice;

/// How a heading starts that says what a move list is.
const HEADINGS: [&str; 3] = ["solution", "best solution", SNAPSHOT];
const SNAPSHOT: &str = "Snapshot";

/// Drops the lines that give a level its par and its seed.
pub fn drop_keys(file: &LevelFile, index: usize) -> Vec<Splice> {
    let Entry { par, seed, .. } = file.entries[index];
    let is_outdated = |line: &PlacedLine| match key_value(line.text) {
        Some((Keyword::Par, value)) => par.is_some_and(|par| value.parse() == Ok(par)),
        Some((Keyword::Seed, value)) => seed.is_some_and(|seed| value.parse() == Ok(seed)),
        _ => false,
    };
    let lines = file.lines(file.level_start(index)..file.level_start(index + 1));
    let outdated = lines.into_iter().filter(is_outdated);
    outdated
        .map(|it| (it.start..it.next, String::new()))
        .collect()
}

/// Whether the moves won the old board, and do not win the new one.
pub fn stops_winning(moves: &str, old: &Entry, new: &AnyLevel) -> bool {
    old.is_won_by(moves) && !new.is_won_by(moves)
}

/// Heads each solution of a level that does not win `new` as a snapshot. Its moves stay as they are.
pub fn demote_solutions(file: &LevelFile, index: usize, new: &AnyLevel) -> Vec<Splice> {
    let old = &file.entries[index];
    let lists = old.move_lists.iter().zip(&board(old).list_starts);
    let mut outdated = lists
        .filter(|(list, _)| stops_winning(&list.text, old, new))
        .peekable();
    let lines = file.lines(0..outdated.peek().map_or(0, |_| file.level_start(index + 1)));
    let demote = |index: usize| new_heading(&lines[..index], &lines[index]);
    outdated.map(|(_, start)| demote(start.line - 1)).collect()
}

/// The span of the words that make this line a heading.
fn heading(line: &PlacedLine) -> Option<Range<usize>> {
    let said = content(line.text);
    let opening = |words: &str| {
        said.get(..words.len())
            .filter(|it| it.eq_ignore_ascii_case(words))
    };
    Some(line.span_of(HEADINGS.into_iter().find_map(opening)?))
}

/// Changes the heading on the first line of the moves or just above it, or else adds one.
fn new_heading(above: &[PlacedLine], first: &PlacedLine) -> Splice {
    let said = above.iter().rfind(|line| !line.text.is_empty());
    let said = said.filter(|line| headed_moves(line.text).is_none());
    match heading(first).or_else(|| heading(said?)) {
        Some(words) => (words, SNAPSHOT.to_owned()),
        None => (first.start..first.start, format!("{SNAPSHOT}\n")),
    }
}

//! What a file says below a board that stops being true when the board changes.

use std::ops::Range;

use super::lines::PlacedLine;
use crate::collection::keys::{Keyword, headed_moves, key};
use crate::collection::{AnyLevel, Entry, Notation, with_level};
use crate::file::Splice;

/// How a heading starts that says what a move list is.
const HEADINGS: [&str; 3] = ["solution", "best solution", SNAPSHOT];
const SNAPSHOT: &str = "Snapshot";

/// Drops the old board's par and seed. They stand among the keys just below it.
pub fn drop_keys(below: &[PlacedLine]) -> impl Iterator<Item = Splice> {
    let keys = below.iter().map_while(|line| Some((key(line.text)?, line)));
    keys.filter(|(key, _)| matches!(*key, Keyword::Par | Keyword::Seed))
        .map(|(_, line)| (line.start..line.next, String::new()))
}

/// Whether the moves won the old board, and do not win the new one.
pub fn stops_winning(moves: &str, old: &Entry, new: &AnyLevel) -> bool {
    let wins = |level: &AnyLevel| with_level!(level, |level| level.read_win(moves).is_some());
    old.level().is_ok_and(wins) && !wins(new)
}

/// Heads each solution of `old` that does not win `new` as a snapshot. Its moves stay as they are.
pub fn demote_solutions(below: &[PlacedLine], old: &Entry, new: &AnyLevel) -> Vec<Splice> {
    let (mut splices, mut from) = (Vec::new(), 0);
    for list in &old.move_lists {
        let found =
            (from..below.len()).find_map(|at| Some((at, line_count(&below[at..], &list.text)?)));
        let Some((first, count)) = found else {
            break;
        };
        if stops_winning(&list.text, old, new) {
            splices.push(new_heading(&below[from..first], &below[first]));
        }
        from = first + count;
    }
    splices
}

/// How many of these lines spell out the moves, if they start with them.
fn line_count(lines: &[PlacedLine], mut moves: &str) -> Option<usize> {
    for (index, line) in lines.iter().enumerate() {
        let part = match headed_moves(line.text) {
            Some((_, part)) => part,
            None if line.text.is_empty() => return None,
            None if index > 0 && line.text.starts_with("::") => continue,
            None => line.text,
        };
        moves = moves.trim_start_matches(',').strip_prefix(part.trim())?;
        if moves.is_empty() {
            return Some(index + 1);
        }
    }
    None
}

/// The span of the words that make this line a heading.
fn heading(line: &PlacedLine) -> Option<Range<usize>> {
    let said = line.text.trim_start_matches([';', ' ', '\t']);
    let opens = |words: &&str| {
        said.get(..words.len())
            .is_some_and(|it| it.eq_ignore_ascii_case(words))
    };
    let start = line.span().end - said.len();
    Some(start..start + HEADINGS.into_iter().find(opens)?.len())
}

/// Changes the heading on the first line of the moves or just above it, or else adds one.
fn new_heading(above: &[PlacedLine], first: &PlacedLine) -> Splice {
    let said = above.iter().rfind(|line| !line.text.is_empty());
    match heading(first).or_else(|| heading(said?)) {
        Some(words) => (words, SNAPSHOT.to_owned()),
        None => (first.start..first.start, format!("{SNAPSHOT}\n")),
    }
}

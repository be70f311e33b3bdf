//! A changed board in a text file, written the way that the old one was.

use std::ops::Range;

use super::lines::{PlacedLine, lines};
use crate::collection::AnyLevel;
use crate::file::Splice;

/// `span` holds the rows of `old`, which is `None` if it was broken.
pub fn redraw(
    text: &str,
    span: Range<usize>,
    old: Option<&AnyLevel>,
    new: &AnyLevel,
) -> Vec<Splice> {
    let rows = Vec::from_iter(lines(text, span.clone()));
    let (old_text, new_text) = (
        old.map(AnyLevel::to_string).unwrap_or_default(),
        new.to_string(),
    );
    let is_fling = matches!((old, new), (Some(AnyLevel::Fling(_)), AnyLevel::Fling(_)));
    if is_fling && let Some(splices) = change_squares(&rows, &old_text, &new_text) {
        return splices;
    }
    let written = Vec::from_iter(rows.iter().map(|row| without_remark(row.text)));
    let styled = in_style_of(&written, &new_text);
    let is_plain = |row: &&str| row.chars().all(|symbol| "#@+$*. -_\t".contains(symbol));
    let heights = [old_text.lines().count(), styled.len()];
    if heights != [rows.len(); 2] || !written.iter().all(is_plain) {
        let end = rows.last().map_or(span.end, |last| last.span().end);
        let start = rows.first().map_or(span.start, |first| first.start);
        return vec![(start..end, styled.join("\n"))];
    }
    let is_changed = old_text
        .lines()
        .zip(new_text.lines())
        .map(|(old, new)| old != new);
    let spans = (rows.iter().zip(written)).map(|(row, text)| row.start..row.start + text.len());
    let splices = spans.zip(styled).zip(is_changed);
    splices.filter(|it| it.1).map(|it| it.0).collect()
}

/// A row without the remark that may follow it, as in `#@$.#  ; the start`.
fn without_remark(row: &str) -> &str {
    row.split(';').next().unwrap_or(row).trim_end()
}

/// The rows of a board, with the margin and the symbol for floor that these others have.
fn in_style_of(old: &[&str], board: &str) -> Vec<String> {
    let bodies = old.iter().map(|row| row.trim_start_matches([' ', '\t']));
    let margins = old
        .iter()
        .zip(bodies.clone())
        .map(|(row, body)| &row[..row.len() - body.len()]);
    let margin = margins
        .min_by_key(|margin| margin.len())
        .unwrap_or_default();
    let has = |symbol: &&str| {
        bodies
            .clone()
            .any(|body| body.len() > 1 && body.contains(symbol))
    };
    let floor = [" ", "-", "_"].into_iter().find(has).unwrap_or(" ");
    let style = |row: &str| format!("{margin}{}", row.replace(' ', floor));
    board.lines().map(style).collect()
}

/// Changes a Fling board square by square, in its own symbols and with whatever stands between
/// them. `None` if the shape has changed, or there is no telling how a ball or a gap is written.
fn change_squares(rows: &[PlacedLine], old: &str, new: &str) -> Option<Vec<Splice>> {
    let is_square = |symbol: char| symbol.is_ascii_alphanumeric() || "._".contains(symbol);
    let squares = rows.iter().flat_map(|row| {
        let symbols = row.text.match_indices(is_square);
        symbols.map(|(at, symbol)| (row.start + at, symbol))
    });
    let squares = Vec::from_iter(squares);
    let [old_squares, new_squares] = [old, new].map(|board| board.replace('\n', "").into_bytes());
    if old.find('\n') != new.find('\n') || squares.len() != old_squares.len() {
        return None;
    }
    let changed = (0..squares.len()).filter(|&at| old_squares[at] != new_squares[at]);
    let splice = |at: usize| {
        let alike = old_squares.iter().position(|&it| it == new_squares[at])?;
        Some((
            squares[at].0..squares[at].0 + 1,
            squares[alike].1.to_owned(),
        ))
    };
    changed.map(splice).collect()
}

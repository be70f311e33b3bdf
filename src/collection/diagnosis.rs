//! Why a text holds no board, or may have been misread. This only chooses a message.

use super::entry::{BoardFormat, BoardText, Source};
use super::{AnyLevel, Entry};
use crate::fling;
use crate::sokoban::format::{digits, xsb};
use crate::text::{Line, Lines};

/// This many of one symbol in a row look like a wall.
const WALL_RUN: usize = 4;
/// A file of boards has shown one within this many bytes.
const SEARCHED_BYTES: usize = 1 << 16;

pub fn why_no_board(source: &Source) -> String {
    let text = &source.text;
    let searched = (0..=SEARCHED_BYTES).rev().find_map(|end| text.get(..end));
    let searched = searched.unwrap_or_default();
    let lines = Lines::new(searched, 1).filter(|line| !line.text.is_empty());
    let lines = lines.map(|line| Line {
        number: source.line_in_file(line.number),
        ..line
    });
    let find = |is_wanted: fn(&str) -> bool| lines.clone().find(|line| is_wanted(line.text));
    let expected = format!(
        "expected Sokoban ({}) or Fling ({})",
        xsb::LEGEND,
        fling::format::LEGEND
    );
    if searched.len() == text.len() && searched.trim().is_empty() {
        "no level found: it is empty".to_owned()
    } else if searched.contains('\0') {
        "no level found: it is not plain text; unpack any archive but gzip and zip first, and for \
         UTF-16 with no byte-order mark add --encoding utf-16le"
            .to_owned()
    } else if let Some(Line { number, .. }) = find(is_numbers) {
        format!(
            "no level found: line {number} starts no grid of single digits; expected {}, \
             with no blank line between rows",
            digits::LEGEND
        )
    } else if let Some((line, wall)) = foreign_wall(lines.clone()) {
        format!("line {line}: the board is in another legend, with {wall:?} for a wall; {expected}")
    } else if let Some(Line { number, .. }) = find(|row| row.contains('#') && row.contains('@')) {
        format!(
            "no level found: line {number} looks like a row, but a board's rows must follow one \
             another, with no blank line between and nothing else on their lines"
        )
    } else {
        format!("no level found; {expected}")
    }
}

fn is_numbers(row: &str) -> bool {
    row.matches('1').count() >= WALL_RUN
        && row.chars().all(|it| "0123456789.eE+,;{}[] \t".contains(it))
}

/// The first line that looks like the top of a board with some other symbol for its walls.
fn foreign_wall<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Option<(usize, char)> {
    lines.clone().zip(lines.skip(1)).find_map(|(line, next)| {
        let (row, next) = (line.text.trim_start(), next.text.trim_start());
        let wall = row.chars().next().filter(|wall| !"#:;-".contains(*wall))?;
        let is_run = row.chars().take_while(|&symbol| symbol == wall).count() >= WALL_RUN;
        (is_run && next.starts_with(wall) && next.ends_with(wall)).then_some((line.number, wall))
    })
}

/// A grid with one box is a level whichever digits its player, box and goal have, so only a second
/// box confirms the legend.
pub fn legend_warning(entries: &[Entry]) -> Option<String> {
    let mut grids = entries.iter().filter_map(|entry| {
        let board = entry.board.as_ref()?;
        match (board.format == BoardFormat::Digits).then(|| entry.level())? {
            Ok(AnyLevel::Sokoban(level)) => Some((board, level.box_count())),
            _ => None,
        }
    });
    let (BoardText { source, line, .. }, _) = grids.clone().next()?;
    grids.all(|(_, boxes)| boxes == 1).then(|| {
        format!(
            "{}: line {}: the digits are taken as {}; with one box, a grid in another \
             legend also loads, with its pieces swapped",
            source.name,
            source.line_in_file(*line),
            digits::LEGEND
        )
    })
}

//! Boards as grids of digits: a C array with its braces and declaration, digits with spaces or
//! commas between them, or packed digits.

use super::Rows;
use crate::sokoban::{Cell, Level, MAX_SIDE};
use crate::text::{Extent, Fault, Line, Lines};

pub const LEGEND: &str =
    "0 floor, 1 wall, 2 player, 3 box, 4 goal, 6 player on goal, 7 box on goal";

/// No level has fewer rows or columns, while dates and scores in notes often do.
const MIN_SIDE: usize = 3;

/// The part of a line that may hold digits: what follows a declaration and precedes a comment.
fn values(text: &str) -> &str {
    let code = text.split_once('/').map_or(text, |(code, _)| code);
    code.split_once('=').map_or(code, |(_, values)| values)
}

fn is_punctuation(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ',' | ';' | '{' | '}' | '[' | ']' | '"' | '\'')
}

/// In a spreadsheet's row, an empty cell is floor.
fn is_spreadsheet(text: &str) -> bool {
    text.bytes()
        .all(|byte| byte.is_ascii_digit() || byte == b',')
}

fn rows(text: &str) -> impl Iterator<Item = &str> + Clone {
    let rows = values(text).split(['}', ']']);
    let trimmed = move |row| match is_spreadsheet(text) {
        true => str::trim_end_matches(row, ','),
        false => row.trim_matches(is_punctuation),
    };
    rows.map(trimmed).filter(|row| !row.is_empty())
}

/// A row's values: its words, or its characters if it is one word.
fn words(row: &str) -> impl Iterator<Item = &str> {
    let packed = !row.contains(is_punctuation);
    let pieces = row.split_inclusive(move |symbol| packed || is_punctuation(symbol));
    let empty_cell = if is_spreadsheet(row) { "0" } else { "" };
    pieces
        .map(move |word| match word {
            "," => empty_cell,
            _ => word.trim_matches(is_punctuation),
        })
        .filter(|word| !word.is_empty())
}

/// Whether a line is only the syntax around an array, such as `int map[8][8] = {` or `};`, or
/// around a spreadsheet's rows.
pub fn is_syntax(text: &str) -> bool {
    if text == "sep=," || text == "sep=;" || (text.len() > 1 && text.bytes().all(|it| it == b',')) {
        return true;
    }
    let is_note = text.starts_with(';')
        || text
            .split('/')
            .next()
            .is_some_and(|code| code.contains(':'));
    text.contains(['{', '}', '[', ']']) && !is_note && values(text).chars().all(is_punctuation)
}

/// The rows that start at the next line, up to the end of their array.
pub fn find(lines: Lines) -> Option<Extent> {
    let (mut count, mut height, mut width) = (0, 0usize, 0);
    for Line { text, .. } in lines {
        // A grid that is past the limit will only be refused, so its end is found in haste.
        if height > MAX_SIDE.into() && text.starts_with('1') {
            count += 1;
            continue;
        }
        // Within a grid, a row with one slip stays in, so that `read` can name it.
        let is_stray = |symbol: &char| !symbol.is_ascii_digit() && !is_punctuation(*symbol);
        let slips = usize::from(count > 0);
        if values(text).chars().filter(is_stray).nth(slips).is_some() {
            break;
        }
        let mut lengths = rows(text).map(|row| words(row).count());
        let length = lengths.next().unwrap_or(0);
        let starts_badly = count == 0 && rows(text).flat_map(words).any(|word| word.len() > 1);
        if length < MIN_SIDE || starts_badly {
            break;
        }
        count += 1;
        (height, width) = lengths.fold(
            (height + 1, width.max(length)),
            |(height, width), length| (height + 1, width.max(length)),
        );
        if values(text).matches(['}', ']']).count() > rows(text).count() {
            break;
        }
    }
    (count > 0).then_some(Extent {
        lines: count,
        squares: width.min(MAX_SIDE.into()) * height.min(usize::from(MAX_SIDE)),
        is_board: height >= MIN_SIDE,
    })
}

/// Each row's line number and values.
pub fn grid<'a>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
) -> impl Iterator<Item = (usize, impl Iterator<Item = &'a str>)> + Clone {
    lines.flat_map(|line| rows(line.text).map(move |row| (line.number, words(row))))
}

/// Other programs number the squares otherwise, so every fault gives the legend.
pub fn read(lines: Lines) -> Result<Level, Fault> {
    let mut board = Rows::new(lines.number());
    grid(lines.clone())
        .try_for_each(|(number, row)| board.push(number, row.map(cell)))
        .and_then(|()| board.into_level())
        .map_err(|Fault { line, cause }| {
            let likely = likely_legend(lines).unwrap_or_default();
            Fault::new(line, format!("{cause} (expected {LEGEND}){likely}"))
        })
}

/// What the counts of the digits suggest instead: one player, and as many boxes as goals.
fn likely_legend(lines: Lines) -> Option<String> {
    let mut counts = [0usize; 10];
    for word in grid(lines).take(MAX_SIDE.into()).flat_map(|(_, row)| row) {
        *counts.get_mut(word.parse::<usize>().ok()?)? += 1;
    }
    let used: Vec<_> = (2..10).filter(|&digit| counts[digit] > 0).collect();
    let (once, others): (Vec<usize>, Vec<usize>) = used.iter().partition(|&&it| counts[it] == 1);
    let meanings = match (&once[..], &others[..]) {
        ([] | [2] | [_, _, ..], _) => return None,
        ([4], [2, 3, ..]) => "2 for a goal and 4 for the player".into(),
        ([player], &[one, other]) if counts[one] == counts[other] => {
            format!("{one} and {other} for the boxes and goals, and {player} for the player")
        }
        ([player], _) => format!("{player} for the player"),
    };
    Some(format!("; this grid seems to have {meanings}"))
}

fn cell(word: &str) -> Result<Cell, String> {
    Ok(match word {
        "0" => Cell::Floor,
        "1" => Cell::Wall,
        "2" => Cell::Player,
        "3" => Cell::Box,
        "4" => Cell::Goal,
        "6" => Cell::PlayerOnGoal,
        "7" => Cell::BoxOnGoal,
        _ => return Err(format!("{word:.12} is not in the legend")),
    })
}

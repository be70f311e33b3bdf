//! Boards as text: the judge's 7 rows of 8 or the phone's 8 rows of 7, with `O` for a ball and `X`
//! or `.` for an empty square, in either case and with or without spaces or commas between them.

use super::{Board, Shape};
use crate::grid::Square;
use crate::text::{Extent, Fault, Line, Lines};

pub const LEGEND: &str = "7 rows of 8 or 8 rows of 7, with O for a ball and X or . for none";

/// A shorter run of rows is an ellipsis or a rule, rather than a board of the wrong size.
const MIN_SIDE: usize = 3;
/// More wrong letters than this, and a line is not a mistyped row.
const MAX_TYPOS: usize = 2;

fn is_ball(symbol: char) -> bool {
    matches!(symbol, 'O' | 'o')
}

fn is_square(symbol: char) -> bool {
    is_ball(symbol) || matches!(symbol, 'X' | 'x' | '.')
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    let row = text.trim_start_matches('>');
    row.chars()
        .filter(|&symbol| !symbol.is_whitespace() && symbol != ',')
}

/// The width of a line that looks like a row.
fn row_width(text: &str) -> Option<usize> {
    let (mut width, mut typos) = (0, 0);
    for symbol in symbols(text) {
        width += 1;
        // A zero for an O is a slip that people make all over a board.
        typos += usize::from(!is_square(symbol) && symbol != '0');
        if typos > MAX_TYPOS || matches!(symbol, '#' | ';' | ':') {
            return None;
        }
    }
    (width > MIN_SIDE * typos && text.contains(is_square)).then_some(width)
}

fn shape(width: usize) -> Option<(Shape, usize)> {
    match width {
        8 => Some((Shape::Wide, 7)),
        7 => Some((Shape::Tall, 8)),
        _ => None,
    }
}

/// The run of rows that starts at the next line, and how many boards it holds: the judge's files
/// may leave out the blank lines between them.
pub fn find(lines: Lines) -> Option<(Extent, usize)> {
    let mut rows = lines.map_while(|line| Some((row_width(line.text)?, line.text)));
    let (width, first) = rows.next().filter(|&(width, _)| width > MIN_SIDE)?;
    let (mut count, mut has_ball, mut even) = (1, first.contains(is_ball), true);
    for (next_width, text) in rows {
        count += 1;
        has_ball |= text.contains(is_ball);
        even &= next_width == width;
    }
    let height = shape(width).map(|(_, height)| height);
    let height = height.filter(|height| count % height == 0);
    let extent = Extent {
        lines: height.unwrap_or(count),
        squares: 0,
        is_board: count >= MIN_SIDE && (has_ball || (even && height.is_some())),
    };
    Some((extent, count / extent.lines))
}

pub fn read(lines: Lines) -> Result<Board, Fault> {
    let fault = |line, cause: String| Fault::new(line, format!("{cause} (expected {LEGEND})"));
    let first = lines.number();
    let count = lines.clone().count();
    let mut widths = lines.clone().map(|line| symbols(line.text).count());
    let width = widths.find(|&width| shape(width).is_some_and(|(_, height)| height == count));
    let Some((width, (shape, _))) = width.and_then(|width| Some((width, shape(width)?))) else {
        let width = lines.map(|line| symbols(line.text).count()).max();
        let width = width.unwrap_or(0);
        return Err(fault(
            first,
            format!("the board has {count} rows of {width}"),
        ));
    };
    let mut balls = Vec::new();
    for (Line { number, text }, row) in lines.zip(0..) {
        if let Some(stray) = symbols(text).find(|&symbol| !is_square(symbol)) {
            return Err(fault(number, format!("{stray:?} is not a board symbol")));
        }
        let length = symbols(text).count();
        if length != width {
            return Err(fault(number, format!("the row has {length} squares")));
        }
        let found = symbols(text)
            .zip(0..)
            .filter(|&(symbol, _)| is_ball(symbol));
        balls.extend(found.map(|(_, column)| Square::new(row, column)));
    }
    Ok(Board::new(shape, balls))
}

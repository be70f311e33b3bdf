//! Boards as text: the judge's 7 rows of 8 or the phone's 8 rows of 7, with `O` for a ball and `X`
//! or `.` for an empty square, in either case and with or without spaces or commas between them.
//! Other solvers' files have `1` and `0`, or `_` for an empty square and any one symbol for a ball.

use super::{Board, Shape};
use crate::grid::Square;
use crate::text::{Extent, Fault, Line, Lines};

pub const LEGEND: &str = "7 rows of 8 or 8 rows of 7, with O for a ball and X or . for none";

/// A shorter run of rows is an ellipsis or a rule, rather than a board of the wrong size.
const MIN_SIDE: usize = 3;
/// More wrong letters than this, and a line is not a mistyped row.
const MAX_TYPOS: usize = 2;
/// What may be the ball, on a board whose empty squares are `_`.
const UNDERSCORED_BALLS: &str = "OoXx01*@";

fn is_ball(symbol: char) -> bool {
    matches!(symbol, 'O' | 'o')
}

fn is_square(symbol: char) -> bool {
    is_ball(symbol) || matches!(symbol, 'X' | 'x' | '.')
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars()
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

/// Whether this text alone is as wide as a board, and has nothing but its symbols.
pub fn is_clean_row(text: &str) -> bool {
    symbols(text).all(is_square) && shape(symbols(text).count()).is_some()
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

/// Like `find`, for boards with `_` for an empty square.
pub fn find_underscored(lines: Lines) -> Option<(Extent, usize)> {
    let mut ball = None;
    let is_row = |line: &Line| {
        let mut others = symbols(line.text).filter(|&symbol| symbol != '_');
        let mut typos = 0;
        let fits = others.all(|symbol| {
            ball = ball.or(UNDERSCORED_BALLS.contains(symbol).then_some(symbol));
            typos += usize::from(Some(symbol) != ball);
            typos <= usize::from(ball.is_some()) && !matches!(symbol, '#' | ';' | ':')
        });
        fits && symbols(line.text).nth(MIN_SIDE).is_some()
    };
    let first = lines
        .clone()
        .next()
        .filter(|line| is_underscored(line.text))?;
    let (_, height) = shape(symbols(first.text).count())?;
    let count = lines.clone().take_while(is_row).count();
    // A rule above a board in letters starts the same way, but only it has underscores.
    let rows = || lines.clone().take(count);
    let underscored = rows().filter(|line| is_underscored(line.text)).count();
    let is_ball = |symbol| UNDERSCORED_BALLS.contains(symbol);
    let extent = Extent {
        lines: if count % height == 0 { height } else { count },
        squares: 0,
        is_board: rows().any(|line| line.text.contains(is_ball)),
    };
    (underscored > height / 2).then(|| (extent, count / extent.lines))
}

fn is_underscored(row: &str) -> bool {
    row.contains('_')
}

fn is_bit(word: &str) -> bool {
    matches!(word, "0" | "1")
}

/// How many boards these rows of digits make, if they are all `0` and `1` and fit one shape.
pub fn count_in_bits<'a>(
    rows: impl Iterator<Item = impl Iterator<Item = &'a str>>,
) -> Option<usize> {
    let (mut width, mut count) = (None, 0);
    for mut row in rows {
        let length = row.try_fold(0, |length, bit| is_bit(bit).then_some(length + 1))?;
        if *width.get_or_insert(length) != length {
            return None;
        }
        count += 1;
    }
    let (_, height) = shape(width?)?;
    (count % height == 0).then_some(count / height)
}

/// The board that these rows of digits make, if they are all `0` and `1`, which is a ball.
pub fn from_bits<'a>(
    line: usize,
    rows: impl Iterator<Item = impl Iterator<Item = &'a str>> + Clone,
) -> Option<Result<Board, Fault>> {
    if !rows.clone().flatten().all(is_bit) {
        return None;
    }
    let (count, widths) = (rows.clone().count(), rows.clone().map(Iterator::count));
    let (least, most) = (widths.clone().min()?, widths.max()?);
    let Some((shape, _)) = shape(most).filter(|&(_, height)| height == count && least == most)
    else {
        let width = match least == most {
            true => most.to_string(),
            false => format!("{least} to {most}"),
        };
        let cause = format!(
            "the grid of 0 and 1 has {count} rows of {width} (expected 7 rows of 8 or 8 rows of 7 \
             for Fling; a Sokoban grid also needs a player, boxes and goals)"
        );
        return Some(Err(Fault::new(line, cause)));
    };
    let balls = rows.zip(0..).flat_map(|(bits, row)| {
        let ones = bits.zip(0..).filter(|&(bit, _)| bit == "1");
        ones.map(move |(_, column)| Square::new(row, column))
    });
    Some(Ok(Board::new(shape, balls)))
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
    // Among underscores, the first other symbol is the ball.
    let underscored = lines.clone().filter(|it| is_underscored(it.text)).count() > count / 2;
    let mut all = lines.clone().flat_map(|line| symbols(line.text));
    let ball = all.find(|&symbol| UNDERSCORED_BALLS.contains(symbol));
    let is_ball = |symbol| match underscored {
        true => Some(symbol) == ball,
        false => is_ball(symbol),
    };
    let is_square = |symbol| match underscored {
        true => symbol == '_' || is_ball(symbol),
        false => is_square(symbol),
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

//! Boards in the usual symbols, plain or run-length encoded.
//!
//! ```text
//! #####
//! #@$.#      or      5#|#@$.#|5#
//! #####
//! ```

use std::fmt;

use super::Rows;
use crate::grid::Square;
use crate::sokoban::run_length::{self, BadEncoding};
use crate::sokoban::{Cell, Flaw, Level, MAX_SIDE};
use crate::text::{Extent, Fault, Line, Lines};

pub const LEGEND: &str = "# wall, @ player, $ box, . goal, * box on goal, + player on goal";

/// The longest that one line can expand to and still be a board: every row with its `|`.
const MAX_EXPANDED: usize = MAX_SIDE as usize * (MAX_SIDE as usize + 1);
/// With more wrong letters than this, a line is a row only if it stands between rows.
const MAX_TYPOS: usize = 2;
/// With this many and no piece, it is a caption wherever it stands: `### Level Two ###`.
const MIN_CAPTION: usize = 5;

/// How much a line looks like part of a board.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Likeness {
    /// A row, perhaps with a slip in it that `read` will report.
    Row,
    /// Board symbols with no wall, or a rule such as `-----`: a row only between rows.
    Filler,
    /// Text between walls: a badly mistyped row between rows, and otherwise a caption.
    Doubtful,
    Text,
}

/// What one line holds.
#[derive(Clone, Copy, Default)]
struct SymbolCounts {
    symbols: usize,
    walls: usize,
    pieces: usize,
    breaks: usize,
    typos: usize,
}

impl SymbolCounts {
    fn add(&mut self, symbol: char, times: usize) {
        self.symbols = self.symbols.saturating_add(times);
        let count = match cell(symbol) {
            Some(Cell::Floor) => return,
            Some(Cell::Wall) => &mut self.walls,
            Some(_) => &mut self.pieces,
            None if symbol == '|' => &mut self.breaks,
            None => &mut self.typos,
        };
        *count = count.saturating_add(times);
    }

    fn of(text: &str) -> Self {
        let mut plain = Self::default();
        text.chars().for_each(|symbol| plain.add(symbol, 1));
        // Between walls, and with no other letter to make a word of it, an `o` is a goal.
        if plain.walls > 0 && plain.typos > 0 && text.matches('o').count() == plain.typos {
            plain.pieces += std::mem::take(&mut plain.typos);
        }
        if plain.typos + plain.breaks == 0 || !is_encoded(text) {
            return plain;
        }
        let mut counts = Self::default();
        let add = |symbol: u8, times| counts.add(symbol.into(), times);
        match run_length::walk(text.as_bytes(), add) {
            Ok(()) => counts,
            // Nothing but a board is nested that deep, so leave it for `read` to refuse.
            Err(BadEncoding::TooDeep) => Self {
                walls: plain.walls,
                breaks: 2,
                pieces: 1,
                ..counts
            },
            Err(_) => plain,
        }
    }

    fn likeness(&self, text: &str) -> Likeness {
        let body = text.trim_matches(|symbol| cell(symbol) == Some(Cell::Floor));
        let (opens, closes) = (body.starts_with('#'), body.ends_with('#'));
        let numbered = body.ends_with(|symbol: char| symbol.is_ascii_digit() || symbol == ')');
        let is_rule = body.len() > 2 && body.trim_start_matches(['*', '$', '@']).is_empty();
        match self.typos {
            _ if text.is_empty() || body.starts_with(';') => Likeness::Text,
            0 if self.walls > 0 => Likeness::Row,
            0 if body.contains(['*', '$', '@']) && !is_rule => Likeness::Row,
            0 => Likeness::Filler,
            _ if numbered && self.pieces == 0 && self.walls <= 3 => Likeness::Text,
            MIN_CAPTION.. if !body.contains(['$', '@']) => Likeness::Text,
            1..=MAX_TYPOS if self.walls > 1 => Likeness::Row,
            1 if opens || closes => Likeness::Doubtful,
            _ if opens && self.walls > 1 && (closes || self.pieces > 0) => Likeness::Doubtful,
            _ => Likeness::Text,
        }
    }
}

/// A board copied from a web page has no-break spaces for its floor.
fn cell(symbol: char) -> Option<Cell> {
    Cell::from_symbol(if symbol == '\u{a0}' { ' ' } else { symbol })
}

fn is_encoded(text: &str) -> bool {
    let is_code = |symbol: char| symbol.is_ascii_digit() || matches!(symbol, '(' | ')' | '|');
    text.is_ascii() && text.contains(is_code)
}

/// The indentation before a row.
fn margin(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches([' ', '\t']).len()]
}

/// A row without the remark that may follow it, as in `#@$.#  ; the start`.
fn without_remark(text: &str) -> &str {
    let is_row =
        |row: &&str| row.ends_with('#') && row.chars().all(|symbol| cell(symbol).is_some());
    let row = text.split_once(';').map(|(row, _)| row.trim_end());
    row.filter(is_row).unwrap_or(text)
}

/// Whether this text alone looks like a row, perhaps with a slip in it.
pub fn is_row(text: &str) -> bool {
    SymbolCounts::of(text).likeness(text) == Likeness::Row
}

/// No top row is walled at its start alone, as the Markdown heading `## Bay` is.
fn is_heading(text: &str) -> bool {
    let words = text.trim_start_matches('#');
    words.starts_with(' ') && !words.contains('#')
}

fn is_hidden(line: &Line) -> bool {
    line.text.starts_with("::")
}

/// Where the rules in a run of rows could part it into boards.
#[derive(Default)]
struct Rules {
    players: usize,
    /// Whether there has been a player or a loose box.
    has_mover: bool,
    /// The rows above the latest rule that has one of those above it.
    above_latest: Option<Extent>,
    /// The rows above the first rule that has one on each side.
    first_board: Option<Extent>,
}

impl Rules {
    fn note_rule(&mut self, lines: Option<usize>, squares: usize) {
        self.above_latest = lines.filter(|_| self.has_mover).map(|lines| Extent {
            lines,
            squares,
            is_board: true,
        });
    }

    fn note_row(&mut self, text: &str, is_clean: bool) {
        let players = text.matches(['@', '+', 'p', 'P']).count();
        if players > 0 || text.contains(['$', 'b']) {
            self.first_board = self.first_board.or(self.above_latest);
            self.has_mover |= is_clean;
            self.players += players;
        }
    }
}

/// The run of rows that starts at the next line. It is no board if it is one row, or a frame
/// around a caption. A rule such as `---` is an empty row, and what lies beyond it decoration,
/// unless that makes for two players or too many rows. Then the run ends at the first rule with
/// pieces to move on both sides.
pub fn find(lines: Lines) -> Option<Extent> {
    let first = lines.number();
    let (mut rows, mut squares, mut width) = (0usize, 0usize, 0);
    let (mut walled, mut walled_rows, mut has_piece, mut has_caption) =
        (false, 0usize, false, false);
    let (mut extent, mut rules) = (None, Rules::default());
    for line in lines.filter(|line| line.number == first || !is_hidden(line)) {
        // A board that is past the limit will only be refused, so its end is found in haste.
        if rows > MAX_SIDE.into() && line.text.starts_with('#') && line.text.ends_with('#') {
            extent = Some(line.number + 1 - first);
            continue;
        }
        let (margin, text) = line.text.split_at(margin(line.text).len());
        let text = without_remark(text);
        let counts = SymbolCounts::of(text);
        let likeness = counts.likeness(text);
        if likeness == Likeness::Text || (likeness != Likeness::Row && extent.is_none()) {
            break;
        }
        if extent.is_none() && counts.typos > 0 && is_heading(text) {
            break;
        }
        match likeness {
            Likeness::Filler if walled => rules.note_rule(extent, squares),
            Likeness::Row if counts.pieces > 0 => rules.note_row(text, counts.typos == 0),
            _ => {}
        }
        let open_ended = usize::from(!text.ends_with('|'));
        let height = counts.breaks.saturating_add(open_ended);
        rows = rows.saturating_add(height);
        if rules.first_board.is_some() && (rules.players > 1 || rows > MAX_SIDE.into()) {
            return rules.first_board;
        }
        // An encoded line's longest row is not known without expanding it, so assume the worst.
        width = width.max(
            counts
                .symbols
                .saturating_add(margin.len())
                .min(MAX_SIDE.into()),
        );
        if likeness == Likeness::Doubtful {
            has_caption = true;
            has_piece |= text.contains('$');
        } else if likeness == Likeness::Row {
            walled |= counts.walls > 0;
            walled_rows = walled_rows.saturating_add(height);
            has_piece |= counts.pieces > 0 && (counts.typos == 0 || text.contains(['$', '@']));
            has_caption |= counts.typos > 0;
            squares = width * rows.min(MAX_SIDE.into());
            extent = Some(line.number + 1 - first);
        }
    }
    let enough = if has_piece { 2 } else { 3 };
    extent.map(|lines| Extent {
        lines,
        squares,
        is_board: walled && walled_rows >= enough && (has_piece || !has_caption),
    })
}

pub fn read(lines: Lines) -> Result<Rows, Fault> {
    let mut rows = Rows::new(lines.number());
    let has_o = lines.rest().contains('o');
    let lines = lines.filter(|line| !is_hidden(line));
    // Only what every row starts with comes off: any other tab has no certain width.
    let margins = lines.clone().take(usize::from(MAX_SIDE) + 1);
    let margins = margins.map(|line| margin(line.text));
    let common = margins.reduce(|common, margin| {
        let shared = common
            .bytes()
            .zip(margin.bytes())
            .take_while(|(a, b)| a == b);
        &common[..shared.count()]
    });
    // Where `.` is the goal, an `o` is something else, and so a fault.
    let has_dot = || {
        let mut rows = lines.clone().take(MAX_SIDE.into());
        rows.any(|line| without_remark(line.text).contains('.'))
    };
    let goal = if has_o && !has_dot() { 'o' } else { '.' };
    let usual = |symbol| if symbol == goal { '.' } else { symbol };
    for Line { number, text } in lines {
        let text = without_remark(text.strip_prefix(common.unwrap_or("")).unwrap_or(text));
        if !is_encoded(text) {
            push_row(&mut rows, number, text.chars().map(usual))?;
            continue;
        }
        let plain = run_length::expand(text.as_bytes(), MAX_EXPANDED)
            .map_err(|cause| Fault::new(number, cause))?
            .ok_or_else(|| Fault::new(number, Flaw::TooLarge))?;
        let plain = plain.strip_suffix(b"|").unwrap_or(&plain);
        for row in plain.split(|&symbol| symbol == b'|') {
            push_row(
                &mut rows,
                number,
                row.iter().copied().map(char::from).map(usual),
            )?;
        }
    }
    Ok(rows)
}

pub(super) fn push_row(
    rows: &mut Rows,
    line: usize,
    symbols: impl Iterator<Item = char>,
) -> Result<(), Fault> {
    let stray = |symbol| format!("{symbol:?} is not a board symbol (expected {LEGEND})");
    rows.push(
        line,
        symbols.map(|symbol| cell(symbol).ok_or_else(|| stray(symbol))),
    )
}

/// The board as it starts, with a line ending after each row.
impl fmt::Display for Level {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for row in 0..self.height() {
            let symbol = |column| self.cells()[Square::new(row, column)].symbol();
            let symbols: String = (0..self.width()).map(symbol).collect();
            // A blank line would end the board.
            match symbols.trim_end() {
                "" => writeln!(out, "-")?,
                symbols => writeln!(out, "{symbols}")?,
            }
        }
        Ok(())
    }
}

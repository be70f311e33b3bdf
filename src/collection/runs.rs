//! Splits a text into boards and the gaps between them. The content decides the format, board by
//! board, and the cost is linear in the text.

use crate::fling;
use crate::sokoban::format::{digits, xsb};
use crate::text::{Extent, Lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardFormat {
    Xsb,
    /// A grid of digits, for either game.
    Digits,
    Slc,
    Fling,
    /// Written like XSB, for a grid of another shape.
    OtherGame,
}

/// One board, or several with nothing between them.
pub struct BoardRun<'a> {
    /// The text since the run before.
    pub above: Lines<'a>,
    /// The text from the first row on.
    pub lines: Lines<'a>,
    pub format: BoardFormat,
    /// That of each board.
    pub extent: Extent,
    pub count: usize,
}

impl<'a> BoardRun<'a> {
    /// The text after the last row, to the end of the file.
    pub fn rest(&self) -> Lines<'a> {
        let mut lines = self.lines.clone();
        lines.nth(self.extent.lines * self.count - 1);
        lines
    }
}

pub fn runs(text: &str) -> impl Iterator<Item = BoardRun<'_>> {
    let mut lines = Lines::new(text, 1);
    std::iter::from_fn(move || {
        let gap = lines.clone();
        while !lines.rest().is_empty() {
            match find(&lines) {
                Err(skipped) => _ = lines.nth(skipped - 1),
                Ok((format, extent, count)) => {
                    let above = &gap.rest()[..gap.rest().len() - lines.rest().len()];
                    let run = BoardRun {
                        above: Lines::new(above, gap.number()),
                        lines: lines.clone(),
                        format,
                        extent,
                        count,
                    };
                    lines.nth(extent.lines * count - 1);
                    return Some(run);
                }
            }
        }
        None
    })
}

/// The board that starts at the next line, and how many like it follow on. Otherwise, how many
/// lines are known to start none.
pub fn find(lines: &Lines) -> Result<(BoardFormat, Extent, usize), usize> {
    let rest = lines.rest();
    let blank = rest.len() - rest.trim_start_matches('\n').len();
    if blank > 0 || rest.starts_with([';', ':', '\r']) {
        return Err(blank.max(1));
    }
    let xsb = || xsb::find(lines.clone()).map(|extent| (BoardFormat::Xsb, extent, 1));
    let fling = |(extent, count)| (BoardFormat::Fling, extent, count);
    let letters = || fling::format::find(lines.clone()).map(fling);
    let digits = || {
        let extent = digits::find(lines.clone())?;
        let rows = digits::grid(lines.clone().take(extent.lines));
        let count = fling::format::count_in_bits(rows.map(|(_, row)| row));
        let count = count.filter(|count| extent.lines % count == 0).unwrap_or(1);
        let lines = extent.lines / count;
        Some((BoardFormat::Digits, Extent { lines, ..extent }, count))
    };
    // Underscores are also Sokoban's floor, so they go first.
    let underscores = fling::format::find_underscored(lines.clone()).map(fling);
    match underscores.or_else(xsb).or_else(letters).or_else(digits) {
        Some(found @ (_, extent, _)) if extent.is_board => Ok(found),
        Some((_, extent, count)) => Err(extent.lines * count),
        None => Err(1),
    }
}

//! Splits a text into boards and the gaps between them. The content decides the format, board by
//! board, and the cost is linear in the text.

use super::notes;
use crate::fling;
use crate::sokoban::format::{digits, xsb};
use crate::text::{Extent, Lines};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardFormat {
    Xsb,
    Digits,
    Slc,
    Fling,
    /// Written like XSB, for a grid of another shape.
    OtherGame,
}

/// One board, or several with nothing between them.
pub struct Run<'a> {
    /// The text since the run before.
    pub above: Lines<'a>,
    /// The text from the first row on.
    pub lines: Lines<'a>,
    pub format: BoardFormat,
    /// That of each board.
    pub extent: Extent,
    pub count: usize,
    is_first: bool,
}

/// The end of a gap that belongs to the board below it: a title, or a paragraph of keys.
pub struct Heading<'a> {
    /// The line that it starts on.
    pub line: usize,
    pub title: Option<String>,
    pub keys: Option<Lines<'a>>,
}

impl Heading<'_> {
    pub const NONE: Self = Self {
        line: usize::MAX,
        title: None,
        keys: None,
    };
}

impl<'a> Run<'a> {
    /// Keys that rest on this board, and do not also hang from the one before.
    pub fn keys(&self) -> Option<Lines<'a>> {
        let is_apart = |keys: &Lines| self.is_first || keys.number() > self.above.number();
        notes::leading_keys(self.above.clone()).filter(|keys| self.count == 1 && is_apart(keys))
    }

    pub fn heading(&self, keys_lead: bool) -> Heading<'a> {
        if keys_lead && let Some(keys) = self.keys() {
            return Heading {
                line: keys.number(),
                title: None,
                keys: Some(keys),
            };
        }
        notes::title_line(self.above.clone()).map_or(Heading::NONE, |(line, title)| Heading {
            line,
            title: Some(title),
            keys: None,
        })
    }
}

pub fn runs(text: &str) -> impl Iterator<Item = Run<'_>> {
    let mut lines = Lines::new(text, 1);
    std::iter::from_fn(move || {
        let gap = lines.clone();
        while !lines.rest().is_empty() {
            match find(&lines) {
                Err(skipped) => _ = lines.nth(skipped - 1),
                Ok((format, extent, count)) => {
                    let above = &gap.rest()[..gap.rest().len() - lines.rest().len()];
                    let run = Run {
                        above: Lines::new(above, gap.number()),
                        lines: lines.clone(),
                        format,
                        extent,
                        count,
                        is_first: gap.number() == 1,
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
    let fling = || {
        fling::format::find(lines.clone())
            .map(|(extent, count)| (BoardFormat::Fling, extent, count))
    };
    let digits = || digits::find(lines.clone()).map(|extent| (BoardFormat::Digits, extent, 1));
    match xsb().or_else(fling).or_else(digits) {
        Some(found @ (_, extent, _)) if extent.is_board => Ok(found),
        Some((_, extent, count)) => Err(extent.lines * count),
        None => Err(1),
    }
}

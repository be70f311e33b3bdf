//! Splits a file's text into boards and the notes between them. The content decides the format,
//! board by board, and the cost is linear in the text.

use std::ops::Range;
use std::sync::Arc;

use super::Collection;
use super::entry::{BoardText, Entry, Format, Source};
use super::macros::Macros;
use super::notes::{self, Notes};
use crate::fling;
use crate::sokoban::format::{digits, slc, xsb};
use crate::text::{Extent, Fault, Lines};

/// As many as the largest file holds of the judge's boards.
const MAX_LEVELS: usize = 1 << 20;
/// Run-length encoding packs a large board into a few bytes, so the size of a file is no bound.
const MAX_SQUARES: usize = 1 << 28;

/// Adds files to a collection, within the limits on one.
#[derive(Default)]
pub struct Reader {
    squares: usize,
}

/// What a file says of itself.
#[derive(Default)]
pub struct Header {
    pub title: Option<String>,
    pub author: Option<String>,
    pub notes: String,
}

impl Reader {
    /// Fails only if the collection has grown past a limit.
    pub fn read(&mut self, source: &Arc<Source>, into: &mut Collection) -> Result<Header, Fault> {
        let first = into.entries.len();
        let header = match slc::is_document(&source.text) {
            true => self.read_xml(source, into)?,
            false => self.read_text(source, &mut into.entries)?,
        };
        for entry in &mut into.entries[first..] {
            entry.author = entry.author.take().or_else(|| header.author.clone());
        }
        Ok(header)
    }

    fn admit(&mut self, entries: &[Entry], line: usize, squares: usize) -> Result<(), Fault> {
        self.squares += squares;
        if entries.len() == MAX_LEVELS {
            Err(Fault::new(
                line,
                format!("there are more than {MAX_LEVELS} levels"),
            ))
        } else if self.squares > MAX_SQUARES {
            Err(Fault::new(
                line,
                format!("the boards expand to more than {MAX_SQUARES} squares"),
            ))
        } else {
            Ok(())
        }
    }

    fn read_xml(&mut self, source: &Arc<Source>, into: &mut Collection) -> Result<Header, Fault> {
        let mut header = Header::default();
        let mut past_limit = false;
        let words = |text: &str| Some(notes::title(text.trim())).filter(|words| !words.is_empty());
        let scanned = slc::scan(&source.text, |item| {
            match item {
                slc::Item::Title(title) => header.title = words(&title),
                slc::Item::Author(author) => header.author = words(&author),
                slc::Item::Note(note) => {
                    Lines::new(&note, 1)
                        .for_each(|line| notes::push_line(&mut header.notes, line.text));
                }
                slc::Item::Level(listed) => {
                    self.admit(&into.entries, listed.line, listed.squares)
                        .inspect_err(|_| past_limit = true)?;
                    let mut entry = entry(source, listed.span, listed.line, Format::Slc);
                    entry.title = notes::title(&listed.title);
                    entry.author = words(&listed.author);
                    into.entries.push(entry);
                }
            }
            Ok(())
        });
        match scanned {
            Err(fault) if past_limit => return Err(fault),
            // The levels before a fault in the XML are whole, so they play.
            Err(fault) => into.warnings.push(format!("{}: {fault}", source.name)),
            Ok(()) => {}
        }
        header.notes.truncate(header.notes.trim_end().len());
        Ok(header)
    }

    fn read_text(
        &mut self,
        source: &Arc<Source>,
        entries: &mut Vec<Entry>,
    ) -> Result<Header, Fault> {
        let text = &source.text;
        let offset = |lines: &Lines| text.len() - lines.rest().len();
        let mut header: Option<Notes> = None;
        let mut lines = Lines::new(text, 1);
        let mut gap = lines.clone();
        let mut macros = Macros::default();
        while !lines.rest().is_empty() {
            let (format, extent, count) = match find(&lines) {
                Ok(found) => found,
                Err(skipped) => {
                    lines.nth(skipped - 1);
                    continue;
                }
            };
            let above = Lines::new(&text[offset(&gap)..offset(&lines)], gap.number());
            let (title_line, mut title) = notes::title_line(above.clone()).unzip();
            if header.is_none() {
                macros = Macros::defined_in(above.clone(), text);
            }
            let notes = Notes::read(above, title_line.unwrap_or(usize::MAX), &mut macros);
            match (&header, entries.last_mut()) {
                (Some(_), Some(entry)) => notes.attach_to(entry),
                _ => header = Some(notes),
            }
            let other_game = header.as_ref().is_some_and(|header| header.other_game);
            let format = if other_game {
                Format::OtherGame
            } else {
                format
            };
            for _ in 0..count {
                let (start, line) = (offset(&lines), lines.number());
                self.admit(entries, line, extent.squares)?;
                lines.nth(extent.lines - 1);
                let mut entry = entry(source, start..offset(&lines), line, format);
                entry.title = title.take().unwrap_or_default();
                entries.push(entry);
            }
            gap = lines.clone();
        }
        let (Some(header), Some(last)) = (header, entries.last_mut()) else {
            return Ok(Header::default());
        };
        Notes::read(gap, usize::MAX, &mut macros).attach_to(last);
        Ok(Header {
            title: header.title.or(header.collection),
            author: header.author,
            notes: header.text,
        })
    }
}

fn entry(source: &Arc<Source>, span: Range<usize>, line: usize, format: Format) -> Entry {
    Entry::unread(Some(BoardText {
        source: Arc::clone(source),
        span,
        line,
        format,
    }))
}

/// The board that starts at the next line, and how many like it follow on. Otherwise, how many
/// lines are known to start none.
fn find(lines: &Lines) -> Result<(Format, Extent, usize), usize> {
    let rest = lines.rest();
    let blank = rest.len() - rest.trim_start_matches('\n').len();
    if blank > 0 || rest.starts_with([';', ':', '\r']) {
        return Err(blank.max(1));
    }
    let xsb = || xsb::find(lines.clone()).map(|extent| (Format::Xsb, extent, 1));
    let fling =
        || fling::format::find(lines.clone()).map(|(extent, count)| (Format::Fling, extent, count));
    let digits = || digits::find(lines.clone()).map(|extent| (Format::Digits, extent, 1));
    match xsb().or_else(fling).or_else(digits) {
        Some(found @ (_, extent, _)) if extent.is_board => Ok(found),
        Some((_, extent, count)) => Err(extent.lines * count),
        None => Err(1),
    }
}

/// Why a text holds no board, pointing at anything that looks like one in another legend.
pub fn why_no_board(text: &str) -> String {
    /// This many of one symbol at the start of a line look like a wall.
    const WALL_RUN: usize = 4;
    /// A file of boards has shown one by this line.
    const SEARCHED_LINES: usize = 1000;
    let expected = format!(
        "expected Sokoban ({}) or Fling ({})",
        xsb::LEGEND,
        fling::format::LEGEND
    );
    let lines = Lines::new(text, 1).filter(|line| !line.text.is_empty());
    let mut pairs = lines.clone().zip(lines.skip(1)).take(SEARCHED_LINES);
    let foreign = pairs.find_map(|(line, next)| {
        let (row, next) = (line.text.trim_start(), next.text.trim_start());
        let wall = row.chars().next().filter(|wall| !"#:;-".contains(*wall))?;
        let is_run = row.chars().take_while(|&symbol| symbol == wall).count() >= WALL_RUN;
        (is_run && next.starts_with(wall) && next.ends_with(wall)).then_some((line.number, wall))
    });
    match foreign {
        Some((line, wall)) => {
            format!(
                "line {line}: the board is in another legend, with {wall:?} for a wall; {expected}"
            )
        }
        None => format!("no level found; {expected}"),
    }
}

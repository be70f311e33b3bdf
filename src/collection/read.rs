//! Makes entries of a file's boards and the notes between them, within the limits on a collection.

use std::ops::Range;
use std::sync::Arc;

use super::Collection;
use super::entry::{BoardFormat, BoardText, Entry, Source};
use super::macros::Macros;
use super::notes::{self, MAX_LISTS, MAX_MOVES, Notes};
use super::runs::{Heading, runs};
use crate::sokoban::format::slc;
use crate::sokoban::lurd;
use crate::text::{Fault, Lines};

/// As many as the largest file holds of the judge's boards.
const MAX_LEVELS: usize = 1 << 20;
/// Run-length encoding packs a large board into a few bytes, so the size of a file is no bound.
const MAX_SQUARES: usize = 1 << 28;
/// Each level has a copy of its file's author, so a long name is multiplied too.
const MAX_CREDIT_BYTES: usize = 64 << 20;

/// Adds files to a collection, within the limits on one.
#[derive(Default)]
pub struct Reader {
    squares: usize,
    lists: usize,
    moves: usize,
    credit_bytes: usize,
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
            false => self.read_text(source, into)?,
        };
        let credit = header.author.as_ref().map_or(0, String::len);
        self.credit_bytes += credit * (into.entries.len() - first);
        if self.credit_bytes > MAX_CREDIT_BYTES {
            return Err(Fault::new(
                1,
                "the author's name is too long for so many levels",
            ));
        }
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

    fn has_too_many_moves(&self) -> bool {
        self.lists > MAX_LISTS || self.moves > MAX_MOVES
    }

    /// Gives an entry its notes, without the move lists that are past the limits.
    fn annotate(&mut self, entry: &mut Entry, mut notes: Notes) {
        notes.move_lists.retain(|list| {
            if !self.has_too_many_moves() {
                self.lists += 1;
                self.moves += lurd::expanded_len(&list.text);
            }
            !self.has_too_many_moves()
        });
        notes.move_lists.shrink_to_fit();
        if let Some(board) = &mut entry.board {
            if notes.title.is_some() {
                board.title_line = notes.title_line;
            }
            if notes.other_game {
                board.format = BoardFormat::OtherGame;
            }
        }
        if let Some(title) = notes.title {
            entry.title = title;
        }
        entry.author = notes.author;
        entry.notes = notes.text;
        entry.par = notes.par;
        entry.difficulty = notes.difficulty;
        entry.seed = notes.seed;
        entry.lesson = notes.lesson;
        entry.move_lists = notes.move_lists;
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
                    let mut entry = entry(source, listed.span, listed.line, BoardFormat::Slc);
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

    fn read_text(&mut self, source: &Arc<Source>, into: &mut Collection) -> Result<Header, Fault> {
        let (text, entries) = (&source.text, &mut into.entries);
        let had_room = !self.has_too_many_moves();
        let mut runs = runs(text).peekable();
        let Some(mut run) = runs.next() else {
            return Ok(Header::default());
        };
        let mut macros = Macros::defined_in(run.above.clone(), text);
        // Keys belong to the board above them, unless the first two boards both wear theirs on top.
        let keys_lead = run.keys().is_some() && runs.peek().is_some_and(|it| it.keys().is_some());
        let mut heading = run.heading(keys_lead);
        let header = Notes::default().read(run.above.clone(), heading.line, &mut macros);
        loop {
            let format = match header.other_game {
                true => BoardFormat::OtherGame,
                false => run.format,
            };
            let mut lines = run.lines;
            let offset = |lines: &Lines| text.len() - lines.rest().len();
            for _ in 0..run.count {
                let (start, line) = (offset(&lines), lines.number());
                self.admit(entries, line, run.extent.squares)?;
                lines.nth(run.extent.lines - 1);
                let mut entry = entry(source, start..offset(&lines), line, format);
                if let (Some(title), Some(board)) = (heading.title.take(), &mut entry.board) {
                    (entry.title, board.title_line) = (title, Some(heading.line));
                }
                entries.push(entry);
            }
            let mut notes = Notes::default();
            if let Some(keys) = heading.keys {
                notes = notes.read(keys, usize::MAX, &mut macros);
            }
            let next = runs.next();
            let below = next.as_ref().map_or(lines, |next| next.above.clone());
            heading = next
                .as_ref()
                .map_or(Heading::NONE, |it| it.heading(keys_lead));
            let last = entries.last_mut().expect("a run has a board");
            self.annotate(last, notes.read(below, heading.line, &mut macros));
            match next {
                Some(next) => run = next,
                None => break,
            }
        }
        if had_room && self.has_too_many_moves() {
            into.warnings.push(format!(
                "{}: the move lists past the limit of {MAX_LISTS} lists or {MAX_MOVES} moves \
                 are left out",
                source.name
            ));
        }
        Ok(Header {
            title: header.title.or(header.collection),
            author: header.author,
            notes: header.text,
        })
    }
}

fn entry(source: &Arc<Source>, span: Range<usize>, line: usize, format: BoardFormat) -> Entry {
    Entry::unread(Some(BoardText {
        source: Arc::clone(source),
        span,
        line,
        format,
        title_line: None,
    }))
}

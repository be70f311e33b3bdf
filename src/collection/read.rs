//! Makes entries of a file's boards and the notes between them, within the limits on a collection.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::annotations::{Annotations, MAX_LISTS, MAX_MOVES, NotePlace};
use super::entry::{BoardFormat, BoardText, Entry, Source};
use super::gap::Gap;
use super::layout::{Heading, Layout};
use super::macros::Macros;
use super::model::Header;
use super::move_list::ListStart;
use super::notes::{self, words};
use super::quoted;
use super::runs::{BoardRun, runs};
use super::{Collection, MoveList, diagnosis};
use crate::sokoban::format::{slc, xsb};
use crate::sokoban::lurd;
use crate::text::{Fault, Line, Lines};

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

impl Reader {
    /// Fails only if the collection has grown past a limit.
    pub fn read(&mut self, source: &Arc<Source>, into: &mut Collection) -> Result<Header, Fault> {
        let first = into.entries.len();
        let had_room = !self.has_too_many_moves();
        let mut header = match slc::is_document(&source.text) {
            true => self.read_xml(source, into)?,
            false => self.read_text(source, into)?,
        };
        if into.entries[first..].iter().all(|it| it.level().is_err()) {
            header = self.read_quoted(source, first, into)?.unwrap_or(header);
        }
        header.is_wrapped |= source.wrapping.is_some();
        if had_room {
            into.warnings.extend(self.moves_warning(&source.name));
        }
        into.warnings
            .extend(diagnosis::legend_warning(&into.entries[first..]));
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

    /// Counts one more board, after `levels` others.
    fn admit(&mut self, levels: usize, line: usize, squares: usize) -> Result<(), Fault> {
        self.squares += squares;
        if levels >= MAX_LEVELS {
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

    /// What to say of a file, if the limit on move lists has been passed.
    pub fn moves_warning(&self, name: &str) -> Option<String> {
        self.has_too_many_moves().then(|| {
            format!(
                "{name}: the move lists past the limit of {MAX_LISTS} lists or {MAX_MOVES} moves \
                 are left out"
            )
        })
    }

    /// Counts move lists, and leaves out those past the limits.
    pub fn within_limits(&mut self, mut lists: Vec<MoveList>) -> Vec<MoveList> {
        lists.retain(|list| {
            if !self.has_too_many_moves() {
                self.lists += 1;
                self.moves += lurd::expanded_len(&list.text);
            }
            !self.has_too_many_moves()
        });
        lists.shrink_to_fit();
        lists
    }

    fn annotate(&mut self, entry: &mut Entry, mut said: Annotations, file: &Annotations) {
        let (title, is_untitled) = (said.title.take(), entry.title.is_empty());
        let title = title.or_else(|| is_untitled.then(|| said.take_level_name())?);
        if let Some(board) = &mut entry.board {
            board.list_starts = said.list_starts;
            if let Some(title) = title {
                (entry.title, board.title_line) = title;
            }
            if said.other_game {
                board.format = BoardFormat::OtherGame;
            }
        }
        entry.author = said.author.or(said.owner.filter(|_| file.author.is_none()));
        entry.notes = said.notes;
        entry.par = said.par;
        entry.difficulty = said.difficulty;
        entry.seed = said.seed;
        entry.lesson = said.lesson;
        entry.move_lists = self.within_limits(said.move_lists);
    }

    fn read_xml(&mut self, source: &Arc<Source>, into: &mut Collection) -> Result<Header, Fault> {
        let mut header = Header::default();
        let mut past_limit = false;
        let scanned = slc::scan(&source.text, |item| {
            match item {
                slc::SlcItem::Title(title) => header.title = words(&title),
                slc::SlcItem::Author(author) => header.author = words(&author),
                slc::SlcItem::Note(note) => {
                    Lines::new(&note, 1)
                        .for_each(|line| notes::push_line(&mut header.notes, line.text));
                }
                slc::SlcItem::Level(listed) => {
                    self.admit(into.entries.len(), listed.line, listed.squares)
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
            Err(fault) => into.warnings.push(source.broken(fault).to_string()),
            Ok(()) => {}
        }
        header.notes.truncate(header.notes.trim_end().len());
        Ok(header)
    }

    /// Puts the boards that are written as strings, if any, in place of the entries from `first` on.
    fn read_quoted(
        &mut self,
        source: &Source,
        first: usize,
        into: &mut Collection,
    ) -> Result<Option<Header>, Fault> {
        let (boards, file) = quoted::scan(&source.text, MAX_LEVELS + 1);
        if boards.is_empty() {
            return Ok(None);
        }
        into.entries.truncate(first);
        let file = Annotations::of_keys(file);
        for board in boards {
            let squares = xsb::find(Lines::new(&board.rows, 1)).map_or(0, |it| it.squares);
            self.admit(into.entries.len(), board.line, squares)?;
            let (span, line) = (0..board.rows.len(), source.line_in_file(board.line));
            let rows = Source::new(&source.name, board.rows);
            let mut entry = entry(&rows, span, line, board.format);
            self.annotate(&mut entry, Annotations::of_keys(board.keys), &file);
            into.entries.push(entry);
        }
        Ok(Some(Header {
            is_wrapped: true,
            ..header(file)
        }))
    }

    /// The boards of a text, and the gaps around them.
    fn split<'a>(
        &mut self,
        text: &'a str,
        mut levels: usize,
    ) -> Result<(Vec<BoardRun<'a>>, Vec<Gap<'a>>), Fault> {
        let (mut all, mut gaps) = (Vec::new(), Vec::new());
        for run in runs(text) {
            for board in 0..run.count {
                let line = run.lines.number() + board * run.extent.lines;
                self.admit(levels, line, run.extent.squares)?;
                levels += 1;
            }
            gaps.push(Gap::new(run.above.clone(), all.is_empty()));
            all.push(run);
        }
        gaps.extend(all.last().map(|last| Gap::new(last.rest(), false)));
        Ok((all, gaps))
    }

    fn read_text(&mut self, source: &Arc<Source>, into: &mut Collection) -> Result<Header, Fault> {
        let (text, entries) = (&source.text, &mut into.entries);
        let (runs, gaps) = self.split(text, entries.len())?;
        if runs.is_empty() {
            return Ok(Header::default());
        }
        let layout = Layout::of(&gaps);
        let mut macros = Macros::defined_in(gaps[0].lines.clone(), text);
        let mut heading = layout.heading(&gaps, 0);
        let first_of_file = entries.len();
        let (mut file, mut level_lines) = (Annotations::default(), Vec::new());
        file.read(before(&gaps[0], &heading), NotePlace::Above, &mut macros);
        for (index, run) in runs.iter().enumerate() {
            let format = match file.other_game {
                true => BoardFormat::OtherGame,
                false => run.format,
            };
            let (first, mut lines) = (entries.len(), run.lines.clone());
            let offset = |lines: &Lines| text.len() - lines.rest().len();
            for board in 0..run.count {
                let (start, line) = (offset(&lines), lines.number());
                level_lines.push(heading.start.filter(|_| board == 0).unwrap_or(line));
                lines.nth(run.extent.lines - 1);
                entries.push(entry(source, start..offset(&lines), line, format));
            }
            let titled = match heading.start {
                Some(_) => first,
                None => entries.len() - 1,
            };
            let titled = &mut entries[titled];
            if let (Some(title), Some(board)) = (heading.title(), &mut titled.board) {
                (titled.title, board.title_line) = (title, heading.title_line());
            }

            let next = runs
                .get(index + 1)
                .map(|_| layout.heading(&gaps, index + 1));
            let next = next.unwrap_or_default();
            let is_note = |line: &Line| !heading.is_title(line);
            let mut said = Annotations::default();
            if let Some(start) = heading.start.filter(|_| heading.has_notes) {
                let mut above = run.above.clone();
                above.skip_to(start);
                said.read(
                    notes::visible(above).filter(is_note),
                    NotePlace::Above,
                    &mut macros,
                );
            }
            if index == 0 {
                file.collection = file.collection.or(said.collection.take());
            }
            let below = before(&gaps[index + 1], &next).filter(is_note);
            said.read(below, NotePlace::Below, &mut macros);
            self.annotate(entries.last_mut().expect("a run has a board"), said, &file);
            heading = next;
        }
        let levels = &mut entries[first_of_file..];
        for below in (1..levels.len()).rev() {
            let (above, below) = levels.split_at_mut(below);
            pass_on_solutions(above.last_mut().expect("a level above"), &mut below[0]);
        }
        let lists = self.within_limits(mem::take(&mut file.move_lists));
        let lists = lists.into_iter().zip(mem::take(&mut file.list_starts));
        let is_first_levels = |list: &MoveList| runs.len() == 1 || levels[0].is_won_by(&list.text);
        let lists = Vec::from_iter(lists.filter(|(list, _)| is_first_levels(list)));
        put_first(&mut levels[0], lists);
        file.collection = file.collection.or(layout.collection_title(&gaps[0]));
        Ok(Header {
            level_lines,
            ..header(file)
        })
    }
}

/// Gives the next level each move list between the two boards that wins it, and not the one above.
/// No layout can tell that in every file. A snapshot stays, since it is not meant to win.
fn pass_on_solutions(above: &mut Entry, next: &mut Entry) {
    let Some(board) = &above.board else { return };
    let is_for_next = |(list, start): (&MoveList, &ListStart)| {
        (start.line > board.line && !start.is_snapshot)
            && (next.is_won_by(&list.text) && !above.is_won_by(&list.text))
    };
    let lists = above.move_lists.iter().zip(&board.list_starts);
    let passed = Vec::from_iter(lists.map(is_for_next));
    if let Some(board) = above.board.as_mut().filter(|_| passed.contains(&true)) {
        let lists = above.move_lists.drain(..).zip(board.list_starts.drain(..));
        let mut passed = passed.into_iter();
        let (solutions, kept): (Vec<_>, _) = lists.partition(|_| passed.next() == Some(true));
        put_first(above, kept);
        put_first(next, solutions);
    }
}

/// Puts move lists before those that an entry has.
fn put_first(entry: &mut Entry, lists: Vec<(MoveList, ListStart)>) {
    let (lists, starts): (Vec<_>, Vec<_>) = lists.into_iter().unzip();
    entry.move_lists.splice(..0, lists);
    if let Some(board) = &mut entry.board {
        board.list_starts.splice(..0, starts);
    }
}

fn header(file: Annotations) -> Header {
    Header {
        title: file.title.map(|(title, _)| title).or(file.collection),
        author: file.author.or(file.owner),
        notes: file.notes,
        ..Header::default()
    }
}

/// The lines of a gap that come before the heading of the board below.
fn before<'a>(
    gap: &Gap<'a>,
    heading: &Heading,
) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
    let end = heading.start.unwrap_or(usize::MAX);
    notes::visible(gap.lines.clone()).take_while(move |line| line.number < end)
}

fn entry(source: &Arc<Source>, span: Range<usize>, line: usize, format: BoardFormat) -> Entry {
    Entry::unread(Some(BoardText {
        source: Arc::clone(source),
        span,
        line,
        format,
        title_line: None,
        list_starts: Vec::new(),
    }))
}

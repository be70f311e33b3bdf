//! One numbered place in a collection: a level or a broken one, with all that the file says of it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::move_list::ListStart;
pub(super) use super::runs::BoardFormat;
use super::wrapping::Wrapping;
use super::{AnyLevel, LevelId, MoveList, Notation, runs};
use crate::fling;
use crate::grid::Grid;
use crate::sokoban::Cell;
use crate::sokoban::format::{Rows, digits, slc, xsb};
use crate::sokoban::reverse::notation::is_reverse;
use crate::text::{Fault, Lines};

#[derive(Clone, Debug)]
pub struct Entry {
    /// Empty only until it joins a collection, which falls back on its number.
    pub title: String,
    pub author: Option<String>,
    /// Whatever has no field of its own, a line of the file to a line.
    pub notes: String,
    /// The proved fewest pushes.
    pub par: Option<usize>,
    pub difficulty: Option<u8>,
    pub seed: Option<u64>,
    /// A tutorial's line of text.
    pub lesson: Option<String>,
    /// Whether hints and undo cost no star. Only a built-in lesson can say so.
    pub has_free_hints: bool,
    /// Solutions and unfinished games alike: only replaying tells them apart.
    pub move_lists: Vec<MoveList>,
    pub(super) board: Option<BoardText>,
    /// Read on first use, so that opening a large file to play or solve one level is quick.
    level: OnceLock<Result<AnyLevel, Box<Broken>>>,
}

/// A file's name and text.
#[derive(Debug)]
pub(super) struct Source {
    pub name: String,
    /// Without its wrapping.
    pub text: String,
    pub wrapping: Option<Wrapping>,
}

impl Source {
    pub fn new(name: &str, text: String) -> Arc<Self> {
        let (bare, wrapping) = Wrapping::take_off(&text).unzip();
        Arc::new(Self {
            name: name.to_owned(),
            text: bare.unwrap_or(text),
            wrapping,
        })
    }

    /// The line of the file that a line of the text came from.
    pub fn line_in_file(&self, line: usize) -> usize {
        (self.wrapping.as_ref()).map_or(line, |it| it.line_in_file(line))
    }

    pub fn broken(&self, mut fault: Fault) -> Broken {
        fault.line = self.line_in_file(fault.line);
        let file = self.name.clone();
        Broken { file, fault }
    }
}

/// Where a board is written, and how.
#[derive(Clone, Debug)]
pub(super) struct BoardText {
    pub source: Arc<Source>,
    pub span: Range<usize>,
    pub line: usize,
    pub format: BoardFormat,
    /// The line that holds its title, in a text file.
    pub title_line: Option<usize>,
    /// One for each of its move lists, in a text file.
    pub list_starts: Vec<ListStart>,
}

/// Why an entry cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}: {fault}")]
pub struct Broken {
    pub file: String,
    pub fault: Fault,
}

impl BoardText {
    pub fn lines(&self) -> Lines<'_> {
        Lines::new(&self.source.text[self.span.clone()], self.line)
    }

    /// The lines as they came, if they are safe to print and would read back as one board.
    pub fn as_written(&self) -> Option<String> {
        let text: String = self.lines().flat_map(|line| [line.text, "\n"]).collect();
        let is_safe = !text.contains(|symbol: char| symbol.is_control() && symbol != '\n');
        let is_whole = runs::find(&Lines::new(&text, 1)).is_ok_and(|(format, extent, _)| {
            (format == self.format || self.format == BoardFormat::OtherGame)
                && extent.lines == self.lines().count()
        });
        (is_safe && is_whole).then_some(text)
    }

    fn read(&self) -> Result<AnyLevel, Box<Broken>> {
        let level = match self.format {
            BoardFormat::Xsb => xsb::read(self.lines())
                .and_then(Rows::into_level)
                .map(AnyLevel::Sokoban),
            BoardFormat::Digits => {
                match fling::format::from_bits(
                    self.line,
                    digits::grid(self.lines()).map(|(_, row)| row),
                ) {
                    Some(board) => board.map(AnyLevel::Fling),
                    None => digits::read(self.lines()).map(AnyLevel::Sokoban),
                }
            }
            BoardFormat::Slc => slc::read(self.lines())
                .and_then(Rows::into_level)
                .map(AnyLevel::Sokoban),
            BoardFormat::Fling => fling::format::read(self.lines()).map(AnyLevel::Fling),
            BoardFormat::OtherGame => {
                Err(Fault::new(self.line, "its Game: line names another game"))
            }
        };
        level.map_err(|fault| Box::new(self.source.broken(fault)))
    }
}

impl Entry {
    pub fn new(title: impl Into<String>, level: AnyLevel) -> Self {
        Self {
            title: title.into(),
            level: OnceLock::from(Ok(level)),
            ..Self::unread(None)
        }
    }

    pub(super) fn unread(board: Option<BoardText>) -> Self {
        Self {
            title: String::new(),
            author: None,
            notes: String::new(),
            par: None,
            difficulty: None,
            seed: None,
            lesson: None,
            has_free_hints: false,
            move_lists: Vec::new(),
            board,
            level: OnceLock::new(),
        }
    }

    pub fn level(&self) -> Result<&AnyLevel, &Broken> {
        let read = || {
            self.board
                .as_ref()
                .expect("an entry has a level or its text")
                .read()
        };
        self.level.get_or_init(read).as_ref().map_err(Box::as_ref)
    }

    /// A broken level has none.
    pub fn id(&self) -> Option<LevelId> {
        self.level().ok().map(AnyLevel::id)
    }

    /// The name of the file that holds it.
    pub fn file(&self) -> Option<&str> {
        Some(&self.board.as_ref()?.source.name)
    }

    /// The squares of a Sokoban board, which a broken one also has unless a symbol is at fault.
    pub fn drawing(&self) -> Option<Grid<Cell>> {
        let rows = match (self.level(), self.board.as_ref()) {
            (Ok(AnyLevel::Sokoban(level)), _) => return Some(level.cells().clone()),
            (_, Some(board)) if board.format == BoardFormat::Xsb => xsb::read(board.lines()),
            (_, Some(board)) if board.format == BoardFormat::Slc => slc::read(board.lines()),
            _ => return None,
        };
        rows.ok().map(|rows| rows.cells())
    }

    pub fn is_won_by(&self, moves: &str) -> bool {
        self.level().is_ok_and(|level| level.is_won_by(moves))
    }

    /// The move lists that win, each cut at its win. `level` is this entry's.
    pub fn solutions<P: Notation>(&self, level: &P) -> impl Iterator<Item = Vec<P::Move>> {
        self.move_lists.iter().filter_map(|list| {
            let mut moves = level.read_solution(&list.text).ok()?;
            moves.truncate(level.winning_part(&moves)?.len());
            Some(moves)
        })
    }

    /// The move lists that are legal and no solution, each with its name. They have the moves that
    /// had been undone too, up to any win. `level` is this entry's, forwards or in reverse.
    pub fn snapshots<P: Notation>(
        &self,
        level: &P,
    ) -> impl Iterator<Item = (Vec<P::Move>, Option<String>)> {
        self.move_lists
            .iter()
            .filter_map(|MoveList { text, name, .. }| {
                let mut moves = P::parse_moves(&text.replace('*', "")).ok()?;
                match level.winning_part(&moves) {
                    Some(_) if !is_reverse(text) && level.read_win(text).is_some() => return None,
                    Some(won) => moves.truncate(won.len()),
                    None => _ = level.replay(&mut level.start(), &moves).ok()?,
                }
                Some((moves, name.clone()))
            })
    }

    /// The same entry with these move lists, finished or not, in place of its own.
    pub fn with_solutions(&self, move_lists: Vec<MoveList>) -> Self {
        Self {
            move_lists,
            ..self.clone()
        }
    }
}

/// The index of an entry that was at `index` before its file may have been rearranged.
pub fn find_again(
    entries: &[Entry],
    index: usize,
    is_it: impl Fn(&Entry) -> bool,
) -> Option<usize> {
    match entries.get(index).is_some_and(&is_it) {
        true => Some(index),
        false => entries.iter().position(is_it),
    }
}

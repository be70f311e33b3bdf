//! A file that is being changed. Its layout is worked out from the whole of it, so any change can
//! alter how the rest reads. Each change is therefore offered in several ways, and the first that
//! reads back right is taken.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use encoding_rs::UTF_8;

use super::lines::{PlacedLine, lines};
use crate::collection::entry::{BoardFormat, BoardText};
use crate::collection::keys::content;
use crate::collection::model::Header;
use crate::collection::{Entry, archive, files, find_again, load, notes};
use crate::file::{FileText, Splice};
use crate::sokoban::format::slc;
use crate::text::Lines;

pub const NO_DIGITS: &str = "digit grids are read but not written, so save under another name";

pub struct LevelFile<'a> {
    file: FileText<'a>,
    is_unicode: bool,
    /// An untitled level's title is empty here.
    pub entries: Vec<Entry>,
    pub header: Header,
}

impl<'a> LevelFile<'a> {
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        ensure!(
            !archive::is_packed(bytes),
            "packed files are read but not written, so save under another name"
        );
        let file = FileText::decode(bytes)?;
        let is_declared_otherwise = slc::declared_encoding(bytes).is_some_and(|it| it != UTF_8);
        let is_unicode = file.is_unicode() && !is_declared_otherwise;
        Self::parse(file, is_unicode)
    }

    fn parse(file: FileText<'a>, is_unicode: bool) -> Result<Self> {
        let (entries, header) = load::unnumbered(file.text.to_string())?;
        ensure!(
            !header.is_wrapped,
            "its rows are quoted or in tags, and those are read but not written, so save under \
             another name"
        );
        ensure!(
            !entries.is_empty() || file.text.trim().is_empty(),
            "it holds something other than levels"
        );
        Ok(Self {
            file,
            is_unicode,
            entries,
            header,
        })
    }

    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub fn file_text(&self) -> &FileText<'a> {
        &self.file
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        let bytes = self.file.encode(self.text());
        files::check_size(bytes.len() as u64).context("it would become too large")?;
        Ok(bytes)
    }

    pub fn is_slc(&self) -> bool {
        let first = self.entries.first();
        first.is_some_and(|it| board(it).format == BoardFormat::Slc)
    }

    /// Refuses typed text that the file's encoding may not hold.
    pub fn check_holds(&self, typed: &str) -> Result<()> {
        ensure!(
            self.is_unicode || typed.is_ascii(),
            "its text is not Unicode, so what is added must be in plain ASCII"
        );
        Ok(())
    }

    /// The file after the first of these changes that reads back right.
    pub fn try_splices(
        &self,
        ways: Vec<Vec<Splice>>,
        is_right: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        self.try_texts(ways.into_iter().map(|way| self.file.spliced(way)), is_right)
    }

    pub fn try_texts(
        &self,
        texts: impl Iterator<Item = String>,
        is_right: impl Fn(&Self) -> bool,
    ) -> Option<Self> {
        let read = |text| Self::parse(self.file.with_text(text), self.is_unicode).ok();
        texts.filter_map(read).find(is_right)
    }

    /// Where an entry is now: the file may have been changed since it was read from there.
    pub fn find(&self, index: usize, wanted: &Entry) -> Option<usize> {
        let is_same =
            |it: &Entry| it.level().ok() == wanted.level().ok() && it.drawing() == wanted.drawing();
        find_again(&self.entries, index, is_same)
    }

    /// The entry as a collection has it, with its number for want of a title.
    pub fn numbered(&self, index: usize) -> Entry {
        let mut entry = self.entries[index].clone();
        entry.title = title_or_number(&entry.title, index);
        entry
    }

    /// Where the line with this number starts.
    pub fn line_start(&self, number: usize) -> usize {
        let mut lines = Lines::new(self.text(), 1);
        lines.skip_to(number);
        self.text().len() - lines.rest().len()
    }

    /// Where a level of a text file starts, with its heading. Past the last, the end of the file.
    pub fn level_start(&self, index: usize) -> usize {
        let line = self.header.level_lines.get(index);
        line.map_or(self.text().len(), |&line| self.line_start(line))
    }

    pub fn lines(&self, span: Range<usize>) -> Vec<PlacedLine<'_>> {
        lines(self.text(), span).collect()
    }

    /// Whether the collection's own details are those of the `old` file.
    pub fn has_header_of(&self, old: &Self) -> bool {
        let (one, other) = (&self.header, &old.header);
        (&one.title, &one.author) == (&other.title, &other.author)
            && are_same_notes(&one.notes, &other.notes)
    }

    /// Whether it has as many levels as `old`, and all but the one at `index` are `alike`.
    pub fn keeps_others(
        &self,
        old: &[Entry],
        index: usize,
        alike: fn(&Entry, &Entry) -> bool,
    ) -> bool {
        let mut pairs = old.iter().zip(&self.entries).enumerate();
        self.entries.len() == old.len().max(index + 1)
            && pairs.all(|(at, (old, new))| at == index || alike(old, new))
    }
}

pub fn board(entry: &Entry) -> &BoardText {
    let board = entry.board.as_ref();
    board.expect("an entry from a file has its text")
}

pub fn title_or_number(title: &str, index: usize) -> String {
    match notes::title(title) {
        title if title.is_empty() => (index + 1).to_string(),
        title => title,
    }
}

pub fn has_same_board(one: &Entry, other: &Entry) -> bool {
    let [text, other_text] = [one, other].map(board);
    // An SLC board's element also holds its title and its author.
    let is_drawn_alike = || text.format == BoardFormat::Slc && one.drawing() == other.drawing();
    text.format == other_text.format
        && (text.lines().rest().trim_end() == other_text.lines().rest().trim_end()
            || is_drawn_alike())
}

pub fn has_same_credits(one: &Entry, other: &Entry) -> bool {
    has_same_board(one, other) && (&one.title, &one.author) == (&other.title, &other.author)
}

/// Whether the two have the same board, and the same said of it, credits and notes aside.
pub fn has_same_play(one: &Entry, other: &Entry) -> bool {
    has_same_board(one, other)
        && (one.par, one.difficulty, one.seed) == (other.par, other.difficulty, other.seed)
        && (&one.lesson, &one.move_lists) == (&other.lesson, &other.move_lists)
}

pub fn is_unchanged(one: &Entry, other: &Entry) -> bool {
    has_same_play(one, other)
        && (&one.title, &one.author) == (&other.title, &other.author)
        && are_same_notes(&one.notes, &other.notes)
}

/// Spacing and comment marks make no difference, since writing a note may change those.
pub fn are_same_notes(one: &str, other: &str) -> bool {
    let signs = |notes| {
        let signs = str::lines(notes).flat_map(|line| content(line).chars());
        signs.filter(|sign| !sign.is_whitespace())
    };
    one == other || signs(one).eq(signs(other))
}

//! Collections and entries as a `.sok` file holds them, in a form that other programs read alike.

use std::fmt;

use super::entry::BoardText;
use super::{AnyLevel, Collection, Entry, MoveList, Notation, notes, with_level};

/// Move lists wrap here, as other Sokoban programs wrap them.
const LINE_WIDTH: usize = 70;

impl Collection {
    /// The lines that start a file of these levels, with a blank line after them.
    pub fn heading(&self) -> String {
        let author = self.author.as_ref();
        let author = author.map_or_else(String::new, |author| format!("Author: {author}\n"));
        let notes = notes::commented(&self.notes);
        format!("Collection: {}\n{author}{notes}\n", self.title)
    }
}

/// Put a blank line between entries.
///
/// A title that could be taken for anything else goes in a key below the board. Its plain words
/// still stand above, where a note of the level before would otherwise be taken for a title.
impl fmt::Display for Entry {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let needs_key = !self.title.is_empty() && !notes::is_plain_title(&self.title);
        if needs_key {
            writeln!(out, "{}\n", plain_words(&self.title))?;
        } else if !self.title.is_empty() {
            writeln!(out, "{}\n", self.title)?;
        }
        match self.level() {
            Ok(level) => write!(out, "{level}")?,
            // A broken board keeps its place, so that later levels keep their numbers.
            Err(_) => {
                let written = self.board.as_ref().and_then(BoardText::as_written);
                out.write_str(written.as_deref().unwrap_or("###\n# #\n###\n"))?;
            }
        }
        write_key(out, "Title", needs_key.then_some(&self.title))?;
        write_key(out, "Author", self.author.as_ref())?;
        write_key(out, "Lesson", self.lesson.as_ref())?;
        write_key(out, "Par", self.par)?;
        write_key(out, "Difficulty", self.difficulty)?;
        write_key(out, "Seed", self.seed)?;
        // Directly below the board, a copyright would name the author.
        let is_copyright = |line| matches!(notes::key_value(line), Some(("copyright", _)));
        if self.author.is_none() && self.notes.lines().any(is_copyright) {
            writeln!(out)?;
        }
        out.write_str(&notes::commented(&self.notes))?;
        let mut lists = self.move_lists.iter();
        lists.try_for_each(|list| write_moves(out, list, self.level().ok()))
    }
}

fn plain_words(title: &str) -> String {
    let words = title.split(|symbol: char| !symbol.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    Some(words.join(" "))
        .filter(|words| notes::is_plain_title(words))
        .unwrap_or_else(|| "Untitled".into())
}

fn write_moves(out: &mut fmt::Formatter, list: &MoveList, level: Option<&AnyLevel>) -> fmt::Result {
    let MoveList {
        text,
        assisted,
        name,
    } = list;
    let wins = level.is_some_and(|level| with_level!(level, |it| it.read_win(text).is_some()));
    let kind = if wins { "Solution" } else { "Snapshot" };
    let help = if *assisted { " (assisted)" } else { "" };
    // Other programs take a title or an author from any line with a colon.
    let name = name
        .as_ref()
        .filter(|_| !wins)
        .map(|name| format!(" \"{}\"", name.replace(':', ";")));
    if let Some(AnyLevel::Fling(_)) = level {
        name.iter()
            .try_for_each(|name| writeln!(out, "{kind}{name}"))?;
        return writeln!(out, "{kind}{help}: {text}");
    }
    write!(out, "\n{kind}{help}{}", name.unwrap_or_default())?;
    // The bracket that ends a jump is no list of moves on a line of its own.
    let (moves, end) = text.split_at(text.trim_end_matches(']').len());
    let mut lines = moves.as_bytes().chunks(LINE_WIDTH);
    lines.try_for_each(|line| write!(out, "\n{}", String::from_utf8_lossy(line)))?;
    writeln!(out, "{end}")
}

fn write_key(out: &mut fmt::Formatter, key: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{key}: {value}"))
}

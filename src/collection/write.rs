//! Collections and entries as a `.sok` file holds them, in a form that other programs read alike.

use std::fmt;

use super::entry::BoardText;
use super::keys::{Keyword, key};
use super::{AnyLevel, Collection, Entry, MoveList, Notation, notes, with_level};
use crate::sokoban::reverse::notation::is_reverse;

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
        let is_copyright = |line| key(line) == Some(Keyword::Copyright);
        if self.author.is_none() && self.notes.lines().any(is_copyright) {
            writeln!(out)?;
        }
        out.write_str(&notes::commented(&self.notes))?;
        let mut lists = self.move_lists.iter();
        lists.try_for_each(|list| out.write_str(&written_moves(list, self.level().ok())))
    }
}

fn plain_words(title: &str) -> String {
    let words = title.split(|symbol: char| !symbol.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    Some(words.join(" "))
        .filter(|words| notes::is_plain_title(words))
        .unwrap_or_else(|| "Untitled".into())
}

/// A move list with its heading and its notes, to follow the other lines below its board.
pub fn written_moves(list: &MoveList, level: Option<&AnyLevel>) -> String {
    fn win<P: Notation>(level: &P, text: &str) -> Option<String> {
        Some(P::write_moves(&level.read_win(text)?))
    }
    let win = level.and_then(|level| with_level!(level, |it| win(it, &list.text)));
    let kind = if win.is_some() {
        "Solution"
    } else {
        "Snapshot"
    };
    // Other programs take a title or an author from any line with a colon.
    let name = list.name.as_ref().map_or_else(String::new, |name| {
        format!(" \"{}\"", name.replace(':', ";"))
    });
    let (mark, notes) = (list.mark(), notes::commented(&list.notes));
    // A solution's own heading stays, unless the line has been given another name.
    let is_kept = |own: &&String| {
        name.is_empty()
            || win.is_some() && !own.contains('"') && MoveList::name_in(own) == list.name
    };
    let own = list.heading.as_ref().filter(is_kept);
    let heading = match own {
        Some(own) => notes::without_credits(own) + &mark,
        None => format!("{kind}{mark}{name}"),
    };
    // Not every program reads counts or commas.
    let is_plain = is_reverse(&list.text) || list.text.bytes().all(|it| it.is_ascii_alphabetic());
    let text = match (level, &win) {
        (Some(AnyLevel::Sokoban(_)), Some(win)) if !is_plain => win,
        _ => &list.text,
    };
    match level {
        Some(AnyLevel::Fling(_)) if own.is_none() && !name.is_empty() => {
            format!("{kind}{name}\n{kind}{mark}: {text}\n{notes}")
        }
        Some(AnyLevel::Fling(_)) if list.heading.is_none() && notes.is_empty() => {
            format!("{heading}: {text}\n")
        }
        Some(AnyLevel::Fling(_)) => format!("\n{heading}\n{text}\n{notes}"),
        _ => {
            // The bracket that ends a jump is no list of moves on a line of its own.
            let (moves, end) = text.split_at(text.trim_end_matches(']').len());
            let lines = moves
                .as_bytes()
                .chunks(LINE_WIDTH)
                .map(String::from_utf8_lossy);
            format!(
                "\n{heading}\n{}{end}\n{notes}",
                Vec::from_iter(lines).join("\n")
            )
        }
    }
}

fn write_key(out: &mut fmt::Formatter, key: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| writeln!(out, "{key}: {value}"))
}

//! The ways to write a title, an author or notes in a text file, the least change first.

use super::level_file::{LevelFile, board};
use super::lines::{PlacedLine, insertion};
use super::note_lines;
use super::subject::{Field, Subject};
use crate::collection::Details;
use crate::collection::keys::{Keyword, key, key_value};
use crate::collection::notes;
use crate::file::Splice;

/// Somewhere that new lines can go, and what has to follow them there.
type Opening = (usize, &'static str);

/// The lines that say something of one level, or of the collection.
pub struct TextPart<'a> {
    text: &'a str,
    subject: Subject,
    lines: Vec<PlacedLine<'a>>,
    /// A level's, if it has a line to itself. It is not among `lines`.
    title_line: Option<PlacedLine<'a>>,
    /// Where a key may go.
    openings: Vec<Opening>,
}

impl<'a> TextPart<'a> {
    pub fn of(file: &'a LevelFile, subject: Subject) -> Self {
        let (mut lines, mut title_line, mut openings) = (Vec::new(), None, Vec::new());
        match subject {
            Subject::Collection => {
                lines = file.lines(0..file.level_start(0));
                let is_title =
                    |it: &&PlacedLine| has_key(it, &[Keyword::Title, Keyword::Collection]);
                openings.extend(lines.iter().find(is_title).map(|it| (it.next, "")));
                openings.extend((!lines.is_empty()).then_some((0, "")));
                openings.push((0, "\n"));
            }
            Subject::Level(index) => {
                let board = board(&file.entries[index]);
                lines.extend(file.lines(file.level_start(index)..board.span.start));
                lines.extend(file.lines(board.span.end..file.level_start(index + 1)));
                let start = board.title_line.map(|number| file.line_start(number));
                let place = lines.iter().position(|line| Some(line.start) == start);
                title_line = place.map(|place| lines.remove(place));
                let leads = |it: &PlacedLine| {
                    it.start >= board.span.end || has_key(it, &[Keyword::Title, Keyword::Level])
                };
                openings.extend(title_line.filter(leads).map(|it| (it.next, "")));
                openings.extend([(board.span.end, ""), (board.span.end, "\n")]);
            }
        }
        Self {
            text: file.text(),
            subject,
            lines,
            title_line,
            openings,
        }
    }

    pub fn changes(&self, field: Field, old: &Details, new: &str) -> Vec<Vec<Splice>> {
        let splices = match (field, self.subject) {
            (Field::Notes, _) => return self.notes(&old.notes, new),
            (Field::Author, _) => self.key("Author", &[Keyword::Author], &old.author, new),
            (Field::Title, Subject::Collection) => self.key(
                "Collection",
                &[Keyword::Title, Keyword::Collection],
                &old.title,
                new,
            ),
            (Field::Title, Subject::Level(_)) => {
                let in_place = self.title_line.map(|line| retitled(line, new));
                in_place
                    .into_iter()
                    .chain(self.key("Title", &[], "", new))
                    .collect()
            }
        };
        splices.into_iter().map(|splice| vec![splice]).collect()
    }

    /// Changes or removes the line that gives the `old` value under one of its `spellings`, or else
    /// adds one.
    fn key(&self, name: &str, spellings: &[Keyword], old: &str, new: &str) -> Vec<Splice> {
        let in_place = self.lines.iter().find_map(|line| {
            let (key, value) = key_value(line.text)?;
            let is_it = spellings.contains(&key) && !old.is_empty() && notes::title(value) == old;
            is_it.then(|| match new {
                "" => (line.start..line.next, String::new()),
                _ => (line.span_of(value), new.to_owned()),
            })
        });
        let added = self.openings.iter().filter(|_| !new.is_empty());
        let added =
            added.map(|&(at, after)| insertion(self.text, at, format!("{name}: {new}\n{after}")));
        in_place.into_iter().chain(added).collect()
    }

    /// The first notes go after the keys.
    fn notes(&self, old: &str, new: &str) -> Vec<Vec<Splice>> {
        let is_field = |line: &&PlacedLine| {
            key(line.text)
                .is_some_and(|it| it.is_field() && !matches!(it, Keyword::Comment | Keyword::Moves))
        };
        let past_keys = |&(mut at, after): &Opening| {
            for line in self.lines.iter().filter(is_field) {
                at = if line.start == at { line.next } else { at };
            }
            note_lines::changes(self.text, &self.lines, old, new, (at, after))
        };
        self.openings.iter().flat_map(past_keys).collect()
    }
}

fn has_key(line: &PlacedLine, keys: &[Keyword]) -> bool {
    key(line.text).is_some_and(|key| keys.contains(&key))
}

/// The line that holds a level's title, with another in its place.
fn retitled(line: PlacedLine, title: &str) -> Splice {
    let value = key_value(line.text).map(|(_, value)| value);
    match value.or(notes::markdown_heading(line.text).map(|(_, words)| words)) {
        Some(old) => (line.span_of(old), title.to_owned()),
        None if notes::is_commented(line.text) || !notes::is_plain_title(title) => {
            (line.span(), format!("; {title}"))
        }
        None => (line.span(), title.to_owned()),
    }
}

//! Changing the notes in a text file line by line, so that the lines which stay are not touched.

use super::lines::{PlacedLine, insertion};
use crate::collection::keys::{Keyword, content, key_value};
use crate::collection::notes;
use crate::file::Splice;
use crate::text;

/// How new lines of notes are written.
#[derive(Clone, Copy)]
enum NoteStyle {
    Plain,
    Commented,
    /// Between `Comment:` and `Comment-End:`, where no line can be taken for a title.
    Block,
    /// Within such a block that the file has already.
    InBlock,
}

impl NoteStyle {
    fn write(self, notes: &str) -> String {
        match self {
            Self::Plain => notes.to_owned(),
            Self::Commented => notes::commented(notes),
            Self::Block => format!("Comment:\n{}Comment-End:\n", Self::InBlock.write(notes)),
            Self::InBlock => {
                let line = |line| format!("; {}", notes::without_credits(line));
                let lines = notes.lines();
                lines
                    .map(|it| line(it).trim_end().to_owned() + "\n")
                    .collect()
            }
        }
    }
}

/// A line of the old notes, and the line of the file that it came from, unless a macro gave it.
type OldNote<'a> = (&'a str, Option<PlacedLine<'a>>);

fn locate<'a>(notes: &'a str, mut lines: &[PlacedLine<'a>]) -> Vec<OldNote<'a>> {
    let says = |line: &PlacedLine, note: &str| match key_value(line.text) {
        Some((Keyword::Comment, said)) if !said.is_empty() && text::clean(said) == note => true,
        _ => text::clean(content(line.text)) == note,
    };
    let located = notes.lines().map(|note| {
        // A blank line further on parts other things.
        let reach = if note.is_empty() { 1 } else { lines.len() };
        let place = lines.iter().take(reach).position(|line| says(line, note));
        let line = place.map(|place| lines[place]);
        lines = &lines[place.map_or(0, |place| place + 1)..];
        (note, line)
    });
    located.collect()
}

/// The ways to turn the `old` notes, which are among these `lines`, into the `new`. If there were
/// none, or as a last resort, the new ones go at `opening`, with its text after them.
pub fn changes(
    text: &str,
    lines: &[PlacedLine],
    old: &str,
    new: &str,
    opening: (usize, &str),
) -> Vec<Vec<Splice>> {
    let old = locate(old, lines);
    let mut written = old
        .iter()
        .filter_map(|it| it.1)
        .filter(|it| !it.text.is_empty());
    // Other programs take a title or an author from a plain line with a colon.
    let is_plain = written.any(|it| !notes::is_commented(it.text))
        && new
            .lines()
            .all(|line| !line.contains(':') || old.iter().any(|it| it.0 == line));
    let styles = [
        NoteStyle::Plain,
        NoteStyle::Commented,
        NoteStyle::Block,
        NoteStyle::InBlock,
    ];
    let styles = styles.into_iter().skip(usize::from(!is_plain));
    let in_place = styles
        .clone()
        .map(|style| difference(text, &old, new, opening, style));
    // Notes that stand in a heading cannot always grow there.
    let moved = styles.filter(|_| !old.is_empty()).map(|style| {
        [
            difference(text, &old, "", opening, style),
            difference(text, &[], new, opening, style),
        ]
        .concat()
    });
    in_place.chain(moved).collect()
}

fn difference(
    text: &str,
    mut old: &[OldNote],
    new: &str,
    opening: (usize, &str),
    style: NoteStyle,
) -> Vec<Splice> {
    let (mut splices, mut added, mut last_kept) = (Vec::new(), String::new(), None);
    // The end of the notes counts as one more line that stays.
    for line in new.lines().map(Some).chain([None]) {
        let reach = if line == Some("") { 1 } else { old.len() };
        let kept = old.iter().take(reach).position(|it| Some(it.0) == line);
        if let (Some(line), None) = (line, kept) {
            added.extend([line, "\n"]);
            continue;
        }
        let (dropped, rest) = old.split_at(kept.unwrap_or(old.len()));
        let dropped = Vec::from_iter(dropped.iter().filter_map(|it| it.1));
        let next_kept = rest.first().and_then(|it| it.1);
        if !added.is_empty() {
            let at = dropped.first().map(|it| it.start).or(last_kept);
            let at = at.or(next_kept.map(|it| it.start));
            let (at, after) = at.map_or(opening, |at| (at, ""));
            splices.push(insertion(text, at, style.write(&added) + after));
            added.clear();
        }
        splices.extend(dropped.iter().map(|it| (it.start..it.next, String::new())));
        last_kept = next_kept.map(|it| it.next).or(last_kept);
        old = rest.get(1..).unwrap_or_default();
    }
    splices
}

//! A changed or added board in an SLC file, and the sizes that the file states.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::level_file::{LevelFile, board};
use crate::collection::Entry;
use crate::file::Splice;
use crate::sokoban::Level;
use crate::sokoban::format::slc::{self, is};

/// Each start tag within a span, with the place where it starts.
pub fn start_tags(text: &str, span: Range<usize>) -> impl Iterator<Item = (usize, BytesStart<'_>)> {
    let mut reader = Reader::from_str(&text[span.clone()]);
    reader.config_mut().allow_dangling_amp = true;
    std::iter::from_fn(move || {
        loop {
            let at = span.start + reader.buffer_position() as usize;
            match reader.read_event().ok()? {
                Event::Start(tag) | Event::Empty(tag) => return Some((at, tag)),
                Event::Eof => return None,
                _ => {}
            }
        }
    })
}

/// Gives an attribute, if the tag has it, the number that `change` makes of the old one.
fn set_number(
    text: &str,
    tag: &BytesStart,
    name: &str,
    change: impl FnOnce(usize) -> usize,
) -> Option<Splice> {
    let span = attribute_span(text, tag, name)?;
    let old = text[span.clone()].trim().parse().ok()?;
    let new = change(old);
    (new != old).then(|| (span, new.to_string()))
}

/// Where an attribute's value is, between its quotes.
pub fn attribute_span(text: &str, tag: &BytesStart, name: &str) -> Option<Range<usize>> {
    let value = slc::find_attribute(tag, name)?.value;
    // The value is borrowed from the text.
    let start = value.as_ptr().addr() - text.as_ptr().addr();
    Some(start..start + value.len())
}

/// The space that sets off the element at this place: a new line and its indent, if it has one.
pub fn gap_before(text: &str, at: usize) -> String {
    let gap = &text[text[..at].trim_end().len()..at];
    let indent = gap.rsplit_once(['\r', '\n']);
    indent.map_or(gap.to_owned(), |(_, indent)| format!("\n{indent}"))
}

/// Changes the rows and the size of the `Level` element at `span`, and keeps its layout.
pub fn redraw(text: &str, span: Range<usize>, level: &Level) -> Vec<Splice> {
    let tags = Vec::from_iter(start_tags(text, span.clone()));
    let first_row = tags.iter().find(|(_, tag)| is(tag, "L"));
    let (Some((start, row)), Some(end)) = (first_row, text[..span.end].rfind('<')) else {
        return vec![(span.clone(), slc::write(level, &text[span], ""))];
    };
    let name = row.name().0;
    let element = |row: &str| format!("<{name}>{}</{name}>", row.replace('-', " "));
    let rows = Vec::from_iter(level.to_string().lines().map(element));
    let rows = rows.join(&gap_before(text, *start));
    let sizes = [("Width", level.width()), ("Height", level.height())].into_iter();
    let sizes =
        sizes.filter_map(|(name, size)| set_number(text, &tags[0].1, name, |_| size.into()));
    sizes
        .chain([(*start..text[..end].trim_end().len(), rows)])
        .collect()
}

/// Keeps `MaxWidth` and `MaxHeight` true when the level at `index`, old or new, takes this size.
pub fn largest_sizes(file: &LevelFile, index: usize, [width, height]: [u8; 2]) -> Vec<Splice> {
    let (text, old) = (file.text(), &file.entries);
    let starts = Vec::from_iter(old.iter().map(|entry| board(entry).span.start));
    let place = starts[index.min(starts.len() - 1)];
    let collections = start_tags(text, 0..text.len()).filter(|(_, tag)| is(tag, "LevelCollection"));
    let (before, after): (Vec<_>, Vec<_>) = collections.partition(|&(at, _)| at < place);
    let Some((start, tag)) = before.last() else {
        return Vec::new();
    };
    let within = *start..after.first().map_or(text.len(), |next| next.0);
    let size = |at: usize| {
        let drawing = old.get(at).and_then(Entry::drawing);
        drawing.map_or([0, 0], |it| [it.width(), it.height()].map(usize::from))
    };
    let others = (0..old.len()).filter(|&at| at != index && within.contains(&starts[at]));
    let sides = [("MaxWidth", width), ("MaxHeight", height)];
    let splice = |(side, (name, new)): (usize, (&str, u8))| {
        set_number(text, tag, name, |stated| {
            match size(index)[side] >= stated {
                // Only when the largest level changes need the others be read.
                true => (others.clone().map(|at| size(at)[side])).fold(new.into(), usize::max),
                false => stated.max(new.into()),
            }
        })
    };
    sides.into_iter().enumerate().filter_map(splice).collect()
}

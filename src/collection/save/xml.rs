//! A changed or added board in an SLC file, and the sizes that the file states.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::collection::Entry;
use crate::file::Splice;
use crate::sokoban::Level;
use crate::sokoban::format::slc;

fn is(element: &BytesStart, name: &str) -> bool {
    element.local_name().as_ref().eq_ignore_ascii_case(name)
}

/// Each start tag within a span, with the place where it starts.
fn start_tags(text: &str, span: Range<usize>) -> impl Iterator<Item = (usize, BytesStart<'_>)> {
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
    let mut attributes = tag.attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    let value = attributes
        .find(|it| it.key.0.eq_ignore_ascii_case(name))?
        .value;
    // The value is borrowed from the text.
    let start = value.as_ptr().addr() - text.as_ptr().addr();
    let old = value.trim().parse().ok()?;
    let new = change(old);
    (new != old).then(|| (start..start + value.len(), new.to_string()))
}

/// Changes the rows and the size of the `Level` element at `span`, and keeps its layout.
pub fn redraw(text: &str, span: Range<usize>, level: &Level) -> Vec<Splice> {
    let tags = Vec::from_iter(start_tags(text, span.clone()));
    let first_row = tags.iter().find(|(_, tag)| is(tag, "L"));
    let (Some((start, row)), Some(end)) = (first_row, text[..span.end].rfind('<')) else {
        return vec![(span.clone(), slc::write(level, &text[span], ""))];
    };
    let gap = &text[text[..*start].trim_end().len()..*start];
    let indent = gap
        .rsplit_once(['\r', '\n'])
        .map(|(_, indent)| format!("\n{indent}"));
    let name = row.name().0;
    let element = |row: &str| format!("<{name}>{}</{name}>", row.replace('-', " "));
    let rows = Vec::from_iter(level.to_string().lines().map(element));
    let rows = rows.join(indent.as_deref().unwrap_or(gap));
    let sizes = [("Width", level.width()), ("Height", level.height())].into_iter();
    let sizes =
        sizes.filter_map(|(name, size)| set_number(text, &tags[0].1, name, |_| size.into()));
    sizes
        .chain([(*start..text[..end].trim_end().len(), rows)])
        .collect()
}

/// Keeps `MaxWidth` and `MaxHeight` true when `level` goes in at `index`. `starts` are the places of
/// the `old` levels.
pub fn largest_sizes(
    text: &str,
    old: &[Entry],
    starts: &[usize],
    index: usize,
    level: &Level,
) -> Vec<Splice> {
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
    let sides = [("MaxWidth", level.width()), ("MaxHeight", level.height())];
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

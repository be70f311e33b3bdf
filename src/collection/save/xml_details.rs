//! A title, an author or notes in an SLC file.

use std::collections::HashMap;
use std::ops::Range;

use anyhow::{Context, Result, bail};
use quick_xml::Reader;
use quick_xml::escape::{escape, partial_escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::level_file::{LevelFile, board};
use super::subject::{Field, Subject};
use super::xml::{attribute_span, gap_before, start_tags};
use crate::file::Splice;
use crate::sokoban::format::slc::is;
use crate::text;

/// The elements that are read as a line of the notes each, after their name.
const ADDRESSES: [&str; 2] = ["Email", "Url"];
const NO_COLLECTION: &str = "it has no LevelCollection element";

pub fn change(
    file: &LevelFile,
    subject: Subject,
    field: Field,
    value: &str,
) -> Result<Vec<Splice>> {
    let text = file.text();
    let Subject::Level(index) = subject else {
        let mut tags = start_tags(text, 0..text.len());
        let (at, tag) = tags
            .find(|it| is(&it.1, "LevelCollection"))
            .context(NO_COLLECTION)?;
        return Ok(match field {
            Field::Title => vec![set_element(text, "Title", &partial_escape(value), at)],
            Field::Author => vec![set_attribute(text, at, &tag, "Copyright", value)],
            Field::Notes => set_notes(text, value, at),
        });
    };
    let name = match field {
        Field::Title => "Id",
        Field::Author => "Copyright",
        Field::Notes => {
            bail!("an SLC file has notes only for the collection, and none for a level")
        }
    };
    let mut tags = start_tags(text, board(&file.entries[index]).span.clone());
    let (at, tag) = tags.next().context("the level is empty")?;
    Ok(vec![set_attribute(text, at, &tag, name, value)])
}

/// `tag` starts at `at`.
fn set_attribute(text: &str, at: usize, tag: &BytesStart, name: &str, value: &str) -> Splice {
    let end = at + "<".len() + tag.trim_end().len();
    match attribute_span(text, tag, name) {
        Some(span) => (span, escape(value).into_owned()),
        None => (end..end, format!(" {name}=\"{}\"", escape(value))),
    }
}

struct Element {
    whole: Range<usize>,
    /// `None` if it is written `<Name/>`.
    content: Option<Range<usize>>,
}

fn find_element(text: &str, name: &str) -> Option<Element> {
    let (at, _) = start_tags(text, 0..text.len()).find(|it| is(&it.1, name))?;
    let mut reader = Reader::from_str(&text[at..]);
    reader.config_mut().allow_dangling_amp = true;
    let content = match reader.read_event().ok()? {
        Event::Start(tag) => Some(reader.read_to_end(tag.name()).ok()?),
        _ => None,
    };
    Some(Element {
        whole: at..at + reader.buffer_position() as usize,
        content: content.map(|it| at + it.start as usize..at + it.end as usize),
    })
}

/// The space around an element's text stays. A new element goes before the tag at `before`.
fn set_element(text: &str, name: &str, escaped: &str, before: usize) -> Splice {
    let element = format!("<{name}>{escaped}</{name}>");
    match find_element(text, name) {
        Some(Element {
            content: Some(span),
            ..
        }) => {
            let start = span.end - text[span.clone()].trim_start().len();
            (start..start + text[span].trim().len(), escaped.to_owned())
        }
        Some(Element { whole, .. }) => (whole, element),
        None => (before..before, element + &gap_before(text, before)),
    }
}

fn set_notes(text: &str, notes: &str, before: usize) -> Vec<Splice> {
    let (mut lines, mut splices) = (Vec::from_iter(notes.lines()), Vec::new());
    for name in ADDRESSES {
        let Some(Element { whole, content }) = find_element(text, name) else {
            continue;
        };
        let is_its = |line: &&str| {
            line.split_once(':')
                .is_some_and(|it| it.0.eq_ignore_ascii_case(name))
        };
        let Some(place) = lines.iter().rposition(is_its) else {
            splices.push((
                text[..whole.start].trim_end().len()..whole.end,
                String::new(),
            ));
            continue;
        };
        let address = lines.remove(place)[name.len() + 1..].trim();
        if said(content.map_or("", |span| &text[span])) != address {
            splices.push(set_element(text, name, &partial_escape(address), before));
        }
    }
    let old = find_element(text, "Description").and_then(|it| it.content);
    let old = old.map_or("", |span| &text[span]);
    let written: HashMap<_, _> = old.lines().map(|line| (said(line), line)).collect();
    let spelled = |line: &str| match written.get(line) {
        Some(&written) => written.to_owned(),
        None => partial_escape(line).into_owned(),
    };
    let new = Vec::from_iter(lines.into_iter().map(spelled)).join("\n");
    if new.trim() != old.trim().replace("\r\n", "\n") {
        splices.push(set_element(text, "Description", new.trim(), before));
    }
    splices
}

fn said(escaped: &str) -> String {
    text::clean(&unescape(escaped).unwrap_or(escaped.into()))
}

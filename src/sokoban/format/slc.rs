//! SLC, the XML format. A document type is skipped, so no entity is ever defined or fetched.
//!
//! ```text
//! <SokobanLevels>
//!   <Title>..</Title> <Description>..</Description>
//!   <LevelCollection Copyright="author">
//!     <Level Id="title"> <L>#####</L> .. </Level>
//! ```

use std::ops::Range;

use encoding_rs::Encoding;
use quick_xml::escape::{escape, resolve_predefined_entity};
use quick_xml::events::attributes::Attribute;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{Rows, xsb};
use crate::sokoban::run_length::MAX_NESTING;
use crate::sokoban::{Level, MAX_SIDE};
use crate::text::{Fault, Lines};

/// Something that a document states, with its text not yet cleaned.
pub enum SlcItem {
    Title(String),
    Author(String),
    Note(String),
    Level(Listed),
}

/// A `Level` element, whose board `read` makes on demand.
pub struct Listed {
    pub title: String,
    pub author: String,
    /// The line that it starts on.
    pub line: usize,
    /// Its place in the document.
    pub span: Range<usize>,
    /// No fewer than the squares of its board.
    pub squares: usize,
}

/// The encoding that the XML declaration names, if these bytes start with one.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let bytes = bytes.trim_ascii_start();
    match Reader::from_reader(bytes.starts_with(b"<?").then_some(bytes)?).read_event() {
        // A declaration that reads as ASCII cannot be in UTF-16, whatever it says.
        Ok(Event::Decl(declaration)) => declaration.encoder().map(Encoding::output_encoding),
        _ => None,
    }
}

pub fn is_document(text: &str) -> bool {
    let text = text.trim_start().as_bytes();
    ["<?xml", "<!", "<SokobanLevels", "<Level"]
        .iter()
        .any(|opening| {
            let start = text.get(..opening.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(opening.as_bytes()))
        })
}

/// Passes on each item in turn, until the end, a fault in the XML, or an error from `take`.
pub fn scan(text: &str, mut take: impl FnMut(SlcItem) -> Result<(), Fault>) -> Result<(), Fault> {
    let mut level: Option<Listed> = None;
    let (mut width, mut height) = (0, 0);
    walk(text, 1, |tag, place| match (tag, &mut level) {
        (Tag::Open(element), _) if is(element, "Level") => {
            (width, height) = (0, 0);
            level = Some(Listed {
                title: attribute(element, "Id"),
                author: attribute(element, "Copyright"),
                line: place.line,
                span: place.span,
                squares: 0,
            });
            Ok(())
        }
        (Tag::Open(element), _) if is(element, "LevelCollection") => {
            take(SlcItem::Author(attribute(element, "Copyright")))
        }
        (Tag::Close(element, row), Some(listed)) if is(element, "L") => {
            (width, height) = (row.len().max(width), height + 1);
            listed.squares = width.min(MAX_SIDE.into()) * height.min(usize::from(MAX_SIDE));
            Ok(())
        }
        (Tag::Close(element, _), Some(listed)) if is(element, "Level") => {
            listed.span.end = place.span.end;
            level.take().map(SlcItem::Level).map_or(Ok(()), &mut take)
        }
        (Tag::Close(element, text), None) if is(element, "Title") => {
            take(SlcItem::Title(text.into()))
        }
        (Tag::Close(element, text), None) if is(element, "Description") => {
            take(SlcItem::Note(text.trim().into()))
        }
        (Tag::Close(element, text), None) if is(element, "Email") || is(element, "Url") => take(
            SlcItem::Note(format!("{}: {}", element.name().0, text.trim())),
        ),
        _ => Ok(()),
    })
}

/// The board of one `Level` element.
pub fn read(element: Lines) -> Result<Rows, Fault> {
    let mut rows = Rows::new(element.number());
    walk(element.rest(), element.number(), |tag, place| match tag {
        Tag::Close(element, row) if is(element, "L") => {
            xsb::push_row(&mut rows, place.line, row.trim_end().chars())
        }
        _ => Ok(()),
    })?;
    Ok(rows)
}

/// A `Level` element for a board, under the title and author of the one that it replaces.
pub fn write(level: &Level, old_element: &str, title: &str) -> String {
    let old = match Reader::from_str(old_element).read_event() {
        Ok(Event::Start(old)) => old,
        _ => BytesStart::from_content(format!("Level Id=\"{}\"", escape(title)), "Level".len()),
    };
    let kept = attributes_without(&old, &["Width", "Height"]);
    let row = |row: &str| format!("      <L>{}</L>\n", row.replace('-', " "));
    let rows: String = level.to_string().lines().map(row).collect();
    let (width, height) = (level.width(), level.height());
    format!("<Level{kept} Width=\"{width}\" Height=\"{height}\">\n{rows}    </Level>")
}

/// The other attributes as text, with a space before each.
fn attributes_without(element: &BytesStart, names: &[&str]) -> String {
    attributes(element)
        .filter(|it| !names.iter().any(|name| name.eq_ignore_ascii_case(it.key.0)))
        .map(|it| format!(" {}=\"{}\"", it.key.0, it.value.replace('"', "&quot;")))
        .collect()
}

#[derive(Clone, Copy)]
enum Tag<'a> {
    Open(&'a BytesStart<'a>),
    /// The element, and the text since the tag before.
    Close(&'a BytesStart<'a>, &'a str),
}

struct SlcPlace {
    line: usize,
    span: Range<usize>,
}

fn walk(
    text: &str,
    first_line: usize,
    mut visit: impl FnMut(Tag, SlcPlace) -> Result<(), Fault>,
) -> Result<(), Fault> {
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    config.allow_dangling_amp = true;
    let (mut open, mut content) = (Vec::new(), String::new());
    let (mut line, mut start) = (first_line, 0);
    loop {
        let event = reader.read_event();
        let span = start..reader.buffer_position() as usize;
        let place = SlcPlace {
            line,
            span: span.clone(),
        };
        match event.map_err(|error| Fault::new(line, format!("bad XML: {error:.200}")))? {
            Event::Start(_) if open.len() == MAX_NESTING => {
                let cause = format!("the XML is nested more than {MAX_NESTING} deep");
                return Err(Fault::new(line, cause));
            }
            Event::Start(element) => {
                visit(Tag::Open(&element), place)?;
                open.push(element);
                content.clear();
            }
            Event::End(_) => {
                if let Some(element) = open.pop() {
                    visit(Tag::Close(&element, &content), place)?;
                }
                content.clear();
            }
            Event::Text(text) => content.push_str(&text),
            Event::CData(text) => content.push_str(&text),
            Event::GeneralRef(name) => match name.resolve_char_ref() {
                Ok(Some(symbol)) => content.push(symbol),
                _ => match resolve_predefined_entity(&name) {
                    Some(symbol) => content.push_str(symbol),
                    None => content.extend(["&", &name, ";"]),
                },
            },
            Event::Eof if open.is_empty() => return Ok(()),
            Event::Eof => return Err(Fault::new(line, "bad XML: the file is cut short")),
            _ => {}
        }
        start = span.end;
        line += line_breaks(text.as_bytes().get(span).unwrap_or_default());
    }
}

fn line_breaks(bytes: &[u8]) -> usize {
    let count = |ending| bytes.iter().filter(|&&byte| byte == ending).count();
    match count(b'\n') {
        0 => count(b'\r'),
        feeds => feeds,
    }
}

pub fn is(element: &BytesStart, name: &str) -> bool {
    element.local_name().as_ref().eq_ignore_ascii_case(name)
}

/// Checking for repeated names would take quadratic time.
fn attributes<'a>(element: &'a BytesStart) -> impl Iterator<Item = Attribute<'a>> {
    let mut attributes = element.attributes();
    attributes.with_checks(false);
    attributes.map_while(Result::ok)
}

pub fn find_attribute<'a>(element: &'a BytesStart, name: &str) -> Option<Attribute<'a>> {
    attributes(element).find(|it| it.key.0.eq_ignore_ascii_case(name))
}

fn attribute(element: &BytesStart, name: &str) -> String {
    find_attribute(element, name).map_or_else(String::new, |found| {
        let unescaped = found.normalized_value(XmlVersion::default());
        unescaped.unwrap_or(found.value).into_owned()
    })
}

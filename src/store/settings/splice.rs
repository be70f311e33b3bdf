//! Which part of a TOML document a change to one entry replaces. Printing the parsed document
//! instead would also change its line endings and the order of its dotted keys.

use std::ops::Range;

use toml_edit::{Document, InlineTable, Item, Table, Value};

use crate::file::Splice;
use crate::text::line_len;

/// Gives an entry of a table, or of the top level, this value, or with `None` removes it.
pub fn entry(
    document: &Document<&str>,
    table: Option<&str>,
    name: &str,
    value: Option<&str>,
) -> Option<Splice> {
    let (text, root) = (document.raw(), document.as_table());
    let parent = table.map_or(Some(document.as_item()), |table| root.get(table));
    let old = parent.and_then(|parent| parent.get(name)?.as_value()?.span());
    if let (Some(old), Some(value)) = (&old, value) {
        return Some((old.clone(), value.to_owned()));
    }
    if let Some(old) = old {
        let start = parent?.as_table_like()?.key(name)?.span()?.start;
        let span = match parent?.is_inline_table() {
            true => with_comma(text, start..old.end),
            false => with_line(text, start..old.end),
        };
        return Some((span, String::new()));
    }
    let entry = format!("{name} = {}", value?);
    let top_level_end = || match root.is_empty() {
        true => text.len(),
        false => end_of_values(text, root).unwrap_or(0),
    };
    let (at, lines) = match (table, parent) {
        (None, _) => (top_level_end(), entry),
        (Some(table), None) => {
            let gap = if text.is_empty() { "" } else { "\n" };
            (text.len(), format!("{gap}[{table}]\n{entry}"))
        }
        (Some(table), Some(Item::Table(found))) if found.is_dotted() || found.is_implicit() => {
            (top_level_end(), format!("{table}.{entry}"))
        }
        (_, Some(Item::Value(Value::InlineTable(found)))) => return within_braces(found, &entry),
        (_, Some(Item::Value(mistake))) => {
            return Some((mistake.span()?, format!("{{ {entry} }}")));
        }
        (_, Some(found)) => {
            let end = found.as_table().and_then(|it| end_of_values(text, it));
            (end.or(Some(line_end(text, found.span()?.start)))?, entry)
        }
    };
    let is_line_start = at == 0 || text[..at].ends_with('\n');
    let ending = if is_line_start { "" } else { "\n" };
    Some((at..at, format!("{ending}{lines}\n")))
}

fn within_braces(table: &InlineTable, entry: &str) -> Option<Splice> {
    let at = table.span()?.start + 1;
    let comma = if table.is_empty() { "" } else { ", " };
    Some((at..at, format!("{entry}{comma}")))
}

fn line_end(text: &str, from: usize) -> usize {
    from + line_len(&text.as_bytes()[from..])
}

/// The end of the last line that gives this table a value.
fn end_of_values(text: &str, table: &Table) -> Option<usize> {
    let values = table.get_values().into_iter();
    let end = values.filter_map(|(_, value)| Some(value.span()?.end));
    Some(line_end(text, end.max()?))
}

/// An entry with the rest of its line, except for a comment.
fn with_line(text: &str, entry: Range<usize>) -> Range<usize> {
    let start = text[..entry.start].rfind('\n').map_or(0, |at| at + 1);
    let end = line_end(text, entry.end);
    let comment = text[entry.end..end].find('#');
    start..comment.map_or(end, |at| entry.end + at)
}

/// An entry of an inline table, with the comma after it or else the one before.
fn with_comma(text: &str, entry: Range<usize>) -> Range<usize> {
    let (before, after) = (
        text[..entry.start].trim_end(),
        text[entry.end..].trim_start(),
    );
    match (before.strip_suffix(','), after.strip_prefix(',')) {
        (_, Some(rest)) => entry.start..text.len() - rest.trim_start_matches(' ').len(),
        (Some(rest), None) => rest.len()..entry.end,
        (None, None) => entry,
    }
}

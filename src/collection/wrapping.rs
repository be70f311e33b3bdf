//! Takes off what mail, forums, web pages and programs put around levels, before they are read.
//!
//! Where wrapping touched a row, a Markdown fence takes its place on a line of its own. A fence
//! ends a board, and is otherwise [not seen](super::notes::visible).

use quick_xml::escape::{resolve_predefined_entity, unescape_with};

use super::keys::{is_heading, key, key_value};
use super::notes::is_commented;
use super::runs::runs;
use crate::fling;
use crate::sokoban::Cell;
use crate::text::Lines;

const FENCE: &str = "```";
/// Parts the lines that one line of the file has become, until they are counted.
const ADDED_BREAK: &str = "\u{1e}";

/// The tags that hold a board, in BBCode or in HTML.
const BLOCK_TAGS: [&str; 6] = ["code", "pre", "quote", "soko", "textarea", "tt"];
/// BBCode's other tags. `[u]` is one only if it is closed, since it is also a jump in reverse mode.
const STYLE_TAGS: [&str; 8] = [
    "b", "i", "center", "color", "font", "size", "spoiler", "url",
];
const QUOTES: [char; 3] = ['"', '\'', '`'];

/// What is remembered of the wrapping that was taken off a text.
#[derive(Debug)]
pub struct Wrapping {
    /// The numbers of the lines that the file does not have, in order.
    added_lines: Vec<usize>,
}

impl Wrapping {
    /// The bare text, if it had any wrapping.
    pub fn take_off(text: &str) -> Option<(String, Self)> {
        let mut bare: Option<String> = None;
        for without in [without_quoting, without_tags, without_string_ends] {
            let text = bare.as_deref().unwrap_or(text);
            // The tags of an SLC file are its format.
            if text.contains("</L>") || text.contains("</l>") {
                break;
            }
            bare = without(text).or(bare);
        }
        let bare = bare?;
        let breaks = bare.matches(|it| it == '\n' || ADDED_BREAK.contains(it));
        let added = breaks.zip(2..).filter(|&(it, _)| it == ADDED_BREAK);
        let added_lines = added.map(|(_, number)| number).collect();
        Some((bare.replace(ADDED_BREAK, "\n"), Self { added_lines }))
    }

    /// The line of the file that a line of the bare text came from.
    pub fn line_in_file(&self, line: usize) -> usize {
        line - self.added_lines.partition_point(|&added| added <= line)
    }
}

/// How deep a line of mail is quoted, and what follows its last `>`.
fn quoted(line: &str) -> (usize, &str) {
    let margin = &line[..line.len() - line.trim_start_matches([' ', '\t', '>']).len()];
    let end = margin.rfind('>').map_or(0, |last| last + 1);
    (margin.matches('>').count(), &line[end..])
}

/// In a file of unquoted boards, a `>` is only part of a note.
fn without_quoting(text: &str) -> Option<String> {
    let mut lines = Lines::new(text, 1).map(|line| quoted(line.text));
    if !text.contains('>') || lines.clone().all(|(depth, _)| depth == 0) {
        return None;
    }
    let (mut bare, mut is_quoted) = (String::new(), Vec::new());
    let (mut last_depth, mut is_spaced) = (0, false);
    while let Some((depth, line)) = lines.next() {
        if depth != last_depth {
            // A space after the marks is floor, unless the whole quotation has one.
            let rest = lines.clone().take_while(|it| it.0 == depth);
            let has_space = |line: &str| line.is_empty() || line.starts_with(' ');
            is_spaced = depth > 0 && has_space(line) && rest.map(|it| it.1).all(has_space);
            bare.extend([FENCE, ADDED_BREAK]);
            last_depth = depth;
        }
        // Such as `On Monday, Ann wrote:`, which is no title.
        let is_attribution = line.ends_with(':')
            && (key(line).is_none() && !is_heading(line))
            && (lines.clone().find(|it| !it.1.is_empty())).is_some_and(|next| next.0 > depth);
        if !is_attribution {
            bare += line.get(usize::from(is_spaced)..).unwrap_or_default();
        }
        bare.push('\n');
        is_quoted.push(depth > 0);
    }
    let unfenced = bare.replace(&[FENCE, ADDED_BREAK].concat(), "");
    let mut boards = runs(&unfenced).peekable();
    let is_wrapped = boards.peek().is_none()
        || boards.any(|run| is_quoted.get(run.lines.number()) == Some(&true));
    is_wrapped.then_some(bare)
}

/// A tag of HTML or BBCode.
struct MarkupTag<'a> {
    /// In lower case.
    name: String,
    is_closing: bool,
    before: &'a str,
    after: &'a str,
}

fn first_tag(line: &str) -> Option<MarkupTag<'_>> {
    line.match_indices(['<', '[']).find_map(|(start, opening)| {
        let is_html = opening == "<";
        let rest = &line[start + 1..];
        let (inside, after) = rest.split_at(rest.find(['<', '[', '>', ']'])?);
        let after = after.strip_prefix(if is_html { '>' } else { ']' })?;
        let mut words = inside.trim_start_matches(['/', '!']).split([' ', '=', '/']);
        let name = words.next()?.to_ascii_lowercase();
        let is_closed = || {
            inside == "/u"
                || after
                    .split('[')
                    .nth(1)
                    .is_some_and(|it| it.starts_with('/'))
        };
        let is_tag = match is_html {
            true => !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric()),
            false => {
                BLOCK_TAGS.contains(&&*name)
                    || STYLE_TAGS.contains(&&*name)
                    || (name == "u" && is_closed())
            }
        };
        is_tag.then(|| MarkupTag {
            name,
            is_closing: inside.starts_with('/'),
            before: &line[..start],
            after,
        })
    })
}

fn tags(line: &str) -> impl Iterator<Item = MarkupTag<'_>> {
    std::iter::successors(first_tag(line), |tag| first_tag(tag.after))
}

/// A tag that a comment or a key's value mentions does not make a text a web page or a post.
fn without_tags(text: &str) -> Option<String> {
    let lays_out =
        |tag: MarkupTag| matches!(&*tag.name, "br" | "font") || BLOCK_TAGS.contains(&&*tag.name);
    let is_tagged = |line| tags(line).any(lays_out) && !is_commented(line) && key(line).is_none();
    let lines = Lines::new(text, 1).map(|line| line.text);
    if !(text.contains('<') || text.contains('[')) || !lines.clone().any(is_tagged) {
        return None;
    }
    let (mut bare, mut is_mf8) = (String::new(), false);
    for line in lines {
        let (mut parts, mut part, mut rest) = (Vec::new(), String::new(), line);
        for tag in tags(line) {
            part += tag.before;
            rest = tag.after;
            let is_block = BLOCK_TAGS.contains(&&*tag.name);
            let is_title = matches!(tag.name.as_bytes(), [b'h', b'1'..=b'6']);
            if is_block || is_title || matches!(&*tag.name, "br" | "p" | "div") {
                // Two breaks in a row leave a blank line.
                let is_blank_line = tag.name == "br" && part.is_empty();
                parts.extend(plain(&part, is_mf8).or(is_blank_line.then(String::new)));
                part.clear();
            }
            if is_block {
                parts.push(FENCE.to_owned());
            } else if is_title && !tag.is_closing {
                part = "#".repeat(usize::from(tag.name.as_bytes()[1] - b'0')) + " ";
            }
            if tag.name == "soko" {
                is_mf8 = !tag.is_closing;
            }
        }
        parts.extend(plain(&(part + rest), is_mf8));
        bare.extend([&parts.join(ADDED_BREAK), "\n"]);
    }
    Some(bare)
}

/// The text between tags, if there is any. The MF8 forum has letters of its own for three squares.
fn plain(text: &str, is_mf8: bool) -> Option<String> {
    let entity = |name: &str| resolve_predefined_entity(name).or((name == "nbsp").then_some(" "));
    let text = unescape_with(text, entity).unwrap_or(text.into());
    let body = text.trim_matches([' ', '_', '-']);
    let is_row = is_mf8 && body.starts_with(['H', '*']) && body.ends_with(['H', '*']);
    let usual = |symbol| match symbol {
        'H' if is_row => '#',
        'a' if is_row => '@',
        'x' if is_row => '+',
        _ => symbol,
    };
    (!text.trim().is_empty()).then(|| text.chars().map(usual).collect())
}

fn is_row(text: &str) -> bool {
    let is_sokoban = text.contains('#') && text.chars().all(|it| Cell::from_symbol(it).is_some());
    is_sokoban || fling::format::is_clean_row(text)
}

/// Frees the first and last rows of a string that runs over several lines.
fn without_string_ends(text: &str) -> Option<String> {
    if !QUOTES.iter().any(|&quote| text.contains(quote)) {
        return None;
    }
    let mut lines = Lines::new(text, 1).map(|line| line.text).peekable();
    let (mut bare, mut above, mut is_wrapped) = (String::new(), "", false);
    while let Some(line) = lines.next() {
        let freed = freed_rows(above, line, lines.peek().unwrap_or(&""));
        is_wrapped |= freed.is_some();
        bare.extend([freed.as_deref().unwrap_or(line), "\n"]);
        above = line;
    }
    is_wrapped.then_some(bare)
}

/// A line may end the string above it, start the one below it, or both. Of the code between them
/// only keys are kept, as in `{ name: "Hall", map: `.
fn freed_rows(above: &str, line: &str, below: &str) -> Option<String> {
    let (start, end) = (line.find(QUOTES)?, line.rfind(QUOTES)?);
    // The brackets are those of a raw string in C++.
    let last_row =
        is_row(above).then(|| line[..start].trim_end_matches(')').trim_end_matches("\\n"));
    let first_row = is_row(below).then(|| line[end + 1..].trim_start_matches('('));
    let mut rows = last_row.iter().chain(&first_row).peekable();
    if rows.peek().is_none() || !rows.all(|row| is_row(row)) || is_commented(line) {
        return None;
    }
    let code = first_row.map_or(line, |_| &line[..end]);
    let fields = code.split([',', '{', '}']).map(str::trim);
    let keys = fields.filter(|field| key_value(field).is_some_and(|(_, value)| !value.is_empty()));
    let parts = last_row.into_iter().chain([FENCE]).chain(keys);
    Some(Vec::from_iter(parts.chain(first_row)).join(ADDED_BREAK))
}

//! Titles and plain notes: which lines can be one, and how they are cleaned and written.

use super::keys::{Keyword, content, ends_comment, key};
use crate::sokoban::format::digits;
use crate::text::{self, Line, Lines};

/// Longer titles are cut, so that no table has to make room for a whole file.
const MAX_TITLE_CHARS: usize = 200;
/// In Markdown.
pub const DEEPEST_HEADING: usize = 6;

/// Leaves out hidden comments, and the lines of Markdown or code that only open or close a board.
pub fn visible(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    lines.filter(|Line { text, .. }| {
        !text.starts_with("::") && !is_fence(text) && !digits::is_syntax(text)
    })
}

/// Whether a line is a Markdown fence, or opens or closes a string of several lines.
pub fn is_fence(text: &str) -> bool {
    const OPENINGS: [&str; 6] = ["`", "\"\"\"", "'''", "r#\"", "R\"(", "@\""];
    const CLOSINGS: [&str; 5] = ["`", "\"\"\"", "'''", "\"#", ")\""];
    let text = text.trim_start().trim_end_matches('\\');
    let opens = |mark| {
        let code = text.strip_suffix(mark);
        code.is_some_and(|code: &str| code.is_empty() || code.ends_with([' ', '=', '(', '[']))
    };
    let closes = |mark| text.starts_with(mark) && !text.contains(char::is_alphanumeric);
    text.starts_with("```")
        || (!is_commented(text) && OPENINGS.into_iter().any(opens))
        || CLOSINGS.into_iter().any(closes)
}

/// The depth and the words of a Markdown heading, such as `## Attic`.
pub fn markdown_heading(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches('#');
    let (depth, words) = (text.len() - rest.len(), rest.strip_prefix(' ')?);
    let is_heading =
        (1..=DEEPEST_HEADING).contains(&depth) && words.contains(char::is_alphanumeric);
    is_heading.then(|| (depth, words.trim_end_matches('#').trim()))
}

/// What a title's line says, without its comment mark or its Markdown.
pub fn title_words(text: &str) -> &str {
    let said = markdown_heading(text).map_or(content(text), |(_, words)| words);
    let bold = said.strip_prefix("**").and_then(|it| it.strip_suffix("**"));
    bold.filter(|it| !it.starts_with(['*', ' ']))
        .unwrap_or(said)
}

/// A title or a name, unless it is empty.
pub fn words(text: &str) -> Option<String> {
    Some(title(text.trim())).filter(|words| !words.is_empty())
}

/// The name in a notice such as `(c) 2004 by Ann. All rights reserved.`
pub fn owner(notice: &str) -> Option<String> {
    let end = notice.to_ascii_lowercase().find("all rights");
    let mut name = &notice[..end.unwrap_or(notice.len())];
    for lead in ["copyright", "(c)", "by "] {
        let is_filler = |it: char| !it.is_alphabetic() && it != '(';
        name = name.trim_start_matches(is_filler);
        if let Some((start, rest)) = name.split_at_checked(lead.len())
            && start.eq_ignore_ascii_case(lead)
        {
            name = rest;
        }
    }
    let name = name.trim_end_matches(|it: char| end.is_some() && ".,; ".contains(it));
    let is_years = |text: &str| {
        text.chars()
            .all(|it| it.is_ascii_digit() || " ,-.".contains(it))
    };
    let dated = name.split_once(", ").filter(|(_, rest)| is_years(rest));
    words(dated.map_or(name, |(name, _)| name))
}

pub fn title(text: &str) -> String {
    let end = text.char_indices().nth(MAX_TITLE_CHARS);
    text::clean(&text[..end.map_or(text.len(), |(end, _)| end)])
}

pub fn is_commented(text: &str) -> bool {
    text.trim_start().starts_with(';')
}

/// Whether these words only draw a line, as `-----` does.
pub fn is_rule(words: &str) -> bool {
    words.len() > 2 && words.chars().all(|symbol| "-=*_#~".contains(symbol))
}

pub fn can_be_title(line: &str) -> bool {
    !(is_rule(content(line)) || key(line).is_some() || ends_comment(line))
}

/// Whether every reader would take this line above a board for a title.
pub fn is_plain_title(title: &str) -> bool {
    let is_telling = |symbol: char| symbol.is_alphabetic() && !"lurdpbxoLURDPBXO".contains(symbol);
    let is_number = title.bytes().all(|byte| byte.is_ascii_digit());
    (is_number || title.chars().filter(|&symbol| is_telling(symbol)).count() > 1)
        && title.starts_with(char::is_alphanumeric)
        && !title.contains([':', '：', '#', '=', '/', '<', '[', '`'])
        && !is_fence(title)
        && can_be_title(title)
}

/// Adds a cleaned line, with never more than one blank line in a row.
pub fn push_line(notes: &mut String, line: &str) {
    if !line.is_empty() || !(notes.is_empty() || notes.ends_with("\n\n")) {
        notes.push_str(&text::clean(line));
        notes.push('\n');
    }
}

/// Notes as lines that no reader takes for a board, for moves or for a key.
pub fn commented(notes: &str) -> String {
    let line = |line: &str| match (
        key(line).is_some_and(Keyword::is_field),
        without_credits(line),
    ) {
        (true, line) => format!("Comment:\n; {line}\nComment-End:\n"),
        (false, line) => format!("{}\n", format!("; {line}").trim_end()),
    };
    notes.lines().map(line).collect()
}

/// JSoko takes a title or an author from anywhere in a line, even in a comment block, unless two
/// spaces come before the colon.
pub fn without_credits(line: &str) -> String {
    let part = |part: &str| {
        let before = part.strip_suffix(':').unwrap_or_default().trim_end();
        let lower = before.to_ascii_lowercase();
        let credits = ["title", "collection", "author", "authors"];
        match credits.iter().any(|key| lower.ends_with(key)) {
            true => format!("{before}  :"),
            false => part.to_owned(),
        }
    };
    line.split_inclusive(':').map(part).collect()
}

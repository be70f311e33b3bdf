//! What one line between boards can be: a title, a `Key: value`, a heading or a plain note.

use crate::sokoban::format::digits;
use crate::text::{self, Line, Lines};

/// Keys that are never a title, though another line with a colon may be one.
const KEYS: [&str; 23] = [
    "author",
    "authors",
    "collection",
    "comment",
    "comment-end",
    "comment_end",
    "copyright",
    "date",
    "date created",
    "date of last change",
    "description",
    "difficulty",
    "e-mail",
    "email",
    "game",
    "homepage",
    "id",
    "lesson",
    "par",
    "seed",
    "set",
    "title",
    "url",
];

/// The keys whose values may be moves.
pub const MOVE_KEYS: [&str; 4] = [
    "snapshot",
    "snapshot (assisted)",
    "solution",
    "solution (assisted)",
];

/// The other keys whose lines are taken out of the notes.
const FIELD_KEYS: [&str; 9] = [
    "author",
    "authors",
    "collection",
    "comment",
    "difficulty",
    "lesson",
    "par",
    "seed",
    "title",
];

/// Longer titles are cut, so that no table has to make room for a whole file.
const MAX_TITLE_CHARS: usize = 200;

/// What a line says, without its comment mark.
pub fn content(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace())
}

/// The known key that a line starts with, in lower case, and its value.
pub fn key_value(text: &str) -> Option<(&'static str, &str)> {
    let said = content(text);
    let starts_with_game = said
        .get(..4)
        .is_some_and(|it| it.eq_ignore_ascii_case("game"));
    // xsok's files have two keys with no colon, and older `.sok` files one with `=`.
    let (key, value) = if text.starts_with(";AUTHOR ") || text.starts_with(";COMMENT ") {
        said.split_once(' ')?
    } else if starts_with_game {
        said.split_once([':', '='])?
    } else {
        said.split_once(':')?
    };
    let key = key.trim_end();
    let mut keys = KEYS.iter().chain(&MOVE_KEYS);
    let known = keys.find(|known| known.eq_ignore_ascii_case(key))?;
    Some((known, value.trim()))
}

pub fn ends_comment(text: &str) -> bool {
    let word = content(text).trim_end_matches(':');
    ["comment-end", "comment_end"]
        .iter()
        .any(|end| end.eq_ignore_ascii_case(word))
        || matches!(key_value(text), Some(("comment-end" | "comment_end", _)))
}

/// Leaves out hidden comments, and the syntax around a board pasted from a program or Markdown.
pub fn visible(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
    lines.filter(|line| {
        !line.text.starts_with("::")
            && !line.text.starts_with("```")
            && !digits::is_syntax(line.text)
    })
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

/// Whether these words, behind a `;` above a board, are read as its title.
pub fn can_be_title(words: &str) -> bool {
    !(is_rule(words) || words.starts_with(';') || key_value(words).is_some() || ends_comment(words))
}

/// Whether every reader would take this line above a board for a title.
pub fn is_plain_title(title: &str) -> bool {
    let is_telling = |symbol: char| symbol.is_alphabetic() && !"lurdpbxoLURDPBXO".contains(symbol);
    let is_number = title.bytes().all(|byte| byte.is_ascii_digit());
    (is_number || title.chars().filter(|&symbol| is_telling(symbol)).count() > 1)
        && title.starts_with(char::is_alphanumeric)
        && !title.contains([':', '#', '=', '/'])
        && !ends_comment(title)
}

/// Whether a line has no more to say than that a move list follows, as `Snapshot (assisted)`.
pub fn is_bare_heading(text: &str) -> bool {
    let word = content(text).split(['/', ':', '(']).next();
    word.is_some_and(|word| is_heading_word(word.trim_end()))
        && key_value(text).is_none_or(|(_, value)| value.is_empty())
}

/// Whether a line above a move list is its heading, as `Best Solution 230/97` is.
pub fn is_heading(text: &str) -> bool {
    let words = content(text).split(|symbol: char| !symbol.is_alphabetic());
    words.take(2).any(is_heading_word)
}

fn is_heading_word(word: &str) -> bool {
    let headings = ["solution", "snapshot", "savegame"];
    headings.iter().any(|it| it.eq_ignore_ascii_case(word))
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
    let line = |line: &str| match (key_value(line), without_credits(line)) {
        (Some((key, _)), line) if FIELD_KEYS.contains(&key) || MOVE_KEYS.contains(&key) => {
            format!("Comment:\n; {line}\nComment-End:\n")
        }
        (_, line) => format!("{}\n", format!("; {line}").trim_end()),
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

//! The one table of keys, which holds above a board, below it and in JSON; and the lines that head
//! or hold moves.

use crate::sokoban::lurd;

/// A heading has no more colons and remarks than this, so a long line is searched only so often.
const MAX_HEADING_PARTS: usize = 4;
/// What may stand between a key and its value.
pub const KEY_ENDS: [char; 3] = [':', '：', '='];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Title,
    /// A title for a level that has no other. It is often only a number.
    Level,
    Collection,
    /// A title for a collection that has no other.
    Set,
    Author,
    /// Names the author where nothing else does.
    Copyright,
    Comment,
    CommentEnd,
    Game,
    Lesson,
    Par,
    Difficulty,
    Seed,
    Moves,
    /// In JSON, a title for a level that has no other. Elsewhere it is only a note.
    Id,
    /// Only a note, but never a title, as another line with a colon may be.
    Note,
}

const KEYS: &[(Keyword, &[&str])] = &[
    (Keyword::Title, &["title", "name"]),
    (Keyword::Level, &["level"]),
    (Keyword::Collection, &["collection"]),
    (Keyword::Set, &["set"]),
    (Keyword::Author, &["author", "authors"]),
    (Keyword::Copyright, &["copyright"]),
    (Keyword::Comment, &["comment"]),
    (Keyword::CommentEnd, &["comment-end", "comment_end"]),
    (Keyword::Game, &["game"]),
    (Keyword::Lesson, &["lesson"]),
    (Keyword::Par, &["par"]),
    (Keyword::Difficulty, &["difficulty"]),
    (Keyword::Seed, &["seed"]),
    (Keyword::Moves, &["solution", "snapshot", "moves", "lurd"]),
    (Keyword::Id, &["id"]),
    (
        Keyword::Note,
        &["date", "date created", "date of last change"],
    ),
    (
        Keyword::Note,
        &["description", "e-mail", "email", "homepage", "url"],
    ),
];

impl Keyword {
    pub fn named(word: &str) -> Option<Self> {
        let word = word.trim_matches(is_markup);
        let has_it = |names: &[&str]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
        Some(KEYS.iter().find(|(_, names)| has_it(names))?.0)
    }

    /// Whether its line may be taken out of the notes.
    pub fn is_field(self) -> bool {
        !matches!(
            self,
            Self::Set | Self::Copyright | Self::CommentEnd | Self::Game | Self::Id | Self::Note
        )
    }
}

/// What Markdown or a program puts around a key, as in `- **Author**` or `"name"`.
pub fn is_markup(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '*' | '-' | '#' | '"')
}

/// What a line says, without its comment mark.
pub fn content(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace())
}

/// The key that a line starts with, and its value, without any moves that follow a level's name.
pub fn key_value(text: &str) -> Option<(Keyword, &str)> {
    match split_key(text) {
        Some((Keyword::Level, value)) => Some((Keyword::Level, name_and_moves(value).0)),
        None => headed_moves(text).map(|(_, moves)| (Keyword::Moves, moves)),
        found => found,
    }
}

pub fn key(text: &str) -> Option<Keyword> {
    Some(key_value(text)?.0)
}

fn split_key(text: &str) -> Option<(Keyword, &str)> {
    let said = content(text);
    // xsok's files have two keys with no colon.
    let (word, value) = match text.starts_with(";AUTHOR ") || text.starts_with(";COMMENT ") {
        true => said.split_once(' ')?,
        false => said.split_once(KEY_ENDS)?,
    };
    Some((Keyword::named(word)?, bare_value(word, value)))
}

/// The value in `**Author:** Ann`, or in a program's `author: "Ann"` or `Author: "Ann",`. In a
/// level file's `Title: "Oak"`, the quotes are part of the title.
fn bare_value<'a>(word: &str, value: &'a str) -> &'a str {
    let value = match word.contains('*') {
        true => value.trim().trim_matches('*').trim(),
        false => value.trim(),
    };
    let is_code = value.ends_with(',') || !word.contains(char::is_uppercase);
    let within = |quote| {
        value
            .trim_end_matches(',')
            .strip_prefix(quote)?
            .strip_suffix(quote)
    };
    let string = within('"').or(within('\''));
    string.filter(|_| is_code).unwrap_or(value)
}

/// The two parts of `Pantry | uRdrU`.
fn name_and_moves(value: &str) -> (&str, &str) {
    match value.rsplit_once('|') {
        Some((name, moves)) if moves.is_empty() || lurd::is_move_line(moves) => {
            (name.trim_end(), moves.trim_start())
        }
        _ => (value, ""),
    }
}

/// The heading and the moves on a line such as `Solution (Moves: 3, Pushes: 2): rRR`.
pub fn headed_moves(text: &str) -> Option<(&str, &str)> {
    match split_key(text) {
        Some((Keyword::Level, value)) => {
            return Some(("", name_and_moves(value).1)).filter(|it| !it.1.is_empty());
        }
        Some((Keyword::Moves, _)) => {}
        None if is_heading(text) => {}
        _ => return None,
    }
    let said = content(text);
    // The moves follow a colon or a bracket that closes the heading's remarks.
    let mut depth = 0;
    let ends = said
        .match_indices([':', '：', '=', '(', ')'])
        .filter(|&(_, mark)| {
            depth += i32::from(mark == "(") - i32::from(mark == ")");
            depth == 0
        });
    let mut parts = ends
        .take(MAX_HEADING_PARTS)
        .map(|(at, mark)| said.split_at(at + mark.len()));
    parts.find_map(|(heading, rest)| Some((heading, bare_moves(rest, heading)?)))
}

/// The moves in `` `rRR` ``, or in `rRR (3 moves).`
fn bare_moves<'a>(text: &'a str, heading: &str) -> Option<&'a str> {
    // What is within a line's name, as in `Snapshot "Plan = L"`, is no move.
    if heading.matches('"').count() % 2 == 1 {
        return None;
    }
    let text = bare_value(heading, text).trim_end_matches('.');
    let text = text.trim_start_matches("**").trim_end_matches("**");
    // After a mark such as `(assisted)`, words in quotes are a name.
    let quotes: &[char] = if heading.ends_with(')') {
        &['`']
    } else {
        &['`', '"']
    };
    let before_remark = text.rsplit_once(" (").map(|(moves, _)| moves);
    let mut readings = [text]
        .into_iter()
        .chain(before_remark)
        .map(|it| it.trim_matches(quotes));
    readings.find(|moves| lurd::is_move_line(moves))
}

pub fn ends_comment(text: &str) -> bool {
    let word = content(text).split(':').next();
    word.and_then(Keyword::named) == Some(Keyword::CommentEnd)
}

/// Whether a line has no more to say than that a move list follows, as `Snapshot (assisted)`.
pub fn is_bare_heading(text: &str) -> bool {
    let word = content(text).split(['/', ':', '(']).next();
    word.is_some_and(|word| is_heading_word(word.trim_matches(is_markup)))
        && key_value(text).is_none_or(|(_, value)| value.trim_matches(is_markup).is_empty())
}

/// Whether a line could head a move list by its words, as `Best Solution 230/97` and
/// `Here is my solution:` could.
pub fn is_heading(text: &str) -> bool {
    let words = |text| str::split(text, |it: char| !it.is_alphabetic()).filter(|it| !it.is_empty());
    let before_colon = text.split_once(':').and_then(|it| words(it.0).next_back());
    words(text).take(2).chain(before_colon).any(is_heading_word)
        && split_key(text).is_none_or(|(key, _)| key == Keyword::Moves)
}

fn is_heading_word(word: &str) -> bool {
    let headings = ["solution", "snapshot", "savegame"];
    headings.iter().any(|it| it.eq_ignore_ascii_case(word))
}

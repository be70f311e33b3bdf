//! The one table of keys, which holds above a board, below it and in JSON; and the lines that head
//! or hold moves.

use crate::sokoban::lurd;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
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
    /// Only a note, but never a title, as another line with a colon may be.
    Note,
}

impl Key {
    pub fn named(word: &str) -> Option<Self> {
        /// No key is longer, so no longer text is copied.
        const MAX_BYTES: usize = 20;
        let word = word.trim_matches(is_markup);
        Some(
            match &*word.get(..word.len().min(MAX_BYTES))?.to_ascii_lowercase() {
                "title" | "name" => Self::Title,
                "level" => Self::Level,
                "collection" => Self::Collection,
                "set" => Self::Set,
                "author" | "authors" => Self::Author,
                "copyright" => Self::Copyright,
                "comment" => Self::Comment,
                "comment-end" | "comment_end" => Self::CommentEnd,
                "game" => Self::Game,
                "lesson" => Self::Lesson,
                "par" => Self::Par,
                "difficulty" => Self::Difficulty,
                "seed" => Self::Seed,
                "solution" | "snapshot" | "moves" | "lurd" => Self::Moves,
                "date"
                | "date created"
                | "date of last change"
                | "description"
                | "e-mail"
                | "email"
                | "homepage"
                | "id"
                | "url" => Self::Note,
                _ => return None,
            },
        )
    }

    /// Whether its line may be taken out of the notes.
    pub fn is_field(self) -> bool {
        !matches!(
            self,
            Self::Set | Self::Copyright | Self::CommentEnd | Self::Game | Self::Note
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
pub fn key_value(text: &str) -> Option<(Key, &str)> {
    match split_key(text) {
        Some((Key::Level, value)) => Some((Key::Level, name_and_moves(value).0)),
        None => headed_moves(text).map(|(_, moves)| (Key::Moves, moves)),
        found => found,
    }
}

pub fn key(text: &str) -> Option<Key> {
    Some(key_value(text)?.0)
}

fn split_key(text: &str) -> Option<(Key, &str)> {
    let said = content(text);
    let starts_with_game = said
        .get(..4)
        .is_some_and(|it| it.eq_ignore_ascii_case("game"));
    // xsok's files have two keys with no colon, and older `.sok` files one with `=`.
    let (word, value) = if text.starts_with(";AUTHOR ") || text.starts_with(";COMMENT ") {
        said.split_once(' ')?
    } else if starts_with_game {
        said.split_once([':', '='])?
    } else {
        said.split_once([':', '：'])?
    };
    Some((Key::named(word)?, bare_value(value)))
}

/// The value in `**Author:** Ann`, or in a program's `author: "Ann",`.
fn bare_value(value: &str) -> &str {
    let value = value.strip_prefix("** ").unwrap_or(value).trim();
    let within = |(open, close): (&str, &str)| value.strip_prefix(open)?.strip_suffix(close);
    let mut quotes = [("\"", "\","), ("'", "',")].into_iter();
    quotes.find_map(within).unwrap_or(value)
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
        Some((Key::Level, value)) => {
            return Some(("", name_and_moves(value).1)).filter(|it| !it.1.is_empty());
        }
        Some((Key::Moves, _)) => {}
        None if is_heading(text) => {}
        _ => return None,
    }
    let said = content(text);
    let after_colon = said.rsplit_once([':', '：', '=']);
    let after_colon =
        after_colon.map(|(heading, moves)| (heading, bare_value(moves).trim_matches(['`', '"'])));
    let after_bracket = said
        .rfind(") ")
        .map(|end| (&said[..=end], &said[end + 2..]));
    let mut splits = after_colon.into_iter().chain(after_bracket);
    splits.find(|(heading, moves)| {
        let is_closed = heading.matches('(').count() == heading.matches(')').count();
        is_closed && lurd::is_move_line(moves)
    })
}

pub fn ends_comment(text: &str) -> bool {
    let word = content(text).split(':').next();
    word.and_then(Key::named) == Some(Key::CommentEnd)
}

/// Whether a line has no more to say than that a move list follows, as `Snapshot (assisted)`.
pub fn is_bare_heading(text: &str) -> bool {
    let word = content(text).split(['/', ':', '(']).next();
    word.is_some_and(|word| is_heading_word(word.trim_matches(is_markup)))
        && key_value(text).is_none_or(|(_, value)| value.trim_matches(is_markup).is_empty())
}

/// Whether a line could head a move list by its words, as `Best Solution 230/97` could.
pub fn is_heading(text: &str) -> bool {
    let words = text.split(|symbol: char| !symbol.is_alphabetic());
    let mut opening = words.filter(|word| !word.is_empty()).take(2);
    opening.any(is_heading_word) && split_key(text).is_none_or(|(key, _)| key == Key::Moves)
}

fn is_heading_word(word: &str) -> bool {
    let headings = ["solution", "snapshot", "savegame"];
    headings.iter().any(|it| it.eq_ignore_ascii_case(word))
}

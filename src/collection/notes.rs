//! The text between boards: titles, `Key: value` lines, comment blocks and move lists.

use super::macros::Macros;
use crate::fling;
use crate::sokoban::format::digits;
use crate::sokoban::lurd;
use crate::text::{self, Line, Lines};

/// Keys that are never a title, though another line with a colon may be one.
const KEYS: [&str; 25] = [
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
    "solution",
    ASSISTED,
    "title",
    "url",
];

/// The keys whose lines are taken out of the notes.
const FIELD_KEYS: [&str; 11] = [
    "author",
    "authors",
    "collection",
    "comment",
    "difficulty",
    "lesson",
    "par",
    "seed",
    "solution",
    ASSISTED,
    "title",
];

const ASSISTED: &str = "solution (assisted)";

/// Longer titles are cut, so that no table has to make room for a whole file.
const MAX_TITLE_CHARS: usize = 200;

/// How many move lists one collection may have, and how many moves they may expand to together.
/// Short lists cost more memory than their text, and counts pack millions of moves into a line.
pub const MAX_LISTS: usize = 1 << 21;
pub const MAX_MOVES: usize = 1 << 27;

/// What a line says, without its comment mark.
fn content(text: &str) -> &str {
    text.trim_start_matches(|symbol: char| symbol == ';' || symbol.is_whitespace())
}

/// The known key that a line starts with, in lower case, and its value.
pub fn key_value(text: &str) -> Option<(&'static str, &str)> {
    let (key, value) = content(text).split_once(':')?;
    let key = key.trim_end();
    let known = KEYS.iter().find(|known| known.eq_ignore_ascii_case(key))?;
    Some((known, value.trim()))
}

fn ends_comment(text: &str) -> bool {
    let word = content(text).trim_end_matches(':');
    ["comment-end", "comment_end"]
        .iter()
        .any(|end| end.eq_ignore_ascii_case(word))
        || matches!(key_value(text), Some(("comment-end" | "comment_end", _)))
}

/// Leaves out hidden comments, and the syntax around a board pasted from a program or Markdown.
fn visible(lines: Lines<'_>) -> impl Iterator<Item = Line<'_>> + Clone {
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

/// Whether these words, behind a `;` above a board, are read as its title.
pub fn can_be_title(words: &str) -> bool {
    let is_rule = words.len() > 2 && words.chars().all(|symbol| "-=*_#~".contains(symbol));
    !(is_rule || words.starts_with(';') || key_value(words).is_some() || ends_comment(words))
}

/// Whether every reader would take this line above a board for a title.
pub fn is_plain_title(title: &str) -> bool {
    let is_telling = |symbol: char| symbol.is_alphabetic() && !"lurdpbxoLURDPBXO".contains(symbol);
    let is_number = title.bytes().all(|byte| byte.is_ascii_digit());
    (is_number || title.chars().filter(|&symbol| is_telling(symbol)).count() > 1)
        && title.starts_with(char::is_alphanumeric)
        && !title.contains([':', '#', '=', '/'])
}

/// The line of a gap that is the title of the board below it: the last, if it stands alone.
pub fn title_line(gap: Lines<'_>) -> Option<(usize, String)> {
    // The last line that says anything, whether it stands alone, and whether a board follows at once.
    let mut last: Option<(Line, bool, bool)> = None;
    for line in visible(gap) {
        let apart = last.is_none_or(|(_, _, touching)| !touching);
        match &mut last {
            _ if !content(line.text).is_empty() => last = Some((line, apart, true)),
            Some((_, _, touching)) => *touching = false,
            None => {}
        }
    }
    let (line, apart, touching) = last?;
    let commented = line.text.trim_start().starts_with(';');
    let said = content(line.text);
    let is_moves = !commented && lurd::is_move_line(said) && !(touching && said.len() <= 4);
    ((apart || commented) && !is_moves && can_be_title(said)).then(|| (line.number, title(said)))
}

/// The last paragraph of a gap, if it has a `Title:` and rests on the board below.
pub fn leading_keys(gap: Lines<'_>) -> Option<Lines<'_>> {
    let (mut lines, mut paragraph, mut has_title) = (gap.clone(), gap, false);
    while let Some(line) = lines.next() {
        if line.text.is_empty() {
            (paragraph, has_title) = (lines.clone(), false);
        }
        has_title |= matches!(key_value(line.text), Some(("title", _)));
    }
    has_title.then_some(paragraph)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList {
    pub text: String,
    /// Headed as found with the solver's help.
    pub assisted: bool,
}

/// What a gap says about the board above it, or about the file.
#[derive(Default)]
pub struct Notes {
    pub title: Option<String>,
    /// The line that gave the title, unless a macro did.
    pub title_line: Option<usize>,
    /// From `Collection:`, or failing that from `Set:`.
    pub collection: Option<String>,
    pub author: Option<String>,
    pub other_game: bool,
    pub text: String,
    pub par: Option<usize>,
    pub difficulty: Option<u8>,
    pub seed: Option<u64>,
    pub lesson: Option<String>,
    pub move_lists: Vec<MoveList>,
}

impl Notes {
    /// Adds a gap up to the line numbered `end`.
    pub fn read(self, gap: Lines, end: usize, macros: &mut Macros) -> Self {
        let lines = visible(gap).take_while(|line| line.number < end);
        // A comment that is never closed is one line long, so that it swallows no solution.
        let mut last_end = None;
        let mut notes = self;
        push_line(&mut notes.text, "");
        let (mut in_comment, mut in_moves, mut assisted) = (false, false, false);
        for Line { number, text } in lines.clone() {
            let continues_moves = std::mem::take(&mut in_moves);
            assisted |= content(text)
                .split(':')
                .next()
                .is_some_and(|heading| heading.eq_ignore_ascii_case(ASSISTED));
            if text.is_empty() {
                push_line(&mut notes.text, "");
            } else if let Some(expansion) = macros.expand(text) {
                expansion
                    .split("\\n")
                    .for_each(|line| notes.take_line(line));
            } else if ends_comment(text) {
                in_comment = false;
            } else if in_comment {
                push_line(&mut notes.text, content(text));
            } else if let Some(("comment", first_line)) = key_value(text) {
                let ends = || lines.clone().filter(|line| ends_comment(line.text)).last();
                let last_end = *last_end.get_or_insert_with(ends);
                in_comment = last_end.is_some_and(|end| end.number > number);
                if !first_line.is_empty() {
                    push_line(&mut notes.text, first_line);
                }
            } else if let Some(moves) = moves(text) {
                in_moves = true;
                let is_full = notes.move_lists.len() > MAX_LISTS;
                match notes.move_lists.last_mut() {
                    _ if is_full => {}
                    Some(list) if continues_moves && key_value(text).is_none() => {
                        list.text += moves
                    }
                    _ => notes.move_lists.push(MoveList {
                        text: moves.into(),
                        assisted: std::mem::take(&mut assisted),
                    }),
                }
            } else if !is_heading(text) {
                let was_untitled = notes.title.is_none();
                notes.take_line(text);
                if was_untitled && notes.title.is_some() {
                    notes.title_line = Some(number);
                }
            }
        }
        notes.text.truncate(notes.text.trim_end().len());
        notes
    }

    fn take_line(&mut self, text: &str) {
        if key_value(text).is_none_or(|(key, value)| !self.take_key(key, value)) {
            push_line(&mut self.text, content(text));
        }
    }

    /// Whether the key has a field, and the value fitted it.
    fn take_key(&mut self, key: &str, value: &str) -> bool {
        fn fill<T>(field: &mut Option<T>, value: Option<T>) -> bool {
            let fits = field.is_none() && value.is_some();
            *field = field.take().or(value);
            fits
        }
        let words = || Some(title(value)).filter(|words| !words.is_empty());
        match key {
            "title" => fill(&mut self.title, words()),
            "author" | "authors" => fill(&mut self.author, words()),
            "lesson" => fill(&mut self.lesson, Some(text::clean(value))),
            "par" => fill(&mut self.par, value.parse().ok()),
            "difficulty" => fill(&mut self.difficulty, value.parse().ok()),
            "seed" => fill(&mut self.seed, value.parse().ok()),
            "collection" => {
                self.collection = words();
                true
            }
            "set" => {
                fill(&mut self.collection, words());
                false
            }
            "game" => {
                let game = value.to_ascii_lowercase();
                self.other_game = game.ends_with("oban") && game != "sokoban";
                false
            }
            _ => false,
        }
    }
}

/// The moves on a line, alone or after `Solution:`.
fn moves(text: &str) -> Option<&str> {
    let (moves, keyed) = match key_value(text) {
        Some(("solution" | ASSISTED, moves)) => (moves, true),
        _ => (text.trim_start(), false),
    };
    let are_flings = || keyed && !moves.is_empty() && fling::notation::parse(moves).is_ok();
    (lurd::is_move_line(moves) || are_flings()).then_some(moves)
}

/// Whether a line only announces a move list.
fn is_heading(text: &str) -> bool {
    let word = content(text).split(['/', ':', '(']).next();
    word.is_some_and(|word| word.trim_end().eq_ignore_ascii_case("solution"))
        && key_value(text).is_none_or(|(_, value)| value.is_empty())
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
    let line = |line: &str| match key_value(line) {
        Some((key, _)) if FIELD_KEYS.contains(&key) => {
            format!("Comment:\n; {line}\nComment-End:\n")
        }
        _ => format!("{}\n", format!("; {line}").trim_end()),
    };
    notes.lines().map(line).collect()
}

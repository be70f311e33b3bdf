//! What the lines around a board say about it: keys, comment blocks, notes and move lists.

use super::macros::Macros;
use super::notes::{self, MOVE_KEYS, content, ends_comment, key_value, push_line};
use crate::fling;
use crate::sokoban::lurd;
use crate::text::{self, Line};

/// How many move lists one collection may have, and how many moves they may expand to together.
/// Short lists cost more memory than their text, and counts pack millions of moves into a line.
pub const MAX_LISTS: usize = 1 << 21;
pub const MAX_MOVES: usize = 1 << 27;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveList {
    pub text: String,
    /// Headed as made with the solver's help.
    pub assisted: bool,
    /// What its heading calls it.
    pub name: Option<String>,
}

impl MoveList {
    pub fn new(text: impl Into<String>, assisted: bool) -> Self {
        let (text, name) = (text.into(), None);
        Self {
            text,
            assisted,
            name,
        }
    }
}

/// What a file says about one board, or about itself.
#[derive(Default)]
pub struct Annotations {
    pub title: Option<String>,
    /// The line that gave the title, unless a macro did.
    pub title_line: Option<usize>,
    /// From `Collection:`, or failing that from `Set:`.
    pub collection: Option<String>,
    pub author: Option<String>,
    /// Whom `Copyright:` names.
    pub owner: Option<String>,
    pub other_game: bool,
    pub notes: String,
    pub par: Option<usize>,
    pub difficulty: Option<u8>,
    pub seed: Option<u64>,
    pub lesson: Option<String>,
    pub move_lists: Vec<MoveList>,
    /// Past a move list, `Title:` and `Author:` are that list's.
    is_past_moves: bool,
    /// Past a blank line, a copyright may be that of the levels to come.
    is_past_blank: bool,
}

impl Annotations {
    pub fn read<'a>(&mut self, lines: impl Iterator<Item = Line<'a>> + Clone, macros: &mut Macros) {
        // A comment that is never closed is one line long, so that it swallows no solution.
        let mut last_end = None;
        let (mut in_comment, mut in_moves, mut assisted) = (false, false, false);
        let mut name = None;
        push_line(&mut self.notes, "");
        self.is_past_blank = false;
        let mut rest = lines.clone();
        while let Some(Line { number, text }) = rest.next() {
            let continues_moves = std::mem::take(&mut in_moves);
            let is_heading = notes::is_heading(text);
            assisted |= is_heading && text.to_ascii_lowercase().contains("(assisted)");
            self.other_game |= !in_comment && names_other_game(text);
            if text.is_empty() {
                self.is_past_blank = true;
                push_line(&mut self.notes, "");
            } else if let Some(expansion) = macros.expand(text) {
                for line in expansion.split("\\n") {
                    self.other_game |= names_other_game(line);
                    self.take_line(line);
                }
            } else if ends_comment(text) {
                in_comment = false;
            } else if in_comment {
                push_line(&mut self.notes, content(text));
            } else if let Some(("comment", first_line)) = key_value(text) {
                let ends = || lines.clone().filter(|line| ends_comment(line.text)).last();
                let last_end = *last_end.get_or_insert_with(ends);
                in_comment = last_end.is_some_and(|end| end.number > number);
                if !first_line.is_empty() {
                    push_line(&mut self.notes, first_line);
                }
            } else if let Some(moves) = moves(text) {
                let is_keyed = key_value(text).is_some();
                // `Solution: MOVES` may be one of the board's own keys, in any order.
                self.is_past_moves |= !is_keyed || self.is_past_blank;
                in_moves = true;
                let is_full = self.move_lists.len() > MAX_LISTS;
                match self.move_lists.last_mut() {
                    _ if is_full => {}
                    Some(list) if continues_moves && !is_keyed => list.text += moves,
                    _ => self.move_lists.push(MoveList {
                        text: moves.into(),
                        assisted: std::mem::take(&mut assisted),
                        name: name.take(),
                    }),
                }
            } else if is_heading && (notes::is_bare_heading(text) || are_moves(rest.clone())) {
                name = heading_name(text);
            } else {
                let was_untitled = self.title.is_none();
                self.take_line(text);
                if was_untitled && self.title.is_some() {
                    self.title_line = Some(number);
                }
            }
        }
        self.notes.truncate(self.notes.trim_end().len());
    }

    fn take_line(&mut self, text: &str) {
        if key_value(text).is_none_or(|(key, value)| !self.take_key(key, value)) {
            push_line(&mut self.notes, content(text));
        }
    }

    /// Whether the key has a field, and the value fitted it.
    fn take_key(&mut self, key: &str, value: &str) -> bool {
        fn fill<T>(field: &mut Option<T>, value: Option<T>) -> bool {
            let fits = field.is_none() && value.is_some();
            *field = field.take().or(value);
            fits
        }
        let words = |value| Some(notes::title(value)).filter(|words| !words.is_empty());
        match key {
            "title" | "author" | "authors" | "copyright" if self.is_past_moves => false,
            "title" => fill(&mut self.title, words(value)),
            "author" | "authors" => fill(&mut self.author, words(value)),
            "lesson" => fill(&mut self.lesson, Some(text::clean(value))),
            "par" => fill(&mut self.par, value.parse().ok()),
            "difficulty" => fill(&mut self.difficulty, value.parse().ok()),
            "seed" => fill(&mut self.seed, value.parse().ok()),
            "collection" => {
                self.collection = words(value);
                true
            }
            "set" => {
                fill(&mut self.collection, words(value));
                false
            }
            "copyright" if !self.is_past_blank => {
                fill(&mut self.owner, words(owner(value)));
                false
            }
            _ => false,
        }
    }
}

/// The name in a notice such as `(c) 2004 by Ann`.
fn owner(notice: &str) -> &str {
    let notice = notice.trim_start_matches("(c)").trim_start_matches("(C)");
    let name = notice.trim_start_matches(|symbol: char| !symbol.is_alphabetic());
    name.trim_start_matches("by ")
}

/// Whether a line is `Game: Hexoban` or the like.
fn names_other_game(text: &str) -> bool {
    let Some(("game", game)) = key_value(text) else {
        return false;
    };
    let game = game.to_ascii_lowercase();
    game.ends_with("oban") && game != "sokoban"
}

/// The moves on a line, alone or after a key such as `Solution:`.
fn moves(text: &str) -> Option<&str> {
    let (moves, keyed) = match key_value(text) {
        Some((key, moves)) if MOVE_KEYS.contains(&key) => (moves, true),
        _ => (text.trim_start(), false),
    };
    let are_flings = || keyed && !moves.is_empty() && fling::notation::parse(moves).is_ok();
    (lurd::is_move_line(moves) || are_flings()).then_some(moves)
}

fn are_moves<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> bool {
    let is_snapshot = |text| {
        key_value(text).is_some_and(|(key, _)| key.starts_with("snapshot")) && moves(text).is_some()
    };
    lines
        .next()
        .is_some_and(|it| lurd::is_move_line(it.text) || is_snapshot(it.text))
}

/// The name in a heading such as `Snapshot "Left room first"` or `Snapshot - Left room first`.
fn heading_name(heading: &str) -> Option<String> {
    let (word, rest) = content(heading).split_once(' ')?;
    let rest = rest
        .trim_start()
        .trim_start_matches("(assisted)")
        .trim_matches([' ', '-', ':']);
    let quoted = rest.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
    let name = quoted.or(rest.contains(char::is_alphabetic).then_some(rest))?;
    let is_snapshot = word.trim_end_matches(':').eq_ignore_ascii_case("snapshot");
    Some(notes::title(name)).filter(|name| is_snapshot && !name.is_empty())
}

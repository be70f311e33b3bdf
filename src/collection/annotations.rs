//! What the lines around a board say about it: keys, comment blocks, notes and move lists.

use std::ops::Range;

use super::keys::{self, Keyword, content, ends_comment, headed_moves, key, key_value};
use super::macros::Macros;
use super::move_list::{ListStart, MoveList};
use super::notes::{self, push_line};
use crate::sokoban::lurd::is_move_line;
use crate::text::{self, Line};

/// How many move lists one collection may have, and how many moves they may expand to together.
/// Short lists cost more memory than their text, and counts pack millions of moves into a line.
pub const MAX_LISTS: usize = 1 << 21;
pub const MAX_MOVES: usize = 1 << 27;

/// Where lines stand beside the board that they describe. A file's header is above.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NotePlace {
    Above,
    Below,
}

/// A title, and the line that gave it, unless a macro did.
pub type Title = (String, Option<usize>);

/// What a file says about one board, or about itself.
#[derive(Default)]
pub struct Annotations {
    pub title: Option<Title>,
    /// From `Level:`, with the place of that line in the notes.
    level: Option<(Title, Range<usize>)>,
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
    pub list_starts: Vec<ListStart>,
    /// Past a move list below a board, notes and credits are that list's.
    is_past_moves: bool,
    /// Past a blank line below a board, a copyright may be that of the levels to come.
    is_past_blank: bool,
}

impl Annotations {
    /// From keys that are already parted from their values, as in JSON.
    pub fn of_keys(keys: Vec<(Keyword, String)>) -> Self {
        let mut said = Self::default();
        for (key, value) in keys {
            match key == Keyword::Moves && is_move_line(&value) {
                true => said.move_lists.push(MoveList::new(value, false)),
                false => _ = said.take_key(key, &value, None),
            }
        }
        said
    }

    pub fn read<'a>(
        &mut self,
        lines: impl Iterator<Item = Line<'a>> + Clone,
        place: NotePlace,
        macros: &mut Macros,
    ) {
        // A comment that is never closed is one line long, so that it swallows no solution.
        let mut last_end = None;
        let (mut in_comment, mut in_moves, mut after_blank) = (false, false, true);
        let (mut heading, is_below) = (None, place == NotePlace::Below);
        self.note("");
        let mut rest = lines.clone();
        while let Some(Line { number, text }) = rest.next() {
            let continues_moves = std::mem::take(&mut in_moves);
            let starts_paragraph = std::mem::replace(&mut after_blank, text.is_empty());
            self.other_game |= !in_comment && names_other_game(text);
            if text.is_empty() {
                self.is_past_blank = is_below;
                self.note("");
            } else if let Some(expansion) = macros.expand(text) {
                for line in expansion.split("\\n") {
                    self.other_game |= names_other_game(line);
                    self.take_line(line, None);
                }
            } else if ends_comment(text) {
                in_comment = false;
            } else if in_comment {
                self.note(content(text));
            } else if let Some((Keyword::Comment, first_line)) = key_value(text) {
                let ends = || lines.clone().filter(|line| ends_comment(line.text)).last();
                let last_end = *last_end.get_or_insert_with(ends);
                in_comment = last_end.is_some_and(|end| end.number > number);
                if !first_line.is_empty() {
                    self.note(first_line);
                }
            } else if let Some((own_heading, moves)) = headed_moves(text) {
                if key(text) == Some(Keyword::Level) {
                    self.take_line(text, Some(number));
                }
                // One `Solution: MOVES` may be among the board's own keys, in any order.
                self.is_past_moves |= self.is_past_blank;
                let name = heading.take().and_then(MoveList::name_in);
                if let Some(list) = self.add(own_heading, moves, number) {
                    list.name = list.name.take().or(name);
                }
                in_moves = true;
            } else if is_move_line(text) {
                match self.move_lists.last_mut().filter(|_| continues_moves) {
                    Some(list) => list.continue_with(text),
                    None => _ = self.add(heading.take().unwrap_or(""), text, number),
                }
                (self.is_past_moves, in_moves) = (is_below, true);
            } else if heads_moves(text, starts_paragraph, rest.clone()) {
                heading = Some(text);
            } else {
                self.take_line(text, Some(number));
            }
        }
        let of_lists = self.move_lists.iter_mut().map(|list| &mut list.notes);
        for notes in of_lists.chain([&mut self.notes]) {
            notes.truncate(notes.trim_end().len());
        }
    }

    /// Takes what `Level:` says out of the notes, for a level that has no other title.
    pub fn take_level_name(&mut self) -> Option<Title> {
        let (title, Range { start, end }) = self.level.take()?;
        let rest = self.notes.get(end..).unwrap_or_default();
        self.notes = [&self.notes[..start], rest].concat().trim().to_owned();
        Some(title)
    }

    fn add(&mut self, heading: &str, moves: &str, line: usize) -> Option<&mut MoveList> {
        if self.move_lists.len() > MAX_LISTS {
            return None;
        }
        let words = heading.to_ascii_lowercase();
        let is_snapshot = words.contains("snapshot") || words.contains("savegame");
        self.list_starts.push(ListStart { line, is_snapshot });
        self.move_lists.push(MoveList::headed(heading, moves));
        self.move_lists.last_mut()
    }

    fn note(&mut self, line: &str) {
        match self.move_lists.last_mut().filter(|_| self.is_past_moves) {
            Some(list) => push_line(&mut list.notes, line),
            None => push_line(&mut self.notes, line),
        }
    }

    fn take_line(&mut self, text: &str, number: Option<usize>) {
        if key_value(text).is_some_and(|(key, value)| self.take_key(key, value, number)) {
            return;
        }
        let start = self.notes.len();
        self.note(content(&text::clean(text)));
        if let Some((Keyword::Level, name)) = key_value(text)
            && let Some(name) = notes::words(name).filter(|_| !self.is_past_moves)
        {
            self.level
                .get_or_insert(((name, number), start..self.notes.len()));
        }
    }

    /// Whether the key has a field, and the value fitted it.
    fn take_key(&mut self, key: Keyword, value: &str, line: Option<usize>) -> bool {
        fn fill<T>(field: &mut Option<T>, value: Option<T>) -> bool {
            let fits = field.is_none() && value.is_some();
            *field = field.take().or(value);
            fits
        }
        match key {
            Keyword::Title | Keyword::Author | Keyword::Copyright if self.is_past_moves => false,
            Keyword::Title => fill(&mut self.title, notes::words(value).map(|it| (it, line))),
            Keyword::Author => fill(&mut self.author, notes::words(value)),
            Keyword::Lesson => fill(&mut self.lesson, Some(text::clean(value))),
            Keyword::Par => fill(&mut self.par, value.parse().ok()),
            Keyword::Difficulty => fill(&mut self.difficulty, value.parse().ok()),
            Keyword::Seed => fill(&mut self.seed, value.parse().ok()),
            Keyword::Collection => {
                self.collection = notes::words(value);
                true
            }
            Keyword::Set => {
                fill(&mut self.collection, notes::words(value));
                false
            }
            Keyword::Copyright if !self.is_past_blank => {
                fill(&mut self.owner, notes::owner(value));
                false
            }
            _ => false,
        }
    }
}

/// Whether a line is `Game: Hexoban` or the like.
fn names_other_game(text: &str) -> bool {
    let Some((Keyword::Game, game)) = key_value(text) else {
        return false;
    };
    let game = game.to_ascii_lowercase();
    game.ends_with("oban") && game != "sokoban"
}

/// Whether a line is the heading of moves in the lines `below`. Any words may be, if they stand
/// alone and directly above the moves.
fn heads_moves<'a>(
    text: &str,
    starts_paragraph: bool,
    mut below: impl Iterator<Item = Line<'a>>,
) -> bool {
    let next = below.next().map_or("", |line| line.text);
    if !keys::is_heading(text) {
        let is_key = key_value(text).is_some_and(|found| found != (Keyword::Moves, ""));
        return is_move_line(next) && starts_paragraph && !is_key && !notes::is_commented(text);
    }
    let is_parted = next.is_empty() && below.next().is_some_and(|it| is_move_line(it.text));
    keys::is_bare_heading(text)
        || is_move_line(next)
        || (is_parted && starts_paragraph && !text.ends_with('.'))
        || (headed_moves(next).is_some() && MoveList::name_in(text).is_some())
}

//! The text above, between or below boards, and which of its lines could head a level. Which of
//! them does is for the file's [layout](super::layout) to say.

use super::notes::{self, content, is_commented, key_value};
use crate::sokoban::lurd;
use crate::text::{Line, Lines};

/// A title that reads as moves, such as `R03` or `Dull`, is no longer than this.
const MAX_MOVE_LIKE_TITLE: usize = 8;
/// With more words than this, a line is a remark and not a name.
const MAX_NAME_WORDS: usize = 5;

pub struct Gap<'a> {
    pub lines: Lines<'a>,
    /// The line directly below the board above, if it could be that board's title.
    pub first: Option<Line<'a>>,
    /// The last line that says anything.
    pub last: Option<Line<'a>>,
    /// Whether the last paragraph starts directly below the board above.
    pub touches_above: bool,
    /// Whether the last paragraph ends directly above the board below.
    pub touches_below: bool,
    pub has_title_key: bool,
    /// How many lines read as moves.
    pub move_lines: usize,
    is_first: bool,
    is_last_alone: bool,
    is_underlined: bool,
    /// Where the last paragraph starts, after any moves or comment block in it.
    block_start: usize,
}

impl<'a> Gap<'a> {
    /// `is_first` is for the text above a file's first board.
    pub fn new(lines: Lines<'a>, is_first: bool) -> Self {
        let top = lines.number();
        let mut gap = Self {
            lines: lines.clone(),
            first: None,
            last: None,
            touches_above: false,
            touches_below: false,
            has_title_key: false,
            move_lines: 0,
            is_first,
            is_last_alone: false,
            is_underlined: false,
            block_start: top,
        };
        for line in notes::visible(lines) {
            let said = content(line.text);
            if said.is_empty() || notes::is_rule(said) {
                gap.is_underlined |= !said.is_empty();
                gap.touches_below = false;
                continue;
            }
            // Symbols under a rule are more of the same ornament.
            let is_ornament = gap.is_underlined && !said.contains(char::is_alphanumeric);
            gap.is_last_alone = !gap.touches_below && !is_ornament;
            if gap.is_last_alone {
                gap.touches_above = !is_first && line.number == top;
                gap.block_start = line.number;
            }
            let is_moves = !is_first && reads_as_moves(line.text);
            if is_moves || notes::ends_comment(line.text) {
                gap.block_start = line.number + 1;
            }
            if gap.touches_above && line.number == top && !is_moves {
                gap.first = Some(line).filter(|_| could_name_board_above(line.text));
            } else if is_moves && line.number == top + 1 {
                // That was the heading of these moves.
                gap.first
                    .take_if(|it| !is_commented(it.text) || notes::is_heading(it.text));
            }
            gap.move_lines += usize::from(is_moves);
            gap.has_title_key |= is_title_key(line.text);
            (gap.last, gap.touches_below, gap.is_underlined) = (Some(line), true, false);
        }
        gap.first.take_if(|_| gap.has_title_key);
        gap
    }

    /// The title by the `.sok` rule: the last line, if it stands alone. So does one behind a `;`.
    pub fn title(&self) -> Option<Line<'a>> {
        self.last.filter(|line| {
            let said = content(line.text);
            (self.is_last_alone || is_commented(line.text))
                && line.number >= self.block_start
                && (!self.is_underlined || is_name(said))
                && can_be_title(line.text)
        })
    }

    /// The last line, if only its being made of `l u r d` keeps it from being a title.
    pub fn move_like_title(&self) -> Option<Line<'a>> {
        self.last.filter(|line| {
            self.is_last_alone
                && reads_as_moves(line.text)
                && content(line.text).len() <= MAX_MOVE_LIKE_TITLE
        })
    }

    /// The lines that could together head the board below: none, if they are nearer the one above.
    pub fn block(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let last = self
            .last
            .filter(|_| self.touches_below || !self.touches_above);
        let numbers = self.block_start..last.map_or(0, |line| line.number + 1);
        let mut lines = self.lines.clone();
        match numbers.is_empty() {
            true => lines = Lines::new("", 0),
            false => lines.skip_to(numbers.start),
        }
        notes::visible(lines).take_while(move |line| numbers.contains(&line.number))
    }

    pub fn has_long_block(&self) -> bool {
        self.last.is_some_and(|line| line.number > self.block_start)
    }

    /// Where the last paragraph starts, if it has a `Title:` and is parted from the board above.
    pub fn keys(&self) -> Option<usize> {
        let (mut start, mut has_title, mut is_ended) = (self.lines.number(), false, false);
        for line in self.lines.clone().take_while(|_| self.has_title_key) {
            if is_ended && !line.text.is_empty() {
                (start, has_title) = (line.number, false);
            }
            is_ended = line.text.is_empty();
            has_title |= is_title_key(line.text);
        }
        (has_title && (self.is_first || start > self.lines.number())).then_some(start)
    }
}

pub fn can_be_title(text: &str) -> bool {
    key_value(text).is_none() && notes::can_be_title(content(text))
}

fn is_title_key(text: &str) -> bool {
    matches!(key_value(text), Some(("title", _)))
}

/// No move list ends in a count, so `L1` is none.
fn reads_as_moves(text: &str) -> bool {
    let is_label = text.ends_with(|symbol: char| symbol.is_ascii_digit())
        && text.trim_start().len() <= MAX_MOVE_LIKE_TITLE;
    !is_label && lurd::is_move_line(text)
}

/// Text below a board is more often a note, such as `Moves: 12` or a sentence.
fn could_name_board_above(text: &str) -> bool {
    let said = content(text);
    let is_key = said
        .split_once(':')
        .is_some_and(|(key, _)| key.chars().all(char::is_alphabetic));
    said.contains(char::is_alphanumeric)
        && !is_key
        && (is_commented(text) || (is_short(said) && !said.ends_with('.')))
        && can_be_title(text)
        && !notes::is_bare_heading(said)
        && !said.starts_with("<#")
}

/// Whether words read as a name, such as `The Attic`, and not as a remark or a credit.
pub fn is_name(said: &str) -> bool {
    said.starts_with(|symbol: char| symbol.is_alphabetic() && !symbol.is_lowercase())
        && !said.starts_with("By ")
        && !said.ends_with('.')
        && !said.contains(':')
        && is_short(said)
}

pub fn is_short(said: &str) -> bool {
    said.split_whitespace().nth(MAX_NAME_WORDS).is_none()
}

pub fn is_quoted(said: &str) -> bool {
    let is_within = |quote| said.starts_with(quote) && said[1..].ends_with(quote);
    is_within('\'') || is_within('"')
}

//! The text above, between or below boards, and which of its lines could head a level. Which of
//! them does is for the file's [layout](super::layout) to say.

use super::keys::{self, Keyword, content, key};
use super::notes::{self, can_be_title, is_commented};
use crate::sokoban::lurd;
use crate::text::{Line, Lines};

/// A title that reads as moves, such as `R03` or `Dull`, is no longer than this.
const MAX_MOVE_LIKE_TITLE: usize = 8;
/// With more words than this, a line is a remark and not a name.
const MAX_NAME_WORDS: usize = 5;

#[derive(Clone, Copy, Default)]
pub struct Paragraph {
    /// The number of its first line.
    pub start: usize,
    /// Whether it starts directly below the board above.
    pub touches_above: bool,
    /// Whether it names an author, or has a heading of moves.
    has_credits: bool,
    /// The number of the line that stands alone above it, if one does.
    lone_line_above: Option<usize>,
}

pub struct Gap<'a> {
    pub lines: Lines<'a>,
    /// The line directly below the board above, if it could be that board's title.
    pub first: Option<Line<'a>>,
    /// The last line that says anything.
    pub last: Option<Line<'a>>,
    /// Whether the last paragraph ends directly above the board below.
    pub touches_below: bool,
    pub has_title_key: bool,
    /// The last paragraph with a `Title:` or a `Level:`.
    pub keys: Option<Paragraph>,
    /// Where the last paragraph that opens with an author starts, unless it touches the board above.
    pub author_start: Option<usize>,
    /// The last paragraph.
    paragraph: Paragraph,
    has_markdown: bool,
    /// How many lines read as moves.
    pub move_lines: usize,
    is_last_alone: bool,
    is_underlined: bool,
    /// Where the last paragraph starts, after any moves or comment block in it.
    block_start: usize,
}

impl<'a> Gap<'a> {
    /// `is_first` is for the text above a file's first board.
    pub fn new(lines: Lines<'a>, is_first: bool) -> Self {
        // A fence does not part a line from its board.
        let top = notes::visible(lines.clone()).next();
        let top = top.map_or(lines.number(), |line| line.number);
        let mut gap = Self {
            lines: lines.clone(),
            first: None,
            last: None,
            touches_below: false,
            has_title_key: false,
            keys: None,
            author_start: None,
            paragraph: Paragraph::default(),
            has_markdown: false,
            move_lines: 0,
            is_last_alone: false,
            is_underlined: false,
            block_start: top,
        };
        let mut before_comment = None;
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
                let is_lone = |last: &Line| last.number == gap.block_start && !gap.touches_above();
                gap.paragraph = Paragraph {
                    lone_line_above: gap.last.filter(is_lone).map(|last| last.number),
                    start: line.number,
                    touches_above: !is_first && line.number == top,
                    has_credits: false,
                };
                gap.block_start = line.number;
            }
            let is_moves = !is_first && reads_as_moves(line.text);
            let ends_comment = keys::ends_comment(line.text);
            if is_moves || ends_comment {
                gap.block_start = line.number + 1;
            }
            let key = key(line.text);
            gap.paragraph.has_credits |= matches!(key, Some(Keyword::Author | Keyword::Moves))
                || keys::is_bare_heading(line.text);
            if key == Some(Keyword::Author) && gap.is_last_alone && !gap.touches_above() {
                gap.author_start = Some(line.number);
            }
            gap.has_title_key |= key == Some(Keyword::Title);
            match key {
                Some(Keyword::Title | Keyword::Level) => gap.keys = Some(gap.paragraph),
                Some(Keyword::Comment) => before_comment = Some((gap.keys, gap.has_title_key)),
                _ => {}
            }
            // Within a comment, a key is only a note.
            if let Some(before) = before_comment.take_if(|_| ends_comment) {
                (gap.keys, gap.has_title_key) = before;
            }
            if gap.touches_above() && line.number == top && !is_moves {
                gap.first = Some(line).filter(|_| could_name_board_above(line.text));
            } else if is_moves && line.number == top + 1 {
                // That was the heading of these moves.
                gap.first
                    .take_if(|it| !is_commented(it.text) || keys::is_heading(it.text));
            }
            gap.move_lines += usize::from(is_moves);
            gap.has_markdown |= notes::markdown_heading(line.text).is_some();
            (gap.last, gap.touches_below, gap.is_underlined) = (Some(line), true, false);
        }
        gap.first.take_if(|_| gap.has_title_key);
        gap
    }

    /// Whether the last paragraph starts directly below the board above.
    pub fn touches_above(&self) -> bool {
        self.paragraph.touches_above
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
            .filter(|_| self.touches_below || !self.touches_above());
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

    /// The paragraph with a title key, unless the board below has a title line after that.
    pub fn leading_keys(&self) -> Option<Paragraph> {
        let line = self.title().or(self.name_of(self.paragraph));
        let is_titled = line.is_some_and(|line| !line.text.ends_with('.'));
        self.keys
            .filter(|keys| keys.start == self.paragraph.start || !is_titled)
    }

    /// Where an author stands in a paragraph of its own, above the one with the title key.
    pub fn author_above_keys(&self) -> Option<usize> {
        let keys = self.leading_keys()?;
        self.author_start.filter(|&start| start < keys.start)
    }

    /// The last paragraph, if it has an author or moves, and either starts with a title or rests
    /// on the board below. In that case it takes in a title that stands alone above it.
    pub fn leading_credits(&self) -> Option<Paragraph> {
        let own = Some(self.paragraph).filter(|it| it.has_credits && !it.touches_above)?;
        if self.name_of(own).is_some() && self.block_start == own.start {
            return Some(own);
        }
        let widened = own.lone_line_above.map(|start| Paragraph { start, ..own });
        let widened =
            widened.filter(|&it| self.name_of(own).is_none() && self.name_of(it).is_some());
        self.touches_below.then_some(widened.unwrap_or(own))
    }

    /// A paragraph's first line, after any author, if that could be a title.
    pub fn name_of(&self, paragraph: Paragraph) -> Option<Line<'a>> {
        let mut lines = self.lines.clone();
        lines.skip_to(paragraph.start);
        let first = lines.find(|line| key(line.text) != Some(Keyword::Author));
        first.filter(|Line { text, .. }| {
            let is_moves = keys::is_bare_heading(text) || reads_as_moves(text);
            let is_name = is_short(content(text)) && !text.ends_with('.') && !notes::is_fence(text);
            !text.is_empty() && can_be_title(text) && is_name && !is_moves
        })
    }

    /// The Markdown headings, each with its depth. Several alike in a row are a script's comment.
    pub fn markdown_headings(&self) -> Vec<(usize, Line<'a>)> {
        let lines = self.lines.clone().take_while(|_| self.has_markdown);
        let headings = lines.filter_map(|it| Some((notes::markdown_heading(it.text)?.0, it)));
        let headings = Vec::from_iter(headings);
        let rows = headings.chunk_by(|a, b| a.0 == b.0 && a.1.number + 1 == b.1.number);
        let alone = rows.filter(|row| row.len() == 1).map(|row| row[0]);
        alone
            .filter(|(_, line)| can_be_title(line.text) && !keys::is_bare_heading(line.text))
            .collect()
    }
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
        && !keys::is_bare_heading(said)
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

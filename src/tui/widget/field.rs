//! Text that the player types: one line, or several.

use std::cell::Cell;
use std::ops::Range;

use ratatui::text::{Line, Span};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::tui::keymap::{Key, KeyCode};
use crate::tui::theme::Theme;

/// The longest path that common systems allow. A larger paste is a slip of the hand.
const MAX_CHARS: usize = 4096;
/// The same, for pages of notes. Longer ones that a file already has are kept whole.
const MAX_CHARS_IN_LINES: usize = 100_000;
/// Ctrl-W deletes back to one of these: a word, or a part of a Unix or Windows path.
const WORD_ENDS: [char; 4] = [' ', '/', '\\', '\n'];

#[derive(Debug, Default)]
pub struct TextField {
    text: String,
    /// Where in `text` the next character goes.
    caret: usize,
    is_multiline: bool,
    /// The width that several lines were last wrapped to.
    width: Cell<usize>,
}

impl TextField {
    pub fn new(text: &str) -> Self {
        let mut field = Self::default();
        field.insert(text);
        field
    }

    /// A field in which Enter begins a new line.
    pub fn multiline(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            caret: text.len(),
            is_multiline: true,
            width: Cell::new(usize::MAX),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_multiline(&self) -> bool {
        self.is_multiline
    }

    pub fn insert(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let is_kept = |&sign: &char| !sign.is_control() || (sign == '\n' && self.is_multiline);
        let most = if self.is_multiline {
            MAX_CHARS_IN_LINES
        } else {
            MAX_CHARS
        };
        let room = most.saturating_sub(self.text.chars().count());
        let kept = String::from_iter(text.chars().filter(is_kept).take(room));
        self.text.insert_str(self.caret, &kept);
        self.caret += kept.len();
    }

    /// Whether the key was one that types, or deletes backwards.
    pub fn edit(&mut self, key: Key) -> bool {
        let before = &self.text[..self.caret];
        let start = if let Some(sign) = key.typed() {
            self.insert(&sign.to_string());
            return true;
        } else if key.code == KeyCode::Enter && self.is_multiline {
            self.insert("\n");
            return true;
        } else if key.code == KeyCode::Backspace || key == Key::control('h') {
            self.previous()
        } else if key == Key::control('u') {
            before.rfind('\n').map_or(0, |end| end + 1)
        } else if key == Key::control('w') {
            let stem = before.trim_end_matches(WORD_ENDS);
            stem.rfind(WORD_ENDS).map_or(0, |gap| gap + 1)
        } else {
            return false;
        };
        self.text.replace_range(start..self.caret, "");
        self.caret = start;
        true
    }

    /// Whether the key was one that moves the caret, or deletes at it. A screen with a list of its
    /// own has other uses for these.
    pub fn edit_at_caret(&mut self, key: Key) -> bool {
        let (before, after) = self.text.split_at(self.caret);
        let next = self.caret + after.chars().next().map_or(0, char::len_utf8);
        match key.code {
            KeyCode::Left => self.caret = self.previous(),
            KeyCode::Right => self.caret = next,
            KeyCode::Home => self.caret = before.rfind('\n').map_or(0, |end| end + 1),
            KeyCode::End => self.caret += after.find('\n').unwrap_or(after.len()),
            KeyCode::Delete => self.text.replace_range(self.caret..next, ""),
            KeyCode::Up if self.is_multiline => return self.change_row(-1).is_some(),
            KeyCode::Down if self.is_multiline => return self.change_row(1).is_some(),
            _ => return false,
        }
        true
    }

    fn previous(&self) -> usize {
        let last = self.text[..self.caret].char_indices().next_back();
        last.map_or(0, |(at, _)| at)
    }

    fn change_row(&mut self, step: isize) -> Option<()> {
        let (rows, own) = self.rows();
        let column = self.text[rows[own].start..self.caret].chars().count();
        let row = rows.get(own.checked_add_signed(step)?)?.clone();
        let mut places = self.text[row.clone()]
            .char_indices()
            .map(|it| row.start + it.0);
        // The end of a wrapped row is the start of the next.
        let is_wrapped = rows.iter().any(|it| it.start == row.end && *it != row);
        let end = places.clone().next_back().filter(|_| is_wrapped);
        self.caret = places.nth(column).or(end).unwrap_or(row.end);
        Some(())
    }

    /// The rows that the text wraps to, and which of them has the caret.
    fn rows(&self) -> (Vec<Range<usize>>, usize) {
        let (mut rows, mut start, mut width) = (Vec::new(), 0, 0);
        for (at, sign) in self.text.char_indices() {
            width += sign.width().unwrap_or(0);
            if sign == '\n' {
                rows.push(start..at);
                (start, width) = (at + 1, 0);
            } else if width > self.width.get() && at > start {
                let end = self.text[start..at]
                    .rfind(' ')
                    .map_or(at, |gap| start + gap + 1);
                rows.push(start..end);
                (start, width) = (end, self.text[end..at + sign.len_utf8()].width());
            }
        }
        rows.push(start..self.text.len());
        let own = rows.partition_point(|row| row.start <= self.caret) - 1;
        (rows, own)
    }

    /// The text in this span, which has the caret.
    fn with_caret(&self, span: Range<usize>, theme: &Theme) -> [Span<'_>; 3] {
        let rest = &self.text[self.caret..span.end];
        let (under, after) = rest.split_at(rest.chars().next().map_or(0, char::len_utf8));
        [
            Span::styled(&self.text[span.start..self.caret], theme.strong()),
            Span::styled(if under.is_empty() { " " } else { under }, theme.caret()),
            Span::styled(after, theme.strong()),
        ]
    }

    /// The label, and as much of the text as fits with the caret in view.
    pub fn line(&self, label: &'static str, width: u16, theme: &Theme) -> Line<'_> {
        let room = usize::from(width).saturating_sub(label.width() + 1);
        let starts = self.text[..self.caret].char_indices().rev().map(|it| it.0);
        let start = starts
            .take_while(|&at| self.text[at..self.caret].width() <= room)
            .last();
        let mut line = Line::from(Span::styled(label, theme.accent()));
        line.extend(self.with_caret(start.unwrap_or(self.caret)..self.text.len(), theme));
        line
    }

    /// At most `height` rows of a multiline field: those up to the caret if it is being typed in,
    /// and otherwise the first.
    pub fn lines(
        &self,
        width: u16,
        height: usize,
        is_active: bool,
        theme: &Theme,
    ) -> Vec<Line<'_>> {
        self.width.set(usize::from(width).saturating_sub(1));
        let (rows, own) = self.rows();
        let first = if is_active {
            (own + 1).saturating_sub(height)
        } else {
            0
        };
        let line = |(index, row): (usize, Range<usize>)| match is_active {
            true if index == own => Line::from_iter(self.with_caret(row, theme)),
            true => Line::from(Span::styled(&self.text[row], theme.strong())),
            false => Line::from(&self.text[row]),
        };
        rows.into_iter()
            .enumerate()
            .skip(first)
            .take(height)
            .map(line)
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_moves_among_wrapped_rows_and_edits_there() {
        let mut field = TextField::multiline("één two three\nfour");
        field.width.set(8);
        for name in
            "up up delete T right right right enter down down home backspace - end !".split(' ')
        {
            let key = name.parse().unwrap();
            _ = field.edit(key) || field.edit_at_caret(key);
        }
        assert_eq!(field.text(), "één Two \nthree-four!");
    }

    #[test]
    fn ctrl_w_deletes_one_word_or_part_of_a_path() {
        let mut field = TextField::new(r"C:\my levels/old\a.sok");
        for left in [
            r"C:\my levels/old\",
            r"C:\my levels/",
            r"C:\my ",
            r"C:\",
            "",
        ] {
            field.edit(Key::control('w'));
            assert_eq!(field.text(), left);
        }
    }
}

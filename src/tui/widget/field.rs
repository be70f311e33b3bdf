//! One line of text that the player types.

use crossterm::event::KeyCode;
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::keymap::Key;
use crate::tui::theme::Theme;

/// The longest path that common systems allow. A larger paste is a slip of the hand.
const MAX_CHARS: usize = 4096;
/// Ctrl-W deletes back to one of these: a word, or a part of a Unix or Windows path.
const WORD_ENDS: [char; 3] = [' ', '/', '\\'];

#[derive(Debug, Default)]
pub struct TextField {
    text: String,
}

impl TextField {
    pub fn new(text: &str) -> Self {
        let mut field = Self::default();
        field.insert(text);
        field
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn insert(&mut self, text: &str) {
        let printable = text.chars().filter(|sign| !sign.is_control());
        let room = MAX_CHARS - self.text.chars().count();
        self.text.extend(printable.take(room));
    }

    /// Whether the key was one that edits.
    pub fn edit(&mut self, key: Key) -> bool {
        if let Some(sign) = key.typed() {
            self.insert(&sign.to_string());
        } else if key.code == KeyCode::Backspace || key == Key::control('h') {
            self.text.pop();
        } else if key == Key::control('u') {
            self.text.clear();
        } else if key == Key::control('w') {
            let stem = self.text.trim_end_matches(WORD_ENDS);
            let word = stem.rfind(WORD_ENDS).map_or(0, |gap| gap + 1);
            self.text.truncate(word);
        } else {
            return false;
        }
        true
    }

    /// The label, as much of the text's end as fits, and a caret.
    pub fn line(&self, label: &'static str, width: u16, theme: &Theme) -> Line<'_> {
        let room = usize::from(width).saturating_sub(label.width() + 1);
        let tails = self.text.char_indices().rev().map(|it| &self.text[it.0..]);
        let shown = tails.take_while(|tail| tail.width() <= room).last();
        Line::from_iter([
            Span::styled(label, theme.accent()),
            Span::styled(shown.unwrap_or_default(), theme.strong()),
            Span::styled(" ", theme.strong().reversed()),
        ])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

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

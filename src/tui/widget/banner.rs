//! Words in large letters.

use std::collections::HashMap;
use std::sync::LazyLock;

use ratatui::text::{Line, Span};

use crate::tui::art::{SpriteRows, read_blocks};
use crate::tui::theme::{Ink, Theme};

static LETTERS: LazyLock<HashMap<&str, SpriteRows>> = LazyLock::new(|| {
    let letters = read_blocks(include_str!("../../../assets/sprites/letters.txt"));
    let letters = letters.expect("the built-in letters").into_iter();
    letters.map(|(_, name, rows)| (name, rows)).collect()
});

#[derive(Clone, Copy)]
pub enum Banner {
    /// Each letter has a colour of its own.
    Word(&'static str),
    /// Three stars, of which this many are lit.
    Stars(u8),
    Clock {
        seconds: u64,
        ink: Ink,
    },
}

impl Banner {
    pub fn text(self) -> String {
        match self {
            Self::Word(word) => word.to_owned(),
            Self::Stars(lit) => (0..3).map(|it| if it < lit { '★' } else { '☆' }).collect(),
            Self::Clock { seconds, .. } => format!("{}:{:02}", seconds / 60, seconds % 60),
        }
    }

    /// Centred, in large letters or in small ones where those cannot be.
    pub fn lines(self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let text = self.text();
        let mut lines: Vec<Line> = Vec::new();
        for (sign, rainbow) in text.chars().zip(Ink::BALLS.into_iter().cycle()) {
            let style = match self {
                Self::Word(_) => theme.ink(rainbow),
                Self::Stars(_) if sign == '★' => theme.ink(Ink::Accent),
                Self::Stars(_) => theme.faint(),
                Self::Clock { ink, .. } => theme.ink(ink),
            };
            let letter = LETTERS.get(sign.to_string().as_str());
            let rows = letter.map_or(lines.len(), Vec::len);
            lines.resize(rows, Line::default().centered());
            for (index, line) in lines.iter_mut().enumerate() {
                let row = letter.map_or_else(|| " ".to_owned(), |it| String::from_iter(&it[index]));
                let gap = if line.spans.is_empty() { "" } else { " " };
                line.push_span(Span::styled(format!("{gap}{row}"), style));
            }
        }
        if theme.is_ascii() || lines.iter().any(|line| line.width() > width.into()) {
            return vec![Line::styled(text, theme.accent()).centered()];
        }
        lines
    }
}

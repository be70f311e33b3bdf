//! Text to read and scroll: the help, and a collection's notes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::collection::{Collection, Entry};
use crate::grid::Direction;
use crate::tui::context::Context;
use crate::tui::event::{MouseEvent, MouseEventKind};
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::theme::Theme;
use crate::tui::widget::{self, List, fit, wrap};

/// Longer lines are hard to read.
const WIDEST: u16 = 100;
/// The rows of a page in the usual small window.
const SMALL_PAGE: usize = 20;
/// Notes are cut here, so that a file that is mostly notes cannot make scrolling crawl.
const MOST_CHARS: usize = 100_000;

#[derive(Default)]
pub struct Page {
    title: &'static str,
    /// Each has a heading, which may be empty, and a text.
    sections: Vec<(String, String)>,
    /// Keys and what they do.
    keys: Vec<(String, &'static str)>,
    first_line: usize,
    height: usize,
}

impl Page {
    pub fn help(guide: &str, commands: &[Command], keymap: &Keymap) -> Self {
        let rows = keymap.table(commands).into_iter();
        Self {
            title: "Help",
            sections: vec![(String::new(), guide.to_owned())],
            keys: rows.map(|(keys, label)| (keys.join(", "), label)).collect(),
            ..Self::default()
        }
    }

    pub fn notes(collection: &Collection, entry: &Entry) -> Self {
        let section = |title: &str, author: &Option<String>, notes: &str| {
            let byline = author.iter().map(|author| format!("by {author}\n"));
            let text: String = byline
                .chain([notes.chars().take(MOST_CHARS).collect()])
                .collect();
            let text = Some(text.trim_end()).filter(|text| !text.is_empty());
            (title.to_owned(), text.unwrap_or("No notes.").to_owned())
        };
        Self {
            title: "Notes",
            sections: vec![
                section(&collection.title, &collection.author, &collection.notes),
                section(&entry.title, &entry.author, &entry.notes),
            ],
            ..Self::default()
        }
    }

    fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'_>> {
        let mut lines = Vec::new();
        for (heading, text) in &self.sections {
            for (text, style) in [(heading, theme.accent()), (text, theme.page())] {
                if !text.is_empty() {
                    lines.extend(wrap(text, width, style));
                }
            }
            lines.push(Line::default());
        }
        let whole = self.key_column(&self.keys, theme);
        let (first, second) = self.keys.split_at(self.keys.len().div_ceil(2));
        let [mut left, right] = [first, second].map(|keys| self.key_column(keys, theme));
        let widest = |column: &[Line]| column.iter().map(Line::width).max().unwrap_or(0);
        if widest(&left) + widest(&right) > usize::from(width) {
            lines.extend(whole);
        } else {
            for (line, beside) in left.iter_mut().zip(right) {
                line.extend(beside);
            }
            lines.extend(left);
        }
        lines
    }

    fn key_column(&self, keys: &[(String, &'static str)], theme: &Theme) -> Vec<Line<'_>> {
        let key_width = keys.iter().map(|it| it.0.width()).max().unwrap_or(0);
        let label_width = keys.iter().map(|it| it.1.width()).max().unwrap_or(0);
        let line = |(keys, label): &(String, &str)| {
            let keys = Span::styled(fit(keys, key_width + 2), theme.accent());
            Line::from_iter([keys, Span::raw(fit(label, label_width + 3))])
        };
        keys.iter().map(line).collect()
    }
}

impl Screen for Page {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let mut top = widget::take_top(&mut area, 1);
        let mut text = widget::centered(area.inner(Margin::new(1, 1)), WIDEST, area.height);
        let height = usize::from(text.height);
        let lines = self.lines(text.width, theme);
        let first_line = self.first_line.min(lines.len().saturating_sub(height));
        let more = if first_line + height < lines.len() {
            "more ▼"
        } else {
            ""
        };
        // In a tall window a short page stands a third of the way down, where the eye starts.
        let spare = height
            .saturating_sub(lines.len())
            .saturating_sub(SMALL_PAGE);
        widget::take_top(&mut text, (spare / 3) as u16);
        widget::write(lines.into_iter().skip(first_line), text, buffer);
        let more = Line::styled(more, theme.accent());
        widget::header(&[self.title], more, &mut top, buffer, theme);
        (self.first_line, self.height) = (first_line, height);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("scroll"));
        commands.push(Command::extra([Action::Help, Action::Confirm], "close"));
        commands
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Flow {
        self.first_line = match action {
            Action::Go(Direction::Up) => self.first_line.saturating_sub(1),
            Action::Go(_) => self.first_line + 1,
            Action::PageUp => self.first_line.saturating_sub(self.height),
            Action::PageDown => self.first_line + self.height,
            Action::First => 0,
            Action::Last => 2 * MOST_CHARS,
            _ => return Flow::Back,
        };
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.act(Action::Go(Direction::Up), context),
            MouseEventKind::ScrollDown => self.act(Action::Go(Direction::Down), context),
            _ => Flow::Stay,
        }
    }
}

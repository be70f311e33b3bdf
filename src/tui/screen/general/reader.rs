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

/// A screen with no more keys than this has them all on the help's first page.
const FEW_KEYS: usize = 12;

#[derive(Default)]
struct Page {
    path: &'static [&'static str],
    /// Each has a heading, which may be empty, and a text.
    sections: Vec<(String, String)>,
    /// Keys and what they do.
    keys: Vec<(String, &'static str)>,
}

#[derive(Default)]
pub struct PageReader {
    pages: Vec<Page>,
    shown: usize,
    first_line: usize,
    /// The lines that the page had when it was last drawn, and how many of them showed.
    length: usize,
    height: usize,
}

impl PageReader {
    /// The guide and the keys that everyone needs, and then a page of the others. The keys
    /// that steer come first, and those that leave come last.
    pub fn help(guide: &str, commands: &[Command], keymap: &Keymap) -> Self {
        let mut commands = commands.to_vec();
        commands.retain(|it| it.actions != [Action::Help]);
        commands.sort_by_key(|it| match it.actions[..] {
            [Action::Go(_) | Action::Dash(_) | Action::Select, ..] => 0,
            [Action::Back | Action::Quit] => 3,
            _ if it.in_footer => 1,
            _ => 2,
        });
        let rows = keymap.table(&commands);
        let are_few = rows.len() <= FEW_KEYS;
        let is_basic = |label| commands.iter().any(|it| it.label == label && it.is_basic());
        let rows = rows
            .into_iter()
            .map(|(keys, label)| (keys.join(", "), label));
        let (basic, others): (_, Vec<_>) = rows.partition(|it| are_few || is_basic(it.1));
        let mut pages = vec![Page {
            path: &["Help"],
            sections: vec![(String::new(), guide.to_owned())],
            keys: basic,
        }];
        pages.extend((!others.is_empty()).then(|| Page {
            path: &["Help", "More keys"],
            keys: others,
            ..Page::default()
        }));
        Self {
            pages,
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
        let page = Page {
            path: &["Notes"],
            sections: vec![
                section(&collection.title, &collection.author, &collection.notes),
                section(&entry.title, &entry.author, &entry.notes),
            ],
            keys: Vec::new(),
        };
        Self {
            pages: vec![page],
            ..Self::default()
        }
    }
}

impl Page {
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

impl Screen for PageReader {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let mut top = widget::take_top(&mut area, 1);
        let mut text = widget::centered(area.inner(Margin::new(1, 1)), WIDEST, area.height);
        let height = usize::from(text.height);
        let page = &self.pages[self.shown];
        let lines = page.lines(text.width, theme);
        self.length = lines.len();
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
        let more = Span::styled(more, theme.accent());
        widget::header(page.path, more, &mut top, buffer, theme);
        (self.first_line, self.height) = (first_line, height);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("scroll"));
        commands[0].in_footer = self.length > self.height;
        commands.extend(match (self.shown, self.pages.len()) {
            (_, 1) => None,
            (0, _) => Some(Command::main([Action::Go(Direction::Right)], "more keys")),
            _ => Some(Command::main([Action::Go(Direction::Left)], "first page")),
        });
        commands.push(Command::extra([Action::Help, Action::Confirm], "close"));
        commands
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Flow {
        self.first_line = match action {
            Action::Go(Direction::Up) => self.first_line.saturating_sub(1),
            Action::Go(Direction::Down) => self.first_line + 1,
            Action::Go(way) => {
                self.shown = usize::from(way == Direction::Right);
                0
            }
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

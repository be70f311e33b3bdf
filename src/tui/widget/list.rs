//! A scrolling list with one chosen row. Only the rows on the screen are ever built.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::take_left;
use crate::grid::Direction;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::{Ink, Shade, Theme};

/// The columns that the pointer takes on the left, and the scroll bar on the right.
const GUTTER: u16 = 2;

#[derive(Debug, Default)]
pub struct List {
    pub selected: usize,
    /// The first row shown, and where, when last drawn.
    first: usize,
    area: Rect,
}

impl List {
    pub fn commands(label: &'static str) -> [Command; 3] {
        [
            Command::main(Action::UP_DOWN, label),
            Command::extra([Action::PageUp, Action::PageDown], "a page at a time"),
            Command::extra([Action::First, Action::Last], "to the top, the bottom"),
        ]
    }

    /// The columns that a row's text has in this area.
    pub fn text_width(area: Rect) -> usize {
        area.width.saturating_sub(2 * GUTTER).into()
    }

    /// Moves among `rows` rows, if the action is one that moves.
    pub fn act(&mut self, action: Action, rows: usize) {
        let page = usize::from(self.area.height.max(1));
        let wanted = match action {
            Action::Go(Direction::Up) => self.selected.saturating_sub(1),
            Action::Go(Direction::Down) => self.selected + 1,
            Action::PageUp => self.selected.saturating_sub(page),
            Action::PageDown => self.selected + page,
            Action::First => 0,
            Action::Last => rows,
            _ => self.selected,
        };
        self.selected = wanted.min(rows.saturating_sub(1));
    }

    /// Moves off a row that is no choice, such as a heading: onwards, if there is any that way.
    pub fn settle(&mut self, rows: usize, is_choice: impl Fn(usize) -> bool, upwards: bool) {
        let above = (0..rows.min(self.selected + 1)).rfind(|&row| is_choice(row));
        let below = (self.selected..rows).find(|&row| is_choice(row));
        let nearest = if upwards {
            above.or(below)
        } else {
            below.or(above)
        };
        self.selected = nearest.unwrap_or(0);
    }

    /// Whether it is a click or the wheel, and not the end of a click on the screen before.
    pub fn heeds(mouse: MouseEvent) -> bool {
        use MouseEventKind::{Down, ScrollDown, ScrollUp};
        matches!(mouse.kind, Down(_) | ScrollUp | ScrollDown)
    }

    /// Follows the wheel and clicks. Returns whether a row was clicked.
    pub fn mouse(&mut self, mouse: MouseEvent, rows: usize) -> bool {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.act(Action::Go(Direction::Up), rows),
            MouseEventKind::ScrollDown => self.act(Action::Go(Direction::Down), rows),
            MouseEventKind::Down(MouseButton::Left) if self.area.contains(mouse.at) => {
                let row = self.first + usize::from(mouse.at.y - self.area.y);
                if row < rows {
                    self.selected = row;
                    return true;
                }
            }
            _ => {}
        }
        false
    }

    pub fn draw<'a>(
        &mut self,
        rows: usize,
        row: impl Fn(usize) -> Line<'a>,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let height = usize::from(area.height);
        // Some rows of context stay in sight on either side of the chosen one.
        let margin = (height / 4).min(2);
        let least = (self.selected + margin + 1).saturating_sub(height);
        let most = self.selected.saturating_sub(margin);
        let last_page = rows.saturating_sub(height);
        self.first = self.first.max(least).min(most).min(last_page);
        self.area = area;

        let thumb = (height * height / rows.max(1)).max(1);
        let thumb_top = self.first * height.saturating_sub(thumb) / last_page.max(1);
        for (mut line, index) in area.rows().zip(self.first..rows) {
            let bar = take_left(&mut line, area.width.saturating_sub(1));
            if rows > height {
                let on_thumb = (thumb_top..thumb_top + thumb).contains(&(index - self.first));
                let track = theme.faint().fg(theme.color(Ink::Paper, Shade::Light));
                let (sign, style) = if on_thumb {
                    ("█", theme.faint())
                } else {
                    ("│", track)
                };
                Span::styled(sign, style).render(line, buffer);
            }
            let mut text = bar;
            let pointer = take_left(&mut text, GUTTER);
            row(index).render(text, buffer);
            if index == self.selected {
                Span::raw("›").render(pointer, buffer);
                buffer.set_style(bar, theme.selected());
            }
        }
    }
}

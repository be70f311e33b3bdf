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

/// A click on a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Click {
    First,
    /// The row was the chosen one already.
    Again,
}

#[derive(Debug, Default)]
pub struct List {
    pub selected: usize,
    /// Which rows are no choice, such as headings. Any beyond these are choices.
    gaps: Vec<bool>,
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
        self.select(wanted, rows, action == Action::Go(Direction::Up));
    }

    /// Says for each row whether to pass over it.
    pub fn set_gaps(&mut self, gaps: impl Iterator<Item = bool>) {
        self.gaps = gaps.collect();
    }

    /// Chooses a row. From a gap it goes onwards, if there is any choice that way.
    pub fn select(&mut self, wanted: usize, rows: usize, upwards: bool) {
        let is_choice = |row: &usize| self.gaps.get(*row) != Some(&true);
        let above = (0..rows.min(wanted + 1)).rfind(is_choice);
        let below = (wanted..rows).find(is_choice);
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

    /// Follows the wheel and clicks.
    pub fn mouse(&mut self, mouse: MouseEvent, rows: usize) -> Option<Click> {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.act(Action::Go(Direction::Up), rows),
            MouseEventKind::ScrollDown => self.act(Action::Go(Direction::Down), rows),
            MouseEventKind::Down(MouseButton::Left) if self.area.contains(mouse.at) => {
                let row = self.first + usize::from(mouse.at.y - self.area.y);
                if row < rows {
                    let click = match row == self.selected {
                        true => Click::Again,
                        false => Click::First,
                    };
                    self.select(row, rows, row < self.selected);
                    return Some(click).filter(|_| self.selected == row);
                }
            }
            _ => {}
        }
        None
    }

    pub fn draw<'a>(
        &mut self,
        rows: usize,
        row: &dyn Fn(usize) -> Line<'a>,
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

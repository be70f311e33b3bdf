//! The row of brushes under the board.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::theme::Ink;
use crate::tui::widget::{centered, take_left};

pub struct BrushPalette {
    brushes: &'static [(Action, &'static str)],
    chosen: usize,
    /// Where each brush was last drawn.
    buttons: Vec<Rect>,
}

impl BrushPalette {
    pub fn new(brushes: &'static [(Action, &'static str)]) -> Self {
        Self {
            brushes,
            chosen: 0,
            buttons: Vec::new(),
        }
    }

    pub fn brush(&self) -> Action {
        self.brushes[self.chosen].0
    }

    /// Takes up this brush, if it is on the palette.
    pub fn choose(&mut self, brush: Action) {
        let target = self.brushes.iter().position(|it| it.0 == brush);
        self.chosen = target.unwrap_or(self.chosen);
    }

    pub fn next(&mut self) {
        self.chosen = (self.chosen + 1) % self.brushes.len();
    }

    pub fn click(&mut self, mouse: Position) {
        let target = self.buttons.iter().position(|it| it.contains(mouse));
        self.chosen = target.unwrap_or(self.chosen);
    }

    pub fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let label = |&(brush, name): &(Action, &str)| {
            let key = format!("  {} ", context.keymap.label(brush));
            Line::from_iter([
                Span::styled(key, theme.accent()),
                format!("{name}  ").into(),
            ])
        };
        let labels: Vec<_> = self.brushes.iter().map(label).collect();
        let width = labels.iter().map(Line::width).sum::<usize>();
        let mut row = centered(area, width as u16, 1);
        self.buttons.clear();
        for label in labels {
            let button = take_left(&mut row, label.width() as u16);
            label.render(button, buffer);
            self.buttons.push(button);
        }
        buffer.set_style(self.buttons[self.chosen], theme.banner(Ink::Accent));
    }
}

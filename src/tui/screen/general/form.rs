//! A few lines of text to fill in, before a file is written.

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::grid::Direction;
use crate::text;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::shared::background_save::{BackgroundSave, LONGEST_WAIT};
use crate::tui::screen::shared::form_request::FormRequest;
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, TextField};

const WIDTH: u16 = 70;
/// The rows for notes, which leave room for three other fields in a small window.
const NOTE_ROWS: usize = 8;
const GUIDE_ROWS: usize = 3;

pub struct Form {
    request: FormRequest,
    active: usize,
    saving: BackgroundSave,
    is_saved: bool,
}

impl Form {
    pub fn new(request: FormRequest) -> Self {
        Self {
            request,
            active: 0,
            saving: BackgroundSave::default(),
            is_saved: false,
        }
    }

    fn field_lines(&self, index: usize, width: u16, theme: &Theme) -> Vec<Line<'_>> {
        let (label, ref field) = self.request.fields[index];
        let is_active = index == self.active;
        let label_style = if is_active {
            theme.accent()
        } else {
            theme.faint()
        };
        if field.is_multiline() {
            let room = width.saturating_sub(label.len() as u16);
            let mut lines = field.lines(room, NOTE_ROWS, is_active, theme);
            lines.resize(NOTE_ROWS, Line::default());
            for (row, line) in lines.iter_mut().enumerate() {
                let margin = format!("{:1$}", if row == 0 { label } else { "" }, label.len());
                line.spans.insert(0, Span::styled(margin, label_style));
            }
            lines
        } else if is_active {
            vec![field.line(label, width, theme)]
        } else {
            let text = text::clean(field.text());
            vec![Line::from_iter([
                Span::styled(label, label_style),
                text.into(),
            ])]
        }
    }
}

impl Screen for Form {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, path) = (&context.theme, self.request.text.header);
        widget::header(path, "", &mut area, buffer, theme);
        let (width, mut lines) = (WIDTH.min(area.width), Vec::new());
        for index in 0..self.request.fields.len() {
            lines.extend(self.field_lines(index, width, theme));
            lines.push(Line::default());
        }
        let form = widget::centered(area, width, (lines.len() + GUIDE_ROWS) as u16);
        lines.extend(match self.saving.progress() {
            Some(progress) => vec![Line::styled(progress, theme.ink(Ink::Hint))],
            None => widget::wrap(self.guide(), form.width, theme.faint()),
        });
        widget::write(lines, form, buffer);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = match self.request.fields[self.active].1.is_multiline() {
            true => vec![Command::main([Action::Save], self.request.text.verb)],
            false => vec![
                Command::main([Action::Confirm], self.request.text.verb),
                Command::extra([Action::Save], self.request.text.verb),
            ],
        };
        if self.request.fields.len() > 1 {
            commands.push(Command::main([Action::NextPiece], "other field"));
            commands.push(Command::extra(Action::UP_DOWN, "other field"));
        }
        commands
    }

    fn guide(&self) -> &'static str {
        self.request.text.guide
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let fields = &self.request.fields;

        if action == Action::Go(Direction::Up) {
            self.active = (self.active + fields.len() - 1) % fields.len();
        } else if !matches!(action, Action::Confirm | Action::Save) {
            self.active = (self.active + 1) % fields.len();
        } else if !self.saving.is_running() {
            let answers = Vec::from_iter(fields.iter().map(|it| it.1.text().trim().to_owned()));
            let write = Arc::clone(&self.request.write);
            self.is_saved = self.saving.start(move || write(&answers), context);
        }
        self.update(context)
    }

    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.request.fields[self.active].1)
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        let field = &mut self.request.fields[self.active].1;
        !self.saving.is_running() && (field.edit(key) || field.edit_at_caret(key))
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.is_saved |= self.saving.wait(Duration::ZERO, context);
        match self.is_saved {
            true => Flow::Back,
            false => Flow::Stay,
        }
    }

    fn hide(&mut self, context: &mut Context) {
        self.is_saved |= self.saving.wait(LONGEST_WAIT, context);
    }
}

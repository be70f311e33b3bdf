//! A few lines of text to fill in, before a file is written.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::background_save::{BackgroundSave, LONGEST_WAIT, SHORT_WAIT};
use super::{Flow, Screen};
use crate::grid::Direction;
use crate::text;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, TextField};

const WIDTH: u16 = 70;
/// The rows for notes, which leave room for three other fields in a small window.
const NOTE_ROWS: usize = 8;
const GUIDE_ROWS: usize = 3;

/// What a form says.
pub struct FormText<const N: usize> {
    pub header: &'static [&'static str],
    pub labels: [&'static str; N],
    /// What Enter does.
    pub verb: &'static str,
    pub guide: &'static str,
}

type Submit<const N: usize> = dyn Fn([&str; N], &Context) -> BackgroundSave;

pub struct Form<const N: usize> {
    text: FormText<N>,
    fields: [TextField; N],
    active: usize,
    submit: Box<Submit<N>>,
    saving: Option<BackgroundSave>,
    is_saved: bool,
}

impl<const N: usize> Form<N> {
    /// The form closes once the save that `submit` starts has succeeded, and otherwise stays as it
    /// was filled in.
    pub fn with(
        text: FormText<N>,
        values: [&str; N],
        submit: impl Fn([&str; N], &Context) -> BackgroundSave + 'static,
    ) -> Self {
        Self {
            text,
            fields: values.map(TextField::new),
            active: 0,
            submit: Box::new(submit),
            saving: None,
            is_saved: false,
        }
    }

    /// Makes the last field one of several lines, with this text.
    pub fn with_notes(mut self, notes: &str) -> Self {
        self.fields[N - 1] = TextField::multiline(notes);
        self
    }

    fn field_lines(&self, index: usize, width: u16, theme: &Theme) -> Vec<Line<'_>> {
        let (field, label) = (&self.fields[index], self.text.labels[index]);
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

    fn wait(&mut self, patience: Duration, context: &mut Context) -> Flow {
        self.is_saved |= BackgroundSave::wait(&mut self.saving, patience, context);
        if self.is_saved {
            Flow::Back
        } else {
            Flow::Stay
        }
    }
}

impl<const N: usize> Screen for Form<N> {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        widget::header(self.text.header, Line::default(), &mut area, buffer, theme);
        let (width, mut lines) = (WIDTH.min(area.width), Vec::new());
        for index in 0..N {
            lines.extend(self.field_lines(index, width, theme));
            lines.push(Line::default());
        }
        let form = widget::centered(area, width, (lines.len() + GUIDE_ROWS) as u16);
        lines.extend(match &self.saving {
            Some(saving) => vec![Line::styled(saving.progress(), theme.ink(Ink::Hint))],
            None => widget::wrap(self.guide(), form.width, theme.faint()),
        });
        widget::write(lines, form, buffer);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = match self.fields[self.active].is_multiline() {
            true => vec![Command::main([Action::Save], self.text.verb)],
            false => vec![
                Command::main([Action::Confirm], self.text.verb),
                Command::extra([Action::Save], self.text.verb),
            ],
        };
        if N > 1 {
            commands.push(Command::main([Action::NextPiece], "other field"));
            commands.push(Command::extra(Action::UP_DOWN, "other field"));
        }
        commands
    }

    fn guide(&self) -> &'static str {
        self.text.guide
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let values = self.fields.each_ref().map(|field| field.text().trim());
        if action == Action::Go(Direction::Up) {
            self.active = (self.active + N - 1) % N;
        } else if !matches!(action, Action::Confirm | Action::Save) {
            self.active = (self.active + 1) % N;
        } else if self.saving.is_none() {
            self.saving = Some((self.submit)(values, context));
            return self.wait(SHORT_WAIT, context);
        }
        Flow::Stay
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        let field = &mut self.fields[self.active];
        self.saving.is_none() && (field.edit(key) || field.edit_at_caret(key))
    }

    fn paste(&mut self, text: String, _: &mut Context) -> Flow {
        self.fields[self.active].insert(&text);
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.wait(Duration::ZERO, context)
    }

    fn wake_at(&self) -> Option<Instant> {
        self.saving.as_ref().map(BackgroundSave::wake_at)
    }

    fn hide(&mut self, context: &mut Context) {
        _ = self.wait(LONGEST_WAIT, context);
    }
}

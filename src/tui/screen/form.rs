//! A few lines of text to fill in, before a file is written.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::background_save::{BackgroundSave, LONGEST_WAIT, SHORT_WAIT};
use super::{Flow, Screen};
use crate::text;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::theme::Ink;
use crate::tui::widget::{self, TextField};

const WIDTH: u16 = 70;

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
        let form = widget::centered(area, WIDTH, 2 * N as u16 + 3);
        let mut lines = Vec::new();
        for (index, (field, label)) in self.fields.iter().zip(self.text.labels).enumerate() {
            let line = match index == self.active {
                true => field.line(label, form.width, theme),
                false => Line::from_iter([
                    Span::styled(label, theme.faint()),
                    text::clean(field.text()).into(),
                ]),
            };
            lines.extend([line, Line::default()]);
        }
        lines.extend(match &self.saving {
            Some(saving) => vec![Line::styled(saving.progress(), theme.ink(Ink::Hint))],
            None => widget::wrap(self.guide(), form.width, theme.faint()),
        });
        widget::write(lines, form, buffer);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = vec![Command::main([Action::Confirm], self.text.verb)];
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
        if action != Action::Confirm {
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
        self.saving.is_none() && self.fields[self.active].edit(key)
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

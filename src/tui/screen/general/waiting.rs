//! Stands in for a screen whose levels are still being read or made.

use anyhow::Result;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::tui::context::Context;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::theme::Ink;
use crate::tui::widget::{centered, write};

pub struct Waiting<T> {
    doing: &'static str,
    job: Option<Job<Result<T>>>,
    then: fn(T, &mut Context) -> Flow,
}

impl<T> Waiting<T> {
    /// A failure becomes a warning, and leads back to the screen below.
    pub fn new(
        doing: &'static str,
        job: Job<Result<T>>,
        then: fn(T, &mut Context) -> Flow,
    ) -> Self {
        let job = Some(job);
        Self { doing, job, then }
    }
}

impl<T: Send + 'static> Screen for Waiting<T> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let progress = self.job.as_ref().map(|job| job.progress(self.doing));
        let line = Line::styled(progress.unwrap_or_default(), context.theme.ink(Ink::Hint));
        write([line.centered()], centered(area, area.width, 1), buffer);
    }

    fn commands(&self) -> Vec<Command> {
        vec![Command::main([Action::Back], "cancel")]
    }

    fn act(&mut self, _: Action, _: &mut Context) -> Flow {
        Flow::Back
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        match Job::finish(&mut self.job) {
            None if self.job.is_some() => Flow::Stay,
            None => Flow::Back,
            Some(Ok(made)) => (self.then)(made, context),
            Some(Err(error)) => {
                context.notices.refuse(format!("{error:#}"));
                Flow::Back
            }
        }
    }
}

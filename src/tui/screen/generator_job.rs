//! A level being generated in the background.

use std::time::Instant;

use anyhow::{Result, anyhow};

use super::level_cursor::LevelCursor;
use super::waiting::Waiting;
use super::{Flow, Screen, play};
use crate::collection::Collection;
use crate::play::PuzzleRequest;
use crate::tui::context::Context;

/// Dropping it cancels the work.
pub struct GeneratorJob(Waiting<Collection>);

impl GeneratorJob {
    /// Makes a puzzle, to be played when it is ready.
    pub fn play(request: PuzzleRequest, context: &Context) -> Self {
        let job = context.spawn(f64::INFINITY, move |budget| {
            let made = request.make(budget);
            made.map_err(|_| anyhow!("The puzzle could not be made."))
        });
        let show =
            |made, context: &mut _| Flow::Replace(play::open(LevelCursor::new(made, 0), context));
        Self(Waiting::new("Making a puzzle", job, show))
    }

    pub fn progress(&self) -> String {
        self.0.progress()
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.0.wake_at()
    }

    /// The level, once, when it is ready.
    pub fn finish(&mut self) -> Option<Result<Collection>> {
        self.0.finish()
    }

    /// A screen that becomes the level as soon as it is ready.
    pub fn wait(self) -> Box<dyn Screen> {
        Box::new(self.0)
    }
}

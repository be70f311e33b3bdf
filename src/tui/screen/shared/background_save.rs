//! A file being written off the drawing thread, since it may be large or its disk slow.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;

use crate::tui::context::Context;
use crate::tui::job::Job;

/// Most saves end within this time. Waiting for them spares a flicker, and lets the keys that were
/// typed ahead go where they were meant to.
pub const SHORT_WAIT: Duration = Duration::from_millis(250);
/// Leaving a screen or the game waits this long for a save, so that it is not cut short.
pub const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// What to tell the player of a save that has succeeded, if anything.
pub type SaveResult = Result<Option<String>>;

#[derive(Default)]
pub struct BackgroundSave {
    job: Option<Job<SaveResult>>,
}

impl BackgroundSave {
    /// Starts the save, and gives it a moment to end. Returns whether it has succeeded by then.
    pub fn start(
        &mut self,
        write: impl FnOnce() -> SaveResult + Send + 'static,
        context: &mut Context,
    ) -> bool {
        self.job = Some(context.spawn_task(|_| write()));
        self.wait(SHORT_WAIT, context)
    }

    /// Gives the save this long to end, and tells the player how it did. Returns whether it has just
    /// succeeded.
    pub fn wait(&mut self, patience: Duration, context: &mut Context) -> bool {
        let ending = Job::finish_within(&mut self.job, patience);
        match &ending {
            Some(Ok(Some(news))) => context.notices.tell(news),
            Some(Err(error)) => context.notices.refuse(format!("Cannot save {error:#}")),
            Some(Ok(None)) | None => {}
        }
        matches!(ending, Some(Ok(_)))
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn progress(&self) -> Option<String> {
        self.job.as_ref().map(|job| job.progress("Saving"))
    }
}

/// Where a save leaves what it has written, for a screen to take up when it is next on top. Clones
/// share the place.
#[derive(Clone)]
pub struct LastWritten<T>(Arc<Mutex<Option<T>>>);

impl<T> Default for LastWritten<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T> LastWritten<T> {
    pub fn set(&self, written: T) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(written);
    }

    pub fn take(&self) -> Option<T> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}

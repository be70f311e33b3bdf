//! A file being written off the drawing thread, since it may be large or its disk slow.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use crate::tui::context::Context;
use crate::tui::job::Job;

/// Most saves end within this time. Waiting for them spares a flicker, and lets the keys that were
/// typed ahead go where they were meant to.
pub const SHORT_WAIT: Duration = Duration::from_millis(250);
/// Leaving a screen or the game waits this long for a save, so that it is not cut short.
pub const LONGEST_WAIT: Duration = Duration::from_secs(10);

/// Gives `None` while the save goes on.
type Poll = dyn FnMut(Duration, &mut Context) -> Option<Result<()>>;

pub struct BackgroundSave {
    job: Job<()>,
    poll: Box<Poll>,
}

impl BackgroundSave {
    /// `then` runs on this thread, within the [`Self::wait`] that finds that `write` has succeeded.
    pub fn start<T: Send + 'static>(
        write: impl FnOnce() -> Result<T> + Send + 'static,
        then: impl Fn(T, &mut Context) + 'static,
        context: &Context,
    ) -> Self {
        let (reply, answer) = mpsc::channel();
        let poll = move |patience, context: &mut Context| match answer.recv_timeout(patience) {
            Ok(Ok(written)) => {
                then(written, context);
                Some(Ok(()))
            }
            Ok(Err(error)) => Some(Err(error)),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(anyhow!("because of a bug in the game")))
            }
        };
        Self {
            job: context.spawn_task(move || _ = reply.send(write())),
            poll: Box::new(poll),
        }
    }

    /// Empties the slot if its save ends in time, and tells the player of a failure. Returns
    /// whether it has succeeded.
    pub fn wait(slot: &mut Option<Self>, patience: Duration, context: &mut Context) -> bool {
        let Some(saved) = slot.as_mut().and_then(|it| (it.poll)(patience, context)) else {
            return false;
        };
        *slot = None;
        if let Err(error) = &saved {
            context.notices.refuse(format!("Cannot save {error:#}"));
        }
        saved.is_ok()
    }

    pub fn progress(&self) -> String {
        self.job.progress("Saving")
    }

    pub fn wake_at(&self) -> Instant {
        self.job.next_frame()
    }
}

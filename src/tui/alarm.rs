//! When the game must draw again if nothing happens.
//!
//! Whatever draws something that changes with time sets the alarm as it does so. Each frame starts
//! with the alarm off, so a still screen lets the game sleep.

use std::cell::Cell;
use std::rc::Rc;
use std::time::{Duration, Instant};

/// Clones share the time.
#[derive(Clone, Default)]
pub struct Alarm(Rc<Cell<Option<Instant>>>);

impl Alarm {
    /// The earliest time that is asked for counts.
    pub fn set(&self, at: impl Into<Option<Instant>>) {
        self.0.set(self.time().into_iter().chain(at.into()).min());
    }

    pub fn set_in(&self, wait: Duration) {
        self.set(Instant::now() + wait);
    }

    pub fn time(&self) -> Option<Instant> {
        self.0.get()
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

//! Work done off the drawing thread.
//!
//! An answer can be read only through its own `Job`, and dropping the job cancels the work. So the
//! newest request wins, and a stale answer has nowhere to arrive.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::event::Event;
use crate::search::{Budget, Limits};

/// Redraws of a spinner: often enough to look alive, seldom enough to leave the cores to the search.
const SPINNER_FRAME: Duration = Duration::from_millis(100);

#[derive(Debug, thiserror::Error)]
#[error("The solver failed ({0}). Your game is safe.")]
pub struct Crashed(String);

pub struct Job<T> {
    answer: Receiver<Result<T, Crashed>>,
    budget: Budget,
    started: Instant,
    /// What earlier jobs spent on the same work.
    earlier: TimeSpent,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TimeSpent {
    time: Duration,
    positions: u64,
}

impl<T: Send + 'static> Job<T> {
    /// Sends [`Event::Wake`] when the answer is ready.
    pub fn spawn(
        events: Sender<Event>,
        limits: Limits,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Self {
        let (reply, answer) = mpsc::channel();
        let budget = Budget::start(limits);
        let shared = budget.clone();
        thread::spawn(move || {
            let result = panic::catch_unwind(AssertUnwindSafe(|| work(&shared)));
            let result = result.map_err(|panic| {
                let fixed = panic.downcast_ref::<&str>().map(|&text| text.to_owned());
                let text = fixed.or_else(|| panic.downcast_ref::<String>().cloned());
                Crashed(text.unwrap_or_else(|| "a panic".to_owned()))
            });
            if reply.send(result).is_ok() {
                _ = events.send(Event::Wake);
            }
        });
        Self {
            answer,
            budget,
            started: Instant::now(),
            earlier: TimeSpent::default(),
        }
    }
}

impl<T> Job<T> {
    /// Takes the answer if it is ready, and empties the slot.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Crashed>> {
        Self::finish_within(slot, Duration::ZERO)
    }

    /// The same, but it waits this long for the answer.
    pub fn finish_within(
        slot: &mut Option<Self>,
        patience: Duration,
    ) -> Option<Result<T, Crashed>> {
        let answer = slot.as_ref()?.answer.recv_timeout(patience).ok()?;
        *slot = None;
        Some(answer)
    }

    /// Makes the progress line count on from an earlier job's.
    pub fn after(mut self, earlier: TimeSpent) -> Self {
        self.earlier = earlier;
        self
    }

    pub fn time_spent(&self) -> TimeSpent {
        TimeSpent {
            time: self.earlier.time + self.started.elapsed(),
            positions: self.earlier.positions + self.budget.positions(),
        }
    }

    /// Asks the work to stop early. Its answer still arrives.
    pub fn hurry(&self) {
        self.budget.cancel();
    }

    /// When the progress line next needs drawing.
    pub fn next_frame(&self) -> Instant {
        Instant::now() + SPINNER_FRAME
    }

    /// A line that shows the work going on, such as `HintSearch ·•·· 2.1 s, 48k positions`.
    pub fn progress(&self, doing: &str) -> String {
        let TimeSpent { time, positions } = self.time_spent();
        let frame = time.as_millis() / SPINNER_FRAME.as_millis();
        let spinner = ["•···", "·•··", "··•·", "···•", "··•·", "·•··"][frame as usize % 6];
        let line = format!("{doing} {spinner} {:.1} s", time.as_secs_f32());
        match positions / 1000 {
            0 => line,
            thousands => format!("{line}, {thousands}k positions"),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_answer() {
        let (events, woken) = mpsc::channel();
        let mut job = Some(Job::<()>::spawn(events, Limits::default(), |_| {
            panic!("out of cheese")
        }));
        woken.recv().unwrap();
        let crash = Job::finish(&mut job).unwrap().unwrap_err();
        assert!(crash.to_string().contains("out of cheese"));
    }

    #[test]
    fn dropping_a_job_cancels_it_and_wakes_nobody() {
        let (events, woken) = mpsc::channel();
        let (release, released) = mpsc::channel();
        let (report, cancelled) = mpsc::channel();
        drop(Job::spawn(events, Limits::default(), move |budget| {
            released.recv().unwrap();
            report.send(budget.check().is_err()).unwrap();
        }));
        release.send(()).unwrap();
        assert_eq!(cancelled.recv(), Ok(true));
        assert!(woken.recv().is_err());
    }
}

//! Work done off the drawing thread.
//!
//! An answer can be read only through its own `Job`, and dropping the job cancels the work. So the
//! newest request wins, and a stale answer has nowhere to arrive.

use std::any::Any;
use std::marker::PhantomData;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use super::alarm::Alarm;
use super::event::Event;
use crate::search::{Budget, Limits};

/// Redraws of a spinner: often enough to look alive, seldom enough to leave the cores to the search.
const SPINNER_FRAME: Duration = Duration::from_millis(100);

/// An answer of any type, so that the thread and its channel are compiled only once.
type AnyAnswer = Box<dyn Any + Send>;

pub struct Job<T> {
    /// It gives `None` if the work has panicked.
    answer: Receiver<Option<AnyAnswer>>,
    answer_type: PhantomData<T>,
    alarm: Alarm,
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

fn run_on_thread(
    work: Box<dyn FnOnce() -> AnyAnswer + Send>,
    events: Sender<Event>,
) -> Receiver<Option<AnyAnswer>> {
    let (reply, answer) = mpsc::channel();
    thread::spawn(move || {
        let (answer, event) = match panic::catch_unwind(AssertUnwindSafe(work)) {
            Ok(answer) => (Some(answer), Event::Wake),
            Err(panic) => {
                let fixed = panic.downcast_ref::<&str>().copied();
                let cause = fixed.or_else(|| panic.downcast_ref().map(String::as_str));
                let cause = cause.unwrap_or("a panic");
                let warning = format!("A background task failed ({cause}). Your game is safe.");
                (None, Event::Warning(warning))
            }
        };
        if reply.send(answer).is_ok() {
            _ = events.send(event);
        }
    });
    answer
}

impl<T: Send + 'static> Job<T> {
    /// Sends [`Event::Wake`] when the answer is ready, or a warning if the work panics.
    pub fn spawn(
        events: Sender<Event>,
        alarm: Alarm,
        limits: Limits,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Self {
        let budget = Budget::start(limits);
        let shared = budget.clone();
        Self {
            answer: run_on_thread(Box::new(move || Box::new(work(&shared))), events),
            answer_type: PhantomData,
            alarm,
            budget,
            started: Instant::now(),
            earlier: TimeSpent::default(),
        }
    }

    /// Empties the slot if its job has ended, and gives the answer unless the work panicked.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        Self::finish_within(slot, Duration::ZERO)
    }

    /// The same, but it waits this long for the answer.
    pub fn finish_within(slot: &mut Option<Self>, patience: Duration) -> Option<T> {
        let answer = slot.as_ref()?.answer.recv_timeout(patience).ok()?;
        *slot = None;
        Some(*answer?.downcast().expect("the type that the work returns"))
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

    /// A line that shows the work going on, such as `Thinking ·•·· 2.1 s, 48k positions`. It sets
    /// the alarm for the next turn of its spinner.
    pub fn progress(&self, doing: &str) -> String {
        self.alarm.set_in(SPINNER_FRAME);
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
    fn a_panic_ends_the_job_with_a_warning() {
        let (events, woken) = mpsc::channel();
        let mut job = Some(Job::<()>::spawn(
            events,
            Alarm::default(),
            Limits::default(),
            |_| panic!("out of cheese"),
        ));
        assert!(matches!(woken.recv(), Ok(Event::Warning(it)) if it.contains("out of cheese")));
        assert_eq!(Job::finish(&mut job), None);
        assert!(job.is_none());
    }

    #[test]
    fn dropping_a_job_cancels_it_and_wakes_nobody() {
        let (events, woken) = mpsc::channel();
        let (release, released) = mpsc::channel();
        let (report, cancelled) = mpsc::channel();
        drop(Job::spawn(
            events,
            Alarm::default(),
            Limits::default(),
            move |budget| {
                released.recv().unwrap();
                report.send(budget.check().is_err()).unwrap();
            },
        ));
        release.send(()).unwrap();
        assert_eq!(cancelled.recv(), Ok(true));
        assert!(woken.recv().is_err());
    }
}

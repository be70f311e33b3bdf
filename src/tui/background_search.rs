//! A search that runs off the drawing thread, and that can be asked to think longer.

use std::thread;

use super::context::Context;
use super::job::{Job, TimeSpent};
use crate::search::Budget;

/// Each request to think longer gets this many times the last one's time.
const PATIENCE_GROWTH: f64 = 3.0;

/// Each call carries on from where the last one stopped.
type Resumable<T> = Box<dyn FnMut(&Budget) -> T + Send>;

/// Dropping it cancels the search.
pub struct BackgroundSearch<T: 'static> {
    /// It hands the search back with its answer, unless there is nothing left to do.
    job: Option<Job<(T, Option<Resumable<T>>)>>,
    paused: Option<Resumable<T>>,
    is_unfinished: fn(&T) -> bool,
    seconds: f64,
    spent: TimeSpent,
}

impl<T: Send> BackgroundSearch<T> {
    pub fn start(
        search: impl FnMut(&Budget) -> T + Send + 'static,
        is_unfinished: fn(&T) -> bool,
        context: &Context,
    ) -> Self {
        let mut started = Self {
            job: None,
            paused: Some(Box::new(search)),
            is_unfinished,
            seconds: 0.0,
            spent: TimeSpent::default(),
        };
        started.think_longer(context);
        started
    }

    pub fn think_longer(&mut self, context: &Context) {
        let Some(mut search) = self.paused.take() else {
            return;
        };
        self.seconds = (self.seconds * PATIENCE_GROWTH).max(context.settings.hint_seconds);
        let is_unfinished = self.is_unfinished;
        let job = context.spawn(self.seconds, move |budget| {
            let answer = search(budget);
            let unfinished = is_unfinished(&answer).then_some(search);
            (answer, unfinished)
        });
        self.job = Some(job.after(self.spent));
    }

    pub fn can_think_longer(&self) -> bool {
        self.paused.is_some()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    /// Ends this run early. Its answer still arrives.
    pub fn hurry(&self) {
        self.job.iter().for_each(Job::hurry);
    }

    /// The answer of a run that has just ended.
    pub fn take_answer(&mut self) -> Option<T> {
        self.spent = self.job.as_ref()?.time_spent();
        let answer;
        (answer, self.paused) = Job::finish(&mut self.job)?;
        Some(answer)
    }

    /// The line that shows it working, while it is.
    pub fn progress(&self) -> Option<String> {
        self.job.as_ref().map(|job| job.progress("Thinking"))
    }
}

/// Freeing a large search takes long enough to be felt.
impl<T> Drop for BackgroundSearch<T> {
    fn drop(&mut self) {
        if let Some(search) = self.paused.take() {
            thread::spawn(move || drop(search));
        }
    }
}

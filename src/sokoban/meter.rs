//! Counts work instead of time, so that one thread always takes the same turns, and finds the same
//! solution, however busy the machine is.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::cost::{MILLISECOND, Work};
use crate::search::{Budget, GaveUp};

/// Often enough to stop promptly, and seldom enough that reading the clock costs nothing.
const CHECK_EVERY: Work = MILLISECOND / 10;

/// The program itself, the threads' stacks and small buffers, none of which is counted.
const UNCOUNTED_BYTES: usize = 10 << 20;

/// The memory that a list has taken, used or not.
pub fn held<T>(list: &Vec<T>) -> usize {
    list.capacity() * size_of::<T>()
}

#[derive(Clone)]
pub struct Meter {
    spent: Work,
    next_check: Work,
    unreported_positions: u64,
    budget: Budget,
    /// Set when another thread has the answer.
    pub answered: Arc<AtomicBool>,
}

impl Meter {
    pub fn new(budget: &Budget) -> Self {
        Self {
            spent: 0,
            next_check: 0,
            unreported_positions: 0,
            budget: budget.clone(),
            answered: Arc::default(),
        }
    }

    /// How much memory the tables may hold. The rest of the limit is for the holes that tables leave
    /// behind as they grow or are dropped, which can come to as much again.
    pub fn table_allowance(&self) -> usize {
        let limit = self.budget.memory_bytes();
        limit.saturating_sub(UNCOUNTED_BYTES).max(limit / 4) / 2
    }

    /// The largest table that may be made in one step. Memory is only counted between turns, and
    /// every thread may make one meanwhile.
    pub fn most_bytes_at_once(&self) -> usize {
        self.budget.memory_bytes() / 32
    }

    pub fn spent(&self) -> Work {
        self.spent
    }

    pub fn spend(&mut self, work: Work) {
        self.spent += work;
    }

    pub fn count_position(&mut self) {
        self.unreported_positions += 1;
    }

    /// Fails once the search must stop. The caller abandons its step, and repeats it on resuming.
    pub fn spend_and_check(&mut self, work: Work) -> Result<(), GaveUp> {
        self.spent += work;
        if self.spent >= self.next_check {
            if self.answered.load(Ordering::Relaxed) {
                return Err(GaveUp::Cancelled);
            }
            self.budget
                .add_positions(std::mem::take(&mut self.unreported_positions));
            self.budget.check()?;
            self.next_check = self.spent + CHECK_EVERY;
        }
        Ok(())
    }
}

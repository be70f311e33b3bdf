//! What every search shares: its limits, its stop flag and progress, and its three-way outcome.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::grid::Square;

/// What a search may spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// `None` is no limit.
    pub time: Option<Duration>,
    pub threads: NonZeroUsize,
    pub memory_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            time: Some(Duration::from_secs(10)),
            threads: thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            memory_bytes: 1024 << 20,
        }
    }
}

/// Limits with the clock running. Clones share the stop flag and the progress count, so one
/// thread can watch or cancel another's search.
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    deadline: Option<Instant>,
    shared: Arc<Shared>,
}

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    positions: AtomicU64,
}

impl Budget {
    pub fn start(limits: Limits) -> Self {
        Self {
            limits,
            deadline: limits
                .time
                .and_then(|time| Instant::now().checked_add(time)),
            shared: Arc::default(),
        }
    }

    /// With no time limit, so that only `cancel` ends it.
    pub fn unlimited() -> Self {
        Self::start(Limits {
            time: None,
            ..Limits::default()
        })
    }

    /// The same budget, ending after `time` if that comes sooner.
    pub fn at_most(&self, time: Duration) -> Self {
        let sooner = Instant::now().checked_add(time);
        Self {
            deadline: self.deadline.into_iter().chain(sooner).min(),
            ..self.clone()
        }
    }

    /// The same budget, lasting at least `time` more unless it is cancelled.
    pub fn at_least(&self, time: Duration) -> Self {
        Self {
            deadline: self
                .deadline
                .map(|deadline| deadline.max(Instant::now() + time)),
            ..self.clone()
        }
    }

    /// The same budget, ending after one part in this many of the time that is left.
    pub fn part_of_time_left(&self, parts: u32) -> Self {
        self.at_most(self.time_left().map_or(Duration::MAX, |left| left / parts))
    }

    /// The same budget, with one part in this many of its memory.
    pub fn with_memory_part(mut self, parts: u32) -> Self {
        self.limits.memory_bytes /= parts as usize;
        self
    }

    pub fn threads(&self) -> usize {
        self.limits.threads.get()
    }

    pub fn memory_bytes(&self) -> usize {
        self.limits.memory_bytes
    }

    /// `None` when there is no time limit.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails once the search must stop. It reads the clock, so call it about once a millisecond.
    pub fn check(&self) -> Result<(), GaveUp> {
        if self.shared.cancelled.load(Ordering::Relaxed) {
            Err(GaveUp::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(GaveUp::OutOfTime)
        } else {
            Ok(())
        }
    }

    pub fn add_positions(&self, count: u64) {
        self.shared.positions.fetch_add(count, Ordering::Relaxed);
    }

    /// How many positions have been examined so far.
    pub fn positions(&self) -> u64 {
        self.shared.positions.load(Ordering::Relaxed)
    }
}

/// Locks what searches share. A thread that panics is reported when it is joined, and what it
/// shared is only ever added to, so the others need not panic too.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Why a search ended without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GaveUp {
    OutOfTime,
    OutOfMemory,
    Cancelled,
}

/// Which solution a search should look for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// Only whether there is one: the first found, however long.
    Verdict,
    /// The first found, tidied.
    Quick,
    /// One to teach from: the fewest pushes where that is quick to prove, or else a short one.
    Advice,
    FewestPushes,
    FewestMoves,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution<Move> {
    pub moves: Vec<Move>,
    /// Proved to have the fewest pushes, or the fewest moves under [`Aim::FewestMoves`].
    pub optimal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<Move> {
    Solved(Solution<Move>),
    /// A proof, never a search that merely gave up.
    Unsolvable,
    Unknown(GaveUp),
}

/// What a search that gave up was trying. It is a guess: the position may be lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Furthest<Move> {
    /// Legal moves to the most promising position found. There may be none.
    pub moves: Vec<Move>,
    /// Every goal, in the order in which the search meant to fill them for good.
    pub goal_order: Vec<Square>,
}

/// A search from one position. Making one is instant; all the work happens in `run`.
pub trait Search<Move>: Send {
    /// Searches until there is an answer or the budget ends. After [`Outcome::Unknown`], another
    /// call carries on from where this one stopped.
    fn run(&mut self, budget: &Budget) -> Outcome<Move>;

    /// How far it has got, after [`Outcome::Unknown`].
    fn furthest(&mut self) -> Option<Furthest<Move>> {
        None
    }
}

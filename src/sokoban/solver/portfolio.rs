//! Runs the strategies side by side until one has the answer.
//!
//! Threads take short turns at whichever idle strategy is furthest behind its share. Turns are
//! measured in work, so a single thread always takes the same ones.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::cores::CoreStrategy;
use super::learned::Learned;
use super::lineup::{CORE_SHARES, LINEUP, LevelSize};
use super::strategy::{NoSolution, StepResult, Strategy};
use super::thread_data::{THREAD_DATA_PART, ThreadData};
use crate::search::{Budget, GaveUp};
use crate::sokoban::bitboard::{LevelAnalysis, MacroMove, Spot};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;

/// Turns grow with the search, so that easy levels get every strategy soon, and hard ones keep the
/// processor's caches warm.
const SHORTEST_TURN: Work = MILLISECOND / 2;
const LONGEST_TURN: Work = 10 * MILLISECOND;

/// Most small levels are solved in less time than it takes to start a thread and set up its data.
const WORK_BEFORE_THREADS: Work = 2 * MILLISECOND;

pub type Solvability = Result<Vec<MacroMove>, NoSolution>;

struct Slot<const N: usize> {
    /// Absent while a thread has it, and once it has been dropped to free memory.
    strategy: Option<Box<dyn Strategy<N>>>,
    share: u64,
    joins_at: Work,
    spent: Work,
    bytes: usize,
}

impl<const N: usize> Slot<N> {
    fn drop_strategy(&mut self) {
        (self.strategy, self.bytes) = (None, 0);
    }
}

pub struct Portfolio<const N: usize> {
    learned: Arc<Learned<N>>,
    slots: Vec<Slot<N>>,
}

/// What the threads of one run share.
struct Scheduler<'a, const N: usize> {
    slots: &'a mut [Slot<N>],
    thread_bytes: Vec<usize>,
    allowance: usize,
    answer: Option<Solvability>,
}

impl<const N: usize> Portfolio<N> {
    pub fn new(analysis: &LevelAnalysis<N>, learned: &Arc<Learned<N>>, suspects: &[Spot]) -> Self {
        let size = LevelSize::of(analysis);
        let slots = LINEUP.iter().map(|entry| Slot {
            strategy: Some(entry.variant.start(analysis)),
            share: entry.shares.on(size),
            joins_at: entry.joins_at,
            spent: 0,
            bytes: 0,
        });
        let mut slots = Vec::from_iter(slots.filter(|slot| slot.share > 0));
        if !suspects.is_empty() {
            let strategy = Box::new(CoreStrategy::new(learned.clone(), suspects.to_vec()));
            slots.push(Slot {
                strategy: Some(strategy),
                share: CORE_SHARES.on(size),
                joins_at: 0,
                spent: 0,
                bytes: 0,
            });
        }
        let learned = learned.clone();
        Self { learned, slots }
    }

    /// Frees the strategies' memory, once they have answered.
    pub fn release(&mut self) {
        self.slots.clear();
    }

    /// `thread_data` has an entry for each thread that has run so far.
    pub fn run(
        &mut self,
        analysis: &LevelAnalysis<N>,
        thread_data: &mut Vec<ThreadData<N>>,
        budget: &Budget,
    ) -> Result<Solvability, GaveUp> {
        thread_data[0].meter = Meter::new(budget);
        let threads = budget.threads().min(self.slots.len());
        let answered = Arc::new(AtomicBool::new(false));
        let scheduler = Mutex::new(Scheduler {
            slots: &mut self.slots,
            thread_bytes: vec![0; threads],
            allowance: thread_data[0].meter.table_allowance(),
            answer: None,
        });
        let work = |thread: usize, data: &mut ThreadData<N>, until: Work| {
            data.meter = Meter::new(budget);
            data.meter.answered = answered.clone();
            take_turns(&scheduler, analysis, thread, data, until);
            answered.fetch_or(lock(&scheduler).answer.is_some(), Ordering::Relaxed)
        };

        let alone = (threads > 1).then_some(WORK_BEFORE_THREADS);
        work(0, &mut thread_data[0], alone.unwrap_or(Work::MAX));
        if threads > 1 && lock(&scheduler).answer.is_none() {
            thread_data.resize_with(threads, || {
                self.learned.thread_data(analysis, Meter::new(budget))
            });
            let (first, others) = thread_data.split_first_mut().expect("a first thread");
            thread::scope(|scope| {
                for (data, thread) in others.iter_mut().zip(1..) {
                    scope.spawn(move || work(thread, data, Work::MAX));
                }
                work(0, first, Work::MAX);
            });
        }
        let answer = lock(&scheduler).answer.take();
        answer.ok_or_else(|| budget.check().err().unwrap_or(GaveUp::OutOfMemory))
    }
}

/// A thread that panics is reported when it is joined; the others need not add to that.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_turns<const N: usize>(
    scheduler: &Mutex<Scheduler<N>>,
    analysis: &LevelAnalysis<N>,
    thread: usize,
    data: &mut ThreadData<N>,
    until: Work,
) {
    while data.meter.spent() < until {
        let Some((slot, mut strategy, turn)) = lock(scheduler).next_turn() else {
            return;
        };
        let start = data.meter.spent();
        let mut progress = Ok(StepResult::Searching);
        while matches!(progress, Ok(StepResult::Searching)) && data.meter.spent() - start < turn {
            progress = strategy.step(analysis, data);
        }

        let mut scheduler = lock(scheduler);
        let threads = scheduler.thread_bytes.len();
        data.trim(analysis, scheduler.allowance / THREAD_DATA_PART / threads);
        scheduler.thread_bytes[thread] = data.bytes();
        let slot = &mut scheduler.slots[slot];
        slot.spent += data.meter.spent() - start;
        slot.bytes = strategy.bytes();
        slot.strategy = Some(strategy);
        match progress {
            Ok(StepResult::Searching) => scheduler.make_room(),
            Ok(StepResult::Solved(trips)) => return scheduler.answer = Some(Ok(trips)),
            Ok(StepResult::Unsolvable(proof)) => return scheduler.answer = Some(Err(proof)),
            Ok(StepResult::Inconclusive) | Err(GaveUp::OutOfMemory) => slot.drop_strategy(),
            Err(_) => return,
        }
    }
}

impl<const N: usize> Scheduler<'_, N> {
    fn next_turn(&mut self) -> Option<(usize, Box<dyn Strategy<N>>, Work)> {
        // A strategy that has answered is in no state to take another step.
        if self.answer.is_some() {
            return None;
        }
        let slots = self.slots.iter_mut().enumerate();
        let idle = slots.filter(|(_, slot)| slot.strategy.is_some());
        let (index, slot) = idle.min_by_key(|(_, slot)| slot.joins_at + slot.spent / slot.share)?;
        let turn = (slot.spent / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
        Some((index, slot.strategy.take()?, turn))
    }

    /// When memory is full, the largest strategy gives way to the others.
    fn make_room(&mut self) {
        let searches: usize = self.slots.iter().map(|slot| slot.bytes).sum();
        let is_full = searches + self.thread_bytes.iter().sum::<usize>() > self.allowance;
        let idle = self.slots.iter_mut().filter(|slot| slot.strategy.is_some());
        if is_full && let Some(largest) = idle.max_by_key(|slot| slot.bytes) {
            largest.drop_strategy();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::Level;
    use crate::sokoban::solver::tests::set_up;

    #[test]
    fn no_turn_is_given_out_after_the_answer() {
        let (analysis, mut data) = set_up::<1>(&Level::drawn("#####|#@$.#|#####"));
        let mut portfolio = Portfolio::new(&analysis, &Arc::default(), &[]);
        let scheduler = Mutex::new(Scheduler {
            slots: &mut portfolio.slots,
            thread_bytes: vec![0],
            allowance: usize::MAX,
            answer: None,
        });
        take_turns(&scheduler, &analysis, 0, &mut data, Work::MAX);
        assert!(lock(&scheduler).answer.is_some());
        assert!(lock(&scheduler).next_turn().is_none());
    }
}

//! Runs the strategies side by side until one has the answer.
//!
//! Threads take short turns at whichever idle strategy is furthest behind its share. Turns are
//! measured in work, so a single thread always takes the same ones.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::meter::{MILLISECOND, Meter, Work};
use super::route::Leg;
use super::strategy::{self, Entrant, Progress, Strategy};
use super::workshop::{Survey, WORKSHOPS_PART, Workshop};
use crate::search::{Budget, GaveUp};

/// Turns grow with the search, so that easy levels get every strategy soon, and hard ones keep the
/// processor's caches warm.
const SHORTEST_TURN: Work = MILLISECOND / 2;
const LONGEST_TURN: Work = 10 * MILLISECOND;

/// Most small levels are solved in less time than it takes to start a thread and stock its workshop.
const WORK_BEFORE_THREADS: Work = 2 * MILLISECOND;

/// The program itself, the threads' stacks and small buffers, none of which is counted.
const UNCOUNTED_BYTES: usize = 10 << 20;

/// A solution, or `None` for a proof that there is none.
pub type Answer = Option<Vec<Leg>>;

/// How much memory the tables may hold. The rest of the limit is for the holes that tables leave
/// behind as they grow or are dropped, which can come to as much again.
pub fn table_allowance(budget: &Budget) -> usize {
    let limit = budget.memory_bytes();
    limit.saturating_sub(UNCOUNTED_BYTES).max(limit / 4) / 2
}

struct Seat<const N: usize> {
    /// Absent while a thread has it, and once it has been dropped to free memory.
    strategy: Option<Box<dyn Strategy<N>>>,
    share: u64,
    joins_at: Work,
    spent: Work,
    bytes: usize,
}

impl<const N: usize> Seat<N> {
    fn vacate(&mut self) {
        (self.strategy, self.bytes) = (None, 0);
    }
}

pub struct Portfolio<const N: usize> {
    seats: Vec<Seat<N>>,
}

/// What the threads of one run share.
struct Table<'a, const N: usize> {
    seats: &'a mut [Seat<N>],
    workshop_bytes: Vec<usize>,
    allowance: usize,
    answer: Option<Answer>,
}

impl<const N: usize> Portfolio<N> {
    pub fn new(survey: &Survey<N>) -> Self {
        let seat = |Entrant {
                        strategy,
                        share,
                        joins_at,
                    }| Seat {
            strategy: Some(strategy),
            share,
            joins_at,
            spent: 0,
            bytes: 0,
        };
        Self {
            seats: strategy::entrants(survey).into_iter().map(seat).collect(),
        }
    }

    /// Frees the strategies' memory, once they have answered.
    pub fn release(&mut self) {
        self.seats.clear();
    }

    /// `shops` has a workshop for each thread that has run so far.
    pub fn run(
        &mut self,
        survey: &Survey<N>,
        shops: &mut Vec<Workshop<N>>,
        budget: &Budget,
    ) -> Result<Answer, GaveUp> {
        let threads = budget.threads().min(self.seats.len());
        let answered = Arc::new(AtomicBool::new(false));
        let table = Mutex::new(Table {
            seats: &mut self.seats,
            workshop_bytes: vec![0; threads],
            allowance: table_allowance(budget),
            answer: None,
        });
        let work = |thread: usize, shop: &mut Workshop<N>, until: Work| {
            shop.meter = Meter::new(budget, answered.clone());
            take_turns(&table, survey, thread, shop, until);
            answered.fetch_or(lock(&table).answer.is_some(), Ordering::Relaxed)
        };

        work(
            0,
            &mut shops[0],
            if threads > 1 {
                WORK_BEFORE_THREADS
            } else {
                Work::MAX
            },
        );
        if threads > 1 && lock(&table).answer.is_none() {
            shops.resize_with(threads, || {
                Workshop::new(survey, Meter::new(budget, answered.clone()))
            });
            let (first, others) = shops.split_first_mut().expect("a workshop");
            thread::scope(|scope| {
                for (shop, thread) in others.iter_mut().zip(1..) {
                    scope.spawn(move || work(thread, shop, Work::MAX));
                }
                work(0, first, Work::MAX);
            });
        }
        let answer = lock(&table).answer.take();
        answer.ok_or_else(|| budget.check().err().unwrap_or(GaveUp::OutOfMemory))
    }
}

/// A thread that panics is reported when it is joined; the others need not add to that.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn take_turns<const N: usize>(
    table: &Mutex<Table<N>>,
    survey: &Survey<N>,
    thread: usize,
    shop: &mut Workshop<N>,
    until: Work,
) {
    while shop.meter.spent() < until {
        let Some((seat, mut strategy, turn)) = lock(table).next_turn() else {
            return;
        };
        let start = shop.meter.spent();
        let mut progress = Ok(Progress::Searching);
        while matches!(progress, Ok(Progress::Searching)) && shop.meter.spent() - start < turn {
            progress = strategy.step(survey, shop);
        }

        let mut table = lock(table);
        shop.trim(
            survey,
            table.allowance / WORKSHOPS_PART / table.workshop_bytes.len(),
        );
        table.workshop_bytes[thread] = shop.bytes();
        let seat = &mut table.seats[seat];
        seat.spent += shop.meter.spent() - start;
        seat.bytes = strategy.bytes();
        seat.strategy = Some(strategy);
        match progress {
            Ok(Progress::Searching) => table.make_room(),
            Ok(Progress::Solved(legs)) => return table.answer = Some(Some(legs)),
            Ok(Progress::Exhausted) => return table.answer = Some(None),
            Err(GaveUp::OutOfMemory) => seat.vacate(),
            Err(_) => return,
        }
    }
}

impl<const N: usize> Table<'_, N> {
    fn next_turn(&mut self) -> Option<(usize, Box<dyn Strategy<N>>, Work)> {
        // A strategy that has answered is in no state to take another step.
        if self.answer.is_some() {
            return None;
        }
        let idle = self
            .seats
            .iter_mut()
            .enumerate()
            .filter(|(_, seat)| seat.strategy.is_some());
        let (index, seat) = idle.min_by_key(|(_, seat)| seat.joins_at + seat.spent / seat.share)?;
        Some((
            index,
            seat.strategy.take()?,
            (seat.spent / 8).clamp(SHORTEST_TURN, LONGEST_TURN),
        ))
    }

    /// When memory is full, the largest strategy gives way to the others.
    fn make_room(&mut self) {
        let held = self
            .seats
            .iter()
            .map(|seat| seat.bytes)
            .chain(self.workshop_bytes.iter().copied());
        if held.sum::<usize>() > self.allowance
            && let Some(largest) = self
                .seats
                .iter_mut()
                .filter(|seat| seat.strategy.is_some())
                .max_by_key(|seat| seat.bytes)
        {
            largest.vacate();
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
        let (survey, mut shop) = set_up::<1>(&Level::drawn("#####|#@$.#|#####"));
        let mut portfolio = Portfolio::new(&survey);
        let table = Mutex::new(Table {
            seats: &mut portfolio.seats,
            workshop_bytes: vec![0],
            allowance: usize::MAX,
            answer: None,
        });
        take_turns(&table, &survey, 0, &mut shop, Work::MAX);
        assert!(lock(&table).answer.is_some());
        assert!(lock(&table).next_turn().is_none());
    }
}

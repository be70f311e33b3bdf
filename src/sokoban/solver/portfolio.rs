//! Runs the strategies side by side until one has the answer.
//!
//! Threads take short turns at whichever idle strategy is furthest behind its share. Turns are
//! measured in work, so a single thread always takes the same ones.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;

use super::cores::CoreStrategy;
use super::learned::Learned;
use super::lineup::{CORE_SHARES, LINEUP, LevelKind, LineupEntry, Variant};
use super::strategy::{NoSolution, PartialPacking, Seed, StepResult, Strategy};
use super::thread_data::{THREAD_DATA_PART, ThreadData};
use crate::search::{Budget, GaveUp, lock};
use crate::sokoban::bitboard::{Floor, LevelAnalysis, MacroMove, Spot};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;

/// Turns grow with the search, so that easy levels get every strategy soon, and hard ones keep the
/// processor's caches warm.
const SHORTEST_TURN: Work = MILLISECOND / 2;
const LONGEST_TURN: Work = 10 * MILLISECOND;

/// Most small levels are solved in less time than it takes to start a thread and set up its data.
const WORK_BEFORE_THREADS: Work = 2 * MILLISECOND;

pub type Solvability = Result<Vec<MacroMove>, NoSolution>;

/// A strategy that fills the memory in fewer turns than this would do no better a second time.
const LEAST_TURNS_TO_RESTART: u32 = 32;

/// A strategy with its place in the schedule.
pub struct Entrant<const N: usize> {
    /// Absent while a thread has it, and once it has been dropped.
    strategy: Option<Box<dyn Strategy<N>>>,
    /// What it is, if it can be run again with another seed.
    variant: Option<Variant>,
    share: u64,
    joins_at: Work,
    spent: Work,
    /// Since it last started.
    turns: u32,
    bytes: usize,
}

impl<const N: usize> Entrant<N> {
    /// It waits until the others have had `joins_at` of work for each share.
    pub fn new(strategy: impl Strategy<N> + 'static, share: u64, joins_at: Work) -> Self {
        Self::boxed(Box::new(strategy), share, joins_at)
    }

    pub fn of_variant(
        analysis: &LevelAnalysis<N>,
        variant: Variant,
        seed: Seed,
        share: u64,
        joins_at: Work,
    ) -> Self {
        Self {
            variant: Some(variant).filter(|it| it.is_seeded()),
            ..Self::boxed(variant.start(analysis, seed), share, joins_at)
        }
    }

    fn boxed(strategy: Box<dyn Strategy<N>>, share: u64, joins_at: Work) -> Self {
        Self {
            strategy: Some(strategy),
            variant: None,
            share,
            joins_at,
            spent: 0,
            turns: 0,
            bytes: 0,
        }
    }

    fn drop_strategy(&mut self) {
        (self.strategy, self.bytes) = (None, 0);
    }

    /// Frees the strategy's memory, and starts it afresh if that can pay. The meeting table and the
    /// patterns keep the best of what it found.
    fn restart(&mut self, analysis: &LevelAnalysis<N>) {
        self.drop_strategy();
        if std::mem::take(&mut self.turns) >= LEAST_TURNS_TO_RESTART {
            self.strategy = self.variant.map(|it| it.start(analysis, Seed(self.spent)));
        }
    }
}

pub struct Portfolio<const N: usize> {
    learned: Arc<Learned<N>>,
    entrants: Vec<Entrant<N>>,
}

/// What the threads of one run share.
struct Scheduler<'a, const N: usize> {
    entrants: &'a mut [Entrant<N>],
    thread_bytes: Vec<usize>,
    allowance: usize,
    answer: Option<Solvability>,
}

impl<const N: usize> Portfolio<N> {
    /// The line-up, to find any solution or a proof that there is none. With `suspects`, it also
    /// looks for a core among those boxes.
    pub fn new(analysis: &LevelAnalysis<N>, learned: &Arc<Learned<N>>, suspects: &[Spot]) -> Self {
        let kind = LevelKind::of(analysis);
        let takes_part = |it: &&LineupEntry| it.shares.on(kind) > 0 && it.variant.suits(analysis);
        let mut entrants = Vec::from_iter(LINEUP.iter().filter(takes_part).map(|it| {
            Entrant::of_variant(
                analysis,
                it.variant,
                Seed::PLAIN,
                it.shares.on(kind),
                it.joins_at,
            )
        }));
        if !suspects.is_empty() {
            let cores = CoreStrategy::new(learned.clone(), suspects.to_vec());
            entrants.push(Entrant::new(cores, CORE_SHARES.on(kind), 0));
        }
        let learned = learned.clone();
        Self { learned, entrants }
    }

    pub fn of(entrants: Vec<Entrant<N>>) -> Self {
        let learned = Arc::default();
        Self { learned, entrants }
    }

    pub fn spent(&self) -> Work {
        self.entrants.iter().map(|entrant| entrant.spent).sum()
    }

    /// That of the strategy that has packed the most boxes.
    pub fn best_packing(&self, floor: &Floor<N>) -> Option<PartialPacking> {
        let strategies = self.entrants.iter().filter_map(|it| it.strategy.as_ref());
        let packings = strategies.filter_map(|strategy| strategy.partial_packing(floor));
        packings.max_by_key(|packing| packing.packed)
    }

    /// Frees the strategies' memory, and takes up another task.
    pub fn replace_entrants(&mut self, entrants: Vec<Entrant<N>>) {
        self.entrants = entrants;
    }

    /// Gives spare threads further runs of the seeded strategies.
    fn add_runs(&mut self, analysis: &LevelAnalysis<N>, threads: usize) {
        let seeded = Vec::from_iter(
            self.entrants
                .iter()
                .filter_map(|entrant| Some((entrant.variant?, entrant.share))),
        );
        for (&(variant, share), seed) in seeded.iter().cycle().zip(self.entrants.len()..threads) {
            self.entrants.push(Entrant::of_variant(
                analysis,
                variant,
                Seed(seed as u64),
                share,
                0,
            ));
        }
    }

    /// `thread_data` has an entry for each thread that has run so far. With `most_work`, only one
    /// thread runs, so that the result depends on nothing else.
    pub fn run(
        &mut self,
        analysis: &LevelAnalysis<N>,
        thread_data: &mut Vec<ThreadData<N>>,
        budget: &Budget,
        most_work: Option<Work>,
    ) -> Result<Solvability, GaveUp> {
        thread_data[0].meter = Meter::new(budget);
        self.add_runs(analysis, budget.threads());
        let threads = most_work.map_or(budget.threads().min(self.entrants.len()), |_| 1);
        let answered = Arc::new(AtomicBool::new(false));
        let scheduler = Mutex::new(Scheduler {
            entrants: &mut self.entrants,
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

        let alone = (threads > 1).then_some(WORK_BEFORE_THREADS).or(most_work);
        work(0, &mut thread_data[0], alone.unwrap_or(Work::MAX));
        if threads > 1 && lock(&scheduler).answer.is_none() {
            let shared = thread_data[0].shared.clone();
            thread_data.resize_with(threads, || {
                self.learned
                    .thread_data(analysis, shared.clone(), Meter::new(budget))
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

fn take_turns<const N: usize>(
    scheduler: &Mutex<Scheduler<N>>,
    analysis: &LevelAnalysis<N>,
    thread: usize,
    data: &mut ThreadData<N>,
    until: Work,
) {
    while data.meter.spent() < until {
        let Some((entrant, mut strategy, turn)) = lock(scheduler).next_turn() else {
            return;
        };
        let start = data.meter.spent();
        let mut progress = Ok(StepResult::Searching);
        while matches!(progress, Ok(StepResult::Searching)) && data.meter.spent() - start < turn {
            progress = strategy.step(analysis, data);
        }

        let mut scheduler = lock(scheduler);
        let threads = scheduler.thread_bytes.len();
        data.exchange(analysis, scheduler.allowance / THREAD_DATA_PART / threads);
        scheduler.thread_bytes[thread] = data.bytes();
        let entrant = &mut scheduler.entrants[entrant];
        entrant.spent += data.meter.spent() - start;
        entrant.turns += 1;
        entrant.bytes = strategy.bytes();
        entrant.strategy = Some(strategy);
        match progress {
            Ok(StepResult::Searching) => scheduler.make_room(analysis, data.shared.meeting.bytes()),
            Ok(StepResult::Solved(trips)) => return scheduler.answer = Some(Ok(trips)),
            Ok(StepResult::Unsolvable(proof)) => return scheduler.answer = Some(Err(proof)),
            Ok(StepResult::Inconclusive) | Err(GaveUp::OutOfMemory) => entrant.drop_strategy(),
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
        let entrants = self.entrants.iter_mut().enumerate();
        let idle = entrants.filter(|(_, entrant)| entrant.strategy.is_some());
        let (index, entrant) =
            idle.min_by_key(|(_, entrant)| entrant.joins_at + entrant.spent / entrant.share)?;
        let turn = (entrant.spent / 8).clamp(SHORTEST_TURN, LONGEST_TURN);
        Some((index, entrant.strategy.take()?, turn))
    }

    /// When memory is full, the largest strategy gives way to the others.
    fn make_room(&mut self, analysis: &LevelAnalysis<N>, shared_bytes: usize) {
        let searches: usize = self.entrants.iter().map(|entrant| entrant.bytes).sum();
        let is_full =
            searches + shared_bytes + self.thread_bytes.iter().sum::<usize>() > self.allowance;
        let idle = self
            .entrants
            .iter_mut()
            .filter(|entrant| entrant.strategy.is_some());
        if is_full && let Some(largest) = idle.max_by_key(|entrant| entrant.bytes) {
            largest.restart(analysis);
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
            entrants: &mut portfolio.entrants,
            thread_bytes: vec![0],
            allowance: usize::MAX,
            answer: None,
        });
        take_turns(&scheduler, &analysis, 0, &mut data, Work::MAX);
        assert!(lock(&scheduler).answer.is_some());
        assert!(lock(&scheduler).next_turn().is_none());
    }
}

//! What each of the solver's threads has to itself, and the tables that they share.

use std::sync::{Arc, Mutex};

use super::meeting::MeetingTable;
use crate::search::{GaveUp, lock};
use crate::sokoban::bitboard::{Floor, LevelAnalysis, Mode, MoveGenerator, State};
use crate::sokoban::deadlock::{DeadlockDetector, Examined, Pattern};
use crate::sokoban::meter::Meter;

/// Between them, the threads may hold one part in this many of the memory for tables.
pub const THREAD_DATA_PART: usize = 3;

/// The shared patterns of each mode may take one part in this many of what a thread may hold.
const PATTERN_PART: usize = 4;

pub struct SharedTables<const N: usize> {
    pub meeting: MeetingTable<N>,
    /// The deadlock patterns of each mode.
    patterns: Mutex<[Vec<Pattern<N>>; 2]>,
}

impl<const N: usize> SharedTables<N> {
    pub fn new(floor: &Floor<N>) -> Arc<Self> {
        Arc::new(Self {
            meeting: MeetingTable::new(floor),
            patterns: Mutex::default(),
        })
    }
}

/// One thread's buffers, and what it has learnt about deadlocks.
pub struct ThreadData<const N: usize> {
    pub meter: Meter,
    pub movegen: MoveGenerator,
    pub detectors: [DeadlockDetector<N>; 2],
    pub shared: Arc<SharedTables<N>>,
}

impl<const N: usize> ThreadData<N> {
    pub fn new(analysis: &LevelAnalysis<N>, shared: Arc<SharedTables<N>>, meter: Meter) -> Self {
        Self {
            meter,
            shared,
            movegen: MoveGenerator::new(&analysis.floor),
            detectors: Self::new_detectors(analysis),
        }
    }

    fn new_detectors(analysis: &LevelAnalysis<N>) -> [DeadlockDetector<N>; 2] {
        [Mode::Push, Mode::Pull]
            .map(|mode| DeadlockDetector::new(&analysis.floor, mode, *analysis.live(mode)))
    }

    /// Swaps patterns with the other threads. If it then holds more than `most_bytes` it forgets
    /// everything, and gets the shared patterns back next time.
    pub fn exchange(&mut self, analysis: &LevelAnalysis<N>, most_bytes: usize) {
        for (detector, pool) in self
            .detectors
            .iter_mut()
            .zip(&mut *lock(&self.shared.patterns))
        {
            detector
                .patterns
                .exchange(pool, most_bytes / PATTERN_PART, &mut self.meter);
        }
        if self.bytes() > most_bytes {
            self.detectors = Self::new_detectors(analysis);
        }
    }

    pub fn bytes(&self) -> usize {
        self.detectors.iter().map(DeadlockDetector::bytes).sum()
    }

    pub fn examine(
        &mut self,
        floor: &Floor<N>,
        mode: Mode,
        state: &State<N>,
    ) -> Result<Examined<N>, GaveUp> {
        let detector = &mut self.detectors[mode as usize];
        detector.examine(floor, &mut self.movegen.islands, state, &mut self.meter)
    }
}

//! What each of the solver's threads has to itself.

use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, LevelAnalysis, Mode, MoveGenerator, State};
use crate::sokoban::deadlock::{DeadlockDetector, Examined};
use crate::sokoban::meter::Meter;

/// Between them, the threads may hold one part in this many of the memory for tables.
pub const THREAD_DATA_PART: usize = 3;

/// One thread's buffers, and what it has learnt about deadlocks.
pub struct ThreadData<const N: usize> {
    pub meter: Meter,
    pub movegen: MoveGenerator,
    pub detectors: [DeadlockDetector<N>; 2],
}

impl<const N: usize> ThreadData<N> {
    pub fn new(analysis: &LevelAnalysis<N>, meter: Meter) -> Self {
        Self {
            meter,
            movegen: MoveGenerator::new(&analysis.floor),
            detectors: Self::new_detectors(analysis),
        }
    }

    fn new_detectors(analysis: &LevelAnalysis<N>) -> [DeadlockDetector<N>; 2] {
        [Mode::Push, Mode::Pull]
            .map(|mode| DeadlockDetector::new(&analysis.floor, mode, *analysis.live(mode)))
    }

    /// Forgets what it has learnt if that takes more than `most_bytes`. It can all be learnt again.
    pub fn trim(&mut self, analysis: &LevelAnalysis<N>, most_bytes: usize) {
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

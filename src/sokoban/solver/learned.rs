//! What searches of one level have learnt about its deadlocks. It holds whatever position they
//! started from, so each hint passes it on to the next.

use std::sync::{Arc, Mutex, MutexGuard};

use super::thread_data::{SharedTables, ThreadData};
use crate::search::lock;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, Mode, State};
use crate::sokoban::deadlock::DeadlockDetector;
use crate::sokoban::meter::Meter;

/// A detector that has grown larger than this is not worth its memory between hints.
const MOST_BYTES_KEPT: usize = 16 << 20;

#[derive(Default)]
pub struct Learned<const N: usize>(Mutex<Facts<N>>);

#[derive(Default)]
struct Facts<const N: usize> {
    cores: Vec<State<N>>,
    /// Forward detectors that no search is using.
    detectors: Vec<DeadlockDetector<N>>,
}

impl<const N: usize> Learned<N> {
    pub fn add_core(&self, core: State<N>) {
        self.facts().cores.push(core);
    }

    /// The smallest known core in a position.
    pub fn core_in(&self, state: &State<N>) -> Option<Bits<N>> {
        let matches =
            |core: &&State<N>| core.boxes.is_within(state.boxes) && core.reach.meets(state.reach);
        self.facts()
            .cores
            .iter()
            .filter(matches)
            .map(|core| core.boxes)
            .min_by_key(Bits::count)
    }

    /// A thread's data, with all that is known.
    pub(super) fn thread_data(
        &self,
        analysis: &LevelAnalysis<N>,
        shared: Arc<SharedTables<N>>,
        meter: Meter,
    ) -> ThreadData<N> {
        let (mut data, mut facts) = (ThreadData::new(analysis, shared, meter), self.facts());
        let forward = &mut data.detectors[Mode::Push as usize];
        if let Some(used) = facts.detectors.pop() {
            *forward = used;
            forward.patterns.leave_pool();
        }
        facts.cores.iter().for_each(|&core| forward.learn(core));
        data
    }

    /// Takes back what a thread has learnt. What it learnt backwards depends on where it started.
    pub(super) fn keep(&self, data: ThreadData<N>) {
        let [forward, _] = data.detectors;
        if forward.bytes() <= MOST_BYTES_KEPT {
            self.facts().detectors.push(forward);
        }
    }

    fn facts(&self) -> MutexGuard<'_, Facts<N>> {
        lock(&self.0)
    }
}

//! Takes one box after another straight to its nearest goal, and never goes back on a choice.
//!
//! It is for the huge level that has no real difficulty, where the other strategies spend all their
//! time on tables of distances. Anywhere else it gives up within a few steps.

use super::strategy::{StepResult, Stepped, Strategy};
use super::thread_data::ThreadData;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis, MacroMove, Mode, State, Stop};
use crate::sokoban::meter::held;
use crate::sokoban::{cost, deadlock};

/// How many stops of each box are looked at. Every box gets a near look before any gets a far one.
const RANGES: [usize; 4] = [4, 64, 1024, usize::MAX];

pub struct DirectPacking<const N: usize> {
    state: State<N>,
    trips: Vec<MacroMove>,
    /// It goes over the boxes in passes, and widens its range after a pass that packs none.
    range: usize,
    failed: Bits<N>,
    trips_before_pass: usize,
}

impl<const N: usize> DirectPacking<N> {
    pub fn new(floor: &Floor<N>) -> Self {
        Self {
            state: floor.state(floor.starts, floor.player),
            trips: Vec::new(),
            range: 0,
            failed: Bits::EMPTY,
            trips_before_pass: 0,
        }
    }
}

impl<const N: usize> Strategy<N> for DirectPacking<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let (floor, live, state) = (&analysis.floor, analysis.live(Mode::Push), self.state);
        let astray = deadlock::movable(floor, Mode::Push, &state, live) - floor.goals;
        let Some(from) = (astray - self.failed).first() else {
            self.range += usize::from(self.trips.len() == self.trips_before_pass);
            (self.failed, self.trips_before_pass) = (Bits::EMPTY, self.trips.len());
            return Ok(match self.range < RANGES.len() {
                true => StepResult::Searching,
                false => StepResult::Inconclusive,
            });
        };
        let openness = data.movegen.load(floor, state.boxes);
        data.movegen
            .explore(floor, Mode::Push, &state, live, from, RANGES[self.range]);
        let stops = data.movegen.stops();
        data.meter.spend_and_check(
            4 * cost::flood(N) + cost::macro_moves(stops.len(), state.boxes.len(), N),
        )?;
        // Closing off floor is how a careless packing goes wrong.
        let is_safe =
            |stop: &&Stop| floor.goals.has(stop.to) && stop.openness.regions <= openness.regions;
        let Some(trip) = stops.iter().find(is_safe).map(|stop| stop.trip(floor)) else {
            self.failed.insert(from);
            return Ok(StepResult::Searching);
        };
        data.meter.count_position();
        self.trips.push(trip);
        self.state = floor.state(state.boxes.moved(from, trip.to), trip.player);
        Ok(match self.state.boxes == floor.goals {
            true => StepResult::Solved(std::mem::take(&mut self.trips)),
            false => StepResult::Searching,
        })
    }

    fn bytes(&self) -> usize {
        held(&self.trips)
    }
}

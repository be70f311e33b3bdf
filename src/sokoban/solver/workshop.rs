//! What a search works with: the facts that all threads share, and the tools that each has to itself.

use super::board::{Floor, Islands, Lanes, Sided, Stance, Trips, Way};
use super::deadlock::{Judge, Verdict};
use super::meter::Meter;
use crate::search::GaveUp;

/// Between them, the workshops may hold one part in this many of the memory for tables.
pub const WORKSHOPS_PART: usize = 3;

/// What is known about a level before any search.
pub struct Survey<const N: usize> {
    pub floor: Floor<N>,
    pub lanes: Lanes<N>,
    live: [Sided<N>; 2],
}

impl<const N: usize> Survey<N> {
    pub fn new(floor: Floor<N>) -> Self {
        let lanes = Lanes::new(&floor, &mut Islands::new(&floor), floor.squares);
        let live = [Way::Push, Way::Pull]
            .map(|way| lanes.spread(&floor, way.reversed(), floor.targets(way)));
        Self { floor, lanes, live }
    }

    /// Where a lone box can reach a target.
    pub fn live(&self, way: Way) -> &Sided<N> {
        &self.live[way as usize]
    }
}

/// One thread's buffers, and what it has learnt about deadlocks.
pub struct Workshop<const N: usize> {
    pub meter: Meter,
    pub trips: Trips,
    pub judges: [Judge<N>; 2],
}

impl<const N: usize> Workshop<N> {
    pub fn new(survey: &Survey<N>, meter: Meter) -> Self {
        Self {
            meter,
            trips: Trips::new(&survey.floor),
            judges: Self::new_judges(survey),
        }
    }

    fn new_judges(survey: &Survey<N>) -> [Judge<N>; 2] {
        [Way::Push, Way::Pull].map(|way| Judge::new(&survey.floor, way, *survey.live(way)))
    }

    /// Forgets what it has learnt if that takes more than `most_bytes`. It can all be learnt again.
    pub fn trim(&mut self, survey: &Survey<N>, most_bytes: usize) {
        if self.bytes() > most_bytes {
            self.judges = Self::new_judges(survey);
        }
    }

    pub fn bytes(&self) -> usize {
        self.judges.iter().map(Judge::bytes).sum()
    }

    pub fn examine(
        &mut self,
        floor: &Floor<N>,
        way: Way,
        stance: &Stance<N>,
    ) -> Result<Verdict<N>, GaveUp> {
        self.judges[way as usize].examine(floor, &mut self.trips.islands, stance, &mut self.meter)
    }
}

//! What a search works with: the facts that all threads share, and the tools that each has to itself.

use super::board::{Floor, Islands, Lanes, Sided, Stance, Trips, Way};
use super::deadlock::{Judge, Verdict};
use super::meter::Meter;
use crate::search::GaveUp;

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
            judges: [Way::Push, Way::Pull]
                .map(|way| Judge::new(&survey.floor, way, *survey.live(way))),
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

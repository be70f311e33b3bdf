//! Finds a core by growing it from a box that is under suspicion.
//!
//! The boxes chosen so far are solved alone, and that solution is tried on the real board. The box
//! that gets in its way joins them. So the set takes in only what the trouble depends on.

use super::subset::{Relaxation, SubsetResult, SubsetSearch, SubsetTools};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, MacroMove, MoveGenerator, Spot, SpotMap, Stop};
use crate::sokoban::cost::Work;
use crate::sokoban::meter::Meter;

/// How many sets grow at once, for each relaxation.
const SETS_AT_ONCE: [(Relaxation, usize); 2] = [(Relaxation::Vanishing, 3), (Relaxation::None, 1)];

struct GrowingSet<const N: usize> {
    boxes: Bits<N>,
    search: SubsetSearch<N>,
    spent: Work,
}

pub struct CoreSearch<const N: usize> {
    boxes: Bits<N>,
    player: Spot,
    sets: Vec<GrowingSet<N>>,
    /// The seeds still to be tried with each relaxation, the most suspect last.
    seeds: [Vec<Spot>; 2],
    /// Two seeds often grow into the same set.
    tried: Vec<(Bits<N>, Relaxation)>,
}

impl<const N: usize> CoreSearch<N> {
    /// `suspects` are boxes, the likeliest first.
    pub fn new(boxes: Bits<N>, player: Spot, suspects: &[Spot]) -> Self {
        let seeds = Vec::from_iter(suspects.iter().rev().copied());
        let mut search = Self {
            boxes,
            player,
            sets: Vec::new(),
            seeds: [seeds.clone(), seeds],
            tried: Vec::new(),
        };
        for (relaxation, count) in SETS_AT_ONCE {
            (0..count).for_each(|_| search.start_from_seed(relaxation, 0));
        }
        search
    }

    pub fn is_over(&self) -> bool {
        self.sets.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.sets.iter().map(|set| set.search.bytes()).sum()
    }

    /// Does a little work, and returns a core if that has found one.
    pub fn step(
        &mut self,
        floor: &Floor<N>,
        tools: &mut SubsetTools<N>,
        meter: &mut Meter,
    ) -> Result<Option<Bits<N>>, GaveUp> {
        let Some(index) = (0..self.sets.len()).min_by_key(|&index| self.sets[index].spent) else {
            return Ok(None);
        };
        let (set, before) = (&mut self.sets[index], meter.spent());
        let blocker = match set.search.step(floor, tools, meter)? {
            Some(SubsetResult::Dead) => return Ok(Some(set.boxes)),
            Some(SubsetResult::Solved(trips)) => Some(blocker(
                floor,
                &mut tools.movegen,
                self.boxes,
                self.player,
                set,
                &trips,
                meter,
            )?),
            None => None,
        };
        set.spent += meter.spent() - before;
        if let Some(blocker) = blocker {
            let GrowingSet {
                boxes,
                search,
                spent,
            } = self.sets.swap_remove(index);
            if !blocker
                .is_some_and(|blocker| self.begin(boxes.with(blocker), search.relaxation, spent))
            {
                self.start_from_seed(search.relaxation, spent);
            }
        }
        Ok(None)
    }

    fn start_from_seed(&mut self, relaxation: Relaxation, spent: Work) {
        while let Some(seed) = self.seeds[relaxation as usize].pop()
            && !self.begin(Bits::only(seed), relaxation, spent)
        {}
    }

    /// Tells whether the set is new.
    fn begin(&mut self, boxes: Bits<N>, relaxation: Relaxation, spent: Work) -> bool {
        let is_new = !self.tried.contains(&(boxes, relaxation));
        if is_new {
            self.tried.push((boxes, relaxation));
            let search = SubsetSearch::new(boxes, self.player, relaxation);
            self.sets.push(GrowingSet {
                boxes,
                search,
                spent,
            });
        }
        is_new
    }
}

/// The box that stops a set's own solution from working on the real board, if any does.
fn blocker<const N: usize>(
    floor: &Floor<N>,
    movegen: &mut MoveGenerator,
    boxes: Bits<N>,
    mut player: Spot,
    set: &GrowingSet<N>,
    trips: &[MacroMove],
    meter: &mut Meter,
) -> Result<Option<Spot>, GaveUp> {
    let mut outsiders = Vec::from_iter(boxes - set.boxes);
    let mut steps = SpotMap::new(floor.numbering.spots(), 0);
    floor.measure_walks(set.boxes, floor.squares, &mut steps);
    steps.sort(&mut outsiders);
    let mut own = set.boxes;
    for trip in trips {
        let vanishes = set.search.relaxation == Relaxation::Vanishing && floor.goals.has(trip.to);
        let after = floor.state(own.moved(trip.from, trip.to), trip.player);
        let arrives = |stop: &Stop| match vanishes {
            true => floor.goals.has(stop.to),
            false => stop.to == trip.to && after.reach.has(stop.trip(floor).player),
        };
        let mut try_among = |outsiders: &[Spot]| {
            let state = floor.state(own | outsiders.iter().copied().collect(), player);
            movegen.find_stop(floor, &state, trip.from, arrives, meter)
        };
        let Some(stop) = try_among(&outsiders)? else {
            // With the nearest `free` outsiders the trip is possible, and with `barred` it is not.
            let (mut free, mut barred) = (0, outsiders.len());
            while free + 1 < barred {
                let middle = free.midpoint(barred);
                *(if try_among(&outsiders[..middle])?.is_some() {
                    &mut free
                } else {
                    &mut barred
                }) = middle;
            }
            return Ok(outsiders.get(free).copied());
        };
        player = stop.trip(floor).player;
        own = if vanishes {
            own.without(trip.from)
        } else {
            after.boxes
        };
    }
    // Boxes that can all be packed may still be in the way of others, which the relaxation hides.
    Ok(outsiders
        .first()
        .copied()
        .filter(|_| set.search.relaxation == Relaxation::None))
}

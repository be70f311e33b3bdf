//! A breadth-first search from both ends, by single pushes and pulls, with some pushes forbidden.
//!
//! It may be given only some of the boxes. Taking boxes away never makes a push harder, so if those
//! cannot get onto goals, or cannot have come from any boxes' squares, then nor can they with the
//! others there. Either end that runs out of positions is therefore a proof.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Mode, Push, Sided, Spot, State};
use crate::sokoban::cost::{self, Work};
use crate::sokoban::deadlock;
use crate::sokoban::meter::Meter;

/// One bit for each of the caller's facts: those that some pushes meet.
pub type FactSet = u64;

/// What looking a position up costs, beyond finding the player's reach.
const LOOKUP: Work = 90;

pub enum SearchVerdict {
    /// The boxes cannot win without a forbidden push.
    NoWin,
    /// They can. If they are all the boxes, there is a win that meets only these facts.
    Win(FactSet),
    Undecided,
}

/// The pushes that a search may make.
pub trait Restriction<const N: usize> {
    /// Where a box may be moved to, by the side that the player is on.
    fn allowed(&self, mode: Mode) -> &Sided<N>;

    /// The facts that a push meets, or `None` if it is forbidden. `after` has the boxes after it.
    fn facts(&self, push: Push, after: Bits<N>) -> Option<FactSet>;
}

pub struct TwoWaySearch<'a, const N: usize> {
    floor: &'a Floor<N>,
    /// Which end reached each position, and the facts met on the way from that end.
    seen: FxHashMap<PositionKey<N>, (Mode, FactSet)>,
    /// By mode. An end that has got through to the far side can prove nothing, and has no queue.
    queues: [Option<VecDeque<(State<N>, FactSet)>>; 2],
    win: Option<FactSet>,
}

/// The boxes, and the first square of the player's reach.
#[derive(PartialEq, Eq)]
struct PositionKey<const N: usize>(Bits<N>, Spot);

impl<const N: usize> Hash for PositionKey<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.fingerprint(self.1.0.into()));
    }
}

impl<'a, const N: usize> TwoWaySearch<'a, N> {
    pub fn new(floor: &'a Floor<N>) -> Self {
        Self {
            floor,
            seen: FxHashMap::default(),
            queues: [None, None],
            win: None,
        }
    }

    /// Searches forwards from this position.
    pub fn start_from(&mut self, boxes: Bits<N>, player: Spot, meter: &mut Meter) {
        self.queues[Mode::Push as usize] = Some(VecDeque::new());
        self.add(Mode::Push, boxes, player, 0, meter);
    }

    /// Searches backwards from boxes on these goals, wherever the player may be.
    pub fn finish_on(&mut self, goals: Bits<N>, meter: &mut Meter) {
        self.queues[Mode::Pull as usize] = Some(VecDeque::new());
        let regions = self.floor.regions(self.floor.squares - goals);
        for player in regions.filter_map(Bits::first) {
            self.add(Mode::Pull, goals, player, 0, meter);
        }
    }

    /// Takes note of a position that one end can reach without a forbidden push.
    pub fn add(
        &mut self,
        mode: Mode,
        boxes: Bits<N>,
        player: Spot,
        met: FactSet,
        meter: &mut Meter,
    ) {
        meter.spend(cost::flood(N) + LOOKUP);
        let (floor, state) = (self.floor, self.floor.state(boxes, player));
        match self
            .seen
            .entry(PositionKey(boxes, state.reach.first().unwrap_or(player)))
        {
            Entry::Occupied(entry) => {
                let (other_mode, other_met) = *entry.get();
                if other_mode != mode {
                    self.win = Some(met | other_met);
                }
            }
            Entry::Vacant(entry) => {
                entry.insert((mode, met));
                let queue = &mut self.queues[mode as usize];
                let is_through = boxes.is_within(floor.targets(mode))
                    && (mode == Mode::Push || state.reach.has(floor.player));
                if is_through {
                    *queue = None;
                } else if let Some(queue) = queue {
                    queue.push_back((state, met));
                }
            }
        }
    }

    pub fn run(
        mut self,
        restriction: &impl Restriction<N>,
        work: Work,
        meter: &mut Meter,
    ) -> Result<SearchVerdict, GaveUp> {
        let end = meter.spent() + work;
        while self.win.is_none() && meter.spent() < end {
            meter.spend_and_check(cost::flood(N))?;
            // The end with fewer positions waiting is the likelier to run out.
            let ends = [Mode::Push, Mode::Pull].into_iter().zip(&mut self.queues);
            let open = ends.filter_map(|(mode, queue)| Some((mode, queue.as_mut()?)));
            let Some((mode, queue)) = open.min_by_key(|(_, queue)| queue.len()) else {
                return Ok(SearchVerdict::Win(FactSet::MAX));
            };
            let Some((state, met)) = queue.pop_front() else {
                return Ok(SearchVerdict::NoWin);
            };
            self.expand(mode, &state, met, restriction, meter);
        }
        Ok(self
            .win
            .map_or(SearchVerdict::Undecided, SearchVerdict::Win))
    }

    fn expand(
        &mut self,
        mode: Mode,
        state: &State<N>,
        met: FactSet,
        restriction: &impl Restriction<N>,
        meter: &mut Meter,
    ) {
        let (floor, allowed) = (self.floor, restriction.allowed(mode));
        if mode == Mode::Push
            && !deadlock::jammed(floor, state.boxes, allowed.any()).is_within(floor.goals)
        {
            return;
        }
        for side in Direction::ALL {
            for spot in floor.movable(mode, state, side, *allowed.on(side)) {
                let to = floor.next(spot, mode.heading(side));
                let boxes = state.boxes.moved(spot, to);
                // A pull is the undoing of a push.
                let (from, after) = match mode {
                    Mode::Push => (spot, boxes),
                    Mode::Pull => (to, state.boxes),
                };
                let direction = side.opposite();
                if let Some(facts) = restriction.facts(Push { from, direction }, after) {
                    self.add(mode, boxes, floor.next(to, side), met | facts, meter);
                }
            }
        }
    }
}

//! Looks for a solution with little waste, to meet the relaxed search's bound from above.
//!
//! Where the relaxed search lets a box vanish, this one packs it on a goal for good. Positions with
//! the same number of boxes packed share a queue, least waste first, and the queues take turns. So it
//! finds a good solution early, and better ones later. It proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use super::packing_check::PackingCheck;
use super::potentials::Potentials;
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis, MacroMove, Mode, Openness, State};
use crate::sokoban::cost;
use crate::sokoban::deadlock::{self, Examined};
use crate::sokoban::meter::held;
use crate::sokoban::solver::bounds::Bounds;
use crate::sokoban::solver::route;
use crate::sokoban::solver::strategy::{StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::{IndexKey, NodeId, Tree};

/// Passing up the chance to pack a box delays a move as much as this waste would.
const DELAY_FOR_NOT_PACKING: u16 = 2;
/// Of the ways to pack a box in one position, this many are tried.
const MOST_PACKINGS: usize = 3;

#[derive(Clone, Copy)]
struct WasteSoFar<const N: usize> {
    /// The least waste with which the position has been reached.
    waste: u16,
    /// The waste and the delays on the way here.
    delay: u16,
    packed: Bits<N>,
}

/// A single push, or a trip that packs a box. A box that is packed where it stands has a trip of no length.
#[derive(Clone, Copy)]
struct QueuedTrip {
    parent: NodeId,
    trip: MacroMove,
    packs: bool,
    waste: u16,
}

pub struct LowWasteSearch<const N: usize> {
    bounds: Arc<Bounds>,
    potentials: Potentials<N>,
    check: PackingCheck<N>,
    tree: Tree<N>,
    branches: Vec<WasteSoFar<N>>,
    queued: Vec<QueuedTrip>,
    /// For each number of boxes packed, delays and indices into `queued`. The newest wins a tie.
    queues: Vec<BinaryHeap<(Reverse<u16>, u32)>>,
    turn: usize,
    /// A node to expand before any move is taken.
    due: Option<(NodeId, State<N>)>,
}

impl<const N: usize> Strategy<N> for LowWasteSearch<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let floor = &analysis.floor;
        data.meter.spend_and_check(cost::best_first_step(N))?;
        match self.due {
            Some((id, state)) if state.boxes == floor.goals => {
                let mut trips = self.tree.trips_to(id);
                trips.retain(|trip| trip.from != trip.to);
                self.bounds
                    .offer(route::tidied(floor, data, &trips, self.bounds.metric)?);
                self.due = None;
            }
            Some((id, state)) => {
                self.expand(floor, data, id, &state)?;
                self.due = None;
            }
            None => match self.take_trip() {
                Some((delay, queued)) => self.due = self.enter(floor, data, queued, delay),
                None => return Ok(self.bounds.verdict_or(StepResult::Inconclusive)),
            },
        }
        Ok(self.bounds.verdict_or(StepResult::Searching))
    }

    fn bytes(&self) -> usize {
        let queues: usize = self.queues.iter().map(BinaryHeap::capacity).sum();
        self.tree.bytes()
            + self.check.bytes()
            + held(&self.branches)
            + held(&self.queued)
            + queues * size_of::<(u16, u32)>()
    }
}

impl<const N: usize> LowWasteSearch<N> {
    pub fn new(floor: &Floor<N>, potentials: Potentials<N>, bounds: Arc<Bounds>) -> Self {
        let tree = Tree::with_roots(floor, Mode::Push);
        Self {
            bounds,
            check: PackingCheck::new(floor, &potentials.free_pushes),
            potentials,
            due: Some((NodeId::FIRST, tree.state(floor, NodeId::FIRST))),
            tree,
            branches: vec![WasteSoFar {
                waste: 0,
                delay: 0,
                packed: Bits::EMPTY,
            }],
            queued: Vec::new(),
            queues: vec![BinaryHeap::new(); floor.goals.len() + 1],
            turn: 0,
        }
    }

    /// The least delayed trip of the next queue that has any.
    fn take_trip(&mut self) -> Option<(u16, QueuedTrip)> {
        (0..self.queues.len()).find_map(|_| {
            self.turn = (self.turn + 1) % self.queues.len();
            let (Reverse(delay), index) = self.queues[self.turn].pop()?;
            Some((delay, self.queued[index as usize]))
        })
    }

    /// Makes a trip, unless that cannot lead to a better solution.
    fn enter(
        &mut self,
        floor: &Floor<N>,
        data: &mut ThreadData<N>,
        queued: QueuedTrip,
        delay: u16,
    ) -> Option<(NodeId, State<N>)> {
        let QueuedTrip {
            parent,
            trip,
            packs,
            waste,
        } = queued;
        if !self
            .bounds
            .could_improve(self.potentials.least_pushes + usize::from(waste))
        {
            return None;
        }
        let boxes = self.tree.node(parent).boxes.moved(trip.from, trip.to);
        let (key, state) = (IndexKey::of(&boxes), floor.state(boxes, trip.player));
        if let Some(known) = self.tree.find(key, &state).filter(|_| trip.from != trip.to) {
            let least = &mut self.branches[known.index()].waste;
            if *least <= waste {
                return None;
            }
            *least = waste;
        }
        if data.detectors[Mode::Push as usize].recognises(trip.to, &state, &mut data.meter) {
            return None;
        }
        let packed =
            self.branches[parent.index()].packed | Bits::from_iter(packs.then_some(trip.to));
        self.branches.push(WasteSoFar {
            waste,
            delay,
            packed,
        });
        Some((self.tree.add(key, boxes, parent, trip), state))
    }

    fn expand(
        &mut self,
        floor: &Floor<N>,
        data: &mut ThreadData<N>,
        parent: NodeId,
        state: &State<N>,
    ) -> Result<(), GaveUp> {
        let Examined::Open(moves) = data.examine(floor, Mode::Push, state)? else {
            return Ok(());
        };
        data.meter.count_position();
        let (branch, packings) = (
            self.branches[parent.index()],
            self.packings(floor, data, parent, state)?,
        );
        let mut enqueue = |trip, packs, waste: u16, delay: u16| {
            let delay = Reverse(branch.delay.saturating_add(waste + delay));
            self.queues[branch.packed.len() + usize::from(packs)]
                .push((delay, self.queued.len() as u32));
            let waste = branch.waste.saturating_add(waste);
            self.queued.push(QueuedTrip {
                parent,
                trip,
                packs,
                waste,
            });
        };
        let delay = if packings.is_empty() {
            0
        } else {
            DELAY_FOR_NOT_PACKING
        };
        for side in Direction::ALL {
            let movable = floor.movable(Mode::Push, state, side, *moves.live.on(side));
            for from in (movable & moves.sufficient) - branch.packed {
                let (to, player) = (floor.next(from, side.opposite()), from);
                let waste = self.potentials.push_waste(floor, to, side) as u16;
                enqueue(MacroMove { from, to, player }, false, waste, delay);
            }
        }
        packings
            .into_iter()
            .rev()
            .for_each(|trip| enqueue(trip, true, 0, 0));
        Ok(())
    }

    /// Trips that take a box home without waste, and leave the others as good a choice of goals.
    /// Those that keep the floor most open come first, and then those that go deepest.
    fn packings(
        &mut self,
        floor: &Floor<N>,
        data: &mut ThreadData<N>,
        id: NodeId,
        state: &State<N>,
    ) -> Result<Vec<MacroMove>, GaveUp> {
        let (packed, player) = (
            self.branches[id.index()].packed,
            self.tree.node(id).trip.player,
        );
        let (loose, free) = (state.boxes - packed, &self.potentials.free_pushes);
        let openness = data.movegen.load(floor, state.boxes);
        for from in deadlock::movable(floor, Mode::Push, state, free) & loose {
            let before = data.movegen.stops().len();
            data.movegen
                .explore(floor, Mode::Push, state, free, from, usize::MAX);
            data.meter.spend_and_check(cost::macro_moves(
                data.movegen.stops().len() - before,
                state.boxes.len(),
                N,
            ))?;
        }
        let trips = data
            .movegen
            .stops()
            .iter()
            .map(|stop| (stop.openness, stop.trip(floor)));
        let in_place = (loose & floor.goals).into_iter().map(|to| {
            (
                openness,
                MacroMove {
                    from: to,
                    to,
                    player,
                },
            )
        });
        let is_home =
            |(_, trip): &(_, MacroMove)| self.potentials.is_home(floor, trip.to, trip.player);
        let with_toll =
            |(openness, trip): (_, MacroMove)| (openness, self.potentials.toll(trip.to), trip);
        let mut found = Vec::from_iter(trips.chain(in_place).filter(is_home).map(with_toll));
        sort_packings(&mut found);

        let (mut before, mut packings) = (None, Vec::new());
        for (.., trip) in found {
            data.meter.spend_and_check(0)?;
            let before =
                *before.get_or_insert_with(|| self.check.unmatched(floor, data, packed, loose));
            if self
                .check
                .unmatched(floor, data, packed.with(trip.to), loose.without(trip.from))
                <= before
            {
                packings.push(trip);
            }
            if packings.len() == MOST_PACKINGS {
                break;
            }
        }
        Ok(packings)
    }
}

/// The most open floor first, and then the least toll.
fn sort_packings(packings: &mut [(Openness, i32, MacroMove)]) {
    packings.sort_by_key(|&(openness, toll, _)| (openness.regions, openness.blocked_loops, toll));
}

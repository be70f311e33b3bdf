//! Can some of the boxes, alone on the board, each be brought onto a goal?

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, Floor, LevelAnalysis, MacroMove, Mode, MoveGenerator, Spot, SpotMap, State, Stop,
};
use crate::sokoban::cost;
use crate::sokoban::deadlock::{DeadlockDetector, Examined};
use crate::sokoban::meter::{Meter, held};
use crate::sokoban::solver::tree::{IndexKey, NodeId, Tree};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relaxation {
    /// The boxes stay on the board, so the answer is exact.
    None,
    /// A box vanishes as soon as it could be taken to a goal. The search is far smaller, and
    /// "dead" is still a proof, but it cannot see trouble with packing.
    Vanishing,
}

pub enum SubsetResult {
    /// Every move has been tried, short of those that a deadlock rule forbids.
    Dead,
    Solved(Vec<MacroMove>),
}

/// What all subset searches of one level share.
pub struct SubsetTools<const N: usize> {
    pub detector: DeadlockDetector<N>,
    pub movegen: MoveGenerator,
    pub goal_distance: SpotMap<u16>,
}

impl<const N: usize> SubsetTools<N> {
    pub fn new(analysis: &LevelAnalysis<N>) -> Self {
        let floor = &analysis.floor;
        Self {
            detector: DeadlockDetector::for_subsets(floor, *analysis.live(Mode::Push)),
            movegen: MoveGenerator::new(floor),
            goal_distance: analysis
                .lone_box
                .distance_map(floor, Mode::Pull, floor.goals),
        }
    }
}

/// Fewer boxes off goals, then fewer regions of floor, then less distance to go.
type Promise = Reverse<(u16, i16, u32)>;

#[derive(Clone, Copy)]
struct PendingTrip {
    parent: NodeId,
    trip: MacroMove,
    vanishes: bool,
}

/// A greedy best-first search that can be run a step at a time.
pub struct SubsetSearch<const N: usize> {
    pub relaxation: Relaxation,
    tree: Tree<N>,
    pending: Vec<PendingTrip>,
    /// Indices into `pending`. Among equals the newest comes first.
    queue: BinaryHeap<(Promise, u32)>,
    /// A node to expand before any move is chosen.
    due: Option<NodeId>,
}

impl<const N: usize> SubsetSearch<N> {
    pub fn new(boxes: Bits<N>, player: Spot, relaxation: Relaxation) -> Self {
        let tree = Tree::rooted(boxes, [player]);
        let due = tree.roots().next();
        Self {
            relaxation,
            tree,
            pending: Vec::new(),
            queue: BinaryHeap::new(),
            due,
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
            + held(&self.pending)
            + self.queue.capacity() * size_of::<(Promise, u32)>()
    }

    pub fn step(
        &mut self,
        floor: &Floor<N>,
        tools: &mut SubsetTools<N>,
        meter: &mut Meter,
    ) -> Result<Option<SubsetResult>, GaveUp> {
        meter.spend_and_check(cost::subset_step(N))?;
        let (id, state) = match self.due {
            Some(id) => (id, self.tree.state(floor, id)),
            None => {
                let Some((_, index)) = self.queue.pop() else {
                    return Ok(Some(SubsetResult::Dead));
                };
                let PendingTrip {
                    parent,
                    trip,
                    vanishes,
                } = self.pending[index as usize];
                let others = self.tree.node(parent).boxes.without(trip.from);
                let boxes = if vanishes {
                    others
                } else {
                    others.with(trip.to)
                };
                let (key, state) = (IndexKey::of(&boxes), floor.state(boxes, trip.player));
                if self.tree.find(key, &state).is_some()
                    || (!vanishes && tools.detector.recognises(trip.to, &state, meter))
                {
                    return Ok(None);
                }
                (
                    *self.due.insert(self.tree.add(key, boxes, parent, trip)),
                    state,
                )
            }
        };
        if state.boxes.is_within(floor.goals) {
            return Ok(Some(SubsetResult::Solved(self.tree.trips_to(id))));
        }
        self.expand(floor, tools, id, &state, meter)?;
        self.due = None;
        Ok(None)
    }

    fn expand(
        &mut self,
        floor: &Floor<N>,
        tools: &mut SubsetTools<N>,
        parent: NodeId,
        state: &State<N>,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let SubsetTools {
            detector,
            movegen,
            goal_distance,
        } = tools;
        let Examined::Open(moves) = detector.examine(floor, &mut movegen.islands, state, meter)?
        else {
            return Ok(());
        };
        meter.count_position();
        let openness = movegen.load(floor, state.boxes);
        let may_vanish = self.relaxation == Relaxation::Vanishing;
        let is_home = |stop: &&Stop| floor.goals.has(stop.to);
        let mut way_home = None;
        for from in if may_vanish {
            moves.boxes
        } else {
            moves.sufficient
        } {
            let before = movegen.stops().len();
            movegen.explore(floor, Mode::Push, state, &moves.live, from, usize::MAX);
            let stops = &movegen.stops()[before..];
            meter.spend(cost::macro_moves(stops.len(), state.boxes.len(), N));
            way_home = stops.iter().find(is_home).copied().filter(|_| may_vanish);
            if way_home.is_some() {
                break;
            }
        }

        let astray = (state.boxes - floor.goals).count() as u16;
        let to_goal = |spot| u32::from(goal_distance[spot]);
        let distance: u32 = state.boxes.into_iter().map(to_goal).sum();
        // Single pushes reach everything. The longer trips are only short cuts to a solution.
        let is_worth_trying = |stop: &&Stop| {
            moves.sufficient.has(stop.from)
                && (stop.length == 1 || is_home(stop) || stop.openness.regions < openness.regions)
        };
        let stops = movegen.stops().iter().filter(is_worth_trying);
        for stop in way_home.iter().chain(stops.filter(|_| way_home.is_none())) {
            let astray =
                astray + u16::from(!is_home(&stop)) - u16::from(!floor.goals.has(stop.from));
            let distance = distance + to_goal(stop.to) - to_goal(stop.from);
            self.queue.push((
                Reverse((astray, stop.openness.regions, distance)),
                self.pending.len() as u32,
            ));
            self.pending.push(PendingTrip {
                parent,
                trip: stop.trip(floor),
                vanishes: way_home.is_some(),
            });
        }
        Ok(())
    }
}

//! Best-first search, one push or pull at a time, by matching distance.
//!
//! The matching distance never overestimates. So when the cost so far counts in full, this is A*,
//! and the first solution is the cheapest. The distance can fall by more than one a push, since it
//! allows the player either side of a box, so a position reached more cheaply is expanded again.

use super::meeting::Published;
use super::strategy::{Coverage, StepResult, Stepped};
use super::thread_data::ThreadData;
use super::tree::{IndexKey, NodeId, Tree, TreeStep};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Assignment, Bits, Distances, Floor, LevelAnalysis, MacroMove, Mode, Pricing, Sided, Spot,
    SpotMap, State,
};
use crate::sokoban::cost;
use crate::sokoban::deadlock::Examined;
use crate::sokoban::meter::{Meter, held};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    FewestPushes,
    FewestMoves,
    /// Any solution will do.
    Greedy,
}

/// In a greedy order, the distance left counts this many times the pushes made.
const GREED: u32 = 8;

/// A move that has been priced but not made. Most never are, so this is all that they cost.
#[derive(Clone, Copy)]
struct QueuedMove {
    parent: NodeId,
    cost: u32,
    from: Spot,
    side: Direction,
}

pub struct BestFirst<const N: usize> {
    mode: Mode,
    order: Priority,
    tree: Tree<N>,
    published: Published,
    /// A cost at which each node's position has been expanded. A cheaper way there gets a new node.
    cheapest: Vec<u32>,
    assignment: Assignment<N>,
    /// Moves by estimated total. Taking the newest first favours the deepest.
    queue: Vec<Vec<QueuedMove>>,
    lowest: usize,
    queued: usize,
    /// Nodes to expand before anything else, with their costs.
    due: Vec<(NodeId, u32)>,
    walk: SpotMap<u16>,
}

impl<const N: usize> BestFirst<N> {
    pub fn new(
        analysis: &LevelAnalysis<N>,
        mode: Mode,
        order: Priority,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let floor = &analysis.floor;
        let distances =
            Distances::new(floor, &analysis.lone_box, mode, floor.targets(mode), meter)?;
        let tree = Tree::with_roots(floor, mode);
        // A proof visits every position whose bound is too low, so a tight bound repays its cost.
        let pricing = match order {
            Priority::Greedy => Pricing::Rough,
            Priority::FewestPushes | Priority::FewestMoves => Pricing::Exact,
        };
        Ok(Self {
            mode,
            order,
            due: tree.roots().map(|root| (root, 0)).collect(),
            cheapest: vec![0; tree.len()],
            tree,
            published: Published::default(),
            assignment: Assignment::new(distances, pricing),
            queue: Vec::new(),
            lowest: 0,
            queued: 0,
            walk: SpotMap::new(floor.numbering.spots(), 0),
        })
    }

    pub fn tree(&self) -> &Tree<N> {
        &self.tree
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
            + self.published.bytes()
            + held(&self.cheapest)
            + self.assignment.bytes()
            + self.queued * size_of::<QueuedMove>()
    }

    /// In an exact order, no solution costs less than this.
    pub fn lower_bound(&self) -> usize {
        self.lowest
    }

    /// Tries one move. A solution is a position that `opposite`, grown from the other end, has too.
    pub fn step(
        &mut self,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
        opposite: &Tree<N>,
    ) -> Stepped {
        let floor = &analysis.floor;
        let state = if let Some(&(id, _)) = self.due.last() {
            self.tree.state(floor, id)
        } else {
            data.meter.spend_and_check(cost::best_first_step(N))?;
            let Some(queued) = self.take_move() else {
                // Only the detector discards anything here.
                return Ok(Coverage::Complete.exhausted());
            };
            let (from, to) = (
                queued.from,
                floor.next(queued.from, self.mode.heading(queued.side)),
            );
            let player = floor.next(to, queued.side);
            let trip = MacroMove { from, to, player };
            let boxes = self.tree.node(queued.parent).boxes.moved(from, to);
            let (key, state) = (IndexKey::of(&boxes), floor.state(boxes, player));
            // Counting footsteps, it matters exactly where the player stands.
            let mut identity = state;
            if self.order == Priority::FewestMoves {
                identity.reach = Bits::only(player);
            }
            // This comes first because a level that starts solved is won on returning to its start.
            let step = TreeStep {
                parent: queued.parent,
                trip,
                boxes,
                key,
            };
            let mut met = self.tree.meet(floor, self.mode, step, opposite);
            if self.order == Priority::Greedy {
                let meeting = &data.shared.meeting;
                meeting.publish(self.mode, &self.tree, &mut self.published, &mut data.meter);
                met = met.or_else(|| meeting.meet(floor, self.mode, &mut self.tree, step));
            }
            if let Some(trips) = met {
                return Ok(StepResult::Solved(trips));
            }
            if let Some(known) = self.tree.find(key, &identity) {
                let cheapest = &mut self.cheapest[known.index()];
                if self.order == Priority::Greedy || *cheapest <= queued.cost {
                    return Ok(StepResult::Searching);
                }
                *cheapest = queued.cost;
            }
            if data.detectors[self.mode as usize].recognises(to, &state, &mut data.meter) {
                return Ok(StepResult::Searching);
            }
            let id = self.tree.add(key, boxes, queued.parent, trip);
            self.cheapest.push(queued.cost);
            self.due.push((id, queued.cost));
            state
        };
        self.expand(floor, data, &state)?;
        self.due.pop();
        Ok(StepResult::Searching)
    }

    fn take_move(&mut self) -> Option<QueuedMove> {
        loop {
            let bucket = self.queue.get_mut(self.lowest)?;
            if let Some(queued) = bucket.pop() {
                return Some(queued);
            }
            self.lowest += 1;
        }
    }

    /// Prices the moves of the last node in `due`.
    fn expand(
        &mut self,
        floor: &Floor<N>,
        data: &mut ThreadData<N>,
        state: &State<N>,
    ) -> Result<(), GaveUp> {
        let &(parent, cost) = self.due.last().expect("a node in hand");
        let Examined::Open(options) = data.examine(floor, self.mode, state)? else {
            return Ok(());
        };
        self.assignment.load(state.boxes, &mut data.meter)?;
        data.meter.count_position();
        let mut candidates = options.sufficient;
        if self.order == Priority::FewestMoves {
            candidates = options.boxes;
            data.meter.spend(4 * cost::flood(N));
            let player = Bits::only(self.tree.node(parent).trip.player);
            floor.measure_walks(player, state.reach, &mut self.walk);
        }
        let movable =
            Sided::from_fn(|side| floor.movable(self.mode, state, side, *options.live.on(side)));
        for from in candidates {
            self.assignment.lift(from, &mut data.meter)?;
            let can_move = |&side: &Direction| movable.on(side).has(from);
            for side in Direction::ALL.into_iter().filter(can_move) {
                let to = floor.next(from, self.mode.heading(side));
                let left = self.assignment.total_with(to);
                let cost = cost + 1 + u32::from(self.walk[floor.next(from, side)]);
                let estimate = match self.order {
                    Priority::Greedy => cost / GREED + left,
                    _ => cost + left,
                } as usize;
                if estimate >= self.queue.len() {
                    self.queue.resize_with(estimate + 1, Vec::new);
                }
                let bucket = &mut self.queue[estimate];
                self.queued -= bucket.capacity();
                bucket.push(QueuedMove {
                    parent,
                    cost,
                    from,
                    side,
                });
                self.queued += bucket.capacity();
                self.lowest = self.lowest.min(estimate);
                data.meter.spend(cost::best_first_move(state.boxes.len()));
            }
        }
        Ok(())
    }
}

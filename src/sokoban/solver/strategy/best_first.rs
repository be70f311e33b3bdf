//! Best-first search, one push or pull at a time, by matching distance.
//!
//! The matching distance never overestimates. So when the cost so far counts in full, this is A*,
//! and the first solution is the cheapest. The distance can fall by more than one a push, since it
//! allows the player either side of a box, so a position reached more cheaply is expanded again.

use super::Progress;
use super::tree::{Key, NodeId, Tree};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{
    Assignment, Bits, Distances, Floor, Pricing, Spot, SpotMap, Stance, Way,
};
use crate::sokoban::solver::deadlock::Verdict;
use crate::sokoban::solver::meter::{Meter, held};
use crate::sokoban::solver::route::Leg;
use crate::sokoban::solver::workshop::{Survey, Workshop};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    FewestPushes,
    FewestMoves,
    /// Any solution will do.
    Greedy,
}

/// In a greedy order, the distance left counts this many times the pushes made.
const GREED: u32 = 8;

/// A move that has been priced but not made. Most never are, so this is all that they cost.
#[derive(Clone, Copy)]
struct Offer {
    parent: NodeId,
    cost: u32,
    from: Spot,
    side: Direction,
}

pub struct BestFirst<const N: usize> {
    way: Way,
    order: Order,
    tree: Tree<N>,
    /// A cost at which each node's position has been expanded. A cheaper way there gets a new node.
    cheapest: Vec<u32>,
    assignment: Assignment<N>,
    /// Offers by estimated total. Taking the newest first favours the deepest.
    queue: Vec<Vec<Offer>>,
    lowest: usize,
    queued: usize,
    /// Nodes to expand before anything else, with their costs.
    due: Vec<(NodeId, u32)>,
    walk: SpotMap<u16>,
}

impl<const N: usize> BestFirst<N> {
    pub fn new(
        survey: &Survey<N>,
        way: Way,
        order: Order,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let floor = &survey.floor;
        let distances = Distances::new(floor, &survey.lanes, way, floor.targets(way), meter)?;
        let tree = Tree::planted(floor, way);
        // A proof visits every position whose bound is too low, so a tight bound repays its cost.
        let pricing = match order {
            Order::Greedy => Pricing::Rough,
            Order::FewestPushes | Order::FewestMoves => Pricing::Exact,
        };
        Ok(Self {
            way,
            order,
            due: tree.roots().map(|root| (root, 0)).collect(),
            cheapest: vec![0; tree.len()],
            tree,
            assignment: Assignment::new(distances, pricing),
            queue: Vec::new(),
            lowest: 0,
            queued: 0,
            walk: SpotMap::new(floor.frame.spots(), 0),
        })
    }

    pub fn tree(&self) -> &Tree<N> {
        &self.tree
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes()
            + held(&self.cheapest)
            + self.assignment.bytes()
            + self.queued * size_of::<Offer>()
    }

    /// In an exact order, no solution costs less than this.
    pub fn lower_bound(&self) -> usize {
        self.lowest
    }

    /// Tries one move. A solution is a position that `opposite`, grown the other way, has too.
    pub fn step(
        &mut self,
        survey: &Survey<N>,
        shop: &mut Workshop<N>,
        opposite: &Tree<N>,
    ) -> Result<Progress, GaveUp> {
        let floor = &survey.floor;
        let stance = if let Some(&(id, _)) = self.due.last() {
            self.tree.stance(floor, id)
        } else {
            shop.meter.spend_and_check(100 + Meter::flood_cost(N))?;
            let Some(offer) = self.take_offer() else {
                return Ok(Progress::Exhausted);
            };
            let to = floor.next(offer.from, self.way.heading(offer.side));
            let leg = Leg {
                from: offer.from,
                to,
                player: floor.next(to, offer.side),
            };
            let boxes = self
                .tree
                .node(offer.parent)
                .boxes
                .without(leg.from)
                .with(to);
            let (key, stance) = (Key::of(&boxes), floor.stance(boxes, leg.player));
            // Counting footsteps, it matters exactly where the player stands.
            let identity = match self.order {
                Order::FewestMoves => Stance {
                    boxes,
                    reach: Bits::only(leg.player),
                },
                _ => stance,
            };
            // This comes first because a level that starts solved is won on returning to its start.
            if let Some(there) = opposite.find(key, &stance) {
                let here = self.tree.add(key, boxes, offer.parent, leg);
                return Ok(Progress::Solved(
                    self.tree.joined(self.way, here, opposite, there),
                ));
            }
            if let Some(known) = self.tree.find(key, &identity) {
                let cheapest = &mut self.cheapest[known.index()];
                if self.order == Order::Greedy || *cheapest <= offer.cost {
                    return Ok(Progress::Searching);
                }
                *cheapest = offer.cost;
            }
            if shop.judges[self.way as usize].recognises(to, &stance, &mut shop.meter) {
                return Ok(Progress::Searching);
            }
            let id = self.tree.add(key, boxes, offer.parent, leg);
            self.cheapest.push(offer.cost);
            self.due.push((id, offer.cost));
            stance
        };
        self.expand(floor, shop, &stance)?;
        self.due.pop();
        Ok(Progress::Searching)
    }

    fn take_offer(&mut self) -> Option<Offer> {
        loop {
            let bucket = self.queue.get_mut(self.lowest)?;
            if let Some(offer) = bucket.pop() {
                return Some(offer);
            }
            self.lowest += 1;
        }
    }

    /// Prices the moves of the last node in `due`.
    fn expand(
        &mut self,
        floor: &Floor<N>,
        shop: &mut Workshop<N>,
        stance: &Stance<N>,
    ) -> Result<(), GaveUp> {
        let &(parent, cost) = self.due.last().expect("a node in hand");
        let Verdict::Open(options) = shop.examine(floor, self.way, stance)? else {
            return Ok(());
        };
        self.assignment.load(stance.boxes, &mut shop.meter)?;
        shop.meter.count_position();
        let mut candidates = options.urgent;
        if self.order == Order::FewestMoves {
            candidates = options.boxes;
            shop.meter.spend(4 * Meter::flood_cost(N));
            floor.measure_walks(
                Bits::only(self.tree.node(parent).leg.player),
                stance.reach,
                &mut self.walk,
            );
        }
        let movable = Direction::ALL
            .map(|side| floor.movable(self.way, stance, side, *options.live.on(side)));
        for from in candidates {
            self.assignment.lift(from, &mut shop.meter)?;
            for side in Direction::ALL
                .into_iter()
                .filter(|&side| movable[side as usize].has(from))
            {
                let left = self
                    .assignment
                    .total_with(floor.next(from, self.way.heading(side)));
                let cost = cost + 1 + u32::from(self.walk[floor.next(from, side)]);
                let estimate = match self.order {
                    Order::Greedy => cost / GREED + left,
                    _ => cost + left,
                } as usize;
                if estimate >= self.queue.len() {
                    self.queue.resize_with(estimate + 1, Vec::new);
                }
                let bucket = &mut self.queue[estimate];
                self.queued -= bucket.capacity();
                bucket.push(Offer {
                    parent,
                    cost,
                    from,
                    side,
                });
                self.queued += bucket.capacity();
                self.lowest = self.lowest.min(estimate);
                shop.meter.spend(30 + u64::from(stance.boxes.count()));
            }
        }
        Ok(())
    }
}

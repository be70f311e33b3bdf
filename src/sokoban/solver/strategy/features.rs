//! Feature-space search: the engine of every strategy that moves a box a whole trip at a time.
//!
//! A [`Guide`] ranks each position by a few coarse features. Positions whose leading features agree
//! share a *cell*, and the cells take turns, so no single kind of progress can starve the others. A
//! position belongs to the cell of the best position on its path, so getting worse opens no new
//! cell. Within a cell the search prefers paths with the fewest moves that no advisor suggested.
//! Guides only order the moves: unless one takes boxes away, every move is tried in the end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Progress;
use super::guide::{ADVISORS, Child, Guide, Rank, Scene};
use super::tree::{Key, NodeId, Tree};
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Floor, Spot, Stance, Way};
use crate::sokoban::solver::deadlock::{self, Verdict};
use crate::sokoban::solver::meter::{Meter, held};
use crate::sokoban::solver::workshop::{Survey, Workshop};

/// Of a position's hundreds of moves, few are ever tried. This many are stored, and four times as
/// many whenever they run out.
const FIRST_QUOTA: u32 = 8;

/// An advisor's choice often proves dead, so each has a few in reserve.
const RESERVES: u8 = 4;

/// The stops that one position may have on a huge level, shared among its boxes.
const MOST_STOPS: usize = 20_000;

/// A node's place in the search.
#[derive(Clone, Copy)]
struct Branch {
    /// The unadvised moves on the path here.
    weight: u32,
    /// The best rank on the path here.
    anchor: Rank,
    cell: u32,
    /// The stored moves not yet tried, best first, as a range of `FeatureSearch::children`.
    untried: (u32, u32),
    /// How many moves to store next time, or 0 if all have been.
    quota: u32,
    /// The advisors whose choice has yet to be tried.
    advisors: u8,
}

struct Cell {
    key: Rank,
    /// Each node's best untried move: its weight and rank.
    queue: BinaryHeap<Reverse<(u32, Rank, NodeId)>>,
}

pub struct FeatureSearch<const N: usize> {
    way: Way,
    guide: Box<dyn Guide<N>>,
    tree: Tree<N>,
    branches: Vec<Branch>,
    children: Vec<Child>,
    /// Sorted by key, so the best comes first.
    order: Vec<u32>,
    cells: Vec<Cell>,
    cursor: usize,
    is_best_cells_turn: bool,
    /// Nodes whose moves must be generated before anything else is chosen.
    due: Vec<(NodeId, u8)>,
    best: (Rank, NodeId),
    fresh: Vec<Child>,
}

impl<const N: usize> FeatureSearch<N> {
    pub fn new(floor: &Floor<N>, way: Way, guide: Box<dyn Guide<N>>) -> Self {
        let tree = Tree::planted(floor, way);
        let mut due: Vec<_> = tree.roots().map(|root| (root, 0)).collect();
        due.reverse();
        Self {
            way,
            guide,
            branches: vec![Branch::new(0, Rank::WORST); tree.len()],
            children: Vec::new(),
            order: Vec::new(),
            cells: Vec::new(),
            cursor: 0,
            is_best_cells_turn: true,
            best: (Rank::WORST, due[0].0),
            due,
            tree,
            fresh: Vec::new(),
        }
    }

    pub fn tree(&self) -> &Tree<N> {
        &self.tree
    }

    /// The best-ranked position found so far.
    pub fn best(&self) -> NodeId {
        self.best.1
    }

    pub fn best_boxes(&self) -> Bits<N> {
        self.tree.node(self.best()).boxes
    }

    pub fn bytes(&self) -> usize {
        let queued: usize = self.cells.iter().map(|cell| cell.queue.capacity()).sum();
        self.tree.bytes()
            + held(&self.branches)
            + held(&self.children)
            + held(&self.fresh)
            + queued * size_of::<(u32, Rank, NodeId)>()
            + self.guide.bytes()
    }

    /// Tries one move. A solution is a position that `opposite`, grown the other way, has too.
    pub fn step(
        &mut self,
        survey: &Survey<N>,
        shop: &mut Workshop<N>,
        opposite: &Tree<N>,
    ) -> Result<Progress, GaveUp> {
        let (id, stance) = match self.due.last() {
            Some(&(id, _)) => (id, self.tree.stance(&survey.floor, id)),
            None => {
                shop.meter.spend_and_check(150 + Meter::flood_cost(N))?;
                let Some(parent) = self.choose() else {
                    return Ok(Progress::Exhausted);
                };
                let Some(entered) = self.enter(&survey.floor, shop, parent) else {
                    return Ok(Progress::Searching);
                };
                entered
            }
        };
        let alive = self.expand(survey, shop, id, &stance)?;
        let (_, advisors) = self.due.pop().expect("the node in hand");
        let is_new = self.branches[id.index()].quota == FIRST_QUOTA;
        if alive {
            if let Some(legs) = self.meet(&survey.floor, id, opposite) {
                return Ok(Progress::Solved(legs));
            }
            self.store_children(id);
            self.enqueue(id);
        } else {
            self.tree.mark_dead(id);
        }
        if let Some(parent) = self.tree.parent(id).filter(|_| is_new) {
            self.resume(parent, if alive { advisors } else { 0 });
        }
        Ok(Progress::Searching)
    }

    /// Takes the next node from the cell whose turn it is. Every other turn is the best cell's.
    fn choose(&mut self) -> Option<NodeId> {
        self.is_best_cells_turn ^= true;
        let first = if self.is_best_cells_turn {
            0
        } else {
            self.cursor
        };
        let count = self.order.len();
        (first..first + count).find_map(|place| {
            let Reverse((.., id)) = self.cells[self.order[place % count] as usize].queue.pop()?;
            if !self.is_best_cells_turn {
                self.cursor = (place + 1) % count;
            }
            Some(id)
        })
    }

    /// Makes a node's best untried move. If that needs expanding, puts it in `due` and returns it.
    fn enter(
        &mut self,
        floor: &Floor<N>,
        shop: &mut Workshop<N>,
        parent: NodeId,
    ) -> Option<(NodeId, Stance<N>)> {
        let Some((index, cost)) = self.next_child(parent) else {
            self.due.push((parent, 0));
            return None;
        };
        let branch = &mut self.branches[parent.index()];
        self.children[branch.untried.0 as usize..=index].rotate_right(1);
        let child = self.children[branch.untried.0 as usize];
        branch.untried.0 += 1;
        let branch = Branch::new(branch.weight + cost, branch.anchor);

        let mut boxes = self.tree.node(parent).boxes.without(child.leg.from);
        if !child.vanishes {
            boxes.insert(child.leg.to);
        }
        let (key, stance) = (Key::of(&boxes), floor.stance(boxes, child.leg.player));
        if let Some(known) = self.tree.find(key, &stance) {
            self.resume(
                parent,
                if self.tree.node(known).dead {
                    0
                } else {
                    child.advisors
                },
            );
            return None;
        }
        if !self.guide.removes_boxes()
            && shop.judges[self.way as usize].recognises(child.leg.to, &stance, &mut shop.meter)
        {
            self.resume(parent, 0);
            return None;
        }
        let id = self.tree.add(key, boxes, parent, child.leg);
        self.branches.push(branch);
        self.due.push((id, child.advisors));
        Some((id, stance))
    }

    /// Generates and ranks a node's moves into `fresh`, unless the node is dead.
    fn expand(
        &mut self,
        survey: &Survey<N>,
        shop: &mut Workshop<N>,
        id: NodeId,
        stance: &Stance<N>,
    ) -> Result<bool, GaveUp> {
        let floor = &survey.floor;
        let (movable, live) = if self.guide.removes_boxes() {
            let live = survey.live(self.way);
            (deadlock::movable(floor, self.way, stance, live), *live)
        } else {
            match shop.examine(floor, self.way, stance)? {
                Verdict::Dead { .. } => return Ok(false),
                Verdict::Open(options) => (options.urgent, options.live),
            }
        };
        let openness = shop.trips.load(floor, stance.boxes);
        let box_count = u64::from(stance.boxes.count());
        let most = MOST_STOPS / movable.count().max(1) as usize;
        for from in movable {
            let before = shop.trips.stops().len();
            shop.trips
                .explore(floor, self.way, stance, &live, from, most);
            let stops = (shop.trips.stops().len() - before) as u64;
            shop.meter
                .spend_and_check(100 + 8 * box_count + (90 + 2 * N as u64) * stops)?;
        }
        shop.meter.spend(400 + 30 * box_count);
        shop.meter.count_position();

        self.fresh.clear();
        let scene = Scene {
            survey,
            way: self.way,
            tree: &self.tree,
            id,
            stance,
            openness,
            trips: &shop.trips,
        };
        let Some(rank) = self
            .guide
            .assess(&scene, &mut self.fresh, &mut shop.meter)?
        else {
            return Ok(false);
        };
        self.best = self.best.min((rank, id));
        let anchor = self.branches[id.index()].anchor.min(rank);
        let cell = self.cell(self.guide.cell(anchor));
        let branch = &mut self.branches[id.index()];
        (branch.anchor, branch.cell) = (anchor, cell);
        Ok(true)
    }

    /// A solution, if one of the moves in `fresh` leads into the opposite tree.
    fn meet(
        &mut self,
        floor: &Floor<N>,
        id: NodeId,
        opposite: &Tree<N>,
    ) -> Option<Vec<super::Leg>> {
        if self.guide.removes_boxes() {
            return None;
        }
        let parent = self.tree.node(id).boxes;
        let (mut lifted, mut others) = (Spot::WALL, parent);
        self.fresh.iter().find_map(|child| {
            if child.leg.from != lifted {
                (lifted, others) = (child.leg.from, parent.without(child.leg.from));
            }
            let boxes = others.with(child.leg.to);
            let key = Some(Key::of(&boxes)).filter(|&key| opposite.may_have(key))?;
            let there = opposite.find(key, &floor.stance(boxes, child.leg.player))?;
            let here = self.tree.add(key, boxes, id, child.leg);
            Some(self.tree.joined(self.way, here, opposite, there))
        })
    }

    /// Keeps the best of `fresh`, and each advisor's first few choices.
    fn store_children(&mut self, id: NodeId) {
        let branch = &mut self.branches[id.index()];
        let (quota, start) = (branch.quota as usize, self.children.len());
        let complete = self.fresh.len() <= quota;
        if !complete {
            self.fresh
                .select_nth_unstable_by_key(quota, |child| child.rank);
            let mut place = 0;
            self.fresh.retain(|child| {
                place += 1;
                place <= quota || child.advisors & branch.advisors != 0
            });
        }
        self.fresh.sort_unstable_by_key(|child| child.rank);
        let mut reserves = [RESERVES; ADVISORS];
        for (place, child) in self.fresh.iter().enumerate() {
            let mut keep = place < quota;
            for (_, left) in reserves
                .iter_mut()
                .enumerate()
                .filter(|(advisor, _)| child.advisors >> advisor & 1 != 0)
            {
                keep |= *left > 0;
                *left = left.saturating_sub(1);
            }
            if keep {
                self.children.push(*child);
            }
        }
        branch.untried = (start as u32, self.children.len() as u32);
        branch.quota = if complete { 0 } else { branch.quota * 4 };
    }

    /// Returns a node to its cell after one of its moves has satisfied these advisors.
    fn resume(&mut self, id: NodeId, satisfied: u8) {
        self.branches[id.index()].advisors &= !satisfied;
        self.enqueue(id);
    }

    fn enqueue(&mut self, id: NodeId) {
        let branch = &self.branches[id.index()];
        let (rank, cost) = match self.next_child(id) {
            Some((index, cost)) => (self.children[index].rank, cost),
            None if branch.quota == 0 => return,
            None => (
                self.children[branch.untried.1 as usize - 1].rank,
                self.guide.unadvised_cost(),
            ),
        };
        self.cells[branch.cell as usize]
            .queue
            .push(Reverse((branch.weight + cost, rank, id)));
    }

    /// The index and cost of a node's best untried move among those stored.
    fn next_child(&self, id: NodeId) -> Option<(usize, u32)> {
        let branch = &self.branches[id.index()];
        let mut untried = branch.untried.0 as usize..branch.untried.1 as usize;
        let advised = untried
            .clone()
            .find(|&index| self.children[index].advisors & branch.advisors != 0);
        advised
            .map(|index| (index, 0))
            .or_else(|| Some((untried.next()?, self.guide.unadvised_cost())))
    }

    /// The cell with this key. A new cell gets the next turn.
    fn cell(&mut self, key: Rank) -> u32 {
        match self
            .order
            .binary_search_by_key(&key, |&cell| self.cells[cell as usize].key)
        {
            Ok(place) => self.order[place],
            Err(place) => {
                self.order.insert(place, self.cells.len() as u32);
                self.cells.push(Cell {
                    key,
                    queue: BinaryHeap::new(),
                });
                self.cursor = place;
                self.order[place]
            }
        }
    }
}

impl Branch {
    fn new(weight: u32, anchor: Rank) -> Self {
        Self {
            weight,
            anchor,
            cell: 0,
            untried: (0, 0),
            quota: FIRST_QUOTA,
            advisors: u8::MAX,
        }
    }
}

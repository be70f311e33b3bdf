//! Feature-space search (FESS): the engine of every strategy that moves a box a whole trip at a time.
//!
//! A [`Guide`] ranks each position by a few coarse features. Positions whose leading features agree
//! share a *cell*, and the cells take turns, so no single kind of progress can starve the others. A
//! position belongs to the cell of the best position on its path, so getting worse opens no new
//! cell. Within a cell the search prefers paths with the fewest moves that no advisor suggested.
//! Every move that the guide ranks is tried in the end.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::guide::{ADVISORS, Child, Expansion, Guide, Rank};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis, MacroMove, Mode, State};
use crate::sokoban::deadlock::Examined;
use crate::sokoban::meter::held;
use crate::sokoban::solver::meeting::{MeetingTable, Published};
use crate::sokoban::solver::strategy::{Coverage, Seed, StepResult, Stepped};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::{IndexKey, NodeId, Tree, TreeStep};
use crate::sokoban::{cost, deadlock};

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

struct FeatureCell<const N: usize> {
    key: Rank,
    /// The squares that moves in this cell have brought a box to.
    visited: Bits<N>,
    /// Each node's best untried move: its weight and rank.
    queue: BinaryHeap<Reverse<(u32, Rank, NodeId)>>,
}

pub struct FeatureSearch<const N: usize> {
    mode: Mode,
    guide: Box<dyn Guide<N>>,
    seed: Seed,
    tree: Tree<N>,
    published: Published,
    branches: Vec<Branch>,
    children: Vec<Child>,
    /// Sorted by key, so the best comes first.
    order: Vec<u32>,
    cells: Vec<FeatureCell<N>>,
    cursor: usize,
    is_best_cells_turn: bool,
    /// Nodes whose moves must be generated before anything else is chosen.
    due: Vec<(NodeId, u8)>,
    /// How many nodes the search started with, and how many expansions it has made.
    given: usize,
    expanded: usize,
    best: (Rank, NodeId),
    fresh: Vec<Child>,
    /// A buffer for the keys of `fresh`.
    keys: Vec<IndexKey>,
    coverage: Coverage,
}

impl<const N: usize> FeatureSearch<N> {
    pub fn new(floor: &Floor<N>, mode: Mode, guide: Box<dyn Guide<N>>, seed: Seed) -> Self {
        Self::over(Tree::with_roots(floor, mode), mode, guide, seed)
    }

    /// A search from the same end that starts with every position on the way to this one's best.
    pub fn following_best(&self, floor: &Floor<N>, guide: Box<dyn Guide<N>>, seed: Seed) -> Self {
        let path = self.tree.path_only(floor, self.mode, self.best());
        Self::over(path, self.mode, guide, seed)
    }

    fn over(tree: Tree<N>, mode: Mode, guide: Box<dyn Guide<N>>, seed: Seed) -> Self {
        let mut due: Vec<_> = tree.ids().map(|id| (id, 0)).collect();
        due.reverse();
        Self {
            mode,
            guide,
            branches: vec![Branch::new(0, Rank::WORST); tree.len()],
            children: Vec::new(),
            order: Vec::new(),
            cells: Vec::new(),
            cursor: 0,
            is_best_cells_turn: true,
            best: (Rank::WORST, due[0].0),
            given: due.len(),
            expanded: 0,
            due,
            seed,
            tree,
            published: Published::default(),
            fresh: Vec::new(),
            keys: Vec::new(),
            coverage: Coverage::Complete,
        }
    }

    pub fn tree(&self) -> &Tree<N> {
        &self.tree
    }

    /// The best-ranked position found so far.
    pub fn best(&self) -> NodeId {
        self.best.1
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// A value that changes while the search ranks the positions that it started with, and then
    /// whenever it reaches a better cell.
    pub fn progress(&self) -> (usize, Rank) {
        (self.expanded.min(self.given), self.guide.cell(self.best.0))
    }

    pub fn best_boxes(&self) -> Bits<N> {
        self.tree.node(self.best()).boxes
    }

    pub fn bytes(&self) -> usize {
        let queued: usize = self.cells.iter().map(|cell| cell.queue.capacity()).sum();
        self.tree.bytes()
            + self.published.bytes()
            + held(&self.branches)
            + held(&self.children)
            + held(&self.fresh)
            + queued * size_of::<(u32, Rank, NodeId)>()
            + self.guide.bytes()
    }

    /// Tries one move. A solution is a position that `opposite`, grown from the other end, has too.
    pub fn step(
        &mut self,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
        opposite: &Tree<N>,
    ) -> Stepped {
        let (id, state) = match self.due.last() {
            Some(&(id, _)) => (id, self.tree.state(&analysis.floor, id)),
            None => {
                data.meter.spend_and_check(cost::fess_step(N))?;
                let Some(parent) = self.choose() else {
                    return Ok(self.coverage.exhausted());
                };
                let Some(entered) = self.enter(&analysis.floor, data, parent) else {
                    return Ok(StepResult::Searching);
                };
                entered
            }
        };
        let alive = self.expand(analysis, data, id, &state)?;
        let (_, advisors) = self.due.pop().expect("the node in hand");
        self.expanded += 1;
        let is_given = id.index() < self.given;
        let is_new = !is_given && self.branches[id.index()].quota == FIRST_QUOTA;
        if alive {
            if !self.guide.removes_boxes() {
                let meeting = &data.shared.meeting;
                if let Some(trips) = self.meet(&analysis.floor, id, opposite, meeting) {
                    return Ok(StepResult::Solved(trips));
                }
                meeting.publish(self.mode, &self.tree, &mut self.published, &mut data.meter);
            }
            self.store_children(id);
            self.enqueue(id);
        } else if !is_given {
            // A node that was given may have children, which a dead node must not.
            self.tree.mark_dead(id);
        }
        if let Some(parent) = self.tree.parent(id).filter(|_| is_new) {
            self.resume(parent, if alive { advisors } else { 0 });
        }
        Ok(StepResult::Searching)
    }

    /// Takes the next node from the cell whose turn it is. Every other turn is the best cell's.
    fn choose(&mut self) -> Option<NodeId> {
        self.is_best_cells_turn ^= true;
        let first = usize::from(!self.is_best_cells_turn) * self.cursor;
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
        data: &mut ThreadData<N>,
        parent: NodeId,
    ) -> Option<(NodeId, State<N>)> {
        let Some((index, cost)) = self.next_child(parent) else {
            self.due.push((parent, 0));
            return None;
        };
        let branch = &mut self.branches[parent.index()];
        self.children[branch.untried.0 as usize..=index].rotate_right(1);
        let child = self.children[branch.untried.0 as usize];
        branch.untried.0 += 1;
        let Branch {
            weight,
            anchor,
            cell,
            ..
        } = *branch;

        let mut boxes = self.tree.node(parent).boxes.without(child.trip.from);
        if !child.vanishes {
            boxes.insert(child.trip.to);
        }
        let (key, state) = (IndexKey::of(&boxes), floor.state(boxes, child.trip.player));
        if let Some(known) = self.tree.find(key, &state) {
            let is_dead = self.tree.node(known).dead;
            self.resume(parent, if is_dead { 0 } else { child.advisors });
            return None;
        }
        if !self.guide.removes_boxes()
            && data.detectors[self.mode as usize].recognises(child.trip.to, &state, &mut data.meter)
        {
            self.resume(parent, 0);
            return None;
        }
        let id = self.tree.add(key, boxes, parent, child.trip);
        // Novelty: a box on a square that is new to the cell is worth a free move.
        let cell = &mut self.cells[cell as usize];
        let is_novel = !self.guide.removes_boxes() && !cell.visited.has(child.trip.to);
        cell.visited.insert(child.trip.to);
        self.branches
            .push(Branch::new(weight + cost * u32::from(!is_novel), anchor));
        self.due.push((id, child.advisors));
        Some((id, state))
    }

    /// Generates and ranks a node's moves into `fresh`, unless the node is dead.
    fn expand(
        &mut self,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
        id: NodeId,
        state: &State<N>,
    ) -> Result<bool, GaveUp> {
        let floor = &analysis.floor;
        let (movable, live) = if self.guide.removes_boxes() {
            let live = analysis.live(self.mode);
            (deadlock::movable(floor, self.mode, state, live), *live)
        } else {
            match data.examine(floor, self.mode, state)? {
                Examined::Dead { .. } => return Ok(false),
                Examined::Open(options) => (options.sufficient, options.live),
            }
        };
        let openness = data.movegen.load(floor, state.boxes);
        let box_count = state.boxes.len();
        let most = MOST_STOPS / movable.count().max(1) as usize;
        for from in movable {
            let before = data.movegen.stops().len();
            data.movegen
                .explore(floor, self.mode, state, &live, from, most);
            let stops = data.movegen.stops().len() - before;
            data.meter
                .spend_and_check(cost::macro_moves(stops, box_count, N))?;
        }
        data.meter.spend(cost::fess_expansion(box_count));
        data.meter.count_position();

        self.fresh.clear();
        let node = Expansion {
            analysis,
            mode: self.mode,
            tree: &self.tree,
            id,
            state,
            openness,
            movegen: &data.movegen,
        };
        let rank = self.guide.assess(&node, &mut self.fresh, &mut data.meter)?;
        // A guide is a heuristic, so whatever it leaves out or alters ends any hope of a proof.
        let ranked = self.fresh.iter().map(|it| (it.trip, it.vanishes));
        let generated = node.movegen.stops().iter();
        let generated = generated.map(|stop| (stop.trip(floor), false));
        if self.coverage == Coverage::Complete && !(rank.is_some() && ranked.eq(generated)) {
            self.coverage = Coverage::Partial;
        }
        let Some(rank) = rank else {
            return Ok(false);
        };
        if self.seed != Seed::PLAIN {
            for child in &mut self.fresh {
                child.rank = child.rank.jittered(self.seed.noise(child.trip));
            }
        }
        self.best = self.best.min((rank, id));
        let anchor = self.branches[id.index()].anchor.min(rank);
        let cell = self.cell(self.guide.cell(anchor));
        let branch = &mut self.branches[id.index()];
        (branch.anchor, branch.cell) = (anchor, cell);
        Ok(true)
    }

    /// A solution, if one of the moves in `fresh` leads into the opposite tree or the meeting table.
    fn meet(
        &mut self,
        floor: &Floor<N>,
        parent: NodeId,
        opposite: &Tree<N>,
        table: &MeetingTable<N>,
    ) -> Option<Vec<MacroMove>> {
        let before = self.tree.node(parent).boxes;
        let after = |child: &Child| before.moved(child.trip.from, child.trip.to);
        self.keys.clear();
        self.keys
            .extend(self.fresh.iter().map(|child| IndexKey::of(&after(child))));
        table.prefetch(self.mode, &self.keys);
        self.fresh.iter().zip(&self.keys).find_map(|(child, &key)| {
            let step = TreeStep {
                parent,
                trip: child.trip,
                boxes: after(child),
                key,
            };
            let met = self.tree.meet(floor, self.mode, step, opposite);
            met.or_else(|| table.meet(floor, self.mode, &mut self.tree, step))
        })
    }

    /// Keeps the best of `fresh`, and each advisor's first few choices.
    fn store_children(&mut self, id: NodeId) {
        let branch = &mut self.branches[id.index()];
        let (quota, start) = (branch.quota as usize, self.children.len());
        let complete = self.fresh.len() <= quota;
        sort_contenders(&mut self.fresh, quota, branch.advisors);
        let mut reserves = [RESERVES; ADVISORS];
        for (place, child) in self.fresh.iter().enumerate() {
            let mut keep = place < quota;
            for advisor in (0..ADVISORS).filter(|advisor| child.advisors >> advisor & 1 != 0) {
                keep |= reserves[advisor] > 0;
                reserves[advisor] = reserves[advisor].saturating_sub(1);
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
        let (index, cost) = match self.next_child(id) {
            Some(next) => next,
            None if branch.quota == 0 => return,
            None => (branch.untried.1 as usize - 1, self.guide.unadvised_cost()),
        };
        let entry = Reverse((branch.weight + cost, self.children[index].rank, id));
        self.cells[branch.cell as usize].queue.push(entry);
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
        let key_of = |&cell: &u32| self.cells[cell as usize].key;
        let found = self.order.binary_search_by_key(&key, key_of);
        let place = found.unwrap_or_else(|place| {
            let queue = BinaryHeap::new();
            self.order.insert(place, self.cells.len() as u32);
            self.cells.push(FeatureCell {
                key,
                queue,
                visited: Bits::EMPTY,
            });
            self.cursor = place;
            place
        });
        self.order[place]
    }
}

/// Sorts the best `quota` moves and all that these advisors vouch for, and drops the rest. Outside
/// the search, it is compiled once for all sizes of level.
fn sort_contenders(children: &mut Vec<Child>, quota: usize, advisors: u8) {
    if children.len() > quota {
        children.select_nth_unstable_by_key(quota, |child| child.rank);
        let mut place = 0;
        children.retain(|child| {
            place += 1;
            place <= quota || child.advisors & advisors != 0
        });
    }
    children.sort_unstable_by_key(|child| child.rank);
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::Level;
    use crate::sokoban::meter::Meter;
    use crate::sokoban::solver::tests::set_up;

    /// Ranks all but the last `dropped` moves of each position.
    struct Careless {
        dropped: usize,
    }

    impl Guide<1> for Careless {
        fn assess(
            &mut self,
            node: &Expansion<1>,
            children: &mut Vec<Child>,
            _: &mut Meter,
        ) -> Result<Option<Rank>, GaveUp> {
            let stops = node.movegen.stops().iter();
            children.extend(stops.map(|stop| node.child(stop, Rank::WORST, false)));
            children.truncate(children.len().saturating_sub(self.dropped));
            Ok(Some(Rank::WORST))
        }

        fn cell(&self, rank: Rank) -> Rank {
            rank
        }

        fn bytes(&self) -> usize {
            0
        }
    }

    #[test]
    fn a_guide_that_drops_a_move_proves_nothing() {
        let (analysis, mut data) = set_up::<1>(&Level::drawn("######|#@$ .#|######"));
        let finish = Tree::with_roots(&analysis.floor, Mode::Pull);
        let [whole, partial] = [0, 1].map(|dropped| {
            let mut search = FeatureSearch::new(
                &analysis.floor,
                Mode::Push,
                Box::new(Careless { dropped }),
                Seed::PLAIN,
            );
            let mut steps =
                std::iter::repeat_with(|| search.step(&analysis, &mut data, &finish).unwrap());
            steps.find(|step| !matches!(step, StepResult::Searching))
        });
        assert!(matches!(whole, Some(StepResult::Solved(_))));
        assert!(matches!(partial, Some(StepResult::Inconclusive)));
    }
}

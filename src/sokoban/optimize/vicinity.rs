//! Vicinity search: the best solution that never strays far from the one in hand.
//!
//! Take a window of the solution. Its vicinity is every layout of boxes that differs from one in
//! the window by a box or two, each moved to a square nearby. An exact search that keeps to those
//! layouts finds pushes that can be saved, made at another time, or given to another box.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::ops::Range;
use std::sync::Mutex;
use std::thread;

use rustc_hash::{FxHashMap, FxHashSet};

use super::push_list::{Cost, Metric, Pass, PushList};
use super::scratch_board::{LayoutHash, ScratchBoard, square_hash};
use crate::grid::Direction;
use crate::search::{Budget, GaveUp, lock};
use crate::sokoban::bitboard::{Push, Spot, SpotMap};
use crate::sokoban::cost::{self, Work};
use crate::sokoban::meter::Meter;

/// How many of its nearest squares a first and a second box may be moved to.
#[derive(Clone, Copy, Debug)]
pub struct Radius(usize, usize);

pub const RADII: [Radius; 7] = [
    Radius(4, 0),
    Radius(20, 0),
    Radius(4, 2),
    Radius(8, 4),
    Radius(20, 10),
    Radius(50, 20),
    Radius(200, 200),
];

/// A window grows until it has this many layouts, so that gains are banked often.
const LAYOUTS_A_WINDOW: usize = 100_000;

/// A layout's hash, with its share of the search's nodes and queue.
const BYTES_A_LAYOUT: usize = 400;

/// Searches overlapping windows from the start of the solution to its end.
pub fn sweep(list: &mut PushList, pass: &mut Pass, radius: Radius) -> Result<(), GaveUp> {
    sweep_stretch(list, 0..list.pushes.len(), pass, radius, None)
}

/// The same, with a stretch of the solution for each thread. Each works on a copy, and passes its
/// gains on to the list where another has not been first.
pub fn sweep_in_parallel(
    list: &mut PushList,
    metric: Metric,
    radius: Radius,
    budget: &Budget,
) -> Result<(), GaveUp> {
    let (length, threads) = (list.pushes.len(), budget.threads());
    let (copies, shared) = (vec![list.clone(); threads], &Mutex::new(list));
    let each = &budget.clone().with_memory_part(threads as u32);
    thread::scope(|scope| {
        for (index, mut copy) in copies.into_iter().enumerate() {
            let stretch = length * index / threads..length * (index + 1) / threads;
            scope.spawn(move || {
                let meter = &mut Meter::new(each);
                let pass = &mut Pass::new(metric, Work::MAX, meter);
                sweep_stretch(&mut copy, stretch, pass, radius, Some(shared))
            });
        }
    });
    budget.check()
}

/// Searches the windows that start within the stretch.
fn sweep_stretch(
    list: &mut PushList,
    stretch: Range<usize>,
    pass: &mut Pass,
    radius: Radius,
    shared: Option<&Mutex<&mut PushList>>,
) -> Result<(), GaveUp> {
    let most_layouts = LAYOUTS_A_WINDOW.min(pass.meter.table_allowance() / BYTES_A_LAYOUT);
    let mut vicinity = Vicinity::new(list, radius);
    let (mut start, after_stretch) = (stretch.start, list.pushes.len() - stretch.end);
    while start + after_stretch < list.pushes.len() {
        let Some(window) = vicinity.gather(list, start, most_layouts, pass)? else {
            return Ok(());
        };
        let after_window = list.pushes.len() - window.end;
        if let Some(pushes) = vicinity.search(list, window.clone(), pass)? {
            if let Some(mut shared) = shared.map(lock)
                && let Some(same) = shared.find(list, window.clone())
            {
                shared.offer(same, &pushes, pass)?;
            }
            list.offer(window, &pushes, pass)?;
        }
        if after_window == 0 {
            break;
        }
        start += ((list.pushes.len() - after_window - start) * 2 / 3).max(1);
    }
    Ok(())
}

/// A position of the search: a layout, with the player just behind the box last pushed.
#[derive(Clone, Copy)]
struct Node {
    layout: LayoutHash,
    previous: u32,
    push: Push,
    /// Where its boxes are listed in `Vicinity::boxes`, once it has been expanded.
    boxes: u32,
}

struct Vicinity {
    radius: Radius,
    /// For each square asked about, the nearest squares that a box could be moved to.
    nearby: SpotMap<Vec<Spot>>,
    empty: ScratchBoard,
    layouts: FxHashSet<LayoutHash>,
    nodes: Vec<Node>,
    cheapest: FxHashMap<LayoutHash, Cost>,
    boxes: Vec<Spot>,
}

impl Vicinity {
    fn new(list: &PushList, radius: Radius) -> Self {
        let mut empty = list.board.clone();
        empty.set(&[], &[]);
        Self {
            radius,
            nearby: SpotMap::new(empty.numbering.spots(), Vec::new()),
            empty,
            layouts: FxHashSet::default(),
            nodes: Vec::new(),
            cheapest: FxHashMap::default(),
            boxes: Vec::new(),
        }
    }

    /// Lists the squares from which a box could be pushed to this one or back, nearest first.
    fn list_nearby(&mut self, centre: Spot, usable: &SpotMap<bool>) {
        let (found, numbering) = (&mut self.nearby[centre], &self.empty.numbering);
        if !found.is_empty() {
            return;
        }
        found.push(centre);
        let mut next = 0;
        while next < found.len() && found.len() <= self.radius.0 {
            for direction in Direction::ALL {
                let spot = numbering.next(found[next], direction);
                if usable[spot] && !found.contains(&spot) {
                    found.push(spot);
                }
            }
            next += 1;
        }
        found.truncate(self.radius.0 + 1);
    }

    /// Collects the layouts round the pushes from `start` on. Gives `None` if even a few are too many.
    fn gather(
        &mut self,
        list: &mut PushList,
        start: usize,
        most: usize,
        pass: &mut Pass,
    ) -> Result<Option<Range<usize>>, GaveUp> {
        const FEWEST_PUSHES: usize = 8;
        let usable = list.usable_squares();
        let mut boxes = list.boxes_at(start);
        list.seek(start);
        self.layouts.clear();
        let (mut layout, mut end) = (0, start);
        // A box that has finished moving is not worth displacing.
        boxes.retain(|&spot| list.pushes[start..].iter().any(|push| push.from == spot));
        pass.spend(cost::push_scan(boxes.len() * list.pushes.len()))?;
        let mut shifts: Vec<(Spot, Spot, bool)> = Vec::new();
        loop {
            shifts.clear();
            for &from in &boxes {
                self.list_nearby(from, &usable);
                let nearby = self.nearby[from].iter().enumerate();
                let free = nearby.filter(|(_, to)| !list.board.is_blocked(**to));
                shifts.extend(free.map(|(place, &to)| (from, to, place <= self.radius.1)));
            }
            self.layouts.insert(layout);
            for &(from, to, is_short) in &shifts {
                let once = layout ^ square_hash(from) ^ square_hash(to);
                self.layouts.insert(once);
                if is_short {
                    let others = shifts.iter().filter(|other| {
                        other.0 != from && other.1 != to && (!other.2 || other.0 > from)
                    });
                    self.layouts.extend(
                        others.map(|other| once ^ square_hash(other.0) ^ square_hash(other.1)),
                    );
                    pass.spend(cost::layout_pair_hashes(shifts.len()))?;
                    if self.layouts.len() > 8 * most {
                        return Ok(None);
                    }
                }
            }
            pass.spend(cost::layout_hashes(shifts.len()))?;
            if end == list.pushes.len()
                || (self.layouts.len() > most && end >= start + FEWEST_PUSHES)
            {
                return Ok(Some(start..end));
            }
            let (push, landing) = (list.pushes[end], list.board.landing(list.pushes[end]));
            list.board.make(push);
            boxes
                .iter_mut()
                .filter(|spot| **spot == push.from)
                .for_each(|spot| *spot = landing);
            layout ^= square_hash(push.from) ^ square_hash(landing);
            end += 1;
        }
    }

    /// Dijkstra's search through the layouts, for pushes cheaper than the window's.
    fn search(
        &mut self,
        list: &mut PushList,
        window: Range<usize>,
        pass: &mut Pass,
    ) -> Result<Option<Vec<Push>>, GaveUp> {
        let metric = pass.metric;
        let change = |push: &Push| square_hash(push.from) ^ square_hash(list.board.landing(*push));
        let goal = list.pushes[window.clone()]
            .iter()
            .fold(0, |layout, push| layout ^ change(push));
        let then = list.pushes.get(window.end).copied();
        let (mut to_beat, mut winner) = (list.span_cost(window.clone(), metric), None);
        let start = Push {
            from: list.player_at(window.start),
            direction: Direction::Up,
        };
        self.boxes = list.boxes_at(window.start);
        let count = self.boxes.len();
        let board = &mut list.board;
        board.set(&[], &[]);
        self.cheapest.clear();
        self.nodes.clear();
        self.nodes.push(Node {
            layout: 0,
            previous: 0,
            push: start,
            boxes: 0,
        });
        let mut queue = BinaryHeap::from([Reverse((0, 0u32))]);
        let (mut pushes, mut sides) = (Vec::new(), Vec::new());

        while let Some(Reverse((cost, index))) = queue.pop().filter(|entry| entry.0.0 < to_beat) {
            let node = self.nodes[index as usize];
            let (layout, last) = (node.layout, node.push);
            if index > 0 {
                if self.cheapest[&identity(layout, last.from)] < cost {
                    continue;
                }
                let source = self.nodes[node.previous as usize].boxes as usize;
                let first = self.boxes.len();
                self.boxes.extend_from_within(source..source + count);
                let moved = self.boxes[first..]
                    .iter_mut()
                    .find(|spot| **spot == last.from);
                *moved.expect("the box pushed") = board.landing(last);
                self.nodes[index as usize].boxes = first as u32;
            }
            let boxes = &self.boxes[self.boxes.len() - count..];
            boxes.iter().for_each(|&spot| board.set_blocked(spot, true));

            if layout == goal && (index > 0 || then.is_some()) {
                let onward = then.map_or(Some(0), |push| {
                    Some(metric.cost(board.walk(last.from, board.behind(push), u32::MAX)? + 1, 1))
                });
                let total = onward.map(|onward| cost + onward);
                if let Some(total) = total.filter(|&total| total < to_beat) {
                    (to_beat, winner) = (total, Some(index));
                }
            }
            pushes.clear();
            sides.clear();
            for push in boxes.iter().flat_map(|&from| Push::each_way(from)) {
                if board.allows(push) {
                    let next = layout ^ square_hash(push.from) ^ square_hash(board.landing(push));
                    let least = cost + metric.cost(1, 1);
                    let known = || self.cheapest.get(&identity(next, push.from));
                    if self.layouts.contains(&next) && known().is_none_or(|&known| known > least) {
                        pushes.push((push, next));
                        sides.push(board.behind(push));
                    }
                }
            }
            board.explore(last.from, &sides, u32::MAX);
            for &(push, next) in &pushes {
                let Some(steps) = board.steps_to(board.behind(push)) else {
                    continue;
                };
                let cost = cost + metric.cost(steps + 1, 1);
                match self.cheapest.entry(identity(next, push.from)) {
                    Entry::Occupied(known) if *known.get() <= cost => continue,
                    entry => entry.insert_entry(cost),
                };
                queue.push(Reverse((cost, self.nodes.len() as u32)));
                self.nodes.push(Node {
                    layout: next,
                    previous: index,
                    push,
                    boxes: 0,
                });
            }
            boxes
                .iter()
                .for_each(|&spot| board.set_blocked(spot, false));
            pass.spend(cost::vicinity_step(count) + board.take_work())?;
        }

        Ok(winner.map(|last| {
            let trail = std::iter::successors(Some(last), |&index| {
                Some(self.nodes[index as usize].previous)
            });
            let trail = trail.take_while(|&index| index > 0);
            let mut pushes = Vec::from_iter(trail.map(|index| self.nodes[index as usize].push));
            pushes.reverse();
            pushes
        }))
    }
}

/// A layout together with the player's square.
fn identity(layout: LayoutHash, player: Spot) -> LayoutHash {
    layout ^ square_hash(player).rotate_left(LayoutHash::BITS / 2)
}

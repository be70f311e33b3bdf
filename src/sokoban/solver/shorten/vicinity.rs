//! Vicinity search: the best solution that never strays far from the one in hand.
//!
//! Take a window of the solution. Its vicinity is every layout of boxes that differs from one in
//! the window by a box or two, each moved to a square nearby. An exact search that keeps to those
//! layouts finds pushes that can be saved, made at another time, or given to another box.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Cost;
use super::script::{Pass, Script};
use super::stage::{Mark, Stage, mark};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Spot, SpotMap};
use crate::sokoban::solver::route::Push;

/// How many of its nearest squares a first and a second box may be moved to.
#[derive(Clone, Copy, Debug)]
pub struct Reach(usize, usize);

pub const REACHES: [Reach; 7] = [
    Reach(4, 0),
    Reach(20, 0),
    Reach(4, 2),
    Reach(8, 4),
    Reach(20, 10),
    Reach(50, 20),
    Reach(200, 200),
];

/// A window grows until it has this many layouts, so that gains are banked often.
const LAYOUTS_A_WINDOW: usize = 100_000;

/// A layout's mark, with its share of the search's states and queue.
const BYTES_A_LAYOUT: usize = 400;

/// Searches overlapping windows from the start of the solution to its end.
pub fn sweep(
    script: &mut Script,
    pass: &mut Pass,
    reach: Reach,
    bytes: usize,
) -> Result<(), GaveUp> {
    let most_layouts = LAYOUTS_A_WINDOW.min(bytes / BYTES_A_LAYOUT);
    let mut vicinity = Vicinity::new(script, reach);
    let mut start = 0;
    while start < script.pushes.len() {
        let Some(window) = vicinity.gather(script, start, most_layouts, pass)? else {
            return Ok(());
        };
        let after_window = script.pushes.len() - window.end;
        if let Some(pushes) = vicinity.search(script, window.clone(), pass)? {
            script.offer(window, &pushes, pass)?;
        }
        if after_window == 0 {
            break;
        }
        start += ((script.pushes.len() - after_window - start) * 2 / 3).max(1);
    }
    Ok(())
}

/// A position of the search: a layout, with the player just behind the box last pushed.
#[derive(Clone, Copy)]
struct State {
    layout: Mark,
    previous: u32,
    push: Push,
    /// Where its boxes are listed in `Vicinity::boxes`, once it has been expanded.
    boxes: u32,
}

struct Vicinity {
    reach: Reach,
    /// For each square asked about, the nearest squares that a box could be moved to.
    nearby: SpotMap<Vec<Spot>>,
    empty: Stage,
    layouts: FxHashSet<Mark>,
    states: Vec<State>,
    cheapest: FxHashMap<Mark, Cost>,
    boxes: Vec<Spot>,
}

impl Vicinity {
    fn new(script: &Script, reach: Reach) -> Self {
        let mut empty = script.stage.clone();
        empty.set(&[], &[]);
        Self {
            reach,
            nearby: SpotMap::new(empty.frame.spots(), Vec::new()),
            empty,
            layouts: FxHashSet::default(),
            states: Vec::new(),
            cheapest: FxHashMap::default(),
            boxes: Vec::new(),
        }
    }

    /// Lists the squares from which a box could be pushed to this one or back, nearest first.
    fn survey(&mut self, centre: Spot, usable: &SpotMap<bool>) {
        let (found, frame) = (&mut self.nearby[centre], &self.empty.frame);
        if !found.is_empty() {
            return;
        }
        found.push(centre);
        let mut next = 0;
        while next < found.len() && found.len() <= self.reach.0 {
            for direction in Direction::ALL {
                let spot = frame.next(found[next], direction);
                if usable[spot] && !found.contains(&spot) {
                    found.push(spot);
                }
            }
            next += 1;
        }
        found.truncate(self.reach.0 + 1);
    }

    /// Collects the layouts round the pushes from `start` on. Gives `None` if even a few are too many.
    fn gather(
        &mut self,
        script: &mut Script,
        start: usize,
        most: usize,
        pass: &mut Pass,
    ) -> Result<Option<Range<usize>>, GaveUp> {
        const FEWEST_PUSHES: usize = 8;
        let usable = script.usable_squares();
        let mut boxes = script.boxes_at(start);
        script.seek(start);
        self.layouts.clear();
        let (mut layout, mut end) = (0, start);
        // A box that has finished moving is not worth displacing.
        boxes.retain(|&spot| script.pushes[start..].iter().any(|push| push.from == spot));
        pass.spend((boxes.len() * script.pushes.len()) as u64)?;
        let mut shifts: Vec<(Spot, Spot, bool)> = Vec::new();
        loop {
            shifts.clear();
            for &from in &boxes {
                self.survey(from, &usable);
                let free = self.nearby[from]
                    .iter()
                    .enumerate()
                    .filter(|(_, to)| !script.stage.is_blocked(**to));
                shifts.extend(free.map(|(place, &to)| (from, to, place <= self.reach.1)));
            }
            self.layouts.insert(layout);
            for &(from, to, is_short) in &shifts {
                let once = layout ^ mark(from) ^ mark(to);
                self.layouts.insert(once);
                if is_short {
                    let others = shifts.iter().filter(|other| {
                        other.0 != from && other.1 != to && (!other.2 || other.0 > from)
                    });
                    self.layouts
                        .extend(others.map(|other| once ^ mark(other.0) ^ mark(other.1)));
                    pass.spend(10 * shifts.len() as u64)?;
                    if self.layouts.len() > 8 * most {
                        return Ok(None);
                    }
                }
            }
            pass.spend(30 * shifts.len() as u64)?;
            if end == script.pushes.len()
                || (self.layouts.len() > most && end >= start + FEWEST_PUSHES)
            {
                return Ok(Some(start..end));
            }
            let (push, landing) = (script.pushes[end], script.stage.landing(script.pushes[end]));
            script.stage.make(push);
            boxes
                .iter_mut()
                .filter(|spot| **spot == push.from)
                .for_each(|spot| *spot = landing);
            layout ^= mark(push.from) ^ mark(landing);
            end += 1;
        }
    }

    /// Dijkstra's search through the layouts, for pushes cheaper than the window's.
    fn search(
        &mut self,
        script: &mut Script,
        window: Range<usize>,
        pass: &mut Pass,
    ) -> Result<Option<Vec<Push>>, GaveUp> {
        let metric = pass.metric;
        let change = |push: &Push| mark(push.from) ^ mark(script.stage.landing(*push));
        let goal = script.pushes[window.clone()]
            .iter()
            .fold(0, |layout, push| layout ^ change(push));
        let then = script.pushes.get(window.end).copied();
        let (mut to_beat, mut winner) = (script.span_cost(window.clone(), metric), None);
        let start = Push {
            from: script.player_at(window.start),
            direction: Direction::Up,
        };
        self.boxes = script.boxes_at(window.start);
        let count = self.boxes.len();
        let stage = &mut script.stage;
        stage.set(&[], &[]);
        self.cheapest.clear();
        self.states.clear();
        self.states.push(State {
            layout: 0,
            previous: 0,
            push: start,
            boxes: 0,
        });
        let mut queue = BinaryHeap::from([Reverse((0, 0u32))]);
        let (mut pushes, mut sides) = (Vec::new(), Vec::new());

        while let Some(Reverse((cost, index))) = queue.pop().filter(|entry| entry.0.0 < to_beat) {
            let State {
                layout,
                push: last,
                previous,
                ..
            } = self.states[index as usize];
            if index > 0 {
                if self.cheapest[&identity(layout, last.from)] < cost {
                    continue;
                }
                let (source, first) = (
                    self.states[previous as usize].boxes as usize,
                    self.boxes.len(),
                );
                self.boxes.extend_from_within(source..source + count);
                let moved = self.boxes[first..]
                    .iter_mut()
                    .find(|spot| **spot == last.from);
                *moved.expect("the box pushed") = stage.landing(last);
                self.states[index as usize].boxes = first as u32;
            }
            let boxes = &self.boxes[self.boxes.len() - count..];
            boxes.iter().for_each(|&spot| stage.set_blocked(spot, true));

            if layout == goal && (index > 0 || then.is_some()) {
                let onward = then.map_or(Some(0), |push| {
                    Some(metric.cost(stage.walk(last.from, stage.behind(push), u32::MAX)? + 1, 1))
                });
                if let Some(total) = onward
                    .map(|onward| cost + onward)
                    .filter(|&total| total < to_beat)
                {
                    (to_beat, winner) = (total, Some(index));
                }
            }
            pushes.clear();
            sides.clear();
            for push in boxes
                .iter()
                .flat_map(|&from| Direction::ALL.map(|direction| Push { from, direction }))
            {
                if stage.allows(push) {
                    let next = layout ^ mark(push.from) ^ mark(stage.landing(push));
                    let least = cost + metric.cost(1, 1);
                    if self.layouts.contains(&next)
                        && self
                            .cheapest
                            .get(&identity(next, push.from))
                            .is_none_or(|&known| known > least)
                    {
                        pushes.push((push, next));
                        sides.push(stage.behind(push));
                    }
                }
            }
            stage.explore(last.from, &sides, u32::MAX);
            for &(push, next) in &pushes {
                let Some(steps) = stage.steps_to(stage.behind(push)) else {
                    continue;
                };
                let cost = cost + metric.cost(steps + 1, 1);
                match self.cheapest.entry(identity(next, push.from)) {
                    Entry::Occupied(known) if *known.get() <= cost => continue,
                    entry => entry.insert_entry(cost),
                };
                queue.push(Reverse((cost, self.states.len() as u32)));
                self.states.push(State {
                    layout: next,
                    previous: index,
                    push,
                    boxes: 0,
                });
            }
            boxes
                .iter()
                .for_each(|&spot| stage.set_blocked(spot, false));
            pass.spend(300 + 50 * count as u64 + stage.take_work())?;
        }

        Ok(winner.map(|last| {
            let trail = std::iter::successors(Some(last), |&index| {
                Some(self.states[index as usize].previous)
            });
            let mut pushes: Vec<Push> = trail
                .take_while(|&index| index > 0)
                .map(|index| self.states[index as usize].push)
                .collect();
            pushes.reverse();
            pushes
        }))
    }
}

/// A layout together with the player's square.
fn identity(layout: Mark, player: Spot) -> Mark {
    layout ^ mark(player).rotate_left(Mark::BITS / 2)
}

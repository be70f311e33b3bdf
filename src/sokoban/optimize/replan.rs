//! Replanning: one, two or three boxes are *freed* and solved afresh, while all the others make
//! the same trips in the same order.
//!
//! A search over so few boxes is small, yet it sees the whole solution. It finds that a box was
//! parked too far away or for nothing, that two boxes should swap goals, or that two trips can be one.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter::successors;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::push_list::Pass;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, Floor, LevelAnalysis, MacroMove, Mode, MoveGenerator, Push, Spot, SpotMap, State,
};
use crate::sokoban::meter::Meter;
use crate::sokoban::{cost, deadlock};

const MOST_FREED: usize = 3;

/// A change of box is one more thing for a player to follow, so it is worth half a push to save one.
const PUSH_COST: u32 = 2;
const TRIP_COST: u32 = 1;

/// Each round frees this many boxes at a time, and gives each search this many positions.
const ROUNDS: [(usize, usize); 7] = [
    (1, 400),
    (2, 200),
    (1, 4000),
    (2, 1000),
    (3, 600),
    (2, 6000),
    (3, 4000),
];

/// A group is a box with others from among this many that move next.
const COMPANIONS: [usize; MOST_FREED] = [0, 24, 6];

/// The freed boxes may begin to move this many trips earlier than they did.
const HEAD_START: usize = 3;

/// The freed boxes' squares in rising order, with [`Spot::WALL`] for each that there is not.
type Freed = [Spot; MOST_FREED];

/// One box's run of pushes.
#[derive(Clone)]
struct PlannedTrip<const N: usize> {
    /// Where the box stood at the start of the solution, which names it.
    name: Spot,
    pushes: Range<usize>,
    from: Spot,
    to: Spot,
    /// Where the box or the player must be.
    needs: Bits<N>,
}

#[derive(Clone, Copy)]
struct GroupNode {
    /// How many of the other boxes' runs have been made.
    made: u32,
    freed: Freed,
    player: Spot,
    cost: u32,
    parent: u32,
    /// `None` if one of the others moved.
    trip: Option<MacroMove>,
}

pub struct Replanner<'a, const N: usize> {
    analysis: &'a LevelAnalysis<N>,
    pushes: Vec<Push>,
    runs: Vec<PlannedTrip<N>>,
    /// A lone box's pushes to each goal asked about.
    distances: FxHashMap<Spot, SpotMap<u16>>,
    movegen: MoveGenerator,
}

impl<'a, const N: usize> Replanner<'a, N> {
    /// `pushes` win from the start of the analysed floor.
    pub fn new(analysis: &'a LevelAnalysis<N>, pushes: Vec<Push>) -> Self {
        Self {
            runs: runs(&analysis.floor, &pushes),
            movegen: MoveGenerator::new(&analysis.floor),
            distances: FxHashMap::default(),
            analysis,
            pushes,
        }
    }

    pub fn into_pushes(self) -> Vec<Push> {
        self.pushes
    }

    /// Goes through the rounds. Whatever stops it, the gains are kept.
    pub fn improve(&mut self, pass: &mut Pass) -> Result<(), GaveUp> {
        for (size, node_limit) in ROUNDS {
            // A gain often opens others, and freeing one box at a time is the cheapest way to find them.
            if self.sweep(size, node_limit, pass)? {
                while self.sweep(1, node_limit, pass)? {}
            }
        }
        Ok(())
    }

    /// Tries groups of boxes that move at about the same time, and tells whether any gained.
    fn sweep(&mut self, size: usize, node_limit: usize, pass: &mut Pass) -> Result<bool, GaveUp> {
        let (mut tried, mut has_gained) = (FxHashSet::default(), false);
        for first in 0.. {
            let Some(leader) = self.runs.get(first).map(|run| run.name) else {
                break;
            };
            let mut seen = Bits::<N>::only(leader);
            let later = self.runs[first..].iter().map(|run| run.name);
            let others = later.filter(|&name| {
                !seen.has(name) && {
                    seen.insert(name);
                    true
                }
            });
            let others = Vec::from_iter(others.take(COMPANIONS[size - 1]));
            pass.spend(cost::push_scan(self.runs.len()))?;
            let groups: Vec<Freed> = match size {
                1 => vec![[leader, Spot::WALL, Spot::WALL]],
                2 => others
                    .iter()
                    .map(|&other| [leader, other, Spot::WALL])
                    .collect(),
                _ => (0..others.len())
                    .flat_map(|a| (0..a).map(move |b| (a, b)))
                    .map(|(a, b)| [leader, others[a], others[b]])
                    .collect(),
            };
            for mut names in groups {
                names.sort_unstable();
                if tried.insert(names) {
                    has_gained |= self.replan(names, node_limit, pass)?;
                }
            }
        }
        Ok(has_gained)
    }

    fn replan(&mut self, names: Freed, node_limit: usize, pass: &mut Pass) -> Result<bool, GaveUp> {
        let floor = &self.analysis.floor;
        let is_freed = |run: &PlannedTrip<N>| names.contains(&run.name);
        pass.spend(cost::layout_pair_hashes(self.runs.len()))?;
        let Some(first) = self.runs.iter().position(is_freed) else {
            return Ok(false);
        };
        let (earlier, later) = self.runs.split_at(first.saturating_sub(HEAD_START));
        let (mut ends, mut to_beat) = (names, 0);
        for run in later.iter().filter(|run| is_freed(run)) {
            let index = names.iter().position(|&name| name == run.name);
            ends[index.expect("a freed box")] = run.to;
            to_beat += PUSH_COST * run.pushes.len() as u32 + TRIP_COST;
        }
        for end in ends.into_iter().filter(|&end| end != Spot::WALL) {
            self.distances.entry(end).or_insert_with(|| {
                pass.meter.spend(cost::spread(N));
                let mut map = SpotMap::new(floor.numbering.spots(), u16::MAX);
                (self.analysis.lone_box).measure(
                    floor,
                    Mode::Pull,
                    Bits::only(end),
                    |spot, pushes| map[spot] = pushes,
                );
                map
            });
        }
        let maps = Vec::from_iter(ends.iter().filter_map(|end| self.distances.get(end)));
        if lower_bound(&names, &maps) >= to_beat {
            return Ok(false);
        }

        let fixed = Vec::from_iter(later.iter().filter(|run| !is_freed(run)));
        let start = earlier
            .iter()
            .fold(floor.starts, |boxes, run| boxes.moved(run.from, run.to));
        let mut others = vec![start - squares(names)];
        for run in &fixed {
            others.push(others[others.len() - 1].moved(run.from, run.to));
        }
        let mut search = GroupSearch {
            analysis: self.analysis,
            movegen: &mut self.movegen,
            pushes: &self.pushes,
            kept: earlier.last().map_or(0, |run| run.pushes.end),
            fixed,
            others,
            maps,
            to_beat,
        };
        let Some(path) = search.cheapest_path(names, node_limit, pass)? else {
            return Ok(false);
        };
        let pushes = search.pushes_along(&path, pass.meter)?;
        // A level that starts solved needs a push.
        if pushes.is_empty() {
            return Ok(false);
        }
        (self.runs, self.pushes) = (runs(floor, &pushes), pushes);
        Ok(true)
    }
}

/// A* over one group of freed boxes.
struct GroupSearch<'a, const N: usize> {
    analysis: &'a LevelAnalysis<N>,
    movegen: &'a mut MoveGenerator,
    /// The solution so far, and how many of its first pushes stay as they are.
    pushes: &'a [Push],
    kept: usize,
    /// The later runs of the other boxes, and where those boxes stand before each and after the last.
    fixed: Vec<&'a PlannedTrip<N>>,
    others: Vec<Bits<N>>,
    /// The distances to the squares where the freed boxes must end.
    maps: Vec<&'a SpotMap<u16>>,
    to_beat: u32,
}

impl<const N: usize> GroupSearch<'_, N> {
    fn state(&self, node: &GroupNode) -> State<N> {
        let boxes = self.others[node.made as usize] | squares(node.freed);
        self.analysis.floor.state(boxes, node.player)
    }

    fn cheapest_path(
        &mut self,
        names: Freed,
        node_limit: usize,
        pass: &mut Pass,
    ) -> Result<Option<Vec<GroupNode>>, GaveUp> {
        let (floor, to_beat) = (&self.analysis.floor, self.to_beat);
        let bound = |freed: &Freed| lower_bound(freed, &self.maps);
        let player = self.pushes[..self.kept]
            .last()
            .map_or(floor.player, |push| push.from);
        let mut nodes = vec![GroupNode {
            made: 0,
            freed: names,
            player,
            cost: 0,
            parent: 0,
            trip: None,
        }];
        // The least estimate first, and of those the furthest on.
        let mut queue = BinaryHeap::from([(Reverse(0), 0, 0)]);
        let mut expanded = FxHashSet::default();
        loop {
            let Some((.., index)) = queue.pop().filter(|_| expanded.len() < node_limit) else {
                return Ok(None);
            };
            pass.spend(cost::replan_step(N))?;
            let node: GroupNode = nodes[index as usize];
            let state = self.state(&node);
            if !expanded.insert((node.made, node.freed, state.reach.first())) {
                continue;
            }
            let next = self.fixed.get(node.made as usize);
            if next.is_none() && bound(&node.freed) == 0 {
                let parent = |&index: &usize| (index > 0).then(|| nodes[index].parent as usize);
                let mut path = Vec::from_iter(
                    successors(Some(index as usize), parent).map(|index| nodes[index]),
                );
                path.reverse();
                return Ok(Some(path));
            }
            let mut offer = |child: GroupNode| {
                let estimate = child.cost + bound(&child.freed);
                if estimate < to_beat {
                    queue.push((Reverse(estimate), child.made, nodes.len() as u32));
                    nodes.push(GroupNode {
                        parent: index,
                        ..child
                    });
                }
            };
            if let Some(run) = next.filter(|run| !run.needs.meets(squares(node.freed)))
                && let Some(player) =
                    follow(floor, state, &self.pushes[run.pushes.clone()], pass.meter)
            {
                offer(GroupNode {
                    made: node.made + 1,
                    player,
                    trip: None,
                    ..node
                });
            }
            // A box that has just made a trip could have made any second one as a part of it.
            let live = self.analysis.live(Mode::Push);
            let just_moved = node.trip.map_or(Spot::WALL, |trip| trip.to);
            let movers = (deadlock::movable(floor, Mode::Push, &state, live) & squares(node.freed))
                .without(just_moved);
            if movers.is_empty() || node.cost + TRIP_COST >= to_beat {
                continue;
            }
            self.movegen.load(floor, state.boxes);
            for from in movers {
                self.movegen
                    .explore(floor, Mode::Push, &state, live, from, usize::MAX);
            }
            let stops = self.movegen.stops();
            pass.spend(
                cost::macro_moves(stops.len(), state.boxes.len(), N)
                    + cost::fess_expansion(state.boxes.len()),
            )?;
            for stop in stops {
                let trip = stop.trip(floor);
                let mut freed = node
                    .freed
                    .map(|spot| if spot == trip.from { trip.to } else { spot });
                freed.sort_unstable();
                let cost = node.cost + PUSH_COST * u32::from(stop.length) + TRIP_COST;
                offer(GroupNode {
                    freed,
                    player: trip.player,
                    cost,
                    trip: Some(trip),
                    ..node
                });
            }
        }
    }

    /// The whole of the new solution.
    fn pushes_along(&mut self, path: &[GroupNode], meter: &mut Meter) -> Result<Vec<Push>, GaveUp> {
        let mut pushes = self.pushes[..self.kept].to_vec();
        for (before, node) in path.iter().zip(&path[1..]) {
            let (floor, state) = (&self.analysis.floor, self.state(before));
            match node.trip {
                Some(trip) => {
                    _ = self
                        .movegen
                        .write_pushes(floor, &state, trip, &mut pushes, meter)?
                }
                None => {
                    pushes.extend(&self.pushes[self.fixed[before.made as usize].pushes.clone()])
                }
            }
        }
        Ok(pushes)
    }
}

fn squares<const N: usize>(freed: Freed) -> Bits<N> {
    Bits::from_iter(freed).without(Spot::WALL)
}

fn runs<const N: usize>(floor: &Floor<N>, pushes: &[Push]) -> Vec<PlannedTrip<N>> {
    let landing = |push: &Push| floor.next(push.from, push.direction);
    let mut names = SpotMap::new(floor.numbering.spots(), Spot::WALL);
    floor.starts.into_iter().for_each(|spot| names[spot] = spot);
    let mut made = 0;
    let run = |pushes: &[Push]| {
        let (from, to) = (pushes[0].from, landing(&pushes[pushes.len() - 1]));
        let needs = |push: &Push| {
            [
                landing(push),
                floor.next(push.from, push.direction.opposite()),
            ]
        };
        (names[to], made) = (names[from], made + pushes.len());
        PlannedTrip {
            name: names[to],
            pushes: made - pushes.len()..made,
            from,
            to,
            needs: pushes.iter().flat_map(needs).collect(),
        }
    };
    pushes
        .chunk_by(|one, next| landing(one) == next.from)
        .map(run)
        .collect()
}

/// Where a run of pushes over clear squares leaves the player, if each walk in it is possible.
fn follow<const N: usize>(
    floor: &Floor<N>,
    state: State<N>,
    pushes: &[Push],
    meter: &mut Meter,
) -> Option<Spot> {
    let behind = |push: Push| floor.next(push.from, push.direction.opposite());
    let mut turns = pushes
        .windows(2)
        .filter(|pair| pair[0].direction != pair[1].direction);
    let can_turn = |pair: &[Push]| {
        meter.spend(cost::flood(N));
        let boxes = state.boxes.moved(pushes[0].from, pair[1].from);
        floor.state(boxes, pair[0].from).reach.has(behind(pair[1]))
    };
    (state.reach.has(behind(pushes[0])) && turns.all(can_turn))
        .then(|| pushes[pushes.len() - 1].from)
}

/// The least that it can cost to give each freed box one of the ends that `maps` measure to.
fn lower_bound(freed: &Freed, maps: &[&SpotMap<u16>]) -> u32 {
    let spots = &freed[MOST_FREED - maps.len()..];
    let cost = |spot: usize, end: usize| match maps[end][spots[spot]] {
        0 => 0,
        pushes => PUSH_COST * u32::from(pushes) + TRIP_COST,
    };
    let pair = |a, b| (cost(0, a) + cost(1, b)).min(cost(0, b) + cost(1, a));
    match spots.len() {
        1 => cost(0, 0),
        2 => pair(0, 1),
        _ => (pair(0, 1) + cost(2, 2))
            .min(pair(0, 2) + cost(2, 1))
            .min(pair(1, 2) + cost(2, 0)),
    }
}

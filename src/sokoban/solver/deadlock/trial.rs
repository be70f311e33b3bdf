//! A small exhaustive search that tries a few boxes on their own.
//!
//! Deleting boxes never makes it harder to bring the rest home. So if a handful cannot be brought
//! home even when all others are gone, and each vanishes as soon as it can leave the neighbourhood,
//! then every position that contains the handful is dead. Only a search that runs out of positions
//! proves that; one that runs out of patience proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;

use super::{corral, freeze};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Floor, Sided, Spot, Stance, Way};
use crate::sokoban::solver::meter::{Meter, held};

#[derive(Clone, Copy)]
pub struct Case<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Spot,
    /// A box that can leave these squares vanishes.
    pub zone: Bits<N>,
    /// Closed-off targets that have no box in the full position. Until the player has been to one,
    /// no box from elsewhere can have been, so the case's own boxes have to fill them.
    pub vacant: Bits<N>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Dead,
    Cleared,
    Undecided,
}

struct Visited<const N: usize> {
    stance: Stance<N>,
    opened: bool,
}

/// A move from a visited position.
#[derive(Clone, Copy)]
struct Waiting {
    origin: u32,
    from: Spot,
    side: Direction,
}

/// However patient a trial is, the positions that it keeps take no more than this.
const MOST_BYTES: usize = 1 << 20;

/// The search's buffers.
#[derive(Default)]
pub struct Trial<const N: usize> {
    waiting: Vec<Waiting>,
    /// Fewest boxes astray first, then the most room to walk, then the newest.
    queue: BinaryHeap<(Reverse<u16>, u16, u32)>,
    visited: Vec<Visited<N>>,
    index: HashTable<(u64, u32)>,
}

impl<const N: usize> Trial<N> {
    pub fn run(
        &mut self,
        floor: &Floor<N>,
        way: Way,
        live: &Sided<N>,
        case: &Case<N>,
        patience: usize,
        meter: &mut Meter,
    ) -> Result<Finding, GaveUp> {
        self.waiting.clear();
        self.queue.clear();
        self.visited.clear();
        self.index.clear();
        let (targets, any_live) = (floor.targets(way), live.any());
        let is_jammed =
            |boxes| way == Way::Push && !freeze::jammed(floor, boxes, any_live).is_within(targets);
        let patience = patience.min(MOST_BYTES / size_of::<Visited<N>>());
        let mut first = Some((case.boxes, case.player, case.vacant.is_empty()));

        while let Some((boxes, player, mut opened)) = first.take().or_else(|| self.next(floor, way))
        {
            meter.spend_and_check(40 + N as u64)?;
            if self.has_seen(boxes, player, opened) {
                continue;
            }
            meter.spend(Meter::flood_cost(N) * 3 / 2);
            if is_jammed(boxes) {
                continue;
            }
            let mut stance = floor.stance(boxes, player);
            loop {
                let mut leaving = Bits::EMPTY;
                for side in Direction::ALL {
                    leaving |= floor.movable(way, &stance, side, *live.on(side) - case.zone);
                }
                if leaving.is_empty() {
                    break;
                }
                meter.spend(Meter::flood_cost(N));
                stance.boxes -= leaving;
                stance.reach = floor.flood(stance.reach, floor.squares - stance.boxes);
            }
            opened |= stance.reach.meets(case.vacant);
            if stance.boxes.is_within(targets) && (opened || case.vacant.is_within(stance.boxes)) {
                return Ok(Finding::Cleared);
            }
            if stance.boxes != boxes && self.has_seen(stance.boxes, player, opened) {
                continue;
            }
            self.visit(stance, opened);
            if self.visited.len() > patience {
                return Ok(Finding::Undecided);
            }

            meter.spend(Meter::flood_cost(N) * 2);
            let closed = floor.squares - stance.boxes - stance.reach;
            if closed.is_empty() {
                return Ok(Finding::Cleared);
            }
            let mut candidates = stance.boxes;
            if way == Way::Push {
                let pressing = |inside| {
                    corral::pressing(floor, &stance, floor.squares, live, Bits::EMPTY, inside)
                };
                if let Some(corral) = floor.regions(closed).find_map(pressing) {
                    candidates = corral.gates;
                }
            }
            let room = stance.reach.count() as u16;
            let count = stance.boxes.count() as u16;
            for side in Direction::ALL {
                for from in floor.movable(way, &stance, side, *live.on(side)) & candidates {
                    let to = floor.next(from, way.heading(side));
                    let boxes = stance.boxes.without(from).with(to);
                    let astray = (boxes - targets).count() as u16;
                    self.queue
                        .push((Reverse(count + astray), room, self.waiting.len() as u32));
                    let origin = self.visited.len() as u32 - 1;
                    self.waiting.push(Waiting { origin, from, side });
                    meter.spend(30);
                }
            }
        }
        Ok(Finding::Dead)
    }

    /// The queue is as large as the list of waiting moves.
    pub fn bytes(&self) -> usize {
        held(&self.visited) + self.index.allocation_size() + 2 * held(&self.waiting)
    }

    /// The boxes and player after the most promising move, and whether the area had been opened.
    fn next(&mut self, floor: &Floor<N>, way: Way) -> Option<(Bits<N>, Spot, bool)> {
        let (.., turn) = self.queue.pop()?;
        let Waiting { origin, from, side } = self.waiting[turn as usize];
        let Visited { stance, opened } = &self.visited[origin as usize];
        let to = floor.next(from, way.heading(side));
        Some((
            stance.boxes.without(from).with(to),
            floor.next(to, side),
            *opened,
        ))
    }

    /// Whether this position has been visited, on terms at least as good.
    fn has_seen(&self, boxes: Bits<N>, player: Spot, opened: bool) -> bool {
        let covers = |&(_, index): &(u64, u32)| {
            let earlier = &self.visited[index as usize];
            earlier.stance.boxes == boxes
                && earlier.stance.reach.has(player)
                && earlier.opened >= opened
        };
        self.index.find(boxes.fingerprint(0), covers).is_some()
    }

    fn visit(&mut self, stance: Stance<N>, opened: bool) {
        let hash = stance.boxes.fingerprint(0);
        self.index
            .insert_unique(hash, (hash, self.visited.len() as u32), |entry| entry.0);
        self.visited.push(Visited { stance, opened });
    }
}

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
use crate::sokoban::solver::meter::Meter;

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

struct Waiting<const N: usize> {
    boxes: Bits<N>,
    player: Spot,
    opened: bool,
}

/// The search's buffers.
#[derive(Default)]
pub struct Trial<const N: usize> {
    waiting: Vec<Waiting<N>>,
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
        self.waiting.push(Waiting {
            boxes: case.boxes,
            player: case.player,
            opened: case.vacant.is_empty(),
        });
        self.queue.push((Reverse(0), 0, 0));

        while let Some((.., turn)) = self.queue.pop() {
            meter.spend_and_check(40)?;
            let Waiting {
                boxes,
                player,
                mut opened,
            } = self.waiting[turn as usize];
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
                    self.waiting.push(Waiting {
                        boxes,
                        player: floor.next(to, side),
                        opened,
                    });
                    meter.spend(30);
                }
            }
        }
        Ok(Finding::Dead)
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

//! A small exhaustive search that tries a few boxes on their own.
//!
//! Deleting boxes never makes it harder to bring the rest home. So if a handful cannot be brought
//! home even when all others are gone, and each vanishes as soon as it can leave the neighbourhood,
//! then every position that contains the handful is dead. Only a search that runs out of positions
//! proves that; one that reaches its limit proves nothing.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hashbrown::HashTable;

use super::freeze;
use super::pi_corral::pi_corral;
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Mode, Sided, Spot, State};
use crate::sokoban::cost;
use crate::sokoban::meter::{Meter, held};

#[derive(Clone, Copy)]
pub struct Subproblem<const N: usize> {
    pub boxes: Bits<N>,
    pub player: Spot,
    /// A box that can leave these squares vanishes.
    pub zone: Bits<N>,
    /// Closed-off targets that have no box in the full position. Until the player has been to one,
    /// no box from elsewhere can have been, so the subproblem's boxes have to fill them.
    pub vacant: Bits<N>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchResult {
    Dead,
    Cleared,
    Undecided,
}

struct Visited<const N: usize> {
    state: State<N>,
    opened: bool,
}

/// A move from a visited position.
#[derive(Clone, Copy)]
struct PendingMove {
    origin: u32,
    from: Spot,
    side: Direction,
}

/// Whatever its limit, the positions that a search keeps take no more than this.
const MOST_BYTES: usize = 1 << 20;

/// The search's buffers.
#[derive(Default)]
pub struct DeadlockSearch<const N: usize> {
    pending: Vec<PendingMove>,
    /// Fewest boxes astray first, then the most room to walk, then the newest.
    queue: BinaryHeap<(Reverse<u16>, u16, u32)>,
    visited: Vec<Visited<N>>,
    index: HashTable<(u64, u32)>,
}

impl<const N: usize> DeadlockSearch<N> {
    pub fn run(
        &mut self,
        floor: &Floor<N>,
        mode: Mode,
        live: &Sided<N>,
        subproblem: &Subproblem<N>,
        node_limit: usize,
        meter: &mut Meter,
    ) -> Result<SearchResult, GaveUp> {
        self.pending.clear();
        self.queue.clear();
        self.visited.clear();
        self.index.clear();
        let (targets, any_live) = (floor.targets(mode), live.any());
        let is_jammed = |boxes| {
            mode == Mode::Push && !freeze::jammed(floor, boxes, any_live).is_within(targets)
        };
        let node_limit = node_limit.min(MOST_BYTES / size_of::<Visited<N>>());
        let mut first = Some((
            subproblem.boxes,
            subproblem.player,
            subproblem.vacant.is_empty(),
        ));

        while let Some((boxes, player, mut opened)) =
            first.take().or_else(|| self.next(floor, mode))
        {
            meter.spend_and_check(cost::deadlock_search_lookup(N))?;
            if self.has_seen(boxes, player, opened) {
                continue;
            }
            meter.spend(cost::flood(N) * 3 / 2);
            if is_jammed(boxes) {
                continue;
            }
            let mut state = floor.state(boxes, player);
            loop {
                let mut leaving = Bits::EMPTY;
                for side in Direction::ALL {
                    leaving |= floor.movable(mode, &state, side, *live.on(side) - subproblem.zone);
                }
                if leaving.is_empty() {
                    break;
                }
                meter.spend(cost::flood(N));
                state.boxes -= leaving;
                state.reach = floor.flood(state.reach, floor.squares - state.boxes);
            }
            opened |= state.reach.meets(subproblem.vacant);
            if state.boxes.is_within(targets)
                && (opened || subproblem.vacant.is_within(state.boxes))
            {
                return Ok(SearchResult::Cleared);
            }
            if state.boxes != boxes && self.has_seen(state.boxes, player, opened) {
                continue;
            }
            self.visit(state, opened);
            if self.visited.len() > node_limit {
                return Ok(SearchResult::Undecided);
            }

            meter.spend(cost::flood(N) * 2);
            let closed = floor.squares - state.boxes - state.reach;
            if closed.is_empty() {
                return Ok(SearchResult::Cleared);
            }
            let mut candidates = state.boxes;
            if mode == Mode::Push {
                let found =
                    |inside| pi_corral(floor, &state, floor.squares, live, Bits::EMPTY, inside);
                if let Some(corral) = floor.regions(closed).find_map(found) {
                    candidates = corral.pushable;
                }
            }
            let room = state.reach.count() as u16;
            let count = state.boxes.count() as u16;
            for side in Direction::ALL {
                for from in floor.movable(mode, &state, side, *live.on(side)) & candidates {
                    let to = floor.next(from, mode.heading(side));
                    let boxes = state.boxes.moved(from, to);
                    let astray = (boxes - targets).count() as u16;
                    self.queue
                        .push((Reverse(count + astray), room, self.pending.len() as u32));
                    let origin = self.visited.len() as u32 - 1;
                    self.pending.push(PendingMove { origin, from, side });
                    meter.spend(cost::deadlock_search_move());
                }
            }
        }
        Ok(SearchResult::Dead)
    }

    /// The queue is as large as the list of waiting moves.
    pub fn bytes(&self) -> usize {
        held(&self.visited) + self.index.allocation_size() + 2 * held(&self.pending)
    }

    /// The boxes and player after the most promising move, and whether the area had been opened.
    fn next(&mut self, floor: &Floor<N>, mode: Mode) -> Option<(Bits<N>, Spot, bool)> {
        let (.., turn) = self.queue.pop()?;
        let PendingMove { origin, from, side } = self.pending[turn as usize];
        let Visited { state, opened } = &self.visited[origin as usize];
        let to = floor.next(from, mode.heading(side));
        Some((state.boxes.moved(from, to), floor.next(to, side), *opened))
    }

    /// Whether this position has been visited, on terms at least as good.
    fn has_seen(&self, boxes: Bits<N>, player: Spot, opened: bool) -> bool {
        let covers = |&(_, index): &(u64, u32)| {
            let earlier = &self.visited[index as usize];
            earlier.state.boxes == boxes
                && earlier.state.reach.has(player)
                && earlier.opened >= opened
        };
        self.index.find(boxes.fingerprint(0), covers).is_some()
    }

    fn visit(&mut self, state: State<N>, opened: bool) {
        let hash = state.boxes.fingerprint(0);
        self.index
            .insert_unique(hash, (hash, self.visited.len() as u32), |entry| entry.0);
        self.visited.push(Visited { state, opened });
    }
}

//! How interesting a level is. `docs/levels.md` compares these ratings across collections.
//!
//! The counts come from the plainest of the solutions with the fewest pushes, so that a level gets
//! no credit for a twist that one of them avoids.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::room::Room;
use super::tablebase::Tablebase;
use crate::puzzle::Puzzle;
use crate::search::Budget;
use crate::sokoban::Level;
use crate::sokoban::bitboard::{Bits, Push};

/// Enough for a level of 30 × 22.
const MOST_WORDS: usize = 10;
/// A level with more winnable positions is not rated. This many take about 400 MiB.
const MOST_STATES: usize = 2_000_000;
/// A state's share of the tables, which may be growing into ones twice their size.
const BYTES_A_STATE: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Rating {
    /// The fewest that win. Length alone earns nothing.
    pub pushes: u32,
    /// Times that the player leaves one box for another.
    pub box_changes: u32,
    /// Times that a box changes direction.
    pub turns: u32,
    /// Pushes that take a box further from the nearest goal.
    pub retreats: u32,
    /// Times that a box at rest on a goal has to leave it.
    pub evictions: u32,
    /// Different pushes on offer along the path that take a box nearer to a goal, and lose.
    pub traps: u32,
}

impl Rating {
    /// A change of box weighs most, because it shows that the boxes get in each other's path.
    /// Evictions and traps go against a player's instinct; turns and retreats are often just travel.
    pub fn score(self) -> u32 {
        3 * self.box_changes + 2 * (self.evictions + self.traps) + self.turns + self.retreats
    }

    pub fn of(level: &Level) -> Result<Self, Unrated> {
        Self::within(level, &Budget::unlimited())
    }

    pub fn within(level: &Level, budget: &Budget) -> Result<Self, Unrated> {
        let start = level.start();
        if start.boxes_off_goal() == 0 {
            return Err(Unrated::StartsOnGoals);
        }
        let room = Room::<MOST_WORDS>::of(level).ok_or(Unrated::TooLarge)?;
        let mut limit = MappingLimit::new(MOST_STATES, BYTES_A_STATE, budget);
        let tablebase = Tablebase::grown_while(room, |states| limit.allows(states));
        let tablebase = tablebase.ok_or_else(|| limit.why_not())?;
        let state = tablebase.find(room.spots(start.boxes()), room.spot(start.player()));
        Ok(tablebase.route(state.ok_or(Unrated::Unsolvable)?).rating)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unrated {
    #[error("it is too large to map every position")]
    TooLarge,
    #[error("it cannot be solved")]
    Unsolvable,
    #[error("every box starts on a goal")]
    StartsOnGoals,
    #[error("the time ran out before every position was mapped")]
    OutOfTime,
    #[error("the memory ran out before every position was mapped")]
    OutOfMemory,
}

/// How far the positions of a level of either game may be mapped.
pub struct MappingLimit<'a> {
    most_positions: usize,
    bytes_a_position: usize,
    budget: &'a Budget,
    positions: usize,
    asked: usize,
}

impl<'a> MappingLimit<'a> {
    /// The clock is read once in this many questions.
    const CLOCK_INTERVAL: usize = 1024;

    pub fn new(most_positions: usize, bytes_a_position: usize, budget: &'a Budget) -> Self {
        Self {
            most_positions,
            bytes_a_position,
            budget,
            positions: 0,
            asked: 0,
        }
    }

    /// Whether to go on, with this many positions mapped.
    pub fn allows(&mut self, positions: usize) -> bool {
        (self.positions, self.asked) = (positions, self.asked + 1);
        positions <= self.most_positions
            && self.fits()
            && (!self.asked.is_multiple_of(Self::CLOCK_INTERVAL) || self.budget.check().is_ok())
    }

    /// The reason for the last no.
    pub fn why_not(&self) -> Unrated {
        if self.positions > self.most_positions {
            Unrated::TooLarge
        } else if self.fits() {
            Unrated::OutOfTime
        } else {
            Unrated::OutOfMemory
        }
    }

    fn fits(&self) -> bool {
        self.positions * self.bytes_a_position <= self.budget.memory_bytes()
    }
}

/// The plainest of the shortest solutions from one state.
#[derive(Clone, Copy)]
pub struct RatedSolution<const N: usize> {
    pub rating: Rating,
    /// Footsteps between the first push and the last.
    pub steps: u32,
    /// The squares that a box is pushed from.
    pub pushed: Bits<N>,
    /// The work of finding it.
    pub paths_weighed: usize,
}

/// The plainest path to a state that ends with a given push.
#[derive(Clone, Copy, Default)]
struct Path {
    state: usize,
    last: Option<Push>,
    rating: Rating,
    /// The index of the path that this one extends.
    parent: usize,
}

impl<const N: usize> Tablebase<N> {
    pub fn route(&self, state: usize) -> RatedSolution<N> {
        let room = &self.room;
        let (paths, end) = self.paths(state);
        let mut route = RatedSolution {
            rating: paths[end].rating,
            steps: 0,
            pushed: Bits::EMPTY,
            paths_weighed: paths.len(),
        };
        let mut traps = BTreeSet::new();
        let mut path = paths[end];
        while let Some(push) = path.last {
            path = paths[path.parent];
            route.pushed.insert(push.from);
            if let Some(earlier) = path.last {
                let behind = room.step(push.from, push.direction.opposite());
                let open = self.states[path.state].reach;
                route.steps += room.walk_length(earlier.from, behind, open);
            }
            let losing = self.pushes(path.state).filter(|(_, next)| next.is_none());
            let losing = losing.map(|(push, _)| push);
            traps.extend(losing.filter(|&push| self.approach(push).is_gt()));
        }
        route.rating.traps = traps.len() as u32;
        route
    }

    /// Every path along the shortest solutions, and the index of the plainest that wins.
    fn paths(&self, state: usize) -> (Vec<Path>, usize) {
        let mut paths = vec![Path {
            state,
            ..Path::default()
        }];
        let (mut layer, mut next_layer) = (0..1, Vec::new());
        for pushes_left in (0..self.states[state].pushes_left).rev() {
            for parent in layer {
                for (push, next) in self.pushes(paths[parent].state) {
                    let next = next.filter(|&next| self.states[next].pushes_left == pushes_left);
                    next_layer.extend(next.map(|state| Path {
                        state,
                        last: Some(push),
                        rating: self.extend(&paths[parent], push),
                        parent,
                    }));
                }
            }
            next_layer.sort_by_key(|path| (path.state, path.last, path.rating.score()));
            next_layer.dedup_by_key(|path| (path.state, path.last));
            layer = paths.len()..paths.len() + next_layer.len();
            paths.append(&mut next_layer);
        }
        let end = layer.min_by_key(|&end| paths[end].rating.score());
        (paths, end.expect("a winnable state has a path that wins"))
    }

    /// A path's rating after one more push.
    fn extend(&self, &Path { last, rating, .. }: &Path, push: Push) -> Rating {
        let same_box = last.filter(|last| self.room.step(last.from, last.direction) == push.from);
        let is_eviction = same_box.is_none() && self.room.goals.has(push.from);
        Rating {
            pushes: rating.pushes + 1,
            box_changes: rating.box_changes + u32::from(last.is_some() && same_box.is_none()),
            turns: rating.turns
                + u32::from(same_box.is_some_and(|last| last.direction != push.direction)),
            retreats: rating.retreats + u32::from(self.approach(push).is_lt()),
            evictions: rating.evictions + u32::from(is_eviction),
            traps: 0,
        }
    }

    /// `Greater` if the push takes its box nearer to a goal, and `Less` if further away.
    fn approach(&self, Push { from, direction }: Push) -> Ordering {
        self.distances[from].cmp(&self.distances[self.room.step(from, direction)])
    }
}

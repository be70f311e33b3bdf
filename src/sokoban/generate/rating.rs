//! How interesting a level is. `docs/levels.md` compares these ratings across collections.
//!
//! The counts come from the plainest of the solutions with the fewest pushes, so that a level gets
//! no credit for a twist that one of them avoids.

use std::collections::BTreeSet;

use super::atlas::{Atlas, Push};
use super::room::Room;
use crate::puzzle::Puzzle;
use crate::sokoban::Level;

/// Enough for a level of 30 × 22.
const MOST_WORDS: usize = 10;
/// A level with more winnable positions is not rated. This many take about 400 MiB.
const MOST_STATES: usize = 2_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
    /// Different pushes on offer along the way that take a box nearer to a goal, and lose.
    pub traps: u32,
}

impl Rating {
    /// A change of box weighs most, because it shows that the boxes get in each other's way.
    /// Evictions and traps go against a player's instinct; turns and retreats are often just travel.
    pub fn score(self) -> u32 {
        3 * self.box_changes + 2 * (self.evictions + self.traps) + self.turns + self.retreats
    }

    /// `None` if the level cannot be won, starts won, or is too large to map.
    pub fn of(level: &Level) -> Option<Self> {
        let room = Room::<MOST_WORDS>::of(level)?;
        let (atlas, start) = (Atlas::new(room, MOST_STATES)?, level.start());
        let state = atlas.find(room.spots(start.boxes()), room.spot(start.player()))?;
        Some(atlas.rate(state).0).filter(|rating| rating.pushes > 0)
    }
}

/// The plainest way to a state that ends with a given push.
#[derive(Clone, Copy)]
struct Way {
    state: usize,
    last: Option<Push>,
    rating: Rating,
    /// The index of the way that this one extends.
    parent: usize,
}

impl<const N: usize> Atlas<N> {
    /// The rating of the level that starts in a state, and how many ways were weighed for it.
    pub fn rate(&self, state: usize) -> (Rating, usize) {
        let room = &self.room;
        let distances = room.distances();
        let approach = |Push { from, way }| distances[from].cmp(&distances[room.step(from, way)]);
        let mut ways = vec![Way {
            state,
            last: None,
            rating: Rating::default(),
            parent: 0,
        }];
        let mut layer = 0..1;
        for pushes_left in (0..self.states[state].pushes_left).rev() {
            let mut next_layer = Vec::new();
            for parent in layer {
                let Way {
                    state,
                    last,
                    rating,
                    ..
                } = ways[parent];
                for (push, next) in self.pushes(state) {
                    let Some(state) =
                        next.filter(|&next| self.states[next].pushes_left == pushes_left)
                    else {
                        continue;
                    };
                    let same_box = last.filter(|last| room.step(last.from, last.way) == push.from);
                    let mut rating = rating;
                    rating.pushes += 1;
                    rating.box_changes += u32::from(last.is_some() && same_box.is_none());
                    rating.turns += u32::from(same_box.is_some_and(|last| last.way != push.way));
                    rating.retreats += u32::from(approach(push).is_lt());
                    rating.evictions += u32::from(same_box.is_none() && room.goals.has(push.from));
                    next_layer.push(Way {
                        state,
                        last: Some(push),
                        rating,
                        parent,
                    });
                }
            }
            next_layer.sort_by_key(|way| (way.state, way.last, way.rating.score()));
            next_layer.dedup_by_key(|way| (way.state, way.last));
            layer = ways.len()..ways.len() + next_layer.len();
            ways.extend(next_layer);
        }
        let mut index = layer
            .min_by_key(|&end| ways[end].rating.score())
            .unwrap_or(0);
        let rating = ways[index].rating;
        let mut traps = BTreeSet::new();
        while index > 0 {
            index = ways[index].parent;
            let losing = self
                .pushes(ways[index].state)
                .filter(|(_, next)| next.is_none());
            traps.extend(
                losing
                    .map(|(push, _)| push)
                    .filter(|&push| approach(push).is_gt()),
            );
        }
        let traps = traps.len() as u32;
        (Rating { traps, ..rating }, ways.len())
    }
}

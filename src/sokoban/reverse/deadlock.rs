//! Backward positions that are plainly lost.

use super::Reverse;
use crate::explanation::{Cause, Explanation};
use crate::grid::{Direction, Grid, Square};
use crate::puzzle::Puzzle;
use crate::sokoban::{Position, path};

pub struct PullInspector {
    reverse: Reverse,
    /// The squares that a lone box could be pushed to from a starting square, with the player free
    /// to stand anywhere. No box can be pulled home from any other.
    live: Grid<bool>,
}

impl PullInspector {
    pub fn new(reverse: &Reverse) -> Self {
        let level = reverse.forward();
        let mut live = level.cells().map(|_| false);
        let mut open = Vec::from_iter(level.start().boxes());
        while let Some(at) = open.pop() {
            if !std::mem::replace(&mut live[at], true) {
                let is_clear = |&way: &Direction| {
                    level.is_inside(at.step(way)) && level.is_inside(at.step(way.opposite()))
                };
                open.extend(
                    Direction::ALL
                        .into_iter()
                        .filter(is_clear)
                        .map(|way| at.step(way)),
                );
            }
        }
        let reverse = reverse.clone();
        Self { reverse, live }
    }

    pub fn is_dead_square(&self, square: Square) -> bool {
        self.reverse.board().is_inside(square) && !self.live[square]
    }

    pub fn obvious(&self, position: &Position) -> Option<Explanation> {
        let stranded = Vec::from_iter(position.boxes().filter(|&at| !self.live[at]));
        if !stranded.is_empty() {
            return Some(Explanation::new(Cause::DeadSquare, stranded));
        }
        let mut jammed = self.frozen(position);
        jammed.retain(|&at| !self.reverse.board().is_goal(at));
        if !jammed.is_empty() {
            return Some(Explanation::new(Cause::Jam, jammed));
        }
        let is_stuck = self.pulls(position).next().is_none() && !self.reverse.is_won(position);
        is_stuck.then(|| Explanation::new(Cause::NoPull, Vec::new()))
    }

    /// The boxes that can never move: each way, a wall or another of them takes one of the two
    /// squares that a pull needs.
    fn frozen(&self, position: &Position) -> Vec<Square> {
        let mut frozen = Vec::from_iter(position.boxes());
        loop {
            let before = frozen.clone();
            let is_taken =
                |at| !self.reverse.board().is_inside(at) || before.binary_search(&at).is_ok();
            frozen.retain(|at| {
                let is_blocked = |way| is_taken(at.step(way)) || is_taken(at.step(way).step(way));
                Direction::ALL.into_iter().all(is_blocked)
            });
            if frozen.len() == before.len() {
                return frozen;
            }
        }
    }

    /// Each pull that the player can go and make, as the box's square and its direction.
    pub fn pulls(&self, position: &Position) -> impl Iterator<Item = (Square, Direction)> {
        let reach = path::reach(self.reverse.board(), position);
        let each_way = position
            .boxes()
            .flat_map(|at| Direction::ALL.map(|way| (at, way)));
        each_way.filter(move |&(at, way)| {
            let (stand, beyond) = (at.step(way), at.step(way).step(way));
            self.reverse.is_free(position, stand)
                && self.reverse.is_free(position, beyond)
                && (position.pushes() == 0 || reach[stand])
        })
    }
}

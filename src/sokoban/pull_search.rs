//! The search for a way home from a backward position.
//!
//! There is one just when the level can be played forwards to that position, so the forward solver
//! does the work, with the boxes' squares as its goals. Its "unsolvable" is final. But it cannot be
//! told where the player is to end, so its solution may leave them on the wrong side of the boxes.
//! Only then is each pull from the position tried, and the same question asked of where it leads.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::reverse::{BackMove, PullInspector, Reverse};
use super::{Level, Position, path, solver};
use crate::grid::{Direction, Grid, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Outcome, Search, Solution};

pub struct PullSearch {
    reverse: Reverse,
    aim: Aim,
    /// The positions yet to be decided, the nearest first, each with the moves that lead to it.
    open: VecDeque<(Position, Vec<BackMove>)>,
    /// The boxes of each position met, and the first square that its player can reach.
    seen: FxHashSet<(Vec<Square>, Option<Square>)>,
    /// The forward search for the first of the open positions, once it has begun.
    forward: Option<Box<dyn Search<Direction>>>,
}

impl PullSearch {
    pub fn new(reverse: &Reverse, position: &Position, aim: Aim) -> Self {
        Self {
            reverse: reverse.clone(),
            aim,
            open: VecDeque::from([(position.clone(), Vec::new())]),
            seen: FxHashSet::default(),
            forward: None,
        }
    }

    fn expand(&mut self, position: &Position, moves: &[BackMove]) {
        let inspector = PullInspector::new(&self.reverse);
        for pull in inspector.pulls(position) {
            let (mut next, pull) = (position.clone(), self.reverse.pulls(position, [pull]));
            let pull = pull.expect("a pull within reach");
            self.reverse.replay(&mut next, &pull).expect("legal moves");
            let reach = path::reach(self.reverse.board(), &next);
            let key = (
                next.boxes().collect(),
                reach.squares().find(|&at| reach[at]),
            );
            if inspector.obvious(&next).is_none() && self.seen.insert(key) {
                let entry = (next, [moves, &pull].concat());
                match self.reverse.is_won(&entry.0) {
                    true => self.open.push_front(entry),
                    false => self.open.push_back(entry),
                }
            }
        }
    }
}

/// The level whose goals are where the boxes of a backward position stand.
fn level_towards(reverse: &Reverse, position: &Position) -> Level {
    let level = reverse.forward();
    let cells = Grid::from_fn(level.width(), level.height(), |at| {
        match level.is_inside(at) {
            true => level.cells()[at].with_goal(position.has_box(at)),
            false => level.cells()[at],
        }
    });
    Level::new(cells).expect("as many goals as before")
}

/// The moves that take back these forward ones from the position, up to the win, if the player can
/// get to where they end.
pub fn retrace(
    reverse: &Reverse,
    position: &Position,
    forward: &[Direction],
) -> Option<Vec<BackMove>> {
    let (level, mut end) = (reverse.forward(), reverse.forward().start());
    let steps = level.replay(&mut end, forward).ok()?;
    let mut moves = reverse.approach(position, end.player())?;
    moves.extend(steps.iter().rev().map(|step| match step.pushed {
        true => BackMove::Pull(step.direction.opposite()),
        false => BackMove::Walk(step.direction.opposite()),
    }));
    let mut position = position.clone();
    let wins = |&action: &BackMove| {
        reverse.apply(&mut position, action).is_ok() && reverse.is_won(&position)
    };
    moves.truncate(moves.iter().position(wins)? + 1);
    Some(moves)
}

impl Search<BackMove> for PullSearch {
    fn run(&mut self, budget: &Budget) -> Outcome<BackMove> {
        while let Some((position, moves)) = self.open.front().cloned() {
            // The fewest pushes to these boxes are the fewest pulls from them, but only at the root.
            let is_root = moves.is_empty();
            if self.reverse.is_won(&position) {
                return Outcome::Solved(Solution {
                    moves,
                    optimal: is_root,
                });
            }
            let aim = if is_root || self.aim == Aim::Verdict {
                self.aim
            } else {
                Aim::Quick
            };
            let search = self.forward.get_or_insert_with(|| {
                let level = level_towards(&self.reverse, &position);
                solver::search(&level, &level.start(), aim)
            });
            let found = match search.run(budget) {
                Outcome::Unknown(why) => return Outcome::Unknown(why),
                Outcome::Unsolvable => None,
                Outcome::Solved(found) => Some(found),
            };
            self.forward = None;
            if let Some(found) = &found
                && let Some(rest) = retrace(&self.reverse, &position, &found.moves)
            {
                let optimal = found.optimal && is_root && aim != Aim::FewestMoves;
                let moves = [moves, rest].concat();
                return Outcome::Solved(Solution { moves, optimal });
            }
            self.open.pop_front();
            if found.is_some() {
                self.expand(&position, &moves);
            }
            if let Err(why) = budget.check()
                && !self.open.is_empty()
            {
                return Outcome::Unknown(why);
            }
        }
        Outcome::Unsolvable
    }
}

//! The Sokoban solver's facade.

use std::collections::{HashSet, VecDeque};

use super::{Level, Position};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Outcome, Search, Solution};

pub fn search(level: &Level, position: &Position, aim: Aim) -> Box<dyn Search<Direction>> {
    Box::new(Footsteps {
        level: level.clone(),
        aim,
        open: VecDeque::from([(position.clone(), Vec::new())]),
        seen: HashSet::new(),
    })
}

/// Breadth-first search, one footstep at a time.
struct Footsteps {
    level: Level,
    aim: Aim,
    open: VecDeque<(Position, Vec<Direction>)>,
    seen: HashSet<(Square, Vec<Square>)>,
}

impl Search<Direction> for Footsteps {
    fn run(&mut self, budget: &Budget) -> Outcome<Direction> {
        loop {
            if let Err(why) = budget.check() {
                return Outcome::Unknown(why);
            }
            let Some((position, moves)) = self.open.pop_front() else {
                return Outcome::Unsolvable;
            };
            if self.level.is_won(&position) {
                let optimal = self.aim == Aim::FewestMoves;
                return Outcome::Solved(Solution { moves, optimal });
            }
            budget.add_positions(1);
            for direction in Direction::ALL {
                let mut next = position.clone();
                if self.level.apply(&mut next, direction).is_ok()
                    && (self.level.is_won(&next)
                        || self.seen.insert((next.player(), next.boxes().collect())))
                {
                    self.open
                        .push_back((next, [&moves[..], &[direction]].concat()));
                }
            }
        }
    }
}

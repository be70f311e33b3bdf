//! Sokoban, as the coach sees it.

use super::game::{Game, Reason, Shift, Trip, Trouble};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};
use crate::sokoban::solver::{self, Cause, Deadlock, Inspector};
use crate::sokoban::{Level, Position, Step, path, rejoin};

/// A trip with more straight stretches than this is clearer drawn than spelled out.
const MOST_STRETCHES_TOLD: usize = 3;

impl Game for Level {
    const PUSH_NOUNS: [&str; 2] = ["push", "pushes"];
    const SOLUTIONS_VARY: bool = true;

    /// The player's square.
    type PlayerSquare = Square;
    type Inspector = Inspector;

    fn search(&self, position: &Position, aim: Aim) -> Box<dyn Search<Direction>> {
        solver::search(self, position, aim)
    }

    fn action(step: Step) -> Direction {
        step.direction
    }

    fn is_push(step: Step) -> bool {
        step.pushed
    }

    fn pieces(position: &Position) -> impl Iterator<Item = Square> {
        position.boxes()
    }

    fn shifts(after: &Position, step: Step) -> Vec<Shift> {
        let from = after.player();
        let to = Some(from.step(step.direction));
        Vec::from_iter(step.pushed.then_some(Shift { from, to }))
    }

    fn player_square(position: &Position) -> Square {
        position.player()
    }

    fn approach(&self, position: &Position, square: Square) -> Option<Vec<Direction>> {
        path::walk(self, position, square)
    }

    fn rejoin(
        &self,
        position: &Position,
        known: &Position,
        moves: &[Direction],
        budget: &Budget,
    ) -> Option<Vec<Direction>> {
        rejoin(self, position, known, moves, budget)
    }

    fn trip(&self, position: &Position, solution: &[Direction]) -> Trip {
        let mut position = position.clone();
        let mut trip = Trip::default();
        let mut pushes = Vec::new();
        for (&way, length) in solution.iter().zip(1..) {
            if !self.apply(&mut position, way).is_ok_and(Self::is_push) {
                continue;
            }
            let from = position.player();
            match trip.route.last() {
                None => trip.piece = from,
                Some(&stopped) if stopped == from => {}
                Some(_) => break,
            }
            trip.length = length;
            trip.route.push(from.step(way));
            pushes.push(way);
        }
        let to_goal = trip.route.last().is_some_and(|&end| self.is_goal(end));
        trip.directions = directions(&pushes, to_goal);
        trip
    }

    fn inspector(&self) -> Inspector {
        Inspector::new(self)
    }

    fn obvious(inspector: &Inspector, position: &Position) -> Option<Trouble> {
        inspector.obvious(position).map(trouble)
    }

    fn explain(inspector: &Inspector, position: &Position) -> Option<Trouble> {
        if position.boxes_off_goal() == 0 {
            let (reason, squares) = (Reason::NoWayBack, Vec::new());
            return Some(Trouble { reason, squares });
        }
        inspector.explain(position).map(trouble)
    }
}

fn directions(pushes: &[Direction], to_goal: bool) -> String {
    let stretches: Vec<_> = pushes
        .chunk_by(Direction::eq)
        .map(|run| format!("{} {}", run.len(), run[0]))
        .collect();
    let route = if stretches.len() <= MOST_STRETCHES_TOLD {
        stretches.join(", then ")
    } else {
        format!("{} squares along its path", pushes.len())
    };
    let ending = if to_goal { ", onto a goal" } else { "" };
    format!("Push that box {route}{ending}.")
}

fn trouble(Deadlock { cause, squares }: Deadlock) -> Trouble {
    let reason = match cause {
        Cause::DeadSquare => Reason::DeadSquare,
        Cause::Jam => Reason::Jam,
        Cause::TooFewGoals => Reason::TooFewGoals,
        Cause::SealedArea => Reason::SealedArea,
    };
    Trouble { reason, squares }
}

//! Sokoban, as the coach sees it.

use super::game::{Game, Reason, Shift, Trip, Trouble};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};
use crate::sokoban::explain::{Cause, Deadlock, Inspector};
use crate::sokoban::{Level, Position, Step, path, solver};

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
        solver::rejoin(self, position, known, moves, budget)
    }

    fn trip(&self, position: &Position, solution: &[Direction]) -> Trip {
        let mut position = position.clone();
        let mut trip = Trip::default();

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
            trip.directions.push(way);
            trip.ends_on_goal = self.is_goal(from.step(way));
        }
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

fn trouble(Deadlock { cause, squares }: Deadlock) -> Trouble {
    let reason = match cause {
        Cause::DeadSquare => Reason::DeadSquare,
        Cause::Jam => Reason::Jam,
        Cause::TooFewGoals => Reason::TooFewGoals,
        Cause::SealedArea => Reason::SealedArea,
    };
    Trouble { reason, squares }
}

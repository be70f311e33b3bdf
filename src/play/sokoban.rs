//! Sokoban, as the coach sees it.

use super::game::{Game, Shift, Trip};
use crate::explanation::{Attempt, Explanation, Purpose};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};
use crate::sokoban::explain::{self, Inspector};
use crate::sokoban::{Level, Position, Step, optimize, path, solver};

impl Game for Level {
    const PUSH_NOUNS: [&str; 2] = ["push", "pushes"];
    const SOLUTIONS_VARY: bool = true;

    /// The player's square.
    type PlayerSquare = Square;
    type Inspector = Box<dyn Inspector>;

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
        }
        trip
    }

    fn polish(&self, position: &Position, moves: &[Direction], budget: &Budget) -> Vec<Direction> {
        optimize::polish_moves(self, position, moves, budget)
    }

    fn purpose(&self, position: &Position, solution: &[Direction]) -> Purpose {
        explain::purpose(self, position, solution)
    }

    fn inspector(&self) -> Self::Inspector {
        explain::inspector(self)
    }

    fn obvious(inspector: &Self::Inspector, position: &Position) -> Option<Explanation> {
        inspector.obvious(position)
    }

    fn is_known_dead(inspector: &Self::Inspector, position: &Position) -> bool {
        inspector.is_known_dead(position)
    }

    fn probe(
        &self,
        inspector: &Self::Inspector,
        position: &Position,
        aim: Aim,
        suspects: &[Square],
    ) -> Box<dyn Search<Direction>> {
        inspector.search(position, aim, suspects)
    }

    fn explain(
        inspector: &Self::Inspector,
        position: &Position,
        moved: Option<Square>,
        budget: &Budget,
    ) -> (Explanation, Attempt<Direction>) {
        let (explanation, moves) = inspector.explain(position, moved, budget);
        let fewest_left = None;
        (explanation, Attempt { moves, fewest_left })
    }
}

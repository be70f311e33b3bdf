//! Sokoban, as the coach sees it.

use super::game::{Game, Shift, Trip};
use crate::clue::Clue;
use crate::explanation::{Explanation, LossLine, Purpose};
use crate::grid::{Direction, Square};
use crate::needed::{GivenUp, Upset};

use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};
use crate::sokoban::explain::{self, Inspector};
use crate::sokoban::{Level, Position, Step, clue, path, solver};

/// The first run of pushes, or of pulls, that these moves give to one box.
pub(super) fn box_trip<G: Game>(level: &G, position: &G::Position, moves: &[G::Move]) -> Trip {
    let (mut position, mut trip) = (position.clone(), Trip::default());
    for (&action, length) in moves.iter().zip(1..) {
        let played = level.apply(&mut position, action).ok();
        let Some(Shift { from, to: Some(to) }) =
            played.and_then(|it| G::shifts(&position, it).pop())
        else {
            continue;
        };
        match trip.route.last() {
            None => trip.piece = from,
            Some(&stopped) if stopped == from => {}
            Some(_) => break,
        }
        trip.length = length;
        trip.route.push(to);
        trip.directions
            .extend(Direction::ALL.into_iter().find(|&way| from.step(way) == to));
    }
    trip
}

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
        box_trip(self, position, solution)
    }

    fn polish(&self, position: &Position, moves: &[Direction], budget: &Budget) -> Vec<Direction> {
        solver::polish(self, position, moves, budget)
    }

    fn purpose(&self, position: &Position, solution: &[Direction]) -> Purpose {
        explain::purpose(self, position, solution)
    }

    fn clue(&self, position: &Position, solution: &[Direction], budget: &Budget) -> Option<Clue> {
        clue::clue(self, position, solution, budget)
    }

    fn given_up(
        &self,
        before: &Position,
        solution: &[Direction],
        losing: Step,
        budget: &Budget,
    ) -> GivenUp<Direction> {
        let mut after = before.clone();
        _ = self.apply(&mut after, losing.direction);
        clue::needed(self, before, solution, &after, budget).into()
    }

    fn upset(&self, before: &Position, solution: &[Direction], losing: Step) -> Option<Upset> {
        clue::upset(self, before, solution, losing.direction)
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
    ) -> (Explanation, LossLine<Direction>) {
        let (explanation, moves) = inspector.explain(position, moved, budget);
        let fewest_left = None;
        (explanation, LossLine { moves, fewest_left })
    }
}

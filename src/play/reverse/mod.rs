//! Reverse mode, as the coach sees it. Its "pushes" are pulls.

#[cfg(test)]
mod tests;

use super::game::{Game, Shift, Trip};
use super::sokoban::box_trip;
use crate::explanation::{Cause, Explanation, LossLine, Purpose};
use crate::grid::Square;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};
use crate::sokoban::Position;
use crate::sokoban::pull_search::PullSearch;
use crate::sokoban::reverse::{BackMove, PullInspector, Reverse};

impl Game for Reverse {
    const PUSH_NOUNS: [&str; 2] = ["pull", "pulls"];
    const SOLUTIONS_VARY: bool = true;

    type PlayerSquare = Square;
    type Inspector = PullInspector;

    fn search(&self, position: &Position, aim: Aim) -> Box<dyn Search<BackMove>> {
        Box::new(PullSearch::new(self, position, aim))
    }

    fn action(played: BackMove) -> BackMove {
        played
    }

    fn is_push(played: BackMove) -> bool {
        played.is_pull()
    }

    fn pieces(position: &Position) -> impl Iterator<Item = Square> {
        position.boxes()
    }

    fn shifts(after: &Position, played: BackMove) -> Vec<Shift> {
        let BackMove::Pull(way) = played else {
            return Vec::new();
        };
        let to = after.player().step(way.opposite());
        let from = to.step(way.opposite());
        vec![Shift { from, to: Some(to) }]
    }

    fn player_square(position: &Position) -> Square {
        position.player()
    }

    fn approach(&self, position: &Position, square: Square) -> Option<Vec<BackMove>> {
        Reverse::approach(self, position, square)
    }

    fn trip(&self, position: &Position, solution: &[BackMove]) -> Trip {
        Trip {
            is_pulled: true,
            ..box_trip(self, position, solution)
        }
    }

    /// A box that is never pulled again has reached a goal.
    fn purpose(&self, position: &Position, solution: &[BackMove]) -> Purpose {
        let (trip, mut position) = (self.trip(position, solution), position.clone());
        let (first, rest) = solution.split_at(trip.length);
        _ = self.replay(&mut position, first);
        let stays = |&action| {
            _ = self.apply(&mut position, action);
            trip.route.last().is_some_and(|&end| position.has_box(end))
        };
        match rest.iter().all(stays) {
            true => Purpose::Goal { before: None },
            false => Purpose::Park(None),
        }
    }

    fn inspector(&self) -> PullInspector {
        PullInspector::new(self)
    }

    fn obvious(inspector: &PullInspector, position: &Position) -> Option<Explanation> {
        inspector.obvious(position)
    }

    fn explain(
        inspector: &PullInspector,
        position: &Position,
        moved: Option<Square>,
        _: &Budget,
    ) -> (Explanation, LossLine<BackMove>) {
        let bare = || Explanation::new(Cause::Search, Vec::from_iter(moved));
        let (moves, fewest_left) = (Vec::new(), None);
        let explanation = inspector.obvious(position).unwrap_or_else(bare);
        (explanation, LossLine { moves, fewest_left })
    }
}

//! Fling, as the coach sees it.

use std::iter;

use super::game::{Game, Shift, Trip};
use crate::clue::Clue;
use crate::explanation::{Cause, Explanation, LossLine, Purpose};
use crate::fling::{BeamFirst, Board, Fling, Flung, Roll, Solver, clue, explain};
use crate::grid::Square;
use crate::needed::GivenUp;
use crate::search::{Aim, Budget, Search};

impl Game for Board {
    const PUSH_NOUNS: [&str; 2] = ["fling", "flings"];
    const SOLUTIONS_VARY: bool = false;

    type PlayerSquare = ();
    type Inspector = ();

    /// Every solution of a board is equally long. The coach takes any, and `solve` the smallest.
    fn search(&self, &position: &Self, aim: Aim) -> Box<dyn Search<Fling>> {
        match aim {
            Aim::Verdict | Aim::Advice => Box::new(BeamFirst::new(position)),
            Aim::Quick | Aim::FewestPushes | Aim::FewestMoves => Box::new(Solver::new(position)),
        }
    }

    fn action(flung: Flung) -> Fling {
        flung.fling
    }

    fn is_push(_: Flung) -> bool {
        true
    }

    fn pieces(position: &Self) -> impl Iterator<Item = Square> {
        position.balls()
    }

    fn shifts(_: &Self, flung: Flung) -> Vec<Shift> {
        let shift = |Roll { from, to }| Shift { from, to };
        flung.rolls().into_iter().map(shift).collect()
    }

    fn player_square(_: &Self) {}

    fn approach(&self, _: &Self, (): ()) -> Option<Vec<Fling>> {
        Some(Vec::new())
    }

    fn trip(&self, &before: &Self, solution: &[Fling]) -> Trip {
        let fling = solution[0];
        let Fling { ball, direction } = fling;
        let rolls = Flung { fling, before }.rolls();
        let struck: Vec<_> = rolls[1..].iter().map(|roll| roll.from).collect();
        let line = iter::successors(Some(ball), |at| Some(at.step(direction)));
        Trip {
            length: 1,
            piece: ball,
            route: line.skip(1).take_while(|&at| at != struck[0]).collect(),
            struck,
            directions: vec![direction],
            is_pulled: false,
        }
    }

    fn inspector(&self) {}

    fn purpose(&self, &position: &Self, solution: &[Fling]) -> Purpose {
        explain::purpose(position, solution)
    }

    fn clue(&self, &position: &Self, solution: &[Fling], budget: &Budget) -> Option<Clue> {
        clue::clue(position, solution, budget)
    }

    fn given_up(
        &self,
        _: &Self,
        solution: &[Fling],
        losing: Flung,
        budget: &Budget,
    ) -> GivenUp<Fling> {
        clue::given_up(losing, solution, budget)
    }

    fn obvious((): &(), &position: &Self) -> Option<Explanation> {
        explain::obvious(position)
    }

    fn explain(
        (): &(),
        &position: &Self,
        moved: Option<Square>,
        budget: &Budget,
    ) -> (Explanation, LossLine<Fling>) {
        let bare = || Explanation::new(Cause::Search, Vec::from_iter(moved));
        (
            explain::explain(position).unwrap_or_else(bare),
            explain::best_play(position, budget),
        )
    }
}

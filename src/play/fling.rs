//! Fling, as the coach sees it.

use std::iter;

use super::game::{Game, Reason, Shift, Trip, Trouble};
use crate::fling::{Board, Fling, Flung, Roll, Solver};
use crate::grid::Square;
use crate::search::{Aim, Search};

impl Game for Board {
    const PUSH_NOUNS: [&str; 2] = ["fling", "flings"];
    const SOLUTIONS_VARY: bool = false;

    type PlayerSquare = ();
    type Inspector = ();

    /// Every solution of a board is equally long, so every aim gets the smallest.
    fn search(&self, position: &Self, _: Aim) -> Box<dyn Search<Fling>> {
        Box::new(Solver::new(*position))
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
            ends_on_goal: false,
        }
    }

    fn inspector(&self) {}

    fn obvious((): &(), position: &Self) -> Option<Trouble> {
        if position.ball_count() > 1 && position.flings().next().is_none() {
            let (reason, squares) = (Reason::NoFling, position.balls().collect());
            return Some(Trouble { reason, squares });
        }
        stranded(position.cut_off())
    }

    fn explain((): &(), position: &Self) -> Option<Trouble> {
        Self::obvious(&(), position).or_else(|| stranded(position.cornered()))
    }
}

fn stranded(squares: Vec<Square>) -> Option<Trouble> {
    let reason = Reason::StrandedBall;
    (!squares.is_empty()).then_some(Trouble { reason, squares })
}

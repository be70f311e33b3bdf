//! What every win of a board must do, and what a losing fling has made impossible.
//!
//! Whatever every win does, the known one does, so the candidates are read off that.

mod candidates;
mod given_up;
mod proof;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::iter;

use super::{Board, Fling, Flung};
use crate::clue::{Clue, Company, Example, Fact, Preparation, Trap};
use crate::grid::Square;
use crate::puzzle::Puzzle;
use crate::search::Budget;
use candidates::{PlannedFact, candidates, is_cluttered, mean_distance, obscurity, others_in_line};
pub use given_up::given_up;
use proof::{FactProver, has_all};

/// With fewer, the way to the square would be most of the solution. So would the very next fling.
/// It is then given only to steer the player round a trap.
const FEWEST_BALLS_FOR_EXAMPLE: usize = 6;

/// The least obvious thing that every win must do, or else that `solution` does. There is none if
/// the next fling wins.
pub fn clue(board: Board, solution: &[Fling], budget: &Budget) -> Option<Clue> {
    let mut candidates = candidates(board, solution);
    // As clues, these would name a fling that the player can see already.
    candidates.retain(|it| match it.fact {
        Fact::Fling { from, into } => !has_all(board, &[from, into]),
        _ => !matches!(it.fact, Fact::FirstUse { .. }),
    });
    candidates.sort_by_cached_key(|candidate| Reverse(surprise(board, candidate)));
    let mut prover = FactProver::new(board, budget);
    let proved = candidates
        .iter()
        .find(|it| prover.is_in_every_win(board, &it.fact));
    let PlannedFact {
        fact,
        arrival,
        delay,
    } = proved.or(candidates.first())?;
    let trap = match fact {
        Fact::BallOn { square, .. } => prover.trap(board, &[*square]),
        Fact::BallsOn(squares) => prover.trap(board, squares),
        _ => None,
    };
    let trap = trap.map(|trap| match (trap, arrival) {
        (Trap::AllLose(_), Some(arrival)) if arrival.rolls() == 1 => {
            Trap::AllLose(preparation(board, &solution[..=*delay], arrival.ball()))
        }
        _ => trap,
    });
    let is_short = *delay == 0 || board.ball_count() < FEWEST_BALLS_FOR_EXAMPLE;
    let example = arrival.clone().filter(|_| !is_short || trap.is_some());
    // An example that is the next fling has told which one wins.
    let trap = trap.filter(|_| *delay > 0 || example.is_none());
    Some(Clue {
        fact: fact.clone(),
        is_certain: proved.is_some(),
        trap,
        example: example.map(Example::Ball),
    })
}

/// The first square in the line of the last of these flings that the earlier ones change. The search
/// starts at this ball, and looks ahead of it first.
fn preparation(board: Board, flings: &[Fling], ball: Square) -> Option<Preparation> {
    let Flung { fling, before } = *board.replay(&mut { board }, flings).ok()?.last()?;
    let line = |direction| {
        let squares = iter::successors(Some(ball), move |at| Some(at.step(direction)));
        squares.take_while(|&at| board.contains(at))
    };
    let mut squares = line(fling.direction).chain(line(fling.direction.opposite()));
    squares.find_map(|at| match (board.has_ball(at), before.has_ball(at)) {
        (false, true) => Some(Preparation::Fill(at)),
        (true, false) => Some(Preparation::Vacate(at)),
        _ => None,
    })
}

/// The order in which to offer clues. Best is a ball that is hard to reach, and a way to reach it
/// that can be seen, a few flings ahead: the next fling is no clue, and a distant one is hard to aim for.
fn surprise(board: Board, candidate: &PlannedFact) -> i32 {
    let timing = match candidate.delay {
        0 => -16,
        1 => 2,
        delay => 5 - delay as i32,
    };
    // A square that the next fling can fill, though that loses, leaves nothing to do but wait.
    let is_trap =
        |square| candidate.delay > 0 && board.successors().any(|(_, next)| next.has_ball(square));
    let subject = match candidate.fact {
        Fact::BallOn {
            square,
            waiting: Some(ball),
        } => {
            40 + 8 * i32::from(ball.company == Company::Isolated)
                + mean_distance(board, ball.square)
                - others_in_line(board, ball.square) as i32
                - 30 * i32::from(is_trap(square))
                - 14 * i32::from(is_cluttered(board, ball.square, square))
                - 14 * i32::from(ball.square.manhattan_distance(square) == 1)
        }
        Fact::BallOn { square, .. } => -30 * i32::from(is_trap(square)),
        Fact::Fling { from, into } if is_cluttered(board, from, into) => -50,
        Fact::Fling { .. } => -40,
        Fact::BallsOn(_) => -46,
        _ => 0,
    };

    let arrival = candidate.arrival.as_ref();
    subject + timing - 3 * arrival.map_or(0, |it| obscurity(board, it))
}

//! What every win of a board must do, and what a losing fling has made impossible.
//!
//! Whatever every win does, the known one does, so the candidates are read off that.

mod candidates;
mod given_up;
mod proof;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::{Board, Fling};
use crate::clue::{Clue, Example, Fact};
use crate::search::Budget;
use candidates::{Candidate, candidates, is_cluttered, mean_distance, obscurity, others_in_line};
pub use given_up::needed;
use proof::FactProver;

/// The least obvious thing that every win must do, or else that `solution` does. There is none if
/// the next fling wins.
pub fn clue(board: Board, solution: &[Fling], budget: &Budget) -> Option<Clue> {
    let mut candidates = candidates(board, solution);
    // As clues, these would name a fling that the player can see already.
    candidates.retain(|it| {
        !matches!(
            it.fact,
            Fact::FirstUse { .. } | Fact::Fling { is_ready: true, .. }
        )
    });
    candidates.sort_by_cached_key(|candidate| Reverse(surprise(board, candidate)));
    let mut prover = FactProver::new(board, budget);
    let proved = candidates
        .iter()
        .find(|it| prover.is_in_every_win(board, &it.fact));
    let Candidate { fact, arrival, .. } = proved.or(candidates.first())?;
    let trap = match fact {
        Fact::BallOn { square, .. } => prover.trap(board, &[*square]),
        Fact::BallsOn(squares) => prover.trap(board, squares),
        _ => None,
    };
    Some(Clue {
        fact: fact.clone(),
        is_certain: proved.is_some(),
        trap,
        example: arrival.clone().map(Example::Ball),
    })
}

/// The order in which to offer clues. Best is a ball that is hard to reach, and a way to reach it
/// that can be seen, a few flings ahead: the next fling is no clue, and a distant one is hard to aim for.
fn surprise(board: Board, candidate: &Candidate) -> i32 {
    let timing = match candidate.delay {
        0 => -12,
        1 => 2,
        delay => 5 - delay as i32,
    };
    let subject = match candidate.fact {
        Fact::BallOn {
            square,
            waiting: Some(ball),
        } => {
            // A square that the next fling can fill looks like no aim at all.
            let is_at_hand = board.successors().any(|(_, next)| next.has_ball(square));
            36 + 8 * i32::from(ball.is_isolated) + mean_distance(board, ball.square)
                - 2 * others_in_line(board, ball.square) as i32
                - 6 * i32::from(is_at_hand)
                - 14 * i32::from(is_cluttered(board, ball.square, square))
        }
        Fact::Fling { from, into, .. } if is_cluttered(board, from, into) => -30,
        Fact::Fling { .. } => -20,
        Fact::BallsOn(_) => -26,
        _ => 0,
    };
    let arrival = candidate.arrival.as_ref();
    subject + timing - 3 * arrival.map_or(0, |it| obscurity(board, it))
}

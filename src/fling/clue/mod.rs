//! What every win of a board must do, and what a losing fling has made impossible.
//!
//! Whatever every win does, the known one does, so the candidates are read off that.

mod proof;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::{Board, Fling, Flung, Roll};
use crate::clue::{Clue, Fact, WaitingBall};
use crate::grid::Square;
use crate::puzzle::Puzzle;
use crate::search::Budget;
use proof::{FactProver, has_all, reachable};

/// A fact of the known win, and the number of flings that come before it.
struct TimedFact {
    fact: Fact,
    delay: usize,
}

/// The least obvious thing that every win must do, or else that `solution` does. There is none if
/// the next fling wins.
pub fn clue(board: Board, solution: &[Fling], budget: &Budget) -> Option<Clue> {
    let mut candidates = candidates(board, solution);
    // As clues, these would name a fling that the player can see already.
    candidates.retain(|it| !it.fact.is_shown_before_loss());
    candidates.sort_by_key(|candidate| Reverse(surprise(board, candidate)));
    let mut prover = FactProver::new(budget);
    let mut facts = candidates.iter().map(|candidate| &candidate.fact);
    let clue = match facts.find(|fact| prover.is_in_every_win(board, fact)) {
        Some(fact) => Clue::certain(fact.clone()),
        None => Clue::suggested(candidates.first()?.fact.clone()),
    };
    let trap = match &clue.fact {
        Fact::BallOn { square, .. } => prover.trap(board, &[*square]),
        Fact::BallsOn(squares) => prover.trap(board, squares),
        _ => None,
    };
    Some(Clue { trap, ..clue })
}

/// Something that every win from `before` does, such as `solution`, and that no play at all does
/// once `fling` has been made.
pub fn needed(before: Board, solution: &[Fling], fling: Fling, budget: &Budget) -> Option<Clue> {
    let mut after = before;
    let rolls = before.apply(&mut after, fling).ok()?.rolls();
    let positions = reachable(after, budget);
    let never = |test: &dyn Fn(Board) -> bool| {
        let positions = positions.as_ref();
        positions.is_some_and(|positions| !positions.iter().copied().any(test))
    };
    let is_gone = |fact: &Fact| match *fact {
        Fact::FirstUse { ball, square, .. } => {
            let moves = |roll: &Roll| roll.from == ball && roll.to != Some(ball);
            // A fling along the same line would seem to be the very one that was needed.
            let is_along = (ball.row == square.row) == (rolls[0].from.row == rolls[1].from.row);
            rolls.iter().any(moves)
                && !is_along
                && before.has_ball(square) == after.has_ball(square)
        }
        Fact::BallOn { square, waiting } => {
            waiting.is_none_or(|ball| after.has_ball(ball.square))
                && never(&|board| board.has_ball(square))
        }
        Fact::Fling {
            from,
            into,
            is_ready: true,
        } if !is_fling(before, fling, into, from) => false,
        Fact::Fling { from, into, .. } => {
            let can_make = |board: Board| {
                has_all(board, &[from, into])
                    && board
                        .flings()
                        .any(|fling| is_fling(board, fling, from, into))
            };
            !is_fling(before, fling, from, into) && never(&can_make)
        }
        Fact::BallsOn(ref squares) => never(&|board| has_all(board, squares)),
        _ => false,
    };
    let mut candidates = candidates(before, solution);
    candidates.sort_by_key(|candidate| Reverse(clarity(before, after, candidate)));
    let mut prover = FactProver::new(budget);
    let mut facts = candidates.into_iter().map(|candidate| candidate.fact);
    let fact = facts.find(|fact| is_gone(fact) && prover.is_in_every_win(before, fact));
    fact.map(Clue::certain)
}

fn is_fling(before: Board, fling: Fling, from: Square, into: Square) -> bool {
    fling.ball == from && Flung { fling, before }.rolls()[1].from == into
}

fn candidates(board: Board, solution: &[Fling]) -> Vec<TimedFact> {
    let played = board.replay(&mut { board }, solution).unwrap_or_default();
    let is_isolated = |ball: Square| {
        let in_line = |other: &Square| other.row == ball.row || other.column == ball.column;
        board.balls().filter(in_line).count() == 1
    };
    let mut candidates = Vec::new();
    let mut untouched = Vec::from_iter(board.balls());
    // Each square that was empty at first and has had a ball since, with the flings before that.
    let mut filled: Vec<(Square, usize)> = Vec::new();
    // Where each ball stands, and where it began.
    let mut origins = Vec::from_iter(board.balls().map(|ball| (Some(ball), ball)));
    for (index, flung) in played.iter().enumerate() {
        let rolls = flung.rolls();
        for pair in rolls.windows(2) {
            for (ball, square) in [(pair[0].from, pair[1].from), (pair[1].from, pair[0].from)] {
                let origin = origins.iter().find(|(at, _)| *at == Some(square));
                if let Some(&(_, partner)) = origin.filter(|_| untouched.contains(&ball)) {
                    let (fact, delay) = (
                        Fact::FirstUse {
                            ball,
                            square,
                            partner,
                        },
                        index,
                    );
                    candidates.push(TimedFact { fact, delay });
                }
                let arrival = filled.iter().find(|(filled, _)| *filled == square);
                if let Some(&(_, delay)) = arrival.filter(|_| untouched.contains(&ball)) {
                    let waiting = Some(WaitingBall {
                        square: ball,
                        is_isolated: is_isolated(ball),
                    });
                    let fact = Fact::BallOn { square, waiting };
                    candidates.push(TimedFact { fact, delay });
                }
            }
        }
        let line = Vec::from_iter(rolls.iter().map(|roll| roll.from));
        let groups = line.windows(2).chain(line.windows(3));
        for group in groups.filter(|group| !has_all(board, group)) {
            let (fact, delay) = (Fact::BallsOn(group.to_vec()), index - 1);
            candidates.push(TimedFact { fact, delay });
        }
        // Either ball can make the last fling, so no win depends on which.
        if index + 1 == played.len() {
            break;
        }
        let (from, into, delay) = (rolls[0].from, rolls[1].from, index);
        let fact = Fact::Fling {
            from,
            into,
            is_ready: has_all(board, &[from, into]) && !is_cluttered(board, from, into),
        };
        candidates.push(TimedFact { fact, delay });
        for (at, _) in &mut origins {
            let roll = rolls.iter().find(|roll| Some(roll.from) == *at);
            *at = roll.map_or(*at, |roll| roll.to);
        }
        untouched.retain(|&ball| rolls.iter().all(|roll| roll.from != ball));
        for square in rolls.iter().filter_map(|roll| roll.to) {
            if !board.has_ball(square) && filled.iter().all(|(other, _)| *other != square) {
                filled.push((square, delay));
                let waiting = None;
                let fact = Fact::BallOn { square, waiting };
                candidates.push(TimedFact { fact, delay });
            }
        }
    }
    candidates
}

/// The order in which to offer clues. Best is a ball that is hard to reach and the square that
/// reaches it, a few flings ahead: the next fling is no clue, and a distant one is hard to aim for.
fn surprise(board: Board, candidate: &TimedFact) -> i32 {
    let timing = match candidate.delay {
        0 => -12,
        1 => 0,
        delay => 6 - delay as i32,
    };
    let subject = match candidate.fact {
        Fact::BallOn {
            square,
            waiting: Some(ball),
        } => {
            // A square that the next fling can fill looks like no aim at all.
            let is_at_hand = board.successors().any(|(_, next)| next.has_ball(square));
            20 + 4 * i32::from(ball.is_isolated) + mean_distance(board, ball.square)
                - 14 * i32::from(is_at_hand)
                - 12 * i32::from(is_cluttered(board, ball.square, square))
        }
        Fact::Fling { from, into, .. } if is_cluttered(board, from, into) => -10,
        Fact::Fling { from, into, .. } => i32::from(board.has_ball(from) != board.has_ball(into)),
        Fact::BallsOn(_) => -6,
        _ => 0,
    };
    subject + timing
}

/// The order in which to offer what a fling gave up. A reason convinces if it is about balls that the
/// player can see, best of all an outlying one with a clear line to the ball that it needed.
fn clarity(before: Board, after: Board, candidate: &TimedFact) -> i32 {
    let subject = match candidate.fact {
        Fact::BallOn {
            waiting: Some(ball),
            ..
        } if ball.is_isolated => 60,
        Fact::FirstUse {
            ball,
            square,
            partner,
        } => {
            40 + 14 * i32::from(square == partner) + mean_distance(before, partner)
                - 8 * i32::from(!after.has_ball(partner))
                - 22 * i32::from(is_cluttered(before, ball, square))
                - 20 * i32::from(square != partner && before.has_ball(square))
        }
        Fact::Fling { is_ready: true, .. } => 35,
        Fact::BallOn { .. } => 20,
        Fact::Fling { from, into, .. } if !is_cluttered(after, from, into) => 10,
        _ => 0,
    };
    subject - candidate.delay as i32
}

/// Whether a ball stands between two squares in line, which makes a fling there hard to picture.
fn is_cluttered(board: Board, from: Square, into: Square) -> bool {
    let detour = |ball: Square| ball.manhattan_distance(from) + ball.manhattan_distance(into);
    let mut others = board.balls().filter(|ball| ![from, into].contains(ball));
    others.any(|ball| detour(ball) == from.manhattan_distance(into))
}

fn mean_distance(board: Board, ball: Square) -> i32 {
    let distances = board.balls().map(|other| other.manhattan_distance(ball));
    i32::from(distances.sum::<u16>()) / (board.ball_count() as i32 - 1)
}

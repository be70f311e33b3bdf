//! What every win of a board must do, and what a losing fling has made impossible.
//!
//! Whatever every win does, the known one does, so the candidates are read off that.

mod proof;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;

use super::{Board, Fling, Flung};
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
    candidates.sort_by_key(|candidate| Reverse(surprise(board, candidate)));
    let mut prover = FactProver::new(budget);
    let mut facts = candidates.iter().map(|candidate| &candidate.fact);
    match facts.find(|fact| prover.is_in_every_win(board, fact)) {
        Some(fact) => Some(Clue::certain(fact.clone())),
        None => Some(Clue::suggested(candidates.first()?.fact.clone())),
    }
}

/// Something that every win from `before` does, such as `solution`, and that no play at all does
/// from `after`, one fling later.
pub fn needed(before: Board, solution: &[Fling], after: Board, budget: &Budget) -> Option<Clue> {
    let positions = reachable(after, budget)?;
    let is_gone = |fact: &Fact| match *fact {
        Fact::BallOn { square, waiting } => {
            waiting.is_none_or(|ball| after.has_ball(ball.square))
                && !positions.iter().any(|board| board.has_ball(square))
        }
        Fact::Fling { from, into, .. } => {
            let was_just_made =
                |(fling, next)| next == after && is_fling(before, fling, from, into);
            let can_make = |board: &Board| {
                let mut flings = board.flings();
                board.has_ball(from)
                    && board.has_ball(into)
                    && flings.any(|fling| is_fling(*board, fling, from, into))
            };
            !before.successors().any(was_just_made) && !positions.iter().any(can_make)
        }
        Fact::BallsOn(ref squares) => !positions.iter().any(|&board| has_all(board, squares)),
        _ => false,
    };
    let mut candidates = candidates(before, solution);
    for candidate in &mut candidates {
        if let Fact::Fling {
            from,
            into,
            was_emptied,
        } = &mut candidate.fact
        {
            *was_emptied = [*from, *into]
                .iter()
                .any(|&at| before.has_ball(at) && !after.has_ball(at));
        }
    }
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
    for (index, flung) in played.iter().enumerate() {
        let rolls = flung.rolls();
        for pair in rolls.windows(2) {
            for (ball, square) in [(pair[0].from, pair[1].from), (pair[1].from, pair[0].from)] {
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
            was_emptied: false,
        };
        candidates.push(TimedFact { fact, delay });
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
            waiting: Some(ball),
            ..
        } => 10 + 6 * i32::from(ball.is_isolated) + mean_distance(board, ball.square),
        Fact::Fling { from, into, .. } if is_cluttered(board, from, into) => -10,
        Fact::Fling { from, into, .. } => i32::from(board.has_ball(from) != board.has_ball(into)),
        Fact::BallsOn(_) => -6,
        _ => 0,
    };
    subject + timing
}

/// The order in which to offer what a fling gave up: the more of it that the player can see on the
/// board, or has just seen, the better. The winning fling itself comes last, as it is the answer.
fn clarity(before: Board, after: Board, candidate: &TimedFact) -> i32 {
    let seen = |square| 4 * i32::from(before.has_ball(square)) + i32::from(after.has_ball(square));
    let subject = match candidate.fact {
        Fact::BallOn {
            waiting: Some(ball),
            ..
        } => 16 + 3 * i32::from(ball.is_isolated),
        Fact::Fling { .. } if candidate.delay == 0 => 3,
        Fact::Fling {
            from,
            into,
            was_emptied,
        } => {
            let clutter = i32::from(is_cluttered(after, from, into));
            seen(from) + seen(into) + 6 * i32::from(was_emptied) - 6 * clutter
        }
        Fact::BallsOn(ref squares) => {
            squares.iter().map(|&square| seen(square) - 3).sum::<i32>() - squares.len() as i32
        }
        _ => 4,
    };
    4 * subject - candidate.delay as i32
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

//! What the first fling of a solution achieves, read off the flings that follow it.

use crate::explanation::Purpose;
use crate::fling::{Board, Fling, Flung};
use crate::grid::Square;
use crate::puzzle::Puzzle;

#[derive(Clone, Copy)]
struct TrackedBall {
    /// Where it stands before the first fling.
    began: Square,
    /// `None` once it has rolled off.
    now: Option<Square>,
    /// Whether it is still where the first fling left it, and no other fling has touched it.
    is_waiting: bool,
}

/// One ball hitting another, in a fling after the first.
struct Blow {
    striker: TrackedBall,
    struck: TrackedBall,
    /// Whether the striker was flung, and not knocked on.
    is_flung: bool,
}

/// `solution` wins from `board`, with at least one fling.
pub fn purpose(board: Board, solution: &[Fling]) -> Purpose {
    let played = board
        .replay(&mut { board }, solution)
        .expect("a legal solution");
    let (flung, blows) = (solution[0].ball, later_blows(board, &played));
    let made_possible = blows.iter().find_map(|blow| made_possible(blow, flung));
    // The flung ball stays on the board, so unless this fling wins, a later one must touch it.
    let next_meeting = || {
        blows.iter().find_map(|blow| {
            let strikes = blow.striker.began == flung;
            let other = if strikes { blow.struck } else { blow.striker };
            (strikes || blow.struck.began == flung).then_some(Purpose::SetUp {
                other: other.began,
                strikes,
                other_moves: other.now != Some(other.began),
            })
        })
    };
    made_possible.or_else(next_meeting).unwrap_or_else(|| {
        let other = played[0].rolls()[1].from;
        Purpose::Win { other }
    })
}

/// How the first fling made a blow possible, if it did so by itself.
fn made_possible(blow: &Blow, flung: Square) -> Option<Purpose> {
    let (one, two) = (blow.striker, blow.struck);
    if !(one.is_waiting && two.is_waiting) {
        return None;
    }
    let (moved, other) = match one.now == Some(one.began) {
        true => (two.began, one.began),
        false => (one.began, two.began),
    };
    if moved.row != other.row && moved.column != other.column {
        let is_flung = moved == flung;
        return Some(Purpose::LineUp { other, is_flung });
    }
    (blow.is_flung && moved.manhattan_distance(other) == 1).then_some(Purpose::Gap { other })
}

/// Every blow after the first fling, in order, with its balls as they were just before it.
fn later_blows(board: Board, played: &[Flung]) -> Vec<Blow> {
    let mut balls = Vec::from_iter(board.balls().map(|began| TrackedBall {
        began,
        now: Some(began),
        is_waiting: true,
    }));
    let mut blows = Vec::new();
    for (number, flung) in played.iter().enumerate() {
        let rolls = flung.rolls();
        let on = |square| balls.iter().position(|ball| ball.now == Some(square));
        let chain = Vec::from_iter(rolls.iter().filter_map(|roll| on(roll.from)));
        if number > 0 {
            blows.extend(chain.windows(2).enumerate().map(|(link, pair)| Blow {
                striker: balls[pair[0]],
                struck: balls[pair[1]],
                is_flung: link == 0,
            }));
        }
        for (index, roll) in chain.into_iter().zip(rolls) {
            balls[index].now = roll.to;
            balls[index].is_waiting = number == 0;
        }
    }
    blows
}

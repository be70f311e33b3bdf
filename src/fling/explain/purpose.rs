//! What the first fling of a solution achieves, read off the flings that follow it.

use crate::explanation::{Purpose, PurposeKind};
use crate::fling::{Board, Fling, Flung, Roll};
use crate::grid::Square;
use crate::puzzle::Puzzle;

/// `solution` wins from `board`, with at least one fling.
pub fn purpose(board: Board, solution: &[Fling]) -> Purpose {
    let played = board
        .replay(&mut { board }, solution)
        .expect("a legal solution");
    let rolls = played[0].rolls();
    let is_beside = |one: Square, other: Square| one.manhattan_distance(other) == 1;
    let is_in_line =
        |one: Square, other: Square| one.row == other.row || one.column == other.column;
    // Each ball that no later fling has touched yet: where the first fling found it and left it.
    let stood = |ball| Roll {
        from: ball,
        to: Some(ball),
    };
    let mut waiting = Vec::from_iter(board.balls().map(|ball| {
        rolls
            .iter()
            .copied()
            .find(|roll| roll.from == ball)
            .unwrap_or(stood(ball))
    }));
    for later in played[1..].iter().copied().map(Flung::rolls) {
        let origin = |roll: &Roll| waiting.iter().find(|it| it.to == Some(roll.from)).copied();
        for (index, pair) in later.windows(2).enumerate() {
            let (Some(one), Some(other)) = (origin(&pair[0]), origin(&pair[1])) else {
                continue;
            };
            let kind = match () {
                () if !is_in_line(one.from, other.from) => PurposeKind::LineUp,
                () if index == 0 && is_beside(one.from, other.from) => PurposeKind::Gap,
                () => continue,
            };
            let partner = if one == stood(one.from) { one } else { other };
            return Purpose {
                kind,
                squares: vec![partner.from],
            };
        }
        waiting.retain(|ball| later.iter().all(|roll| ball.to != Some(roll.from)));
    }
    Purpose {
        kind: PurposeKind::KnockOff,
        squares: vec![rolls[rolls.len() - 1].from],
    }
}

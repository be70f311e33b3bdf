//! Every claim of an explanation, held against exhaustive search under the plain rules.

use rustc_hash::FxHashSet;

use super::{best_play, explain, purpose};
use crate::explanation::{Cause, PurposeKind};
use crate::fling::{Board, Shape, generate, stranded};
use crate::grid::Square;
use crate::puzzle::Puzzle;
use crate::recipe::{Dice, Recipe};
use crate::search::Budget;

/// Every board that can follow, this one included.
fn futures(board: Board) -> Vec<Board> {
    let (mut found, mut seen, mut next) = (vec![board], FxHashSet::default(), 0);
    while let Some(&board) = found.get(next) {
        let after = board.successors().map(|(_, after)| after);
        found.extend(after.filter(|after| seen.insert(after.bits())));
        next += 1;
    }
    found
}

#[test]
fn every_reason_for_a_loss_is_true_and_no_play_leaves_fewer_balls() {
    let (mut dice, mut causes) = (Dice::new(5), Vec::new());
    let budget = Budget::unlimited();
    for _ in 0..2000 {
        let board = Board::random(
            dice.choose([Shape::Wide, Shape::Tall]),
            2 + dice.below(9),
            &mut dice,
        );
        let futures = futures(board);
        let fewest = futures.iter().map(|it| it.ball_count()).min().unwrap();
        assert!(
            stranded::fewest_left_at_least(board.bits()) <= fewest,
            "{board:?}"
        );
        if fewest == 1 {
            continue;
        }
        let (attempt, mut end) = (best_play(board, &budget), board);
        board.replay(&mut end, &attempt.moves).unwrap();
        assert_eq!(
            (attempt.fewest_left, end.ball_count()),
            (Some(fewest), fewest),
            "{board:?}"
        );

        let Some(reason) = explain(board) else {
            continue;
        };
        let is_shaded = |ball: Square| reason.area.contains(&ball);
        let stays_true = |later: &Board| match reason.cause {
            Cause::NoFling => *later == board,
            Cause::StrandedBall => reason.pieces.iter().all(|&ball| later.has_ball(ball)),
            Cause::Corner => later.balls().any(is_shaded) && !later.balls().all(is_shaded),
            _ => false,
        };
        assert!(futures.iter().all(stays_true), "{reason:?} of {board:?}");
        causes.push(reason.cause);
    }
    for cause in [Cause::NoFling, Cause::StrandedBall, Cause::Corner] {
        assert!(
            causes.iter().filter(|&&it| it == cause).count() > 20,
            "{cause:?}"
        );
    }
}

#[test]
fn every_purpose_is_true_of_the_board() {
    let mut kinds = Vec::new();
    for seed in 0..300 {
        let board = generate::generate(Recipe::of(1 + seed as usize % 4, seed));
        let (solution, mut after) = (board.brute_force().unwrap(), board);
        let claim = purpose(board, &solution);
        let rolls = board.apply(&mut after, solution[0]).unwrap().rolls();
        // Each ball that stays on the board, before the fling and after it.
        let follow = |ball| {
            let roll = rolls.iter().find(|roll| roll.from == ball);
            Some((ball, roll.map_or(Some(ball), |roll| roll.to)?))
        };
        let in_line =
            |one: Square, other: Square| one.row == other.row || one.column == other.column;
        let gap = |one: Square, other: Square| {
            one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
        };
        let mut balls = board.balls().filter_map(follow);
        let holds = match (claim.kind, follow(claim.squares[0])) {
            (PurposeKind::KnockOff, None) => true,
            (PurposeKind::LineUp, Some(star)) => {
                balls.any(|ball| !in_line(ball.0, star.0) && in_line(ball.1, star.1))
            }
            (PurposeKind::Gap, Some(star)) => {
                balls.any(|ball| gap(ball.0, star.0) == 1 && gap(ball.1, star.1) > 1)
            }
            _ => false,
        };
        assert!(
            holds && board.has_ball(claim.squares[0]),
            "{claim:?} of {board:?}"
        );
        kinds.push(claim.kind);
    }
    use PurposeKind::*;
    assert!(
        [KnockOff, LineUp, Gap]
            .iter()
            .all(|kind| kinds.contains(kind))
    );
}

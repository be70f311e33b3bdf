//! Every claim of an explanation, held against exhaustive search under the plain rules.

use rustc_hash::FxHashSet;

use super::{best_play, explain, obvious, purpose};
use crate::explanation::{Cause, Explanation, Purpose};
use crate::fling::{Board, Fling, Flung, Shape, generate, stranded};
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

/// Whether an area that is called a corner is a whole rectangle, with a corner of the board in it.
fn is_in_a_corner(board: Board, reason: &Explanation) -> bool {
    let (Cause::Corner | Cause::UnclearedCorner) = reason.cause else {
        return true;
    };
    let (first, last) = (reason.area[0], reason.area[reason.area.len() - 1]);
    let (height, width) = (last.row - first.row + 1, last.column - first.column + 1);
    reason.area.len() == usize::from(height * width)
        && (first.row == 0 || last.row == board.height() - 1)
        && (first.column == 0 || last.column == board.width() - 1)
}

#[test]
fn a_corner_that_lies_apart_is_the_one_away_from_the_other_balls() {
    let squares =
        [(6, 0), (6, 1), (7, 3), (7, 5), (7, 6)].map(|(row, column)| Square::new(row, column));
    let reason = obvious(Board::new(Shape::Tall, squares)).unwrap();
    assert!(reason.area.iter().all(|at| at.row < 7 && at.column < 2));
}

#[test]
fn flings_only_draw_balls_inwards() {
    let mut dice = Dice::new(6);
    for _ in 0..200 {
        let before = Board::random(Shape::Wide, 2 + dice.below(20), &mut dice);
        for fling in before.flings() {
            let rolls = Flung { fling, before }.rolls();
            let ends = [fling.ball, rolls[rolls.len() - 1].from];
            let is_between = |at| (ends[0] < at) != (ends[1] < at) && !ends.contains(&at);
            assert!(
                rolls.iter().filter_map(|it| it.to).all(is_between),
                "{before:?}"
            );
        }
    }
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
        assert!(is_in_a_corner(board, &reason), "{reason:?} of {board:?}");
        let stays_true = |later: &Board| match reason.cause {
            Cause::NoFling => later.flings().next().is_none(),
            Cause::StrandedBall => {
                let [ball] = reason.pieces[..] else {
                    return false;
                };
                let in_line = |it: &Square| it.row == ball.row || it.column == ball.column;
                later.balls().filter(in_line).eq([ball])
            }
            Cause::UnmovedBall => later.flings().all(|fling| {
                let rolls = Flung {
                    fling,
                    before: *later,
                }
                .rolls();
                let is_moved = |ball| {
                    rolls
                        .iter()
                        .any(|it| it.from == ball && it.to != Some(ball))
                };
                !reason.pieces.iter().copied().any(is_moved)
            }),
            Cause::Corner | Cause::UnclearedCorner => {
                let is_near_or_out_of_line = |ball: Square| {
                    let in_line = reason
                        .area
                        .iter()
                        .filter(|at| at.row == ball.row || at.column == ball.column);
                    in_line.map(|at| at.manhattan_distance(ball)).min() <= Some(1)
                };
                later.balls().any(is_shaded)
                    && !later.balls().all(is_shaded)
                    && (reason.cause == Cause::UnclearedCorner
                        || later.balls().all(is_near_or_out_of_line))
            }
            _ => false,
        };
        assert!(!reason.pieces.is_empty() && reason.pieces.iter().all(|&at| board.has_ball(at)));
        assert!(futures.iter().all(stays_true), "{reason:?} of {board:?}");
        causes.push(reason.cause);
    }
    use Cause::*;
    for cause in [NoFling, StrandedBall, UnmovedBall, Corner, UnclearedCorner] {
        assert!(
            causes.iter().filter(|&&it| it == cause).count() > 10,
            "{cause:?}"
        );
    }
}

/// Where each ball stands before each fling and after the last, and the balls that each fling's
/// blow passes through. A ball is known by its place in the first list.
fn follow(board: Board, flings: &[Fling]) -> (Vec<Vec<Option<Square>>>, Vec<Vec<usize>>) {
    let (mut places, mut chains) = (vec![Vec::from_iter(board.balls().map(Some))], Vec::new());
    for flung in board.replay(&mut { board }, flings).unwrap() {
        let before = &places[places.len() - 1];
        let (mut after, mut chain) = (before.clone(), Vec::new());
        for roll in flung.rolls() {
            let ball = before.iter().position(|&at| at == Some(roll.from)).unwrap();
            after[ball] = roll.to;
            chain.push(ball);
        }
        places.push(after);
        chains.push(chain);
    }
    (places, chains)
}

fn is_true(claim: &Purpose, board: Board, solution: &[Fling]) -> bool {
    let (places, chains) = follow(board, solution);
    let star = board
        .balls()
        .position(|at| [at] == claim.starred())
        .unwrap();
    let flung = chains[0][0];
    // Each later fling in which one ball hits another, as its number and the blow's place in it.
    let blows = |striker, struck| {
        let link =
            move |chain: &Vec<usize>| chain.windows(2).position(|it| it == [striker, struck]);
        let later = chains.iter().enumerate().skip(1);
        later.filter_map(move |(number, chain)| Some((number, link(chain)?)))
    };
    let has_waited = |ball: usize, number: usize| places[number][ball] == places[1][ball];
    let meetings = |ball| {
        let either_way = blows(ball, star).chain(blows(star, ball));
        either_way.filter(move |it| has_waited(ball, it.0) && has_waited(star, it.0))
    };
    let beside_star = |ball: usize, time: usize| Some((places[time][ball]?, places[time][star]?));
    let is_in_line = |ball, time| {
        beside_star(ball, time)
            .is_some_and(|(one, two)| one.row == two.row || one.column == two.column)
    };
    let distance =
        |ball, time| beside_star(ball, time).map(|(one, two)| one.manhattan_distance(two));
    let mut touched = chains[0].iter().copied();
    match *claim {
        Purpose::LineUp { is_flung, .. } => touched.any(|ball| {
            (ball == flung) == is_flung
                && !is_in_line(ball, 0)
                && is_in_line(ball, 1)
                && meetings(ball).next().is_some()
        }),
        Purpose::Gap { .. } => touched.any(|ball| {
            distance(ball, 0) == Some(1)
                && distance(ball, 1) > Some(1)
                && meetings(ball).any(|(_, link)| link == 0)
        }),
        Purpose::SetUp {
            strikes,
            other_moves,
            ..
        } => {
            let (striker, struck) = if strikes {
                (flung, star)
            } else {
                (star, flung)
            };
            blows(striker, struck).any(|(number, _)| {
                has_waited(flung, number)
                    && other_moves == (places[number][star] != places[0][star])
            })
        }
        Purpose::Win { .. } => solution.len() == 1 && places[1][star].is_none(),
        _ => false,
    }
}

#[test]
fn every_purpose_is_true_of_the_plan() {
    let (mut dice, mut names) = (Dice::new(9), Vec::new());
    for round in 0..1500 {
        let mut board = match round % 5 {
            0 => generate::generate(Recipe::of(1 + dice.below(4), round)),
            _ => Board::random(Shape::Wide, 6 + dice.below(5), &mut dice),
        };
        let solution = board.brute_force().unwrap_or_default();
        for made in 0..solution.len() {
            let (before, rest) = (board, &solution[made..]);
            let claim = purpose(before, rest);
            assert!(is_true(&claim, before, rest), "{claim:?} of {before:?}");
            names.push(claim.name());
            before.apply(&mut board, rest[0]).unwrap();
        }
    }
    for name in ["line_up", "gap", "set_up", "knock_off"] {
        assert!(
            names.iter().filter(|&&it| it == name).count() > 20,
            "{name}"
        );
    }
}

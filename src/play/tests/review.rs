//! Reviews against the truth about every position of a game.

use super::*;
use crate::fling::{Board, generate};
use crate::grid::Direction;
use crate::play::{Ending, Judgement, Misplay, Retry, Review, Shortest, Waste, review};
use crate::puzzle::Puzzle;
use crate::recipe::{Dice, Recipe};
use crate::search::GaveUp;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};
use crate::sokoban::{Level, Position, lurd, path};

const HALL: &str = "#######|#     #|#     #|#@$ . #|#     #|#######";

fn reviewed(picture: &str, moves: &str, budget: &Budget) -> Review<Level> {
    let (level, moves) = (Level::drawn(picture), lurd::parse(moves).unwrap());
    review(&Coach::new(&level), &moves, &[], budget, &|_| {})
}

/// The fewest pushes that win from a position.
fn fewest(truth: &Truth, position: &Position) -> Option<usize> {
    let is_same =
        |it: &Position| it.player() == position.player() && it.boxes().eq(position.boxes());
    truth.fewest_pushes[truth.positions.iter().rposition(is_same).unwrap()]
}

/// A win that wanders before it heads for the goals, with the truth before each step and after the last.
fn careless_win(truth: &Truth, dice: &mut Dice) -> (Vec<Direction>, Vec<usize>) {
    let (mut moves, mut at, mut left) = (Vec::new(), 0, vec![truth.fewest_pushes[0].unwrap()]);
    while truth.fewest_moves[at] > Some(0) {
        let exits = truth.moves[at].iter().map(|exit| exit.0);
        let live = Vec::from_iter(exits.filter(|&to| truth.fewest_moves[to].is_some()));
        let best = live
            .iter()
            .copied()
            .min_by_key(|&to| truth.fewest_moves[to]);
        let to = if moves.len() < 40 {
            dice.pick(&live)
        } else {
            best
        }
        .unwrap();
        let leads_there = |&way: &Direction| {
            truth.positions[at].player().step(way) == truth.positions[to].player()
        };
        moves.extend(Direction::ALL.into_iter().find(leads_there));
        left.push(truth.fewest_pushes[to].unwrap());
        at = to;
    }
    (moves, left)
}

#[test]
fn each_moment_wasted_what_it_says_and_together_they_make_the_difference() {
    let (mut dice, mut moments) = (Dice::new(3), 0);
    for level in small_levels(43, 120) {
        let truth = Truth::of(&level);
        if truth.fewest_pushes[0].is_none() {
            continue;
        }
        let (moves, left) = careless_win(&truth, &mut dice);
        let found = review(&Coach::new(&level), &moves, &[], &budget(), &|_| {});
        let (case, mut wasted) = (format!("{level}{moves:?}"), 0);
        let (pushes, proved) = (left[0], true);
        assert_eq!(found.shortest, Some(Shortest { pushes, proved }), "{case}");
        for moment in &found.moments {
            let Misplay::Wasted(Waste {
                pushes,
                proved: true,
            }) = moment.mistake
            else {
                panic!("{case}");
            };
            let (first, trip) = (moment.before().len(), &moment.played);
            assert_eq!(
                left[first + trip.length] + trip.directions.len() - left[first],
                pushes,
                "{case}"
            );
            wasted += pushes;

            let better = moment.better.as_ref().unwrap();
            let mut improved = History::after(&level, moment.before());
            for &step in &better.played {
                improved.play(step.direction).unwrap();
            }
            assert_eq!(
                fewest(&truth, improved.position()),
                Some(left[first] - better.trip.directions.len()),
                "{case}"
            );
        }
        assert_eq!(left[0] + wasted, found.pushes, "{case}");
        moments += found.moments.len();
    }
    assert!(moments > 20, "{moments}");
}

#[test]
fn a_move_that_lost_and_was_undone_is_shown_once_with_a_better_one() {
    let level = Level::drawn(HALL);
    let [win, lost, same] = ["RR", "urD", "udurDr"].map(|text| lurd::parse(text).unwrap());
    let found = review(&Coach::new(&level), &win, &[lost, same], &budget(), &|_| {});
    let [moment] = &found.moments[..] else {
        panic!("{}", wording::review(&found));
    };
    assert_eq!(
        wording::mistake(moment),
        "Push 1 lost it: that box cannot reach any goal."
    );
    assert_eq!(
        wording::better(moment).unwrap(),
        "It is better to push the same box 2 squares right."
    );
}

#[test]
fn the_summary_says_how_the_game_stands() {
    for (picture, moves, summary) in [
        (
            HALL,
            "RR",
            "This win took 2 pushes, the fewest possible. No mistake was found.",
        ),
        (
            HALL,
            "drUluRRurD",
            "This win took 4 pushes, and the shortest takes 2. The review found 1 mistake.",
        ),
        (
            HALL,
            "R",
            "This game of 1 push can still be won. The shortest win takes 2 pushes in all. No mistake was found.",
        ),
        (
            HALL,
            "urD",
            "This game of 1 push is lost. The shortest win takes 2 pushes in all. The review found 1 mistake.",
        ),
        (
            "#####|#$@.#|#####",
            "r",
            "This level cannot be solved at all: that box cannot reach any goal.",
        ),
    ] {
        assert_eq!(
            wording::review(&reviewed(picture, moves, &budget())),
            summary
        );
    }
}

#[test]
fn with_no_time_a_game_is_never_passed() {
    let (level, none) = (
        "#########|#       #|# $  $  #|#@$  ...#|#       #|#########",
        budget(),
    );
    none.cancel();
    let undecided = reviewed(level, "R", &none);
    assert_eq!(undecided.ending, Ending::Undecided(GaveUp::Cancelled));
    assert_eq!(
        wording::review(&undecided),
        "There is no verdict on this game of 1 push, as the search was stopped."
    );

    let lost = reviewed(level, "RU", &none);
    let [moment] = &lost.moments[..] else {
        panic!("{}", wording::review(&lost));
    };
    assert_eq!(
        (lost.ending, moment.push, moment.before().len()),
        (Ending::Lost, 2, 1)
    );
    assert!(wording::mistake(moment).starts_with("It was lost by push 2 or sooner"));
    assert!(moment.better.is_none());
}

#[test]
fn thousands_of_moments_share_one_line_and_need_one_search() {
    let room = "########|#      #|#@ $ . #|#      #|#      #|########";
    let (short, long) = (budget(), budget());
    reviewed(room, "2(rRurrdLulldl)rRR", &short);
    let found = reviewed(room, "3000(rRurrdLulldl)rRR", &long);
    assert_eq!(
        (found.moments.len(), long.positions()),
        (3000, short.positions())
    );
    let line = found.moments[0].line();
    assert!(found.moments.iter().all(|it| std::ptr::eq(it.line(), line)));
}

#[test]
fn every_push_that_is_tried_again_gets_its_true_judgement() {
    let (mut dice, mut tally) = (Dice::new(4), [0; 3]);
    for level in small_levels(44, 80) {
        let (truth, coach) = (Truth::of(&level), Coach::new(&level));
        if truth.fewest_pushes[0].is_none() {
            continue;
        }
        let (moves, left) = careless_win(&truth, &mut dice);
        for moment in review(&coach, &moves, &[], &budget(), &|_| {})
            .moments
            .iter()
            .take(2)
        {
            let retry = Retry::new(&coach, moment).unwrap();
            let start = History::after(&level, moment.before()).position().clone();
            let pushes = start
                .boxes()
                .flat_map(|at| Direction::ALL.map(|way| (at, way)));
            for (piece, way) in pushes {
                let Some(mut tried) = path::walk(&level, &start, piece.step(way.opposite())) else {
                    continue;
                };
                tried.push(way);
                let mut end = start.clone();
                if level.replay(&mut end, &tried).is_err() {
                    continue;
                }
                let waste = fewest(&truth, &end).map(|it| it + 1 - left[moment.before().len()]);
                let judgement = retry.judge(&[moment.before(), &tried].concat(), &budget());
                let kind = match (&judgement, waste) {
                    (Judgement::AsGood, Some(0)) => 0,
                    (Judgement::Wasted(it), Some(pushes)) if it.proved && it.pushes == pushes => 1,
                    (Judgement::Lost(loss), None) if loss.lost.pushes == moment.push => 2,
                    _ => panic!("{judgement:?} against {waste:?}\n{level}{end:?}"),
                };
                assert_eq!(judgement.is_accepted(), kind == 0);
                tally[kind] += 1;
            }
        }
    }
    assert!(tally.iter().all(|&count| count > 10), "{tally:?}");
}

#[test]
fn every_fling_that_keeps_the_win_is_accepted() {
    let mut tally = [0; 2];
    for seed in 0..40 {
        let board = generate::generate(Recipe::of(2 + seed as usize % 3, seed));
        let is_winnable = |after: Board| after.brute_force().is_some();
        let Some((blunder, _)) = board.successors().find(|it| !is_winnable(it.1)) else {
            continue;
        };
        let coach = Coach::new(&board);
        let found = review(&coach, &[blunder], &[], &budget(), &|_| {});
        let retry = Retry::new(&coach, &found.moments[0]).unwrap();
        for (fling, after) in board.successors() {
            let is_accepted = match retry.judge(&[fling], &budget()) {
                Judgement::AsGood => true,
                Judgement::Lost(_) => false,
                other => panic!("{other:?} of {board:?}"),
            };
            assert_eq!(is_accepted, is_winnable(after), "{fling:?} of {board:?}");
            tally[usize::from(is_accepted)] += 1;
        }
    }
    assert!(tally.iter().all(|&count| count > 20), "{tally:?}");
}

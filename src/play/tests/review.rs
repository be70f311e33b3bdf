//! Reviews against the truth about every position of a game.

use super::*;
use crate::grid::Direction;
use crate::play::{Misplay, review};
use crate::recipe::Dice;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};
use crate::sokoban::{Level, lurd};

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
        assert_eq!(found.best, Some((left[0], true)), "{case}");
        for moment in &found.moments {
            let Misplay::Wasted {
                pushes,
                proved: true,
            } = moment.mistake
            else {
                panic!("{case}");
            };
            let (first, trip) = (moment.before.len(), &moment.played);
            assert_eq!(
                left[first + trip.length] + trip.directions.len() - left[first],
                pushes,
                "{case}"
            );
            wasted += pushes;

            let (better, better_moves) = moment.better.as_ref().unwrap();
            let improved = after(&level, &[&moment.before[..], better_moves].concat());
            let is_same = |it: &_| {
                level
                    .cells()
                    .squares()
                    .all(|at| level.cell(it, at) == level.cell(improved.position(), at))
            };
            let reached = truth.positions.iter().rposition(is_same).unwrap();
            assert_eq!(
                truth.fewest_pushes[reached],
                Some(left[first] - better.directions.len()),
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
    let level = Level::drawn("#######|#     #|#     #|#@$ . #|#     #|#######");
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
        "Better: push the same box 2 squares right."
    );
}

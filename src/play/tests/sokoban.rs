use std::time::Duration;

use super::*;
use crate::grid::{Direction, Square};

use crate::puzzle::Puzzle;
use crate::recipe::Dice;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};
use crate::sokoban::{Level, lurd};

/// The box can go straight to its goal, or the long way round.
const HALL: &str = "#######|#     #|#     #|#@$ . #|#     #|#######";
const LONG_WAY: &str = "drUluRRurD";

fn moves(text: &str) -> Vec<Direction> {
    lurd::parse(text).unwrap()
}

fn played(picture: &str, text: &str) -> History<Level> {
    after(&Level::drawn(picture), &moves(text))
}

/// A random walk that stops at a win, with the truth before each step and after the last.
fn wander(level: &Level, truth: &Truth, dice: &mut Dice) -> (History<Level>, Vec<Option<usize>>) {
    let (mut history, mut at) = (History::new(level.clone()), 0);
    let mut fewest = vec![truth.fewest_pushes[0]];
    for _ in 0..dice.below(60) {
        if !history.is_won() && history.play(dice.choose(Direction::ALL)).is_ok() {
            let mut exits = truth.moves[at].iter().map(|&(next, _)| next);
            let player = history.position().player();
            at = exits
                .find(|&next| truth.positions[next].player() == player)
                .unwrap();
            fewest.push(truth.fewest_pushes[at]);
        }
    }
    (history, fewest)
}

#[test]
fn verdicts_and_losing_moves_agree_with_brute_force() {
    let (mut dice, mut solvable, mut lost) = (Dice::new(1), 0, 0);
    for level in small_levels(41, 80) {
        // One coach sees every game, so that what it remembers is tested too.
        let (truth, coach) = (Truth::of(&level), Coach::new(&level));
        for _ in 0..5 {
            let (mut history, fewest) = wander(&level, &truth, &mut dice);
            let can_be_won = check(&first_hint(&history), &history, &fewest);
            check(&think(&coach, &history).run(&budget()), &history, &fewest);
            assert!(!can_be_won || coach.warning(history.position()).is_none());
            assert_eq!(obey(&coach, &mut history), fewest[0].is_some());
            solvable += usize::from(can_be_won);
            lost += usize::from(!can_be_won && fewest[0].is_some());
        }
    }
    assert!(solvable > 50 && lost > 50, "{solvable}, {lost}");
}

#[test]
fn a_hint_is_a_whole_trip_with_the_fewest_pushes() {
    let hint = first_hint(&played("#######|#    .#|#@$   #|#     #|#######", ""));
    assert_eq!(
        wording::hint(&hint),
        "This can still be won, in 4 pushes and no fewer. Move that box to fill the last goal."
    );
    let Hint::Solvable(advice) = hint else {
        unreachable!()
    };
    assert_eq!(advice.next(), advice.solution);
    assert_eq!(
        (advice.trip.piece, advice.trip.route.len()),
        (Square::new(2, 2), 4)
    );
    assert_eq!(
        wording::directions(&advice),
        "Push that box 3 squares right, then one up, to fill the last goal."
    );
}

#[test]
fn each_kind_of_loss_is_put_in_words_with_its_boxes() {
    for (picture, text, message, blamed) in [
        (
            HALL,
            "RdrUUl",
            "Push 3 lost it: that box cannot reach any goal.",
            &[(1, 3)][..],
        ),
        (
            HALL,
            "urDldR",
            "Push 1 lost it: that box cannot reach any goal.",
            &[(4, 2)],
        ),
        (
            "########|#. $  .#|#   $  #|#   @  #|########",
            "U",
            "Push 1 lost it: those boxes are jammed, and can never move again.",
            &[(1, 3), (1, 4)],
        ),
        (
            "#########|# $   . #|#    $  #|#  . @  #|#########",
            "U",
            "Push 1 lost it: those 2 boxes can reach only the one shaded goal.",
            &[(1, 2), (1, 5)],
        ),
        (
            "#####|#@* #|#####",
            "",
            "This level cannot be solved at all: a win needs a push, and no push leads back to the goals.",
            &[],
        ),
        (
            "#####|#$@.#|#####",
            "",
            "This level cannot be solved at all: that box cannot reach any goal.",
            &[(1, 1)],
        ),
    ] {
        let hint = first_hint(&played(picture, text));
        assert_eq!(wording::hint(&hint), message);
        let Hint::Dead(loss) = hint else {
            unreachable!()
        };
        let squares = loss.explanation.pieces.iter().map(|at| (at.row, at.column));
        assert_eq!(Vec::from_iter(squares), blamed);
    }
}

/// The pushes that the coach advises when it has no time at all to think.
fn pushes_without_search(coach: &Coach<Level>, text: &str) -> Option<usize> {
    match think(coach, &played(HALL, text)).run(&budget().at_most(Duration::ZERO)) {
        Hint::Solvable(advice) => Some(advice.pushes),
        _ => None,
    }
}

#[test]
fn moves_that_lead_to_a_known_win_are_a_known_win() {
    let coach = Coach::new(&Level::drawn(HALL));
    assert_eq!(pushes_without_search(&coach, "drU"), None);
    think(&coach, &played(HALL, "drUluR")).run(&budget());
    assert!(pushes_without_search(&coach, "drU").is_some());
    assert!(pushes_without_search(&coach, "").is_some());
}

#[test]
fn a_known_solution_is_picked_up_anywhere_along_it() {
    let coach = Coach::new(&Level::drawn(HALL));
    coach.learn(&moves("Rd"));
    assert_eq!(pushes_without_search(&coach, ""), None);
    coach.learn(&moves(LONG_WAY));
    for (text, pushes) in [("drUrr", 3), ("RurrdLdlUluR", 2), ("", 4)] {
        assert_eq!(pushes_without_search(&coach, text), Some(pushes), "{text}");
    }
}

#[test]
fn a_detour_leads_back_onto_the_known_solution() {
    let mut history = played(HALL, "drUluRRurrdLL");
    let level = history.level().clone();
    let way = level.rejoin(history.position(), &level.start(), &moves("RR"), &budget());
    history.play_all(&way.unwrap()).unwrap();
    assert!(history.is_won());
}

#[test]
fn two_solutions_that_cross_cannot_make_hints_cycle() {
    let coach = Coach::new(&Level::drawn(HALL));
    // Each goes to where the other has been, and then back.
    coach.learn(&moves("drUluurDldRR"));
    coach.learn(&moves("drUluurDldRurrdLulldRR"));
    coach.learn(&moves(LONG_WAY));
    for text in ["", "drU", "R"] {
        assert!(obey(&coach, &mut played(HALL, text)));
    }
}

#[test]
fn a_search_that_is_stopped_offers_the_last_known_position_and_can_go_on() {
    let level = "#########|#       #|# $  $  #|#@$  ...#|#       #|#########";
    let coach = Coach::new(&Level::drawn(level));
    think(&coach, &played(level, "")).run(&budget());
    let mut thinking = think(&coach, &played(level, "uurrrrrdL"));
    let stopped = budget();
    stopped.cancel();
    let doubt = thinking.run(&stopped);
    assert_eq!(
        wording::hint(&doubt),
        "The search was stopped, with no verdict yet. It can be won from the start."
    );
    assert!(doubt.is_unfinished() && doubt.rewind().map(|keep| keep.moves) == Some(8));
    assert!(matches!(thinking.run(&budget()), Hint::Solvable(_)));
}

use std::time::Duration;

use super::*;
use crate::explanation::Cause;
use crate::fling::{Board, Shape, generate, notation};
use crate::grid::Square;
use crate::recipe::{Dice, Recipe};

/// Random flings on a random board, with the truth before each and after the last.
fn random_game(round: usize, dice: &mut Dice) -> (History<Board>, Vec<Option<usize>>) {
    let board = match round % 3 {
        0 => Board::random(Shape::Wide, 2 + dice.below(8), dice),
        1 => Board::random(Shape::Tall, 7 + dice.below(3), dice),
        _ => generate::generate(Recipe::of(1 + dice.below(4), round as u64)),
    };
    let truth = |board: Board| board.brute_force().map(|flings| flings.len());
    let (mut history, mut fewest) = (History::new(board), vec![truth(board)]);
    for _ in 0..dice.below(board.ball_count()) {
        if let Some(fling) = dice.pick(&Vec::from_iter(history.position().flings())) {
            history.play(fling).unwrap();
            fewest.push(truth(*history.position()));
        }
    }
    (history, fewest)
}

#[test]
fn verdicts_and_losing_moves_agree_with_brute_force() {
    let (mut dice, mut solvable, mut lost) = (Dice::new(1), 0, 0);
    for round in 0..900 {
        let (mut history, fewest) = random_game(round, &mut dice);
        let can_be_won = check(&first_hint(&history), &history, &fewest);
        let coach = Coach::new(history.level());
        assert!(!can_be_won || coach.warning(history.position()).is_none());
        assert_eq!(obey(&coach, &mut history), fewest[0].is_some());
        solvable += usize::from(can_be_won);
        lost += usize::from(!can_be_won && fewest[0].is_some());
    }
    assert!(solvable > 100 && lost > 100, "{solvable}, {lost}");
}

#[test]
fn the_losing_fling_is_named_with_its_ball() {
    let board = Board::drawn("...O|||O...O");
    let hint = first_hint(&after(&board, &notation::parse("3 4 L").unwrap()));
    assert_eq!(
        wording::hint(&hint),
        "Fling 1 lost it: no ball can be flung."
    );

    let board = Board::drawn(".....O|||.O||.O");
    let Hint::Dead(loss) = first_hint(&History::new(board)) else {
        panic!("the ball in the top row is left behind");
    };
    assert_eq!(loss.explanation.cause, Cause::StrandedBall);
    assert_eq!(loss.explanation.pieces, [Square::new(0, 5)]);
    assert_eq!(loss.attempt.fewest_left, Some(2));
}

#[test]
fn thinking_longer_does_not_start_over() {
    let history = History::new(generate::generate(Recipe::of(8, 1)));
    let unhurried = budget();
    let think = || think(&Coach::new(history.level()), &history);
    let expected = wording::hint(&think().run(&unhurried));

    let hurried = budget().at_most(Duration::ZERO);
    let (mut thinking, mut rounds) = (think(), 0);
    let hint = loop {
        match thinking.run(&hurried) {
            hint if hint.is_unfinished() => rounds += 1,
            hint => break hint,
        }
        assert!(hurried.positions() <= unhurried.positions() * 2);
    };
    assert_eq!(wording::hint(&hint), expected);
    assert!(rounds > 0);
}

#[test]
fn a_search_that_runs_out_offers_a_legal_attempt() {
    let (mut dice, mut undecided) = (Dice::new(5), 0);
    for _ in 0..20 {
        let board = Board::random(Shape::Wide, 24, &mut dice);
        let no_time = budget().at_most(Duration::ZERO);
        if let Hint::Unknown(doubt) = HintSearch::new(&Coach::new(&board), &[]).run(&no_time) {
            let attempt = doubt.guess.unwrap().moves;
            assert!(
                after(&board, &attempt).position().ball_count() < 6,
                "{board:?}"
            );
            undecided += 1;
        }
    }
    assert!(undecided > 3, "{undecided}");
}

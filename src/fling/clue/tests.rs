//! Clues against every win, listed under the plain rules.

use std::collections::BTreeMap;

use super::*;
use crate::clue::{BallRoute, WaitingBall};
use crate::fling::Shape;

use crate::needed::{BallRole, GivenUp, LeftOver, Obstacle};

use crate::recipe::Dice;

/// Every way to play on until no fling is left.
fn plays(board: Board) -> Vec<Vec<Flung>> {
    let mut all = Vec::new();
    for (fling, next) in board.successors() {
        let before = board;
        let first = [Flung { fling, before }];
        all.extend(plays(next).iter().map(|rest| [&first, &rest[..]].concat()));
    }
    if all.is_empty() { vec![vec![]] } else { all }
}

fn wins(board: Board) -> Vec<Vec<Flung>> {
    let mut plays = plays(board);
    plays.retain(|play| play.len() + 1 == board.ball_count());
    plays
}

fn rests_on(play: &[Flung], square: Square) -> bool {
    let mut rolls = play.iter().flat_map(|flung| flung.rolls());
    rolls.any(|roll| roll.to == Some(square))
}

fn does(play: &[Flung], fact: &Fact) -> bool {
    let passes = |flung: &Flung, square| flung.rolls().iter().any(|roll| roll.from == square);
    match *fact {
        Fact::BallOn { square, waiting } => {
            let is_first_with = |ball: WaitingBall| {
                let first = play.iter().find(|flung| passes(flung, ball.square));
                first.is_some_and(|flung| passes(flung, square))
            };
            rests_on(play, square) && waiting.is_none_or(is_first_with)
        }
        Fact::FirstUse { ball, square } => {
            let first = play.iter().find(|flung| passes(flung, ball));
            first.is_some_and(|flung| passes(flung, square))
        }
        Fact::BallsOn(ref squares) => play.iter().any(|flung| {
            let mut after = flung.before;
            flung.before.apply(&mut after, flung.fling).unwrap();
            squares.iter().all(|&square| after.has_ball(square))
        }),
        Fact::Fling { from, into } => play.iter().any(|flung| {
            let rolls = flung.rolls();
            rolls[0].from == from && rolls[1].from == into
        }),
        _ => panic!("{fact:?} is not about Fling"),
    }
}

/// Where the ball from this square stands before each fling of the play, and after the last.
fn track(play: &[Flung], ball: Square) -> Vec<Option<Square>> {
    let mut squares = vec![Some(ball)];
    for flung in play {
        let at = squares[squares.len() - 1];
        let roll = flung.rolls().into_iter().find(|roll| Some(roll.from) == at);
        squares.push(roll.map_or(at, |roll| roll.to));
    }
    squares
}

fn happens(play: &[Flung], arrival: &BallRoute) -> bool {
    let squares = track(play, arrival.ball());
    let is_roll = |&index: &usize| squares[index] != squares[index + 1];
    let rolls = Vec::from_iter((0..play.len()).filter(is_roll).take(arrival.rolls()));
    let stops = rolls.iter().filter_map(|index| squares[index + 1]);
    let is_stopped = match (rolls.last(), arrival.stopper) {
        (Some(&index), Some(stopper)) => {
            let hit = arrival.stops[arrival.rolls()].step(play[index].fling.direction);
            track(play, stopper.ball)[index] == Some(hit) && hit == stopper.square
        }
        (last, stopper) => last.is_none() && stopper.is_none(),
    };
    stops.eq(arrival.stops[1..].iter().copied()) && is_stopped
}

fn solvable_boards(seed: u64) -> impl Iterator<Item = (Board, Vec<Fling>)> {
    let mut dice = Dice::new(seed);
    (0..1500).filter_map(move |round| {
        let shape = [Shape::Wide, Shape::Tall][round % 2];
        let board = Board::random(shape, 3 + round % 6, &mut dice);
        Some((board, board.brute_force()?))
    })
}

#[test]
fn every_candidate_is_proved_just_when_every_win_has_it() {
    let (budget, mut tally) = (Budget::unlimited(), BTreeMap::<_, usize>::new());
    for (board, solution) in solvable_boards(1) {
        let (wins, mut prover) = (wins(board), FactProver::new(board, &budget));
        for PlannedFact { fact, arrival, .. } in candidates(board, &solution) {
            assert!(does(&wins[0], &fact), "{fact:?} on {board:?}");
            if let Some(arrival) = arrival {
                let square = fact.meeting().map_or(fact.squares()[0], |it| it.1);
                assert_eq!(arrival.stops.last(), Some(&square), "{board:?}");
                assert!(happens(&wins[0], &arrival), "{arrival:?} on {board:?}");
            }
            let truth = wins.iter().all(|win| does(win, &fact));
            let is_proved = prover.is_in_every_win(board, &fact);
            assert_eq!(is_proved, truth, "{fact:?} on {board:?}");
            let kind = (fact.kind(), fact.squares().len());
            *tally.entry((kind, truth)).or_default() += 1;
        }
        let clue = clue(board, &solution, &budget).unwrap();
        let truth = wins.iter().all(|win| does(win, &clue.fact));
        assert_eq!(clue.is_certain, truth, "{clue:?} on {board:?}");
        if let Fact::BallOn { square, .. } = clue.fact {
            let meeting = board.successors().filter(|(_, next)| next.has_ball(square));
            let loses = Vec::from_iter(meeting.map(|(_, next)| next.brute_force().is_none()));
            let is_shown_the_way = clue
                .arrival()
                .is_some_and(|it| it.rolls() == 1 && rests_on(&wins[0][..1], square));
            assert_eq!(
                clue.trap.is_some(),
                loses.contains(&true) && !is_shown_the_way,
                "{board:?}"
            );
            assert!(
                !matches!(clue.trap, Some(Trap::AllLose(_))) || !loses.contains(&false),
                "{board:?}"
            );
        }
        if let Some(Trap::AllLose(Some(first))) = clue.trap {
            let (Preparation::Fill(at) | Preparation::Vacate(at)) = first;
            let mut until_met = wins[0]
                .iter()
                .take_while(|it| !it.before.has_ball(clue.fact.squares()[0]));
            let is_filled = first == Preparation::Fill(at);
            assert!(
                board.has_ball(at) != is_filled
                    && until_met.any(|it| it.before.has_ball(at) == is_filled),
                "{board:?}"
            );
        }
    }
    assert!(tally.len() == 12, "{tally:?}");
}

#[test]
fn what_a_losing_fling_gave_up_is_in_every_win_and_in_no_play_after_it() {
    let (budget, mut explained, mut stranded) = (Budget::unlimited(), 0, 0);
    for (board, solution) in solvable_boards(2) {
        let wins = wins(board);
        for (fling, after) in board.successors() {
            let (before, is_lost) = (board, after.brute_force().is_none());
            let GivenUp { impossible, told } =
                given_up(Flung { fling, before }, &solution, &budget);
            assert!(impossible.is_none() || is_lost, "{board:?}");
            let Some(needed) = told.filter(|_| is_lost) else {
                continue;
            };
            assert!(
                wins.iter().all(|win| does(win, &needed.clue.fact)),
                "{board:?}"
            );
            assert_eq!(
                needed.is_impossible,
                impossible.as_ref().is_some_and(|it| it.clue == needed.clue)
            );

            if let Some([ball, other]) = needed.parted_balls() {
                if let Some(Obstacle::Displaced { role, is_off }) = needed.obstacle {
                    let ringed = needed
                        .mentions()
                        .ringed
                        .filter(|_| role == BallRole::Stopper);
                    let moved = ringed.unwrap_or(other);
                    let stop = track(&[Flung { fling, before }], moved)[1];
                    assert!(stop != Some(moved) && is_off == stop.is_none(), "{board:?}");
                }
                if let Some(left_over) = needed.left_over {
                    let shown = after
                        .replay(&mut { after }, &needed.attempt.unwrap())
                        .unwrap();
                    let (plays, survives) = (plays(after), |it: &Vec<Flung>| {
                        !track(it, ball).contains(&None)
                    });
                    let stays =
                        |it: &Vec<Flung>| track(it, ball).iter().all(|&at| at == Some(ball));
                    let truth = match plays
                        .iter()
                        .filter(|it| it.len() == shown.len())
                        .all(survives)
                    {
                        _ if plays.iter().all(stays) => LeftOver::Unmoved,
                        true => LeftOver::InEveryBestPlay,
                        false => LeftOver::InSomeBestPlay,
                    };
                    let is_best = plays.iter().all(|it| it.len() <= shown.len());
                    assert!(
                        after.has_ball(ball) && is_best && survives(&shown),
                        "{board:?}"
                    );
                    assert_eq!(left_over, truth, "{board:?}");
                    stranded += 1;
                }
            }
            let Some(fact) = impossible.map(|it| it.clue.fact) else {
                continue;
            };
            assert!(wins.iter().all(|win| does(win, &fact)), "{board:?}");
            for rest in plays(after) {
                let play = [vec![Flung { fling, before }], rest].concat();
                let is_met = match fact {
                    Fact::BallOn { square, .. } => rests_on(&play, square),
                    _ => does(&play, &fact),
                };
                assert!(!is_met, "{fact:?} after {fling:?} on {board:?}");
            }
            explained += 1;
        }
    }
    assert!(explained > 300 && stranded > 100, "{explained}, {stranded}");
}

#[test]
fn the_clue_is_the_ball_that_nothing_is_in_line_with() {
    let board = Board::drawn("|.....O|||.O....O");
    let clue = clue(board, &board.brute_force().unwrap(), &Budget::unlimited());
    let waiting = Some(WaitingBall {
        square: Square::new(1, 5),
        company: Company::Isolated,
    });
    let square = Square::new(4, 5);
    let clue = clue.unwrap();
    assert!(clue.is_certain);
    assert_eq!(clue.fact, Fact::BallOn { square, waiting });
}

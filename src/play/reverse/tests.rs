//! Reverse mode against brute force. A backward position can be won just when play from the start
//! can reach it, so every position that the start reaches is the whole truth.

use std::collections::{HashMap, HashSet, VecDeque};

use super::*;
use crate::collection::Notation;
use crate::grid::Direction;
use crate::play::meeting::PositionIndex;
use crate::play::{Coach, Hint, HintSearch, History, PlayLine};
use crate::recipe::Dice;
use crate::sokoban::path::Trips;
use crate::sokoban::solver::tests::reference::random_level;
use crate::sokoban::{Level, lurd};

type Key = (Square, Vec<Square>);

fn key(position: &Position) -> Key {
    (position.player(), position.boxes().collect())
}

/// The fewest pushes from the start to each position that it reaches.
fn reachable(level: &Level) -> HashMap<Key, usize> {
    let (mut fewest, mut open) = (HashMap::new(), VecDeque::from([level.start()]));
    while let Some(position) = open.pop_front() {
        if fewest.contains_key(&key(&position)) {
            continue;
        }
        fewest.insert(key(&position), position.pushes());
        for way in Direction::ALL {
            let mut next = position.clone();
            match level.apply(&mut next, way) {
                Ok(step) if step.pushed => open.push_back(next),
                Ok(_) => open.push_front(next),
                Err(_) => {}
            }
        }
    }
    fewest
}

/// Small levels that do not start solved, each played backwards at random.
fn backward_games(seed: u64, count: usize) -> impl Iterator<Item = History<Reverse>> {
    let mut dice = Dice::new(seed);
    let game = move |_| {
        let level = random_level(&mut dice, 5, 4, 2 + seed as usize % 2);
        let mut history = History::new(Reverse::new(&level));
        let inspector = history.level().inspector();
        for _ in 0..=dice.below(5) {
            let pulls = Vec::from_iter(inspector.pulls(history.position()));
            if !pulls.is_empty() && !history.is_won() {
                let moves = history
                    .level()
                    .pulls(history.position(), [pulls[dice.below(pulls.len())]]);
                history.play_all(&moves.unwrap()).unwrap();
            }
        }
        let is_usual = level.start().boxes_off_goal() > 0 && history.position().pushes() > 0;
        is_usual.then_some(history)
    };
    (0..).filter_map(game).take(count)
}

#[test]
fn every_verdict_is_true_and_so_is_the_losing_pull() {
    let (mut solvable, mut dead, mut only_by_side) = (0, 0, 0);
    for mut history in backward_games(1, 80).chain(backward_games(2, 120)) {
        let (reverse, coach) = (history.level().clone(), Coach::new(history.level()));
        let truth = reachable(reverse.forward());
        let fewest = |history: &History<Reverse>| truth.get(&key(history.position())).copied();
        assert!(coach.warning(history.position()).is_none() || fewest(&history).is_none());
        match HintSearch::new(&coach, &history.moves()).run(&Budget::unlimited()) {
            Hint::Won => assert_eq!(fewest(&history), Some(0)),
            Hint::Solvable(advice) => {
                solvable += 1;
                assert!(!advice.optimal || fewest(&history) == Some(advice.pushes));
                history.play_all(&advice.solution).unwrap();
                let meeting =
                    PositionIndex::of(&History::new(reverse.forward().clone())).meeting(&history);
                assert!(history.is_won() && meeting.is_some());
            }
            Hint::Dead(loss) => {
                dead += 1;
                only_by_side +=
                    usize::from(truth.keys().any(|it| it.1 == key(history.position()).1));
                assert!(loss.is_exact());
                history.rewind(loss.lost.moves);
                assert_eq!(fewest(&history), None);
                history.rewind(loss.keep.map_or(0, |keep| keep.moves));
                let ends = |it: &Key| it.1.iter().all(|&at| reverse.forward().is_goal(at));
                match history.position().pushes() {
                    0 => assert_eq!(truth.keys().any(ends), loss.keep.is_some()),
                    _ => assert!(fewest(&history).is_some()),
                }
            }
            Hint::Unknown(doubt) => panic!("{doubt:?}"),
        }
    }
    assert!(
        solvable > 20 && dead > 20 && only_by_side > 5,
        "{solvable} {dead} {only_by_side}"
    );
}

#[test]
fn a_pulled_box_is_offered_just_the_squares_that_footsteps_reach() {
    for history in backward_games(3, 60) {
        let (reverse, start) = (history.level(), history.position());
        let origin = start.boxes().next().unwrap();
        let (mut seen, mut open) = (HashSet::new(), vec![(start.clone(), origin)]);
        while let Some((position, at)) = open.pop() {
            if !seen.insert((position.player(), at)) {
                continue;
            }
            for action in [BackMove::Walk, BackMove::Pull]
                .map(|kind| Direction::ALL.map(kind))
                .concat()
            {
                let mut next = position.clone();
                match reverse.apply(&mut next, action) {
                    Ok(BackMove::Walk(_)) => open.push((next, at)),
                    Ok(_) if !next.has_box(at) => open.push((next, position.player())),
                    _ => {}
                }
            }
        }
        let trips = Trips::pulled(reverse.board(), start, origin);
        for square in reverse.board().cells().squares().filter(|&at| at != origin) {
            assert_eq!(trips.reaches(square), seen.iter().any(|it| it.1 == square));
            let end = trips.pushes_to(square).map(|pulls| {
                let mut end = start.clone();
                reverse
                    .replay(&mut end, &reverse.pulls(start, pulls).unwrap())
                    .unwrap();
                end
            });
            assert_eq!(end, trips.position_at(square));
        }
    }
}

fn backward(level: &Level, moves: &str) -> History<Reverse> {
    History::after(&Reverse::new(level), &Reverse::read_moves(moves).unwrap())
}

#[test]
fn a_jump_comes_only_before_the_first_pull_and_undo_takes_anything_back() {
    let reverse = Reverse::new(&Level::drawn(
        "########|#      #|# $ +  #|#      #|########",
    ));
    let refusal = |moves| {
        let refused = reverse.replay(&mut reverse.start(), &Reverse::read_moves(moves).unwrap());
        refused.err().map(|it| it.refusal.to_string())
    };
    assert_eq!(
        refusal("[l]L[u]").unwrap(),
        "you can jump only before the first pull"
    );
    assert_eq!(refusal("[]L").unwrap(), "you must first get off the box");
    assert_eq!(refusal("[uu]").unwrap(), "a wall is in the way");
    let mut history = backward(reverse.forward(), "[ul]dLL");
    assert!(history.is_won() && history.rewind(0));
    assert_eq!(*history.position(), reverse.start());
}

#[test]
fn lines_meet_only_with_the_player_on_the_same_side() {
    let level = Level::drawn("##########|#@ $   . #|##########");
    let forward = History::after(&level, &lurd::parse("rRRl").unwrap());
    let solution = |moves| {
        let meeting = PositionIndex::of(&forward).meeting(&backward(&level, moves));
        meeting.map(|it| lurd::write(&it.solution))
    };
    assert_eq!([solution("[5r]"), solution("[5r]L")], [None, None]);
    assert_eq!(solution("[5r]LLl").unwrap(), "rRRRR");

    let level = Level::drawn("##########|#@ $ .   #|##########");
    let past = History::after(&level, &lurd::parse("rRRR").unwrap());
    assert!(
        PositionIndex::of(&past)
            .meeting(&backward(&level, "[5r]R"))
            .is_none()
    );
}

#[test]
fn a_joined_solution_is_unaided_only_if_both_halves_are() {
    let level = Level::drawn("##########|#@ $   . #|##########");
    let reverse = Reverse::new(&level);
    for (is_forward_own, is_backward_own) in [(true, true), (true, false), (false, true)] {
        let (mut forward, mut pulls) = (History::new(level.clone()), History::new(reverse.clone()));
        forward.take_over(
            PlayLine::new(lurd::parse("rRR").unwrap(), is_forward_own),
            3,
        );
        pulls.take_over(
            PlayLine::new(Reverse::read_moves("[5r]LL").unwrap(), is_backward_own),
            3,
        );
        let [mut restarted, mut played_on] = [forward.clone(), forward.clone()];
        restarted.restart();
        let from_behind = PositionIndex::of(&restarted).meeting(&pulls).unwrap();
        from_behind.play(&mut restarted);
        pulls.restart();
        PositionIndex::of(&pulls)
            .meeting(&forward)
            .unwrap()
            .play(&mut played_on);
        for joined in [restarted, played_on] {
            assert!(joined.is_won());
            assert_eq!(joined.is_assisted(), !(is_forward_own && is_backward_own));
        }
    }
}

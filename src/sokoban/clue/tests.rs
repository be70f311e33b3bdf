//! Clues against exhaustive search under the plain rules.

use std::collections::BTreeMap;

use super::proof::LandmarkProver;
use super::search::SearchVerdict;
use super::*;
use crate::clue::Visit;
use crate::grid::Square;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Outcome};
use crate::sokoban::bitboard::Numbering;
use crate::sokoban::cost::Work;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};
use crate::sokoban::solver::tests::unlimited;
use crate::sokoban::{explain, solver};

fn solution(level: &Level, position: &Position) -> Option<Vec<Direction>> {
    match solver::search(level, position, Aim::Quick).run(&unlimited(1)) {
        Outcome::Solved(solution) => Some(solution.moves),
        _ => None,
    }
}

/// Whether the push between two positions meets the fact.
fn meets(level: &Level, before: &Position, after: &Position, fact: &Fact) -> bool {
    let from = after.player();
    let way = Direction::ALL
        .into_iter()
        .find(|&way| before.player().step(way) == from);
    let to = from.step(way.unwrap());
    match *fact {
        Fact::BoxOn { square, .. } => to == square,
        Fact::Push {
            from: square,
            direction,
            ..
        } => (from, way) == (square, Some(direction)),
        Fact::LeavesGoal(goal) => from == goal,
        Fact::LastGoal { goal, .. } => to == goal && level.is_won(after),
        Fact::BoxesOn { ref squares, .. } => squares.iter().all(|&square| after.has_box(square)),
        _ => panic!("{fact:?} is not about Sokoban"),
    }
}

/// Each level's solvable position that is farthest from a win, by its index in the truth. A random
/// start seldom has a trick, and these often do.
fn deep_positions(seed: u64, count: usize) -> impl Iterator<Item = (Level, Truth, usize)> {
    small_levels(seed, count).filter_map(|level| {
        let truth = Truth::of(&level);
        let at = (0..truth.positions.len()).max_by_key(|&at| truth.fewest_pushes[at])?;
        let is_usable =
            truth.fewest_pushes[at].is_some() && truth.positions[at].boxes_off_goal() > 0;
        is_usable.then_some((level, truth, at))
    })
}

fn is_in_every_win(level: &Level, truth: &Truth, start: usize, fact: &Fact) -> bool {
    let (mut pending, mut seen) = (vec![start], vec![false; truth.positions.len()]);
    while let Some(at) = pending.pop() {
        let before = &truth.positions[at];
        if level.is_won(before) {
            return false;
        }
        for &(next, is_push) in &truth.moves[at] {
            let is_met = is_push && meets(level, before, &truth.positions[next], fact);
            if !is_met && !std::mem::replace(&mut seen[next], true) {
                pending.push(next);
            }
        }
    }
    true
}

#[test]
fn every_landmark_is_proved_just_when_every_win_has_it() {
    let (mut tally, mut by_groups) = (BTreeMap::<_, usize>::new(), 0);
    for (level, truth, at) in deep_positions(7, 600) {
        let position = &truth.positions[at];
        let moves = solution(&level, position).unwrap();
        let floor = Floor::<2>::new(&level, position, Numbering::new(&level));
        let (analysis, meter) = (LevelAnalysis::new(floor), &mut Meter::new(&unlimited(1)));
        let floor = &analysis.floor;
        let win = KnownWin::new(floor, &moves);
        let landmarks = landmark::ranked(&analysis, &win, meter).unwrap();
        let prover = LandmarkProver::new(floor, &win, &landmarks);
        let facts = Vec::from_iter(landmarks.iter().map(|it| it.fact(floor, &win)));
        let truths = Vec::from_iter(
            facts
                .iter()
                .map(|it| is_in_every_win(&level, &truth, at, it)),
        );
        for (index, (fact, &is_true)) in facts.iter().zip(&truths).enumerate() {
            let case = format!("{fact:?} in {level:?} from {position:?}");
            assert!(is_true || !landmarks[index].is_lone_need, "{case}");
            let mut search = |boxes| prover.search(index, boxes, Work::MAX / 2, meter).unwrap();
            match search(level.box_count()) {
                SearchVerdict::NoWin => assert!(is_true, "{case}"),
                SearchVerdict::Win(met) => {
                    assert!(!is_true, "{case}");
                    let mut struck_off = (0..facts.len()).filter(|other| met >> other & 1 == 0);
                    assert!(struck_off.all(|other| !truths[other]), "{case}");
                }
                SearchVerdict::Undecided => panic!("{case}"),
            }
            for boxes in 1..level.box_count() {
                let is_proved = matches!(search(boxes), SearchVerdict::NoWin);
                assert!(is_true || !is_proved, "{boxes} boxes: {case}");
                by_groups += usize::from(is_proved);
            }
            *tally.entry((fact.kind(), is_true)).or_default() += 1;
        }
    }
    assert!(
        tally.len() == 10 && by_groups > 50,
        "{tally:?}, {by_groups}"
    );
}

#[test]
fn a_certain_clue_is_in_every_win_and_any_clue_is_in_the_known_one() {
    let mut tally = [0; 2];
    for (level, truth, at) in deep_positions(8, 200) {
        let mut position = truth.positions[at].clone();
        let moves = solution(&level, &position).unwrap();
        let Some(clue) = clue(&level, &position, &moves, &unlimited(1)) else {
            continue;
        };
        let is_met = moves.iter().any(|&way| {
            let before = position.clone();
            let step = level.apply(&mut position, way).unwrap();
            step.pushed && meets(&level, &before, &position, &clue.fact)
        });
        assert!(is_met, "{clue:?} in {level:?}");
        assert!(!clue.is_certain || is_in_every_win(&level, &truth, at, &clue.fact));
        tally[usize::from(clue.is_certain)] += 1;
    }
    assert!(tally.iter().all(|&clues| clues > 3), "{tally:?}");
}

#[test]
fn what_a_losing_push_gave_up_is_in_every_win_and_in_no_play_after_it() {
    let (mut tally, budget) = (BTreeMap::<_, usize>::new(), unlimited(1));
    for level in small_levels(9, 300) {
        let (truth, inspector) = (Truth::of(&level), explain::inspector(&level));
        let is_safe = |at: usize| inspector.obvious(&truth.positions[at]).is_none();
        let can_win = |at: usize| truth.fewest_pushes[at].is_some_and(|pushes| pushes > 0);
        let exits = |at: usize| truth.moves[at].iter().map(move |&(next, _)| (at, next));
        let losing = (0..truth.positions.len())
            .filter(|&at| can_win(at) && truth.positions[at].boxes_off_goal() > 0)
            .flat_map(exits)
            .filter(|&(_, next)| truth.fewest_pushes[next].is_none() && is_safe(next));
        for (at, lost) in losing.step_by(7).take(4) {
            let (before, after) = (&truth.positions[at], &truth.positions[lost]);
            let moves = solution(&level, before).unwrap();
            let Some(Clue { fact, .. }) = needed(&level, before, &moves, after, &budget) else {
                continue;
            };
            let case = format!("{fact:?} in {level:?} from {after:?}");
            assert!(is_in_every_win(&level, &truth, at, &fact), "{case}");
            let (mut pending, mut seen) = (vec![(at, lost)], vec![false; truth.positions.len()]);
            while let Some((from, to)) = pending.pop() {
                let [before, after] = [from, to].map(|it| &truth.positions[it]);
                let counts = is_safe(to);
                let is_push = after.boxes().ne(before.boxes());
                assert!(
                    !(counts && is_push && meets(&level, before, after, &fact)),
                    "{case}"
                );
                if counts && !std::mem::replace(&mut seen[to], true) {
                    pending.extend(exits(to));
                }
            }
            *tally.entry(fact.kind()).or_default() += 1;
        }
    }
    assert_eq!(tally.len(), 3, "{tally:?}");
}

#[test]
fn the_clue_is_the_far_end_of_a_detour() {
    let level = Level::drawn("  ######|###    #|#.@$   #|###    #|  ######");
    let moves = solution(&level, &level.start()).unwrap();
    let (square, visit) = (Square::new(2, 4), Visit::Turns);
    assert_eq!(
        clue(&level, &level.start(), &moves, &unlimited(1)),
        Some(Clue::certain(Fact::BoxOn {
            square,
            visit,
            has_player: false
        }))
    );
}

//! No rule may call a live position dead, or prune away every best move.

use super::reference::{Truth, roomy_levels, small_levels};
use super::{WORDS, set_up, unlimited};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Outcome};
use crate::sokoban::bitboard::{Mode, State};
use crate::sokoban::deadlock::Examined;
use crate::sokoban::explain::inspector;
use crate::sokoban::solver::lineup::LINEUP;
use crate::sokoban::solver::strategy::{Seed, StepResult};
use crate::sokoban::{Level, solver};

/// The boxes whose push begins a solution with the fewest pushes.
fn best_pushes(truth: &Truth, start: usize) -> Vec<Square> {
    let (mut region, mut boxes, mut next) = (vec![start], Vec::new(), 0);
    while let Some(&at) = region.get(next) {
        next += 1;
        for &(to, pushed) in &truth.moves[at] {
            if !pushed && !region.contains(&to) {
                region.push(to);
            } else if pushed
                && truth.fewest_pushes[to].map(|left| left + 1) == truth.fewest_pushes[start]
            {
                boxes.push(truth.positions[to].player());
            }
        }
    }
    boxes
}

#[test]
fn no_rule_condemns_a_position_that_can_be_won() {
    let (mut condemned, mut recognised, mut pruned) = (0, 0, 0);
    for level in small_levels(1, 400) {
        let (truth, (analysis, mut data)) = (Truth::of(&level), set_up::<WORDS>(&level));
        let (floor, inspector) = (&analysis.floor, inspector(&level));
        for (index, position) in truth.positions.iter().enumerate() {
            let (state, left) = (floor.state_of(position), truth.fewest_pushes[index]);
            assert!(
                left.is_none() || inspector.obvious(position).is_none(),
                "{level}{position:?}"
            );
            if state.reach.first() != Some(floor.numbering.spot(position.player())) {
                continue;
            }
            let known = state
                .boxes
                .into_iter()
                .any(|spot| data.detectors[0].recognises(spot, &state, &mut data.meter));
            assert!(!known || left.is_none(), "{level}{position:?}");
            recognised += usize::from(known);
            match data.examine(floor, Mode::Push, &state).unwrap() {
                Examined::Dead { rule, .. } => {
                    assert_eq!(left, None, "{rule:?} in\n{level}{position:?}");
                    condemned += 1;
                }
                Examined::Open(options) if left > Some(0) => {
                    let kept =
                        |square: &Square| options.sufficient.has(floor.numbering.spot(*square));
                    assert!(
                        best_pushes(&truth, index).iter().any(kept),
                        "{level}{position:?}"
                    );
                    pruned += usize::from(options.sufficient != options.boxes);
                }
                Examined::Open(_) => {}
            }
        }
    }
    assert!(
        condemned > 10_000 && recognised > 100 && pruned > 100,
        "{condemned} {recognised} {pruned}"
    );
}

#[test]
fn no_backward_rule_condemns_a_position_that_can_be_reached() {
    let mut recognised = 0;
    for level in small_levels(2, 300) {
        let (truth, (analysis, mut data)) = (Truth::of(&level), set_up::<WORDS>(&level));
        let floor = &analysis.floor;
        // Wander backwards first, so that there are learnt patterns to put to the test.
        let mut open: Vec<_> = floor
            .regions(floor.squares - floor.goals)
            .map(|reach| State {
                boxes: floor.goals,
                reach,
            })
            .collect();
        for next in 0..300 {
            let Some(&from) = open.get(next) else { break };
            data.examine(floor, Mode::Pull, &from).unwrap();
            recognised += from
                .boxes
                .into_iter()
                .filter(|&spot| data.detectors[1].recognises(spot, &from, &mut data.meter))
                .count();
            for side in Direction::ALL {
                for spot in floor.movable(Mode::Pull, &from, side, floor.squares) {
                    let to = floor.next(spot, side);
                    let child = floor.state(from.boxes.moved(spot, to), floor.next(to, side));
                    open.extend(Some(child).filter(|child| !open.contains(child)));
                }
            }
        }
        for position in &truth.positions {
            let state = floor.state_of(position);
            if state.reach.first() == Some(floor.numbering.spot(position.player())) {
                let known = state
                    .boxes
                    .into_iter()
                    .any(|spot| data.detectors[1].recognises(spot, &state, &mut data.meter));
                let verdict = data.examine(floor, Mode::Pull, &state).unwrap();
                assert!(
                    !known && matches!(verdict, Examined::Open(_)),
                    "{level}{position:?}"
                );
            }
        }
    }
    assert!(recognised > 100, "{recognised}");
}

/// Checks that every rule lets each position of a solution stand, after each strategy has had some
/// `steps` in which to learn patterns. Returns how many positions that was.
fn follow<const N: usize>(level: &Level, solution: &[Direction], steps: usize) -> usize {
    let (analysis, mut data) = set_up::<N>(level);
    for entry in LINEUP {
        let mut strategy = entry.variant.start(&analysis, Seed::PLAIN);
        (0..steps).all(|_| {
            matches!(
                strategy.step(&analysis, &mut data),
                Ok(StepResult::Searching)
            )
        });
    }
    let (mut position, inspector) = (level.start(), inspector(level));
    for &direction in solution {
        if !level.apply(&mut position, direction).unwrap().pushed {
            continue;
        }
        let state = analysis.floor.state_of(&position);
        assert_eq!(inspector.obvious(&position), None, "{level}{position:?}");
        for mode in [Mode::Push, Mode::Pull] {
            let detector = &data.detectors[mode as usize];
            let known = state
                .boxes
                .into_iter()
                .any(|spot| detector.recognises(spot, &state, &mut data.meter));
            let verdict = data.examine(&analysis.floor, mode, &state).unwrap();
            assert!(
                !known && matches!(verdict, Examined::Open(_)),
                "{mode:?}\n{level}{position:?}"
            );
        }
    }
    assert!(level.is_won(&position));
    position.pushes()
}

#[test]
fn no_rule_fires_along_a_solution() {
    let followed = roomy_levels(3, 150).map(|level| {
        match solver::search(&level, &level.start(), Aim::Verdict).run(&unlimited(1)) {
            Outcome::Solved(solution) => follow::<WORDS>(&level, &solution.moves, 300),
            _ => 0,
        }
    });
    assert!(followed.sum::<usize>() > 500);
}

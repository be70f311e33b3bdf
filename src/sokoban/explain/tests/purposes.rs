//! What each purpose claims, held against the pushes of its plan.

use std::collections::BTreeSet;

use crate::explanation::{Need, Purpose, Wait};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Outcome};
use crate::sokoban::explain::purpose;
use crate::sokoban::solver::tests::reference::roomy_levels;
use crate::sokoban::solver::tests::unlimited;
use crate::sokoban::{Level, Position, path, solver};

#[derive(Clone, Copy)]
struct PlannedPush {
    /// The box, named by its first square.
    piece: Square,
    stand: Square,
    to: Square,
    /// The moves of the plan up to and including this one.
    moves: usize,
}

fn pushes(level: &Level, position: &Position, moves: &[Direction]) -> Vec<PlannedPush> {
    let mut boxes = Vec::from_iter(position.boxes().map(|at| (at, at)));
    let (mut position, mut pushes) = (position.clone(), Vec::new());
    for (&direction, moves) in moves.iter().zip(1..) {
        let stand = position.player();
        if level.apply(&mut position, direction).unwrap().pushed {
            let from = position.player();
            let (piece, to) = boxes.iter_mut().find(|it| it.1 == from).unwrap();
            *to = from.step(direction);
            pushes.push(PlannedPush {
                piece: *piece,
                stand,
                to: *to,
                moves,
            });
        }
    }
    pushes
}

fn is_true(
    claim: &Purpose,
    level: &Level,
    [before, after]: [&Position; 2],
    [trip, later]: [&[PlannedPush]; 2],
) -> bool {
    let (piece, end) = (trip[0].piece, trip[trip.len() - 1].to);
    let resumed = later.iter().position(|push| push.piece == piece);
    let meanwhile = &later[..resumed.unwrap_or(0)];
    let pushes_of = |other| meanwhile.iter().filter(move |push| push.piece == other);
    match *claim {
        Purpose::Goal { before: other } => {
            // With a box on the other goal, no push onto this one has room.
            let comes_first = |other| {
                let is_barred = |at| at == other || !level.is_inside(at);
                let is_shut =
                    |side| is_barred(end.step(side)) || is_barred(end.step(side).step(side));
                level.is_goal(other)
                    && !after.has_box(other)
                    && Direction::ALL.into_iter().all(is_shut)
            };
            level.is_goal(end) && resumed.is_none() && other.is_none_or(comes_first)
        }
        Purpose::Open { ref floor } => {
            let (could_reach, can_reach) = (path::reach(level, before), path::reach(level, after));
            floor.iter().all(|&at| can_reach[at] && !could_reach[at])
                && later.iter().any(|push| floor.contains(&push.stand))
        }
        Purpose::Clear { other, need, goal } => {
            let home = later.iter().rfind(|push| push.piece == other).unwrap().to;
            let is_needed = match need {
                Need::Goal => home == piece && level.is_goal(piece),
                Need::Passage => home != piece && pushes_of(other).any(|push| push.to == piece),
                Need::Standing => pushes_of(other).any(|push| push.stand == piece),
            };
            is_needed && end != piece && goal.is_none_or(|at| at == home && !before.has_box(at))
        }
        Purpose::Park(Some(Wait::While(other))) => pushes_of(other).next().is_some(),
        Purpose::Park(Some(Wait::Before(other))) => {
            let is_on_the_way = |at| trip.iter().any(|push| at == push.to || at == push.stand);
            let mut runs = meanwhile.chunk_by(|one, two| one.piece == two.piece);
            runs.any(|run| run[0].piece == other && is_on_the_way(run[run.len() - 1].to))
        }
        _ => false,
    }
}

#[test]
fn every_purpose_is_true_of_the_plan() {
    let mut seen = BTreeSet::new();
    for level in roomy_levels(8, 150) {
        let mut position = level.start();
        let Outcome::Solved(solution) =
            solver::search(&level, &position, Aim::Verdict).run(&unlimited(1))
        else {
            continue;
        };
        let mut rest = &solution.moves[..];
        while !rest.is_empty() {
            let (before, all) = (position.clone(), pushes(&level, &position, rest));
            let length = all.iter().take_while(|it| it.piece == all[0].piece).count();
            let (trip, later) = all.split_at(length);
            let claim = purpose(&level, &before, rest);
            let made = rest.split_off(..trip[length - 1].moves).unwrap();
            level.replay(&mut position, made).unwrap();
            assert!(
                is_true(&claim, &level, [&before, &position], [trip, later]),
                "{claim:?}\n{level}{before:?}"
            );
            seen.insert(match claim {
                Purpose::Goal { before: Some(_) } => "goal before another".to_owned(),
                Purpose::Clear { need, .. } => format!("{need:?}"),
                Purpose::Park(Some(Wait::Before(_))) => "park in time".to_owned(),
                other => other.name().to_owned(),
            });
        }
    }
    assert_eq!(seen.len(), 8, "{seen:?}");
}

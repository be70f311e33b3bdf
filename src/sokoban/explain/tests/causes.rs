//! What each cause claims, held against every future of the position.

use super::futures::Future;
use crate::explanation::{Cause, Explanation};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::sokoban::bitboard::{LevelAnalysis, with_floor};
use crate::sokoban::explain::empty_goals::EmptyGoals;
use crate::sokoban::explain::inspector;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};
use crate::sokoban::solver::tests::unlimited;
use crate::sokoban::{Level, Position, lurd};

const DEAD_END: &str = "#########|#...$   #|#### $$ #|####   @#|#########";
const DOORWAY: &str = "#######|###.###|### ###|###$###|##   ##|## $ ##|## @.##|#######";

/// A dead position straight after a push.
struct Case<'a> {
    position: &'a Position,
    moved: Square,
    /// Whether that push lost, and not an earlier one.
    is_exact: bool,
}

fn cases(truth: &Truth) -> impl Iterator<Item = Case<'_>> {
    let exits = truth.moves.iter().enumerate();
    let unfinished = exits.filter(|&(from, _)| truth.fewest_pushes[from] != Some(0));
    unfinished.flat_map(move |(from, exits)| {
        let is_dead_push =
            |&&(to, pushed): &&(usize, bool)| pushed && truth.fewest_pushes[to].is_none();
        exits.iter().filter(is_dead_push).map(move |&(to, _)| {
            let (before, position) = (&truth.positions[from], &truth.positions[to]);
            Case {
                position,
                moved: position.boxes().find(|&at| !before.has_box(at)).unwrap(),
                is_exact: truth.fewest_pushes[from].is_some(),
            }
        })
    })
}

fn is_true(explanation: &Explanation, level: &Level, position: &Position) -> bool {
    let Explanation { pieces, area, .. } = explanation;
    let player = position.player();
    let marked = Future::new(pieces, player);
    let whole = Future::new(&Vec::from_iter(position.boxes()), player);
    let is_empty_goal = |&at: &Square| level.is_goal(at) && !position.has_box(at);
    let has_box_in_area = |future: &Future| future.boxes.iter().any(|at| area.contains(at));
    let never_move = |futures: &[Future]| {
        let stays = |future: &Future| pieces.iter().all(|at| future.boxes.contains(at));
        futures.iter().all(stays)
    };
    let is_only_floor_reached = |is_meant: &dyn Fn(Square) -> bool| {
        let futures = marked.all_with_no_box_stuck(level);
        futures.iter().all(|future| is_meant(future.player))
    };
    let is_sealed = || !area.is_empty() && is_only_floor_reached(&|at| !area.contains(&at));
    let safe_futures = || {
        whole.all_where(level, |future| {
            let is_dead = |&at: &Square| Future::new(&[at], future.player).is_dead(level);
            !future.boxes.iter().any(is_dead)
        })
    };
    match explanation.cause {
        Cause::DeadSquare => pieces
            .iter()
            .all(|&at| Future::new(&[at], player).is_dead(level)),
        Cause::Jam => never_move(&marked.all(level)) && !pieces.iter().all(|&at| level.is_goal(at)),
        Cause::TooFewGoals => {
            let alone = pieces
                .iter()
                .flat_map(|&at| Future::new(&[at], player).all(level));
            let mut goals =
                Vec::from_iter(alone.map(|it| it.boxes[0]).filter(|&at| level.is_goal(at)));
            goals.sort();
            goals.dedup();
            goals == *area && area.len() < pieces.len()
        }
        Cause::SealedArea => is_sealed(),
        Cause::SealedGoal => is_sealed() && area.iter().any(is_empty_goal),
        Cause::SealedSide => {
            is_sealed()
                && area
                    .iter()
                    .any(|&at| !Future::new(pieces, at).is_dead(level))
        }
        Cause::ShutIn => {
            let floor = level.cells().squares().filter(|&at| level.is_inside(at));
            2 * area.len() < floor.count() && is_only_floor_reached(&|at| area.contains(&at))
        }
        Cause::BlockedGoal => {
            let (futures, start) = (whole.all(level), level.start());
            let could_fill = |&goal: &Square| {
                let mut alone = position.boxes().flat_map(|at| lone_box_squares(level, at));
                alone.any(|at| at == goal)
            };
            pieces
                .iter()
                .all(|&at| level.is_goal(at) && !start.has_box(at))
                && never_move(&futures)
                && !area.is_empty()
                && area
                    .iter()
                    .all(|goal| is_empty_goal(goal) && could_fill(goal))
                && !futures.iter().any(has_box_in_area)
        }
        Cause::UnreachableGoal => {
            let is_reached = safe_futures().iter().any(has_box_in_area);
            !area.is_empty() && area.iter().all(is_empty_goal) && !is_reached
        }
        Cause::CrowdedGoals => {
            let fills_area = |future: &Future| area.iter().all(|at| future.boxes.contains(at));
            area.len() > 1
                && area.iter().all(|&at| level.is_goal(at))
                && !safe_futures().iter().any(fills_area)
        }
        Cause::Obstruction => pieces.len() > 1 && marked.is_dead(level),
        Cause::Wedged => {
            let is_held_or_stuck = |future: &Future| {
                let is_dead = |&at: &Square| Future::new(&[at], future.player).is_dead(level);
                future.boxes == marked.boxes || future.boxes.iter().any(is_dead)
            };
            pieces.len() > 1
                && marked.is_dead(level)
                && marked.all(level).iter().all(is_held_or_stuck)
        }
        Cause::NoWayBack => position.boxes_off_goal() == 0 && position.pushes() == 0,
        Cause::Search => true,
        _ => false,
    }
}

/// Where a box could be taken if it were alone, with the player on any side of it.
fn lone_box_squares(level: &Level, from: Square) -> Vec<Square> {
    let sides = Direction::ALL.map(|side| from.step(side));
    let players = sides.into_iter().filter(|&at| level.is_inside(at));
    let futures = players.flat_map(|player| Future::new(&[from], player).all(level));
    futures.map(|future| future.boxes[0]).collect()
}

fn check(level: &Level, case: &Case, explanation: &Explanation) {
    let pieces = &explanation.pieces;
    let (position, player) = (case.position, case.position.player());
    let text = format!("{explanation:?}\n{level}{position:?}");
    assert!(is_true(explanation, level, position), "{text}");
    assert!(pieces.iter().all(|&at| position.has_box(at)), "{text}");
    assert!(!case.is_exact || pieces.contains(&case.moved), "{text}");
    assert!(
        !explanation.alone || Future::new(pieces, player).is_dead(level),
        "{text}"
    );
}

/// A core that was searched for is dead only with all of its boxes.
fn check_for_spare_boxes(level: &Level, case: &Case, explanation: &Explanation) {
    let pieces = &explanation.pieces;
    for spare in pieces.iter().filter(|_| explanation.alone) {
        let others = Vec::from_iter(pieces.iter().copied().filter(|at| at != spare));
        assert!(
            !Future::new(&others, case.position.player()).is_dead(level),
            "{spare:?} in {explanation:?}\n{level}{:?}",
            case.position
        );
    }
}

#[test]
fn every_word_of_every_reason_is_true() {
    let mut causes = Vec::new();
    // Random levels seldom have goals that must be filled in order, or a doorway to wedge boxes in.
    for level in small_levels(7, 200).chain([DEAD_END, DOORWAY].map(Level::drawn)) {
        let (truth, inspector) = (Truth::of(&level), inspector(&level));
        // A few of each kind of loss, and most of the kinds whose causes are rare.
        let mut kinds: [Vec<Case>; 4] = Default::default();
        for case in cases(&truth) {
            let kind = match inspector.obvious(case.position) {
                _ if !case.is_exact => 0,
                Some(_) => 1,
                None => 2 + usize::from(level.is_goal(case.moved)),
            };
            kinds[kind].push(case);
        }
        for (kind, most) in kinds.iter().zip([4, 4, 6, 20]) {
            for case in kind.iter().step_by(kind.len().div_ceil(most).max(1)) {
                let (explanation, attempt) =
                    inspector.explain(case.position, Some(case.moved), &unlimited(1));
                check(&level, case, &explanation);
                if case.is_exact && inspector.obvious(case.position).is_none() {
                    check_for_spare_boxes(&level, case, &explanation);
                }
                level.replay(&mut case.position.clone(), &attempt).unwrap();
                causes.push(explanation.cause);
            }
        }
        let live = truth.positions.iter().zip(&truth.fewest_pushes);
        for (position, _) in live.filter(|(_, left)| left.is_some()) {
            assert!(!inspector.is_known_dead(position), "{level}{position:?}");
        }
    }
    use Cause::*;
    for cause in [
        DeadSquare,
        Jam,
        TooFewGoals,
        SealedArea,
        SealedGoal,
        SealedSide,
        ShutIn,
        BlockedGoal,
        UnreachableGoal,
        Obstruction,
        Wedged,
    ] {
        let count = causes.iter().filter(|&&it| it == cause).count();
        assert!(count >= 3, "{cause:?} came up {count} times");
    }
}

/// Small levels nearly always have a plainer reason, so this one is asked for directly.
#[test]
fn crowded_goals_can_never_all_be_filled() {
    let mut crowded = 0;
    for level in small_levels(10, 150) {
        let positions = Truth::of(&level).positions;
        for position in positions.iter().step_by(positions.len().div_ceil(30)) {
            let found = with_floor!(&level, position, |floor| {
                let analysis = LevelAnalysis::new(floor);
                let blame = EmptyGoals::new(&analysis).crowded(None);
                blame.map(|blame| blame.on_board(&analysis.floor))
            });
            if let Some(explanation) = found {
                assert!(
                    is_true(&explanation, &level, position),
                    "{explanation:?}\n{level}{position:?}"
                );
                crowded += usize::from(explanation.cause == Cause::CrowdedGoals);
            }
        }
    }
    assert!(crowded > 10, "{crowded}");
}

/// The explanation after these moves, of which the last is a push.
fn explained(picture: &str, moves: &str) -> Explanation {
    let (level, moves) = (Level::drawn(picture), lurd::parse(moves).unwrap());
    let mut position = level.start();
    level.replay(&mut position, &moves).unwrap();
    let moved = moves.last().map(|&way| position.player().step(way));
    inspector(&level).explain(&position, moved, &unlimited(1)).0
}

#[test]
fn packed_boxes_are_not_blamed_for_a_sealed_room() {
    let explanation = explained("#########|#  $ .#*#|#  $ .#*#|####@   #|#########", "");
    assert_eq!(explanation.cause, Cause::SealedSide);
    assert_eq!(explanation.pieces, [Square::new(1, 3), Square::new(2, 3)]);
    assert_eq!(explanation.area.len(), 4);
}

#[test]
fn a_wrong_packing_order_marks_the_goal_that_is_cut_off() {
    let explanation = explained(DEAD_END, "uullLLrddrUdrruulLL");
    assert_eq!(explanation.cause, Cause::BlockedGoal);
    assert_eq!(explanation.pieces, [Square::new(1, 2), Square::new(1, 3)]);
    assert_eq!(explanation.area, [Square::new(1, 1)]);
}

#[test]
fn boxes_that_began_on_goals_did_not_go_in_too_early() {
    let explanation = explained("########|#.**   #|#### $ #|####  @#|########", "");
    assert_eq!(explanation.cause, Cause::UnreachableGoal);
    assert_eq!(explanation.area, [Square::new(1, 1)]);
}

#[test]
fn a_box_that_can_still_be_pushed_is_not_jammed() {
    // The lower box can go left or right, but only to where it is stuck.
    let level = "#######|###.###|### ###|###$###|## $ ##|##   ##|## @.##|#######";
    assert_eq!(explained(level, "").cause, Cause::Wedged);
}

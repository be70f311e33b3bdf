//! Every claim of an explanation, held against exhaustive search.

use std::collections::{BTreeSet, HashSet};

use crate::explanation::{Cause, Explanation};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::sokoban::explain::inspector;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};
use crate::sokoban::solver::tests::unlimited;
use crate::sokoban::{Level, Position, path};

type Boxes = BTreeSet<Square>;

/// Every arrangement that these boxes can come to, with no others on the board.
fn arrangements(level: &Level, boxes: &[Square], player: Square) -> HashSet<Boxes> {
    let mut open = vec![(Boxes::from_iter(boxes.iter().copied()), player)];
    let mut seen = HashSet::<_>::from_iter(open.clone());
    while let Some((boxes, player)) = open.pop() {
        for direction in Direction::ALL {
            let (mut boxes, to) = (boxes.clone(), player.step(direction));
            let is_free = level.is_inside(to)
                && (!boxes.remove(&to)
                    || level.is_inside(to.step(direction)) && boxes.insert(to.step(direction)));
            if is_free && seen.insert((boxes.clone(), to)) {
                open.push((boxes, to));
            }
        }
    }
    seen.into_iter().map(|(boxes, _)| boxes).collect()
}

fn is_dead_alone(level: &Level, boxes: &[Square], player: Square) -> bool {
    let is_packed = |boxes: &Boxes| boxes.iter().all(|&at| level.is_goal(at));
    !arrangements(level, boxes, player).iter().any(is_packed)
}

/// Each position that a push has just lost, with the box that it moved.
fn losing_pushes(truth: &Truth) -> impl Iterator<Item = (&Position, Square)> {
    let exits = truth.moves.iter().enumerate();
    let from_live = exits.filter(|&(from, _)| truth.fewest_pushes[from] > Some(0));
    from_live.flat_map(move |(from, exits)| {
        let lost = exits
            .iter()
            .filter(|exit| truth.fewest_pushes[exit.0].is_none());
        lost.map(move |&(to, _)| {
            let (before, after) = (&truth.positions[from], &truth.positions[to]);
            let moved = after.boxes().find(|&at| !before.has_box(at));
            (after, moved.expect("only a push can lose"))
        })
    })
}

fn check(level: &Level, position: &Position, moved: Square, explanation: &Explanation) {
    let Explanation {
        cause,
        pieces,
        alone,
        area,
    } = explanation;
    let (player, case) = (
        position.player(),
        format!("{explanation:?}\n{level}{position:?}"),
    );
    assert!(pieces.contains(&moved), "{case}");
    assert!(pieces.iter().all(|&at| position.has_box(at)), "{case}");
    assert!(!alone || is_dead_alone(level, pieces, player), "{case}");

    let futures = |boxes: &[Square]| arrangements(level, boxes, player);
    let visited = |boxes: &[Square]| Boxes::from_iter(futures(boxes).into_iter().flatten());
    let reach = path::reach(level, position);
    let holds = match cause {
        Cause::DeadSquare => pieces.iter().all(|&at| is_dead_alone(level, &[at], player)),
        Cause::Jam => {
            // A box may still slide along a wall, but only onto squares that are no use.
            pieces.iter().any(|&at| !level.is_goal(at)) && *alone
        }
        Cause::TooFewGoals => {
            let mut goals = visited(pieces).into_iter().filter(|&at| level.is_goal(at));
            area.len() < pieces.len() && goals.all(|goal| area.contains(&goal))
        }
        Cause::SealedArea => !area.is_empty() && area.iter().all(|&at| !reach[at]),
        Cause::ShutIn => level
            .cells()
            .squares()
            .all(|at| !reach[at] || area.contains(&at)),
        Cause::BlockedGoal => {
            let all = Vec::from_iter(position.boxes());
            let packed = pieces.iter().filter(|&&at| level.is_goal(at));
            let fills = |boxes: &Boxes| {
                area.iter()
                    .chain(packed.clone())
                    .all(|goal| boxes.contains(goal))
            };
            area.iter().all(|&at| level.is_goal(at)) && !futures(&all).iter().any(fills)
        }
        Cause::Obstruction => *alone && pieces.len() > 1,
        Cause::Search => true,
        _ => false,
    };
    assert!(holds, "{case}");

    let was_searched_for = *alone && !matches!(cause, Cause::DeadSquare | Cause::Jam);
    for spare in pieces.iter().filter(|&&at| was_searched_for && at != moved) {
        let others = Vec::from_iter(pieces.iter().copied().filter(|at| at != spare));
        assert!(
            !is_dead_alone(level, &others, player),
            "{spare:?} in {case}"
        );
    }
}

#[test]
fn every_reason_for_a_loss_is_true_and_blames_no_spare_box() {
    let mut causes = Vec::new();
    for level in small_levels(7, 200) {
        let (truth, inspector) = (Truth::of(&level), inspector(&level));
        let (plain, subtle): (Vec<_>, Vec<_>) =
            losing_pushes(&truth).partition(|(position, _)| inspector.obvious(position).is_some());
        for (position, moved) in plain
            .into_iter()
            .take(2)
            .chain(subtle.into_iter().step_by(3).take(8))
        {
            let (explanation, attempt) = inspector.explain(position, Some(moved), &unlimited(1));
            check(&level, position, moved, &explanation);
            level.replay(&mut position.clone(), &attempt).unwrap();
            causes.push(explanation.cause);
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
        ShutIn,
        BlockedGoal,
        Obstruction,
    ] {
        assert!(causes.contains(&cause), "{cause:?}");
    }
}

#[test]
fn packed_boxes_are_not_blamed_for_a_sealed_room() {
    let level = Level::drawn("#########|#  $ .#*#|#  $ .#*#|####@   #|#########");
    let (explanation, _) = inspector(&level).explain(&level.start(), None, &unlimited(1));
    assert_eq!(explanation.cause, Cause::SealedArea);
    assert_eq!(explanation.pieces, [Square::new(1, 3), Square::new(2, 3)]);
    assert_eq!(explanation.area.len(), 4);
}

#[test]
fn a_wrong_packing_order_marks_the_goal_that_is_cut_off() {
    let level = Level::drawn("########|#.**   #|#### $ #|####  @#|########");
    let (explanation, _) = inspector(&level).explain(&level.start(), None, &unlimited(1));
    assert_eq!(explanation.cause, Cause::BlockedGoal);
    assert_eq!(explanation.area, [Square::new(1, 1)]);
}

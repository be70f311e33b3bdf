//! The causes of reverse mode, held against every pull that can follow.

use rustc_hash::FxHashSet;

use crate::explanation::Cause;
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::recipe::Dice;
use crate::sokoban::Position;
use crate::sokoban::reverse::{BackMove, PullInspector, Reverse};
use crate::sokoban::solver::tests::reference::small_levels;

/// Every square that the box can be taken to, once the player may no longer jump.
fn squares_reached(reverse: &Reverse, position: &Position, piece: Square) -> FxHashSet<Square> {
    let (mut pending, mut seen) = (vec![(position.clone(), piece)], FxHashSet::default());
    while let Some((position, piece)) = pending.pop() {
        if !seen.insert((piece, position.player(), Vec::from_iter(position.boxes()))) {
            continue;
        }
        for action in Direction::ALL
            .into_iter()
            .flat_map(|way| [BackMove::Walk(way), BackMove::Pull(way)])
        {
            let mut next = position.clone();
            if reverse.apply(&mut next, action).is_ok() {
                let piece = if next.has_box(piece) {
                    piece
                } else {
                    position.player()
                };
                pending.push((next, piece));
            }
        }
    }
    seen.into_iter().map(|(piece, ..)| piece).collect()
}

#[test]
fn every_word_of_every_reason_is_true() {
    let (mut dice, mut causes) = (Dice::new(2), Vec::new());
    for level in small_levels(9, 400) {
        let reverse = Reverse::new(&level);
        let (inspector, mut position) = (PullInspector::new(&reverse), reverse.start());
        let pull_until_lost = |_| {
            let pull = dice.pick(&Vec::from_iter(inspector.pulls(&position)))?;
            let moves = reverse.pulls(&position, [pull])?;
            reverse.replay(&mut position, &moves).unwrap();
            inspector.obvious(&position)
        };
        let Some(reason) = (0..20).find_map(pull_until_lost) else {
            continue;
        };
        let reached = |piece| squares_reached(&reverse, &position, piece);
        let is_goal = |at: Square| reverse.board().is_goal(at);
        let mut pieces = reason.pieces.iter().copied();
        let is_true = match reason.cause {
            Cause::DeadSquare => pieces.all(|piece| !reached(piece).into_iter().any(is_goal)),
            Cause::Jam => pieces.all(|piece| reached(piece).len() == 1 && !is_goal(piece)),
            Cause::NoPull => position.boxes().all(|piece| reached(piece).len() == 1),
            _ => false,
        };
        assert!(is_true, "{reason:?}\n{level}{position:?}");
        causes.push(reason.cause);
    }
    for cause in [Cause::DeadSquare, Cause::Jam, Cause::NoPull] {
        assert!(causes.contains(&cause), "{cause:?}");
    }
}

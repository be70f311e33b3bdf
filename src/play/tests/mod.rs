//! The coach against brute force, and its promises one by one.

mod fling;
mod review;
mod sokoban;

use std::num::NonZeroUsize;

use super::{Coach, Game, Hint, HintSearch, History};
use crate::search::{Budget, Limits};
use crate::wording;

fn budget() -> Budget {
    Budget::start(Limits {
        time: None,
        threads: NonZeroUsize::MIN,
        ..Limits::default()
    })
}

fn after<G: Game>(level: &G, moves: &[G::Move]) -> History<G> {
    let mut history = History::new(level.clone());
    for &action in moves {
        history.play(action).unwrap();
    }
    history
}

fn think<G: Game>(coach: &Coach<G>, history: &History<G>) -> HintSearch<G> {
    HintSearch::new(coach, &history.moves())
}

/// The hint of a coach that knows nothing yet.
fn first_hint<G: Game>(history: &History<G>) -> Hint<G> {
    think(&Coach::new(history.level()), history).run(&budget())
}

/// Holds a hint against the truth, which is the fewest pushes that win after each number of moves.
/// Returns whether the position can be won.
fn check<G: Game>(hint: &Hint<G>, history: &History<G>, fewest: &[Option<usize>]) -> bool {
    let (level, moves) = (history.level(), history.moves());
    let case = format!("{:?} after {moves:?}", level.start());
    match (hint, fewest[moves.len()]) {
        (Hint::Won, Some(0)) => {}
        (Hint::Solvable(advice), Some(fewest)) => {
            let mut position = history.position().clone();
            level.replay(&mut position, &advice.solution).unwrap();
            assert!(
                level.is_won(&position) && !advice.next().is_empty(),
                "{case}"
            );
            assert!(!advice.optimal || advice.pushes == fewest, "{case}");
        }
        (Hint::Dead(loss), None) => {
            let keep = fewest[..=moves.len()].iter().rposition(Option::is_some);
            assert_eq!(loss.keep.map(|keep| keep.moves), keep, "{case}");
            assert!(loss.is_exact(), "{case}");
            let up_to_loss = &history.played()[..keep.map_or(0, |keep| keep + 1)];
            let pushes = up_to_loss.iter().filter(|&&played| G::is_push(played));
            assert_eq!(loss.lost.pushes, pushes.count(), "{case}");
            let lost = after(level, &moves[..loss.lost.moves]);
            let is_piece = |blamed: &_| G::pieces(lost.position()).any(|piece| piece == *blamed);
            assert!(loss.explanation.pieces.iter().all(is_piece), "{case}");
            return false;
        }
        (_, truth) => panic!("{} against {truth:?}: {case}", wording::hint(hint)),
    }
    true
}

/// Does as the hints say, and checks that only the first needs a search, and that each brings the
/// win nearer. Returns whether the game was won.
fn obey<G: Game>(coach: &Coach<G>, history: &mut History<G>) -> bool {
    let mut hint = think(coach, history).run(&budget());
    if let Hint::Dead(_) = hint {
        let Some(keep) = hint.rewind() else {
            return false;
        };
        history.rewind(keep.moves);
        hint = think(coach, history).run(&budget());
    }
    let mut pushes_left = usize::MAX;
    while let Hint::Solvable(advice) = hint {
        assert!(advice.pushes < pushes_left);
        pushes_left = advice.pushes;
        history.play_all(advice.next()).unwrap();
        hint = coach.recall(history).expect("the plan lasts");
    }
    history.is_won()
}

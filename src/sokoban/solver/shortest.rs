//! Shortens a solution, and proves the result the shortest where the level is small enough.

use std::time::Duration;

use super::driver;
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Outcome, Solution};
use crate::sokoban::optimize::Metric;
use crate::sokoban::{Level, optimize};

/// A level that can be proved at all is usually proved in this time; after it, shortening is the
/// better use of the clock.
const TIME_FOR_PROOF: Duration = Duration::from_millis(100);

/// `moves` must win the level from its start. The result is never longer by the metric.
pub fn shorten(
    level: &Level,
    moves: &[Direction],
    metric: Metric,
    budget: &Budget,
) -> Solution<Direction> {
    let aim = match metric {
        Metric::Moves => Aim::FewestMoves,
        Metric::Pushes => Aim::FewestPushes,
    };
    let first_look = budget
        .time_left()
        .map_or(TIME_FOR_PROOF, |left| TIME_FOR_PROOF.min(left / 10));
    if let Outcome::Solved(best) =
        driver::search(level, &level.start(), aim).run(&budget.at_most(first_look))
        && best.optimal
    {
        // The proof is of one count only, so the solution given may be as good, and better in the other.
        let candidates = [moves, &best.moves]
            .map(|moves| optimize::shorten(level, moves, metric, &budget.at_most(first_look)));
        let moves = candidates
            .into_iter()
            .min_by_key(|moves| length(level, moves, metric))
            .expect("two candidates");
        return Solution {
            moves,
            optimal: true,
        };
    }
    Solution {
        moves: optimize::shorten(level, moves, metric, budget),
        optimal: false,
    }
}

/// The count that the metric puts first, and then the other.
fn length(level: &Level, moves: &[Direction], metric: Metric) -> (usize, usize) {
    let mut end = level.start();
    level.replay(&mut end, moves).expect("a legal solution");
    match metric {
        Metric::Moves => (moves.len(), end.pushes()),
        Metric::Pushes => (end.pushes(), moves.len()),
    }
}

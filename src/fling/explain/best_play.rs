//! The play that leaves the fewest balls on a lost board, by branch and bound.

use rustc_hash::FxHashSet;

use crate::explanation::LossLine;
use crate::fling::bits::Successors;
use crate::fling::{Board, Fling, beam, stranded};
use crate::search::Budget;

/// How many positions are tried between looks at the clock.
const BATCH: usize = 1024;
/// A position's share of the table, which may be growing into one twice its size.
const BYTES_A_POSITION: usize = 64;

/// The board must be lost. If the budget ends first, this is the best play found, with no count.
pub fn best_play(board: Board, budget: &Budget) -> LossLine<Fling> {
    let (start, mut successors) = (board.bits(), Successors::new());
    let least = stranded::fewest_left_at_least(start).max(2);
    if let Some(moves) = beam::play_down_to(board, least, budget) {
        return LossLine {
            moves,
            fewest_left: Some(least),
        };
    }
    // The position being tried with each number of balls, and the same for the best play so far.
    let (mut line, mut best) = ([0; 64], (usize::MAX, [0; 64]));
    let (mut pending, mut seen, mut tried) = (vec![start], FxHashSet::default(), 0);
    while best.0 > least
        && let Some(balls) = pending.pop()
    {
        let count = balls.count_ones() as usize;
        line[count] = balls;
        if count < best.0 {
            best = (count, line);
        }
        if stranded::fewest_left_at_least(balls) < best.0 && seen.insert(balls) {
            pending.extend(successors.of(balls));
        }
        tried += 1;
        if tried % BATCH == 0 {
            budget.add_positions(BATCH as u64);
            if budget.check().is_err() {
                break;
            }
            // Forgetting a position costs only the time to search it again.
            if seen.len() > budget.memory_bytes() / BYTES_A_POSITION {
                seen.clear();
            }
        }
    }
    let (left, line) = best;
    let flings = (left + 1..=board.ball_count()).rev().map(|count| {
        let (ball, direction) = successors.fling(line[count], line[count - 1]);
        Fling { ball, direction }
    });
    LossLine {
        moves: flings.collect(),
        fewest_left: (left == least || pending.is_empty()).then_some(left),
    }
}

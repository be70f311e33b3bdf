//! Makes a solution shorter. Every change is replayed and kept only if it costs less.

mod rearrange;
mod reroute;
mod script;
mod stage;
mod vicinity;

use std::sync::Arc;

pub use self::script::Script;
use super::board::Frame;
use super::meter::{Meter, Work};
use super::portfolio;
use super::route::Push;
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::Budget;
use crate::sokoban::Level;

/// What to count first. The other breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Moves,
    Pushes,
}

#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Removes plain waste, in a few milliseconds.
    Tidy,
    /// Also searches around the solution, within this much work and memory.
    Search { work: Work, bytes: usize },
}

/// A solution's length, as one number that orders solutions by a metric.
type Cost = u64;

impl Metric {
    fn cost(self, moves: u32, pushes: u32) -> Cost {
        let (first, second) = match self {
            Self::Moves => (moves, pushes),
            Self::Pushes => (pushes, moves),
        };
        Cost::from(first) << 32 | Cost::from(second)
    }
}

/// A solution no longer than `moves`, which must win the level from its start.
pub fn shorten(
    level: &Level,
    moves: &[Direction],
    metric: Metric,
    budget: &Budget,
) -> Vec<Direction> {
    let (frame, start) = (Frame::new(level), level.start());
    let (mut position, mut pushes) = (start.clone(), Vec::new());
    for &direction in moves {
        if level
            .apply(&mut position, direction)
            .expect("a legal move")
            .pushed
        {
            pushes.push(Push {
                from: frame.spot(position.player()),
                direction,
            });
        }
    }
    let mut meter = Meter::new(budget, Arc::default());
    let boxes = start.boxes().map(|square| frame.spot(square));
    let Ok(mut script) = Script::new(
        &frame,
        boxes,
        frame.spot(start.player()),
        pushes,
        &mut meter,
    ) else {
        return moves.to_vec();
    };
    script.shorten(
        metric,
        Effort::Search {
            work: Work::MAX,
            bytes: portfolio::table_allowance(budget),
        },
        &mut meter,
    );
    script.moves()
}

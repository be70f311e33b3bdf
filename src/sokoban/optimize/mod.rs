//! Makes a solution shorter. Every change is replayed and kept only if it costs less.

mod push_list;
mod rearrange;
mod reroute;
mod scratch_board;
mod vicinity;

use std::sync::Arc;

use self::push_list::Pass;
pub use self::push_list::{Metric, PushList};
use super::Level;
use super::bitboard::{Numbering, Push};
use super::cost::{MILLISECOND, Work};
use super::meter::{Meter, table_allowance};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::{Budget, GaveUp};

/// Tidying gets this much work for each push, up to a limit, so that it stays a small part of solving.
const TIDY_WORK_PER_PUSH: Work = MILLISECOND / 20;
const MOST_TIDY_WORK: Work = 100 * MILLISECOND;

#[derive(Clone, Copy, Debug)]
pub enum Effort {
    /// Removes plain waste, in a few milliseconds.
    Tidy,
    /// Also searches around the solution, within this much work and memory.
    Search { work: Work, bytes: usize },
}

impl PushList {
    /// Stops early, with what it has gained, when the meter says so.
    pub fn shorten(&mut self, metric: Metric, effort: Effort, meter: &mut Meter) {
        let work = match effort {
            Effort::Tidy => (self.pushes.len() as Work * TIDY_WORK_PER_PUSH).min(MOST_TIDY_WORK),
            Effort::Search { work, .. } => work,
        };
        let mut pass = Pass {
            metric,
            end: meter.spent().saturating_add(work),
            meter,
        };
        let _stopped = match effort {
            Effort::Tidy => self
                .tidy(&mut pass, false)
                .and_then(|()| self.tidy(&mut pass, true)),
            Effort::Search { bytes, .. } => self.search(&mut pass, bytes),
        };
    }

    fn tidy(&mut self, pass: &mut Pass, thorough: bool) -> Result<(), GaveUp> {
        loop {
            let before = self.span_cost(0..self.pushes.len(), pass.metric);
            rearrange::cut_loops(self, pass)?;
            rearrange::merge_trips(self, pass)?;
            reroute::each_trip(self, pass)?;
            rearrange::reorder(self, pass, thorough)?;
            if self.span_cost(0..self.pushes.len(), pass.metric) == before {
                return Ok(());
            }
        }
    }

    /// Searches ever wider vicinities, going back to a narrow one after a wide one has gained.
    fn search(&mut self, pass: &mut Pass, bytes: usize) -> Result<(), GaveUp> {
        self.tidy(pass, true)?;
        let mut width = 0;
        while let Some(&radius) = vicinity::RADII.get(width) {
            let before = self.span_cost(0..self.pushes.len(), pass.metric);
            vicinity::sweep(self, pass, radius, bytes)?;
            let after = self.span_cost(0..self.pushes.len(), pass.metric);
            if after < before {
                self.tidy(pass, true)?;
            }
            width = if after >> 32 < before >> 32 {
                width
            } else {
                width + 1
            };
        }
        Ok(())
    }
}

/// A solution no longer than `moves`, which must win the level from its start.
pub fn shorten(
    level: &Level,
    moves: &[Direction],
    metric: Metric,
    budget: &Budget,
) -> Vec<Direction> {
    let (numbering, start) = (Numbering::new(level), level.start());
    let (mut position, mut pushes) = (start.clone(), Vec::new());
    for &direction in moves {
        if level
            .apply(&mut position, direction)
            .expect("a legal move")
            .pushed
        {
            pushes.push(Push {
                from: numbering.spot(position.player()),
                direction,
            });
        }
    }
    let mut meter = Meter::new(budget, Arc::default());
    let boxes = start.boxes().map(|square| numbering.spot(square));
    let Ok(mut list) = PushList::new(
        &numbering,
        boxes,
        numbering.spot(start.player()),
        pushes,
        &mut meter,
    ) else {
        return moves.to_vec();
    };
    list.shorten(
        metric,
        Effort::Search {
            work: Work::MAX,
            bytes: table_allowance(budget),
        },
        &mut meter,
    );
    list.moves()
}

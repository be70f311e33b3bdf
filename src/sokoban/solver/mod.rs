//! The Sokoban solver's facade. `docs/solver.md` explains how it works, and what counts as a proof.

mod board;
mod deadlock;
mod exact;
mod inspector;
mod job;
mod meter;
mod portfolio;
mod route;
mod shorten;
mod strategy;
#[cfg(test)]
pub mod tests;
mod workshop;

pub(super) use self::board::{Bits, Spot, SpotMap};
use self::board::{Floor, Frame};
pub use self::deadlock::Cause;
pub use self::inspector::{Deadlock, Inspector};
use self::job::Job;
pub use self::shorten::{Metric, shorten};
use super::{Level, Position};
use crate::grid::Direction;
use crate::search::{Aim, Search};

/// Evaluates `$body` with `$floor` on the smallest size of bitboard that holds the level. Each size
/// is a copy of the solver in the binary, so there are few; the last holds any level.
macro_rules! with_floor {
    ($level:expr, $position:expr, |$floor:ident| $body:expr) => {
        with_floor!(@sizes $level, $position, |$floor| $body, 1 2 3 4 6 10 32 251)
    };
    (@sizes $level:expr, $position:expr, |$floor:ident| $body:expr, $($words:literal)*) => {{
        let frame = Frame::new($level);
        $(if frame.fits::<$words>() {
            let $floor = Floor::<$words>::new($level, $position, frame);
            $body
        } else)* {
            unreachable!("a level is within the size limit")
        }
    }};
}
use with_floor;

pub fn search(level: &Level, position: &Position, aim: Aim) -> Box<dyn Search<Direction>> {
    with_floor!(level, position, |floor| Box::new(Job::new(
        level, position, floor, aim
    )))
}

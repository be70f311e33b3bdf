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
mod tests;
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

pub static WORK: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
#[inline]
pub fn tune(index: usize, default: i64) -> i64 {
    static T: std::sync::OnceLock<[Option<i64>; 64]> = std::sync::OnceLock::new();
    T.get_or_init(|| {
        std::array::from_fn(|i| {
            std::env::var(format!("T{i}"))
                .ok()
                .map(|v| v.parse().unwrap())
        })
    })[index]
        .unwrap_or(default)
}
pub fn show<const N: usize>(floor: &Floor<N>, sets: &[(board::Bits<N>, board::Bits<N>)]) {
    let w = floor.frame.stride() as usize;
    for chunk in sets.chunks((160 / (w + 2)).max(1)) {
        for row in 0..floor.frame.spots() / w {
            let mut line = String::new();
            for (a, b) in chunk {
                for c in 0..w {
                    let s = board::Spot((row * w + c) as u16);
                    line.push(if !floor.squares.has(s) {
                        '#'
                    } else if a.has(s) {
                        if floor.goals.has(s) { '*' } else { '$' }
                    } else if floor.goals.has(s) {
                        '.'
                    } else if b.has(s) {
                        '-'
                    } else {
                        ' '
                    });
                }
                line += "# ";
            }
            eprintln!("{line}");
        }
        eprintln!();
    }
}

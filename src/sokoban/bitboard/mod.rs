//! The engine's own picture of a level: sets of squares, and how boxes can travel over them.

mod analysis;
mod assignment;
mod bits;
mod contacts;
mod floor;
mod islands;
mod lone_box;
mod macro_moves;
pub mod matching;

pub use analysis::LevelAnalysis;
pub use assignment::{Assignment, Distances, Pricing};
pub use bits::{Bits, Spot, SpotMap};
pub use floor::{Floor, Mode, Numbering, Push, State};
pub use islands::{Islands, Openness};
pub use lone_box::{LoneBoxMoves, Sided};
pub use macro_moves::{MacroMove, MoveGenerator, Stop};

/// Whether this build has an engine for bitboards of this many words. A debug build does without
/// some, to compile sooner. It makes levels of three words about 17% slower, for example.
pub const fn has_engine(words: usize) -> bool {
    !(cfg!(debug_assertions) && matches!(words, 3 | 6 | 32))
}

/// Evaluates `$body` with `$floor` on the smallest size of bitboard that holds the level. Each size
/// is a copy of the engine in the binary, so there are few; the last holds any level.
macro_rules! with_floor {
    ($level:expr, $position:expr, |$floor:ident| $body:expr) => {
        with_floor!(@sizes $level, $position, |$floor| $body, 1 2 3 4 6 10 32 251)
    };
    (@sizes $level:expr, $position:expr, |$floor:ident| $body:expr, $($words:literal)*) => {{
        let numbering = $crate::sokoban::bitboard::Numbering::new($level);
        $(if const { $crate::sokoban::bitboard::has_engine($words) } && numbering.fits::<$words>() {
            let $floor = $crate::sokoban::bitboard::Floor::<$words>::new($level, $position, numbering);
            $body
        } else)* {
            unreachable!("a level is within the size limit")
        }
    }};
}
pub(super) use with_floor;

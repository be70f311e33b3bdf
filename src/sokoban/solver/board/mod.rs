//! The solver's own picture of a level: bitboards, and how boxes can travel over them.

mod assignment;
mod bits;
mod floor;
mod islands;
mod lanes;
pub mod matching;
mod trips;

pub use assignment::{Assignment, Distances, Pricing};
pub use bits::{Bits, Spot, SpotMap};
pub use floor::{Floor, Frame, Stance, Way};
pub use islands::{Islands, Openness};
pub use lanes::{Lanes, Sided};
pub use trips::{Stop, Trips};

//! Feature-space search, the guides that rank its positions, and the strategies built on them. A new
//! guide implements [`guide::Guide`], and takes part through an entry in the solver's line-up.

mod distance;
mod guide;
mod hotspots;
mod meet_in_middle;
mod packing;
mod plan;
mod planned_packing;
mod rounds;
mod search;
mod unpacking;

pub use distance::Objective;
pub use meet_in_middle::MeetInMiddle;
pub use packing::IdleBoxes;
pub use planned_packing::{PlannedPacking, Supply};
pub use unpacking::{RemovalOrder, SinkRule};

//! A lower bound on the pushes that is a sum over the boxes, and so costs nothing to keep up.

use std::sync::Arc;

use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Assignment, Distances, LevelAnalysis, Mode, Pricing, Spot, SpotMap,
};
use crate::sokoban::meter::Meter;

/// A value for each square that no push or pull lowers by more than one. So the sum over a layout's
/// boxes, less the sum over the targets, is no more than the pushes that are left.
#[derive(Clone)]
pub struct LonePotentials {
    table: Arc<SpotMap<i32>>,
    /// The sum over the targets.
    pub at_end: i32,
}

impl LonePotentials {
    /// A square's potential is its least distance to a target, after the discounts that make the
    /// bound the matching distance at the start. A level too large for matching has no discounts.
    pub fn new<const N: usize>(
        analysis: &LevelAnalysis<N>,
        mode: Mode,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let (floor, targets) = (&analysis.floor, analysis.floor.targets(mode));
        let mut table = SpotMap::new(floor.numbering.spots(), 0);
        match Distances::new(floor, &analysis.lone_box, mode, targets, meter) {
            Ok(distances) => {
                let mut matching = Assignment::new(distances, Pricing::Rough);
                matching.load(floor.targets(mode.reversed()), meter)?;
                for spot in floor.squares {
                    table[spot] = matching.least_price(spot);
                }
            }
            Err(GaveUp::OutOfMemory) => {
                let note = |spot, pushes: u16| table[spot] = pushes.into();
                (analysis.lone_box).measure(floor, mode.reversed(), targets, note);
            }
            Err(why) => return Err(why),
        }
        Ok(Self {
            at_end: targets.into_iter().map(|spot| table[spot]).sum(),
            table: Arc::new(table),
        })
    }

    #[inline]
    pub fn of(&self, spot: Spot) -> i32 {
        self.table[spot]
    }
}

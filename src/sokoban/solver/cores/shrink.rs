//! Drops from a core every box that it is dead without.

use super::subset::{Relaxation, SubsetResult, SubsetSearch, SubsetTools};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Spot, SpotMap};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;

/// The first pass allows each search this much work, and each later pass four times the last.
const FIRST_LIMIT: Work = MILLISECOND / 4;

impl<const N: usize> SubsetTools<N> {
    /// A core within `core`, from which no box can be dropped unless the work ran out. Boxes far
    /// from `centre` go first.
    pub fn shrink(
        &mut self,
        floor: &Floor<N>,
        mut core: Bits<N>,
        player: Spot,
        centre: Spot,
        work: Work,
        meter: &mut Meter,
    ) -> Bits<N> {
        let mut steps = SpotMap::new(floor.numbering.spots(), 0);
        floor.measure_walks(Bits::only(centre), floor.squares, &mut steps);
        let mut doubtful = Vec::from_iter(core);
        // The furthest first, and of those the lowest.
        doubtful.reverse();
        steps.sort(&mut doubtful);
        doubtful.reverse();
        let (end, mut limit) = (meter.spent().saturating_add(work), FIRST_LIMIT);
        while !doubtful.is_empty() {
            for spot in std::mem::take(&mut doubtful) {
                let limit = limit.min(end.saturating_sub(meter.spent()));
                match self.is_core(floor, core.without(spot), player, limit, meter) {
                    Ok(Some(true)) => core = core.without(spot),
                    // A box that one core needs is needed by every core within it.
                    Ok(Some(false)) => {}
                    Ok(None) if limit > 0 => doubtful.push(spot),
                    Ok(None) | Err(_) => return core,
                }
            }
            limit *= 4;
        }
        core
    }

    /// Whether these boxes are dead by themselves, if that much work settles it for some relaxation.
    pub fn is_core(
        &mut self,
        floor: &Floor<N>,
        boxes: Bits<N>,
        player: Spot,
        work: Work,
        meter: &mut Meter,
    ) -> Result<Option<bool>, GaveUp> {
        for relaxation in [Relaxation::Vanishing, Relaxation::None] {
            let (mut search, end) = (
                SubsetSearch::new(boxes, player, relaxation),
                meter.spent() + work,
            );
            while meter.spent() < end {
                match search.step(floor, self, meter)? {
                    None => {}
                    Some(SubsetResult::Dead) => return Ok(Some(true)),
                    Some(SubsetResult::Solved(_)) if relaxation == Relaxation::None => {
                        return Ok(Some(false));
                    }
                    Some(SubsetResult::Solved(_)) => break,
                }
            }
        }
        Ok(None)
    }
}

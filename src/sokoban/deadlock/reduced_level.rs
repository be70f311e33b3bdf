//! What is left of a level once its frozen boxes count as walls.
//!
//! Every box that is left needs a target of its own that it could reach if it were alone. Other boxes
//! can only be in the way, so a position with no such matching is dead.

use super::freeze;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, Floor, Islands, LoneBoxMoves, Mode, Sided, Spot, State, matching,
};
use crate::sokoban::cost;
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::{Meter, held};

/// Matching is left out where following every target would take longer than this.
const MOST_WORK_FOR_MATCHING: Work = 2 * MILLISECOND;

/// With more finishing regions than this, some region nearly always lets every box out.
const MOST_FINISHING_REGIONS: usize = 12;

pub struct ReducedLevel<const N: usize> {
    pub squares: Bits<N>,
    /// Where a box can still reach some target.
    pub live: Sided<N>,
    /// For each target, the squares from which a box can reach it.
    basins: Vec<Bits<N>>,
    /// Played back from a finished level, some boxes can never leave their targets, so they must be
    /// there already. There is one such set for each finishing region; none means no constraint.
    prefilled: Vec<Bits<N>>,
}

impl<const N: usize> ReducedLevel<N> {
    pub fn new(
        floor: &Floor<N>,
        islands: &mut Islands,
        mode: Mode,
        squares: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let lone_box = LoneBoxMoves::new(floor, islands, squares);
        let targets = floor.targets(mode) & squares;
        let back = |seeds| lone_box.spread(floor, mode.reversed(), seeds);
        meter.spend_and_check(4 * cost::spread(N))?;

        let matching_cost = Work::from(targets.count()) * cost::spread(N);
        let mut basins = Vec::new();
        if matching_cost <= MOST_WORK_FOR_MATCHING {
            meter.spend(matching_cost);
            let basin = |target| back(Bits::only(target)).any();
            basins.extend(targets.into_iter().map(basin));
        }

        let mut prefilled = Vec::new();
        if mode == Mode::Push {
            for reach in floor.regions(squares - targets) {
                meter.spend_and_check(cost::spread(N))?;
                let (boxes, anywhere) = (targets, Sided::every_side(squares));
                let finish = State { boxes, reach };
                let stuck = freeze::frozen(floor, squares, Mode::Pull, finish, &anywhere).boxes;
                if stuck.is_empty() || prefilled.len() == MOST_FINISHING_REGIONS {
                    prefilled.clear();
                    break;
                }
                prefilled.push(stuck);
            }
        }
        Ok(Self {
            squares,
            live: back(targets),
            basins,
            prefilled,
        })
    }

    pub fn bytes(&self) -> usize {
        held(&self.basins) + held(&self.prefilled)
    }

    /// Targets that can no longer be filled, in whatever order that is tried.
    pub fn unfillable(&self, boxes: Bits<N>) -> Option<Bits<N>> {
        let missing = self.prefilled.iter().map(|&stuck| stuck - boxes);
        missing
            .min_by_key(Bits::count)
            .filter(|missing| !missing.is_empty())
    }

    /// Boxes left over when as many as possible have a target each. `holders` is only a buffer.
    pub fn unmatched(&self, boxes: Bits<N>, holders: &mut Vec<Spot>) -> Option<Bits<N>> {
        let boxes = boxes & self.squares;
        let stranded = boxes - self.live.any();
        if !stranded.is_empty() {
            return Some(stranded);
        }
        matching::unmatched(&self.basins, boxes, holders)
    }
}

//! What is left of a level once its frozen boxes count as walls.
//!
//! Every box in the yard needs a target of its own that it could reach if it were alone. Other boxes
//! can only be in the way, so a position with no such matching is dead.

use super::freeze::frozen;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{
    Bits, Floor, Islands, Lanes, Sided, Spot, Stance, Way, matching,
};
use crate::sokoban::solver::meter::{MILLISECOND, Meter, Work, held};

/// Matching is left out where following every target would take longer than this.
const MOST_WORK_FOR_MATCHING: Work = 2 * MILLISECOND;

/// With more finishing regions than this, some region nearly always lets every box out.
const MOST_FINISHING_REGIONS: usize = 12;

pub struct Yard<const N: usize> {
    pub squares: Bits<N>,
    /// Where a box can still reach some target.
    pub live: Sided<N>,
    /// For each target, the squares from which a box can reach it.
    basins: Vec<Bits<N>>,
    /// Played back from a finished level, some boxes can never leave their targets, so they must be
    /// there already. There is one such set for each finishing region; none means no constraint.
    foundations: Vec<Bits<N>>,
}

impl<const N: usize> Yard<N> {
    pub fn new(
        floor: &Floor<N>,
        islands: &mut Islands,
        way: Way,
        squares: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let lanes = Lanes::new(floor, islands, squares);
        let targets = floor.targets(way) & squares;
        let back = |seeds| lanes.spread(floor, way.reversed(), seeds);
        meter.spend_and_check(4 * Meter::spread_cost(N))?;

        let matching_cost = Work::from(targets.count()) * Meter::spread_cost(N);
        let mut basins = Vec::new();
        if matching_cost <= MOST_WORK_FOR_MATCHING {
            meter.spend(matching_cost);
            basins.extend(
                targets
                    .into_iter()
                    .map(|target| back(Bits::only(target)).any()),
            );
        }

        let mut foundations = Vec::new();
        if way == Way::Push {
            for reach in floor.regions(squares - targets) {
                meter.spend_and_check(Meter::spread_cost(N))?;
                let finish = Stance {
                    boxes: targets,
                    reach,
                };
                let stuck = frozen(
                    floor,
                    squares,
                    Way::Pull,
                    finish,
                    &Sided::every_side(squares),
                )
                .boxes;
                if stuck.is_empty() || foundations.len() == MOST_FINISHING_REGIONS {
                    foundations.clear();
                    break;
                }
                foundations.push(stuck);
            }
        }
        Ok(Self {
            squares,
            live: back(targets),
            basins,
            foundations,
        })
    }

    pub fn bytes(&self) -> usize {
        held(&self.basins) + held(&self.foundations)
    }

    /// Targets that can no longer be filled, in whatever order that is tried.
    pub fn unfillable(&self, boxes: Bits<N>) -> Option<Bits<N>> {
        let missing = self.foundations.iter().map(|&stuck| stuck - boxes);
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

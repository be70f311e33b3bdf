//! Dead arrangements of a few boxes, learnt from trials and recognised inside any later position.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::trial::{Case, Finding, Trial};
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Floor, Sided, Spot, SpotMap, Stance, Way};
use crate::sokoban::solver::meter::{Meter, held};

/// A trial's *patience* is how many positions it may visit. The more boxes a level has, the more a
/// dead position wastes, so a first trial gets one position for each, within these bounds.
const FIRST_PATIENCE: RangeInclusive<usize> = 4..=24;

/// An undecided case is tried again whenever its sightings double, with patience in proportion.
/// Less than this seldom decides anything new, and more is seldom repaid.
const LATER_PATIENCE: RangeInclusive<usize> = 64..=1 << 13;

/// The table of past trials is emptied at this size, before growing it causes a noticeable pause.
const MOST_RECORDS: usize = 800_000;

/// Any position is dead that has these boxes, the player in this reach, and these squares vacant.
pub struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    reach: Bits<N>,
    vacant: Bits<N>,
}

impl<const N: usize> Pattern<N> {
    fn matches(&self, stance: &Stance<N>) -> bool {
        self.boxes.is_within(stance.boxes)
            && self.reach.meets(stance.reach)
            && !self.vacant.meets(stance.boxes)
    }
}

/// What came of a case. Records are found by fingerprint alone, so they only save work: a pattern
/// is matched against the position itself before it condemns it.
#[derive(Clone, Copy)]
enum Record {
    Cleared,
    Dead { pattern: u32 },
    Undecided { times_seen: u32 },
}

pub struct Patterns<const N: usize> {
    way: Way,
    first_patience: usize,
    patterns: Vec<Pattern<N>>,
    /// The patterns with a box on each square, and a digest of their boxes to skip most at a glance.
    by_square: SpotMap<Vec<(u64, u32)>>,
    records: FxHashMap<u64, Record>,
    trial: Trial<N>,
}

impl<const N: usize> Patterns<N> {
    pub fn new(floor: &Floor<N>, way: Way) -> Self {
        Self {
            way,
            first_patience: (floor.goals.count() as usize)
                .clamp(*FIRST_PATIENCE.start(), *FIRST_PATIENCE.end()),
            patterns: Vec::new(),
            by_square: SpotMap::new(floor.frame.spots(), Vec::new()),
            records: FxHashMap::default(),
            trial: Trial::default(),
        }
    }

    pub fn bytes(&self) -> usize {
        const INDEX_BYTES: usize = 200;
        held(&self.patterns)
            + self.patterns.len() * INDEX_BYTES
            + self.records.capacity() * 2 * size_of::<(u64, Record)>()
            + self.trial.bytes()
    }

    /// Whether the box that has just arrived on `spot` completes a known pattern.
    pub fn completed_by(&self, spot: Spot, stance: &Stance<N>, meter: &mut Meter) -> bool {
        let (listed, present) = (&self.by_square[spot], stance.boxes.digest());
        meter.spend(listed.len() as u64 * 2);
        listed.iter().any(|&(digest, index)| {
            digest & !present == 0 && self.patterns[index as usize].matches(stance)
        })
    }

    /// Tries the boxes round a closed-off area, and returns the pattern that they form if they are dead.
    pub fn try_area(
        &mut self,
        floor: &Floor<N>,
        live: &Sided<N>,
        stance: &Stance<N>,
        area: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<&Pattern<N>>, GaveUp> {
        let touching = floor.surround(area) & stance.boxes;
        let boxes = floor.widen(touching) & stance.boxes;
        let vacant = (area - stance.boxes) & floor.targets(self.way);
        if boxes.is_within(floor.targets(self.way)) && vacant.is_empty() {
            return Ok(None);
        }
        let doorstep = floor.widen(boxes) & stance.reach;
        let Some(player) = stance.reach.first() else {
            return Ok(None);
        };
        meter.spend(Meter::flood_cost(N));
        let key =
            boxes.fingerprint(area.fingerprint(doorstep.first().map_or(0, |spot| spot.0.into())));
        let patience = match self.records.get_mut(&key) {
            None => self.first_patience,
            Some(Record::Cleared) => return Ok(None),
            Some(&mut Record::Dead { pattern }) => {
                return Ok(Some(&self.patterns[pattern as usize])
                    .filter(|pattern| pattern.matches(stance)));
            }
            // A case that keeps coming up is worth a longer look.
            Some(Record::Undecided { times_seen }) => {
                *times_seen = times_seen.saturating_add(1);
                let patience = *times_seen as usize * (self.first_patience / 6).max(1);
                if !times_seen.is_power_of_two() || !LATER_PATIENCE.contains(&patience) {
                    return Ok(None);
                }
                patience
            }
        };

        let zone = floor.widen(area | touching) | boxes;
        let case = Case {
            boxes,
            player,
            zone,
            vacant,
        };
        let record = match self
            .trial
            .run(floor, self.way, live, &case, patience, meter)?
        {
            Finding::Cleared => Record::Cleared,
            Finding::Undecided => self
                .records
                .get(&key)
                .copied()
                .unwrap_or(Record::Undecided { times_seen: 1 }),
            Finding::Dead => Record::Dead {
                pattern: self.learn(floor, live, stance, case, patience, meter)?,
            },
        };
        if self.records.len() == MOST_RECORDS {
            self.records.clear();
        }
        self.records.insert(key, record);
        Ok(match record {
            Record::Dead { pattern } => Some(&self.patterns[pattern as usize]),
            _ => None,
        })
    }

    /// Drops whatever the proof can do without, so that the pattern fits as many positions as it can.
    fn learn(
        &mut self,
        floor: &Floor<N>,
        live: &Sided<N>,
        stance: &Stance<N>,
        mut case: Case<N>,
        patience: usize,
        meter: &mut Meter,
    ) -> Result<u32, GaveUp> {
        if let Some(known) = case.boxes.into_iter().find_map(|spot| {
            let mut listed = self.by_square[spot].iter().map(|&(_, index)| index);
            listed.find(|&index| self.patterns[index as usize].matches(stance))
        }) {
            return Ok(known);
        }
        let mut simplify = |case: &mut Case<N>, simpler: Case<N>| {
            if self
                .trial
                .run(floor, self.way, live, &simpler, patience, meter)?
                == Finding::Dead
            {
                *case = simpler;
            }
            Ok(())
        };
        if !case.vacant.is_empty() {
            let simpler = Case {
                vacant: Bits::EMPTY,
                ..case
            };
            simplify(&mut case, simpler)?;
        }
        for spot in case.boxes {
            let simpler = Case {
                boxes: case.boxes.without(spot),
                ..case
            };
            simplify(&mut case, simpler)?;
        }
        let index = self.patterns.len() as u32;
        for spot in case.boxes {
            self.by_square[spot].push((case.boxes.digest(), index));
        }
        let Stance { boxes, reach } = floor.stance(case.boxes, case.player);
        self.patterns.push(Pattern {
            boxes,
            reach,
            vacant: case.vacant,
        });
        Ok(index)
    }
}

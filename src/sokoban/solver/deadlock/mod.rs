//! Proofs that a position is dead, cheapest first. Nothing in this folder is a guess: each file says
//! why its rule is sound, and the tests hold them all against exhaustive search.

mod corral;
mod freeze;
mod patterns;
mod trial;
mod yard;

use hashbrown::HashTable;

pub use self::freeze::jammed;
use self::patterns::Patterns;
use self::yard::Yard;
use super::board::{Bits, Floor, Islands, Sided, Spot, Stance, Way};
use super::meter::{Meter, held};
use crate::grid::Direction;
use crate::search::GaveUp;

/// Bounds the time spent on one position of a huge level.
const MOST_CORRALS_EXAMINED: usize = 24;

/// Why a position is dead, in terms that a player can check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// A box could not reach a goal even if it were alone.
    DeadSquare,
    /// Boxes hold each other still, and one is off its goal.
    Jam,
    /// The boxes cannot each have a goal of their own.
    TooFewGoals,
    /// Boxes close off an area, and every way of opening it fails.
    SealedArea,
}

pub enum Verdict<const N: usize> {
    Dead { cause: Cause, culprits: Bits<N> },
    Open(Options<N>),
}

/// The moves worth trying from a position.
pub struct Options<const N: usize> {
    /// The boxes that can move.
    pub boxes: Bits<N>,
    /// Those of them that suffice for a solution with the fewest pushes.
    pub urgent: Bits<N>,
    pub live: Sided<N>,
}

/// Judges positions for searches that run one way, and learns as it goes.
pub struct Judge<const N: usize> {
    way: Way,
    live: Sided<N>,
    yards: Vec<Yard<N>>,
    yard_index: HashTable<u32>,
    yard_bytes: usize,
    patterns: Patterns<N>,
    holders: Vec<Spot>,
    corrals: Vec<Bits<N>>,
}

impl<const N: usize> Judge<N> {
    /// `live` is where a lone box can reach a target.
    pub fn new(floor: &Floor<N>, way: Way, live: Sided<N>) -> Self {
        Self {
            way,
            live,
            yards: Vec::new(),
            yard_index: HashTable::new(),
            yard_bytes: 0,
            patterns: Patterns::new(floor, way),
            holders: Vec::new(),
            corrals: Vec::new(),
        }
    }

    pub fn bytes(&self) -> usize {
        held(&self.yards) + self.yard_bytes + self.patterns.bytes()
    }

    /// A quick test of whether the box that has just arrived on `spot` repeats a known mistake.
    pub fn recognises(&self, spot: Spot, stance: &Stance<N>, meter: &mut Meter) -> bool {
        self.patterns.completed_by(spot, stance, meter)
    }

    pub fn examine(
        &mut self,
        floor: &Floor<N>,
        islands: &mut Islands,
        stance: &Stance<N>,
        meter: &mut Meter,
    ) -> Result<Verdict<N>, GaveUp> {
        let dead = |cause, culprits| Ok(Verdict::Dead { cause, culprits });
        let targets = floor.targets(self.way);
        meter.spend_and_check(4 * Meter::flood_cost(N))?;
        let Stance {
            boxes: stuck,
            reach: ground,
        } = freeze::frozen(floor, floor.squares, self.way, *stance, &self.live);
        if stuck != targets - ground {
            let trouble = (stuck - targets) | (targets - ground - stuck);
            return dead(
                Cause::SealedArea,
                floor.flood(trouble, floor.squares - ground) & stuck,
            );
        }

        let index = self.yard(floor, islands, ground, meter)?;
        let yard = &self.yards[index];
        meter.spend(u64::from(stance.boxes.count()) * (8 + 2 * N as u64));
        if let Some(spare) = yard.unmatched(stance.boxes, &mut self.holders) {
            return dead(Cause::TooFewGoals, spare | stuck);
        }
        if let Some(unfillable) = yard.unfillable(stance.boxes) {
            return dead(Cause::TooFewGoals, unfillable | stuck);
        }

        let boxes = movable(floor, self.way, stance, &yard.live);
        let mut urgent = boxes;
        self.corrals.clear();
        self.corrals.extend(
            floor
                .regions(ground - stance.boxes - stance.reach)
                .take(MOST_CORRALS_EXAMINED),
        );
        let mut merged = None;
        for &inside in &self.corrals {
            meter.spend(2 * Meter::flood_cost(N));
            if self.way == Way::Push
                && let Some(corral) =
                    corral::pressing(floor, stance, ground, &yard.live, targets, inside)
            {
                if corral.gates.is_empty() {
                    return dead(Cause::SealedArea, corral.fence);
                }
                if corral.gates.count() < urgent.count() || merged.is_none() {
                    urgent = corral.gates;
                    merged = Some(corral.inside);
                }
            }
        }
        if let Some(merged) = merged.filter(|merged| !self.corrals.contains(merged)) {
            self.corrals.push(merged);
        }
        for &area in &self.corrals {
            if let Some(pattern) = self
                .patterns
                .try_area(floor, &self.live, stance, area, meter)?
            {
                return dead(Cause::SealedArea, pattern.boxes);
            }
        }
        Ok(Verdict::Open(Options {
            boxes,
            urgent,
            live: yard.live,
        }))
    }

    /// The index of the yard with these squares, which is worked out on first use.
    fn yard(
        &mut self,
        floor: &Floor<N>,
        islands: &mut Islands,
        squares: Bits<N>,
        meter: &mut Meter,
    ) -> Result<usize, GaveUp> {
        let hash = squares.fingerprint(0);
        if let Some(&index) = self
            .yard_index
            .find(hash, |&index| self.yards[index as usize].squares == squares)
        {
            return Ok(index as usize);
        }
        let yard = Yard::new(floor, islands, self.way, squares, meter)?;
        self.yard_bytes += yard.bytes();
        self.yards.push(yard);
        let index = self.yards.len() - 1;
        self.yard_index.insert_unique(hash, index as u32, |&index| {
            self.yards[index as usize].squares.fingerprint(0)
        });
        Ok(index)
    }
}

/// The boxes that the player can move now, in any direction that keeps them on `live`.
pub fn movable<const N: usize>(
    floor: &Floor<N>,
    way: Way,
    stance: &Stance<N>,
    live: &Sided<N>,
) -> Bits<N> {
    let from = |side| floor.movable(way, stance, side, *live.on(side));
    from(Direction::Up) | from(Direction::Left) | from(Direction::Right) | from(Direction::Down)
}

/// Whether some corral should be dealt with before the box on `spot` is pushed.
pub fn postpones<const N: usize>(
    floor: &Floor<N>,
    stance: &Stance<N>,
    live: &Sided<N>,
    spot: Spot,
) -> bool {
    let closed = floor
        .regions(floor.squares - stance.boxes - stance.reach)
        .take(MOST_CORRALS_EXAMINED);
    let mut pressing = closed.filter_map(|inside| {
        corral::pressing(floor, stance, floor.squares, live, Bits::EMPTY, inside)
    });
    pressing.any(|corral| !corral.gates.has(spot))
}

//! Applies every rule to a position, cheapest first, and keeps what it learns.

use hashbrown::HashTable;

use super::freeze;
use super::patterns::Patterns;
use super::pi_corral::{MOST_CORRALS_EXAMINED, pi_corral};
use super::reduced_level::ReducedLevel;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Islands, Mode, Sided, Spot, State};
use crate::sokoban::cost;
use crate::sokoban::meter::{Meter, held};

/// The kind of rule that found a position dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    Freeze,
    Matching,
    Corral,
}

pub enum Examined<const N: usize> {
    Dead { rule: Rule, culprits: Bits<N> },
    Open(LiveMoves<N>),
}

/// The moves worth trying from a position.
pub struct LiveMoves<const N: usize> {
    /// The boxes that can move.
    pub boxes: Bits<N>,
    /// Those of them that suffice for a solution with the fewest pushes.
    pub sufficient: Bits<N>,
    pub live: Sided<N>,
}

/// Examines positions for searches in one mode, and learns as it goes.
pub struct DeadlockDetector<const N: usize> {
    mode: Mode,
    /// Whether the positions have all the boxes, so that every target must be filled.
    fills_targets: bool,
    live: Sided<N>,
    reduced_levels: Vec<ReducedLevel<N>>,
    reduced_index: HashTable<u32>,
    reduced_bytes: usize,
    pub patterns: Patterns<N>,
    holders: Vec<Spot>,
    corrals: Vec<Bits<N>>,
}

impl<const N: usize> DeadlockDetector<N> {
    /// `live` is where a lone box can reach a target.
    pub fn new(floor: &Floor<N>, mode: Mode, live: Sided<N>) -> Self {
        Self {
            mode,
            fills_targets: true,
            live,
            reduced_levels: Vec::new(),
            reduced_index: HashTable::new(),
            reduced_bytes: 0,
            patterns: Patterns::new(floor, mode),
            holders: Vec::new(),
            corrals: Vec::new(),
        }
    }

    /// For positions with only some of the boxes, each of which needs a goal. Goals may stay empty.
    pub fn for_subsets(floor: &Floor<N>, live: Sided<N>) -> Self {
        Self {
            fills_targets: false,
            ..Self::new(floor, Mode::Push, live)
        }
    }

    /// Takes note that any position with these boxes, and the player in this reach, is dead.
    pub fn learn(&mut self, core: State<N>) {
        if !self.patterns.has(core) {
            self.patterns.add(core, Bits::EMPTY);
        }
    }

    pub fn bytes(&self) -> usize {
        held(&self.reduced_levels) + self.reduced_bytes + self.patterns.bytes()
    }

    /// A quick test of whether the box that has just arrived on `spot` repeats a known mistake.
    pub fn recognises(&self, spot: Spot, state: &State<N>, meter: &mut Meter) -> bool {
        self.patterns.completed_by(spot, state, meter)
    }

    pub fn examine(
        &mut self,
        floor: &Floor<N>,
        islands: &mut Islands,
        state: &State<N>,
        meter: &mut Meter,
    ) -> Result<Examined<N>, GaveUp> {
        let dead = |rule, culprits| Ok(Examined::Dead { rule, culprits });
        let targets = floor.targets(self.mode);
        let wanted = if self.fills_targets {
            targets
        } else {
            Bits::EMPTY
        };
        meter.spend_and_check(4 * cost::flood(N))?;
        let frozen = freeze::frozen(floor, floor.squares, self.mode, *state, &self.live);
        let (stuck, ground) = (frozen.boxes, frozen.reach);
        let trouble = (stuck - targets) | (wanted - ground - stuck);
        if !trouble.is_empty() {
            let culprits = floor.flood(trouble, floor.squares - ground) & stuck;
            return dead(Rule::Freeze, culprits);
        }

        let index = self.reduced(floor, islands, ground, meter)?;
        let reduced = &self.reduced_levels[index];
        meter.spend(cost::goal_matching(state.boxes.len(), N));
        if let Some(spare) = reduced.unmatched(state.boxes, &mut self.holders)
            && (self.fills_targets || !spare.is_empty())
        {
            return dead(Rule::Matching, spare | stuck);
        }
        if let Some(unfillable) = reduced.unfillable(state.boxes)
            && self.fills_targets
        {
            return dead(Rule::Matching, unfillable | stuck);
        }

        let boxes = freeze::movable(floor, self.mode, state, &reduced.live);
        let mut sufficient = boxes;
        self.corrals.clear();
        let closed = floor.regions(ground - state.boxes - state.reach);
        self.corrals.extend(closed.take(MOST_CORRALS_EXAMINED));
        let mut merged = None;
        for &inside in &self.corrals {
            meter.spend(2 * cost::flood(N));
            if self.mode == Mode::Push
                && let Some(corral) = pi_corral(floor, state, ground, &reduced.live, wanted, inside)
            {
                if corral.pushable.is_empty() {
                    return dead(Rule::Corral, corral.fence);
                }
                if corral.pushable.count() < sufficient.count() || merged.is_none() {
                    sufficient = corral.pushable;
                    merged = Some(corral.inside);
                }
            }
        }
        if let Some(merged) = merged.filter(|merged| !self.corrals.contains(merged)) {
            self.corrals.push(merged);
        }
        for &area in &self.corrals {
            let patterns = &mut self.patterns;
            if let Some(pattern) =
                patterns.try_area(floor, &self.live, state, area, wanted, meter)?
            {
                return dead(Rule::Corral, pattern.boxes);
            }
        }
        Ok(Examined::Open(LiveMoves {
            boxes,
            sufficient,
            live: reduced.live,
        }))
    }

    /// The index of the reduced level with these squares, which is worked out on first use.
    fn reduced(
        &mut self,
        floor: &Floor<N>,
        islands: &mut Islands,
        squares: Bits<N>,
        meter: &mut Meter,
    ) -> Result<usize, GaveUp> {
        let hash = squares.fingerprint(0);
        let known = |index: &u32| self.reduced_levels[*index as usize].squares;
        if let Some(&index) = self.reduced_index.find(hash, |it| known(it) == squares) {
            return Ok(index as usize);
        }
        let reduced = ReducedLevel::new(floor, islands, self.mode, squares, meter)?;
        self.reduced_bytes += reduced.bytes();
        self.reduced_levels.push(reduced);
        let index = self.reduced_levels.len() - 1;
        self.reduced_index
            .insert_unique(hash, index as u32, |&index| {
                self.reduced_levels[index as usize].squares.fingerprint(0)
            });
        Ok(index)
    }
}

//! Everything that can be done from a position without getting a box stuck.

use std::collections::VecDeque;

use super::obvious::obvious;
use super::single_pushes::{moves, push_of, single_pushes};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis, Mode, Push};
use crate::sokoban::cost::{self, Work};
use crate::sokoban::meter::Meter;
use crate::sokoban::solver::{IndexKey, NodeId, Tree};

pub struct SafePlay<const N: usize> {
    tree: Tree<N>,
    /// Every push from every safe position, the soonest first.
    pub pushes: Vec<TriedPush<N>>,
    /// Wherever the player can get to.
    pub walked: Bits<N>,
}

pub struct TriedPush<const N: usize> {
    before: NodeId,
    pub push: Push,
    /// The boxes after it.
    pub after: Bits<N>,
    pub is_safe: bool,
}

impl<const N: usize> SafePlay<N> {
    /// From the start of the analysed floor. `None` if that would take more than this work.
    pub fn list(
        analysis: &LevelAnalysis<N>,
        work: Work,
        meter: &mut Meter,
    ) -> Result<Option<Self>, GaveUp> {
        let (floor, end) = (&analysis.floor, meter.spent() + work);
        let mut tree = Tree::with_roots(floor, Mode::Push);
        let (mut pushes, mut walked) = (Vec::new(), Bits::EMPTY);
        let mut pending = VecDeque::from([NodeId::FIRST]);
        while let Some(before) = pending.pop_front() {
            if meter.spent() > end {
                return Ok(None);
            }
            let state = tree.state(floor, before);
            walked |= state.reach;
            for trip in single_pushes(floor, state) {
                meter.spend_and_check(3 * cost::flood(N))?;
                let after = state.boxes.moved(trip.from, trip.to);
                let is_safe = obvious(analysis, after, trip.player).is_none();
                let key = IndexKey::of(&after);
                if is_safe && tree.find(key, &floor.state(after, trip.player)).is_none() {
                    pending.push_back(tree.add(key, after, before, trip));
                }
                pushes.push(TriedPush {
                    before,
                    push: push_of(floor, trip),
                    after,
                    is_safe,
                });
            }
        }
        Ok(Some(Self {
            tree,
            pushes,
            walked,
        }))
    }

    /// Where the boxes stand at first.
    pub fn boxes(&self) -> Bits<N> {
        self.tree.node(NodeId::FIRST).boxes
    }

    /// Moves that end with this push.
    pub fn moves_to(
        &self,
        floor: &Floor<N>,
        last: &TriedPush<N>,
        meter: &mut Meter,
    ) -> Result<Vec<Direction>, GaveUp> {
        let earlier = self.tree.trips_to(last.before).into_iter();
        let pushes = earlier.map(|trip| push_of(floor, trip)).chain([last.push]);
        moves(floor, pushes.collect(), meter)
    }
}

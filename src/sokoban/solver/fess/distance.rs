//! The guide that steers by matching distance: towards a given position, or away from one.

use super::guide::{Advisor, Child, Expansion, Guide, Rank, ReversibleMoves};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Assignment, Bits, Distances, LevelAnalysis, Mode, Openness, Pricing,
};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// Bring the boxes onto the layout, one by one.
    Onto,
    /// Bring them nearer to it in total, and never place one at the price of shutting off floor.
    Nearer,
    /// Open the floor, and take the boxes off the layout where they began, and then far from it.
    Off,
    /// The same, with free moves for opening the floor and for getting at more boxes.
    OffAdvised,
    /// Open the floor, and take the boxes far from the layout in total, even if some stay on it.
    Apart,
}

impl Objective {
    /// How to aim at a layout that was scattered by this objective.
    pub fn aim(self) -> Self {
        match self {
            Self::Apart => Self::Nearer,
            _ => Self::Onto,
        }
    }

    fn is_aim(self) -> bool {
        matches!(self, Self::Onto | Self::Nearer)
    }
}

/// For [`Objective::Nearer`], the pushes of distance that count as much as a box off the layout, a
/// region of floor and a blocked circuit.
const PUSHES_PER_BOX: u32 = 4;
const PUSHES_PER_REGION: u32 = 14;
const PUSHES_PER_LOOP: u32 = 2;

pub struct DistanceGuide<const N: usize> {
    objective: Objective,
    layout: Bits<N>,
    assignment: Assignment<N>,
    reversible: ReversibleMoves<N>,
}

impl<const N: usize> DistanceGuide<N> {
    pub fn new(
        analysis: &LevelAnalysis<N>,
        mode: Mode,
        objective: Objective,
        layout: Bits<N>,
        pricing: Pricing,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let approach = match objective.is_aim() {
            true => mode,
            false => mode.reversed(),
        };
        let distances =
            Distances::new(&analysis.floor, &analysis.lone_box, approach, layout, meter)?;
        Ok(Self {
            objective,
            layout,
            assignment: Assignment::new(distances, pricing),
            reversible: ReversibleMoves::new(analysis),
        })
    }

    #[inline]
    fn rank(&self, on: u32, off: u32, openness: Openness, distance: u32) -> Rank {
        let (regions, loops) = (openness.regions as u32, openness.blocked_loops as u32);
        let far = Rank::LAST_MAX.saturating_sub(distance);
        Rank::new(match self.objective {
            Objective::Onto => [off, regions, loops, 0, 0, distance],
            Objective::Nearer => {
                let closed = regions * PUSHES_PER_REGION + loops * PUSHES_PER_LOOP;
                let work_left = off + (distance + closed) / PUSHES_PER_BOX;
                [work_left, regions, loops, 0, 0, distance]
            }
            Objective::Off | Objective::OffAdvised => [regions, on, loops, 0, 0, far],
            Objective::Apart => [regions, loops, 0, 0, 0, far],
        })
    }
}

impl<const N: usize> Guide<N> for DistanceGuide<N> {
    fn assess(
        &mut self,
        node: &Expansion<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp> {
        let (boxes, is_advised) = (node.state.boxes, self.objective == Objective::OffAdvised);
        let distance = self.assignment.load(boxes, meter)?;
        let (count, on) = (boxes.count(), (boxes & self.layout).count());
        let own = self.rank(on, count - on, node.openness, distance);
        for stops in node.movegen.by_box() {
            let (from, first) = (stops[0].from, children.len());
            meter.spend_and_check(cost::distance_ranks(stops.len(), boxes.len()))?;
            self.assignment.lift(from, meter)?;
            let others_on = on - u32::from(self.layout.has(from));
            for stop in stops {
                let on = others_on + u32::from(self.layout.has(stop.to));
                let distance = self.assignment.total_with(stop.to);
                let rank = self.rank(on, count - on, stop.openness, distance);
                let mut child = node.child(stop, rank, is_advised);
                child.advise(Advisor::Main, rank < own);
                children.push(child);
            }
            if is_advised {
                let moves = &mut children[first..];
                (self.reversible).advise_explorer(node, stops, moves, Rank::WORST, meter)?;
            }
        }
        Ok(Some(own))
    }

    fn cell(&self, rank: Rank) -> Rank {
        rank.leading(2)
    }

    fn bytes(&self) -> usize {
        self.assignment.bytes() + self.reversible.bytes()
    }

    fn unadvised_cost(&self) -> u32 {
        u32::from(!self.objective.is_aim())
    }
}

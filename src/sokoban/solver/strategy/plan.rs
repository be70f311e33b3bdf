//! A packing plan: the squares that should hold boxes, stage by stage. It is advice, never a proof.

use super::tree::{NodeId, Tree};
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Floor, Lanes, Sided, Stance, Way};
use crate::sokoban::solver::deadlock;
use crate::sokoban::solver::meter::Meter;
use crate::sokoban::solver::workshop::{Survey, Workshop};

/// The squares that hold boxes after each stage, from none to all the goals. Which box is on which
/// square does not matter.
#[derive(Clone, PartialEq, Eq)]
pub struct Plan<const N: usize>(Vec<Bits<N>>);

pub struct Stage<const N: usize> {
    pub filled: Bits<N>,
    /// The squares that the next stage adds, in any order.
    pub wanted: Bits<N>,
    /// The placements from here to the end of the plan.
    pub placements_left: u32,
    /// Where a box would be cut off from the rest of the plan by a coming placement.
    pub danger: Bits<N>,
}

impl<const N: usize> Plan<N> {
    /// Reverses the path to a node of an unpacking search.
    pub fn from_unpacking(floor: &Floor<N>, tree: &Tree<N>, end: NodeId) -> Self {
        let mut stages = vec![Bits::EMPTY];
        // Boxes that the search left behind are placed first, the hardest to dislodge before the rest.
        let mut layers = Vec::new();
        let mut left = tree.stance(floor, end);
        while !left.boxes.is_empty() {
            layers.push(left.boxes);
            let loose =
                deadlock::movable(floor, Way::Pull, &left, &Sided::every_side(floor.squares));
            if loose.is_empty() {
                break;
            }
            let boxes = left.boxes - loose;
            left = Stance {
                boxes,
                reach: floor.flood(left.reach, floor.squares - boxes),
            };
        }
        stages.extend(layers.into_iter().rev());

        let mut later_pull = None;
        for id in tree.lineage(end) {
            let node = tree.node(id);
            // A box that was pulled on at once only passed through its square.
            if later_pull.is_some_and(|from| from != node.leg.to || !node.boxes.has(from)) {
                stages.push(node.boxes);
            }
            later_pull = Some(node.leg.from);
        }
        Self(stages)
    }

    pub fn stages(
        &self,
        survey: &Survey<N>,
        shop: &mut Workshop<N>,
    ) -> Result<Vec<Stage<N>>, GaveUp> {
        let floor = &survey.floor;
        let planned = self.0.iter().fold(Bits::EMPTY, |all, &filled| all | filled);
        let usable = survey.live(Way::Push).any() - planned;
        let mut stages: Vec<Stage<N>> = Vec::new();
        let (mut permanent, mut later) = (floor.goals, Bits::EMPTY);
        for &filled in self.0.iter().rev() {
            let mut stage = Stage {
                filled,
                wanted: Bits::EMPTY,
                placements_left: 0,
                danger: Bits::EMPTY,
            };
            if let Some(next) = stages.last() {
                stage.wanted = next.filled - filled;
                stage.placements_left = next.placements_left + stage.wanted.count().max(1);
                permanent &= next.filled;
                if !later.is_empty() {
                    shop.meter.spend_and_check(4 * Meter::spread_cost(N))?;
                    let lanes =
                        Lanes::new(floor, &mut shop.trips.islands, floor.squares - permanent);
                    stage.danger =
                        usable - next.filled - lanes.spread(floor, Way::Pull, later).any();
                }
                later |= stage.wanted;
            }
            stages.push(stage);
        }
        stages.reverse();

        // Boxes need time to leave, so each zone applies from when the one before it took effect.
        let (mut in_force, mut since) = (Bits::EMPTY, 0);
        for index in 0..stages.len() {
            let danger = stages[index].danger;
            if !danger.is_within(in_force) {
                stages[since..index]
                    .iter_mut()
                    .for_each(|stage| stage.danger |= danger - stage.filled - stage.wanted);
                (in_force, since) = (danger, index + 1);
            }
        }
        Ok(stages)
    }
}

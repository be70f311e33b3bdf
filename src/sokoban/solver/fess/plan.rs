//! A packing plan: the squares that should hold boxes, step by step. It is advice, never a proof.

use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, Floor, LevelAnalysis, LoneBoxMoves, Mode, Sided, Spot, State,
};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::{NodeId, Tree};
use crate::sokoban::{cost, deadlock};

/// The squares that hold boxes after each step, from none to all the goals. Which box is on which
/// square does not matter.
#[derive(Clone, PartialEq, Eq)]
pub struct PackingPlan<const N: usize>(Vec<Bits<N>>);

pub struct PlanStep<const N: usize> {
    pub filled: Bits<N>,
    /// The squares that the next step adds, in any order.
    pub wanted: Bits<N>,
    /// The placements from here to the end of the plan.
    pub placements_left: u32,
    /// Where a box would be cut off from the rest of the plan by a coming placement.
    pub danger: Bits<N>,
}

impl<const N: usize> PackingPlan<N> {
    /// Reverses the path to a node of an unpacking search.
    pub fn from_unpacking(floor: &Floor<N>, tree: &Tree<N>, end: NodeId) -> Self {
        let mut steps = vec![Bits::EMPTY];
        // Boxes that the search left behind are placed first, the hardest to dislodge before the rest.
        let mut layers = Vec::new();
        let mut left = tree.state(floor, end);
        while !left.boxes.is_empty() {
            layers.push(left.boxes);
            let loose =
                deadlock::movable(floor, Mode::Pull, &left, &Sided::every_side(floor.squares));
            if loose.is_empty() {
                break;
            }
            let boxes = left.boxes - loose;
            left = State {
                boxes,
                reach: floor.flood(left.reach, floor.squares - boxes),
            };
        }
        steps.extend(layers.into_iter().rev());

        let mut later_pull = None;
        for id in tree.lineage(end) {
            let node = tree.node(id);
            // A box that was pulled on at once only passed through its square.
            if later_pull.is_some_and(|from| from != node.trip.to || !node.boxes.has(from)) {
                steps.push(node.boxes);
            }
            later_pull = Some(node.trip.from);
        }
        Self(steps)
    }

    /// The goals, by the step from which each stays filled.
    pub fn goal_order(&self, mut lasting: Bits<N>) -> Vec<Spot> {
        let mut order = Vec::new();
        for &filled in self.0.iter().rev() {
            order.extend(lasting - filled);
            lasting &= filled;
        }
        order.reverse();
        order
    }

    pub fn steps(
        &self,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
    ) -> Result<Vec<PlanStep<N>>, GaveUp> {
        let floor = &analysis.floor;
        let planned = self.0.iter().fold(Bits::EMPTY, |all, &filled| all | filled);
        let usable = analysis.live(Mode::Push).any() - planned;
        let mut steps: Vec<PlanStep<N>> = Vec::new();
        let (mut permanent, mut later) = (floor.goals, Bits::EMPTY);
        for &filled in self.0.iter().rev() {
            let mut step = PlanStep {
                filled,
                wanted: Bits::EMPTY,
                placements_left: 0,
                danger: Bits::EMPTY,
            };
            if let Some(next) = steps.last() {
                step.wanted = next.filled - filled;
                step.placements_left = next.placements_left + step.wanted.count().max(1);
                permanent &= next.filled;
                if !later.is_empty() {
                    data.meter.spend_and_check(4 * cost::spread(N))?;
                    let lone_box = LoneBoxMoves::new(
                        floor,
                        &mut data.movegen.islands,
                        floor.squares - permanent,
                    );
                    step.danger =
                        usable - next.filled - lone_box.spread(floor, Mode::Pull, later).any();
                }
                later |= step.wanted;
            }
            steps.push(step);
        }
        steps.reverse();

        // Boxes need time to leave, so each zone applies from when the one before it took effect.
        let (mut in_force, mut since) = (Bits::EMPTY, 0);
        for index in 0..steps.len() {
            let danger = steps[index].danger;
            if !danger.is_within(in_force) {
                steps[since..index]
                    .iter_mut()
                    .for_each(|step| step.danger |= danger - step.filled - step.wanted);
                (in_force, since) = (danger, index + 1);
            }
        }
        Ok(steps)
    }
}

//! A short best-first search that moves only the few boxes in a window.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;

use rustc_hash::FxHashMap;

use super::gap::{DISTANCE, DistanceCache, OtherEnd, Score};
use super::half_plan::{BoxStep, HalfPlan};
use crate::grid::Direction;
use crate::recipe::Dice;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, MacroMove, Mode, Sided, State};
use crate::sokoban::cost;
use crate::sokoban::deadlock::{self, Examined};
use crate::sokoban::solver::thread_data::ThreadData;

/// Scores are blurred by less than this, so that a second search of a window goes another way.
const NOISE: usize = 3;

pub struct Window<const N: usize> {
    pub squares: Bits<N>,
    /// The search ends after this many positions in a row that are no better than its best.
    pub patience: usize,
}

struct WindowNode<const N: usize> {
    state: State<N>,
    /// The position before it, and the step from there.
    origin: Option<(usize, BoxStep)>,
    depth: Score,
    shape: Score,
}

impl<const N: usize> Window<N> {
    /// Extends the plan to the best position that it finds, and returns that one's score. `None` if
    /// the plan's own end is dead.
    pub fn improve(
        &self,
        plan: &mut HalfPlan<N>,
        target: &OtherEnd<N>,
        (distances, dice): (&mut DistanceCache, &mut Dice),
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
    ) -> Result<Option<Score>, GaveUp> {
        let (floor, mode, start) = (&analysis.floor, plan.mode, plan.end);
        let zone = floor.widen(self.squares);
        // Boxes that agree with the target and cannot move are left out of the matching.
        let settled = (start.boxes & target.end.boxes) - zone;
        let (targets, squares) = (target.end.boxes - settled, zone | (start.boxes - settled));
        if targets.is_empty() {
            return Ok(None);
        }
        let mut assignment = distances.assignment(analysis, targets, squares, &mut data.meter)?;
        let (live, still) = (analysis.live(mode), start.boxes - self.squares);

        let mut visited = vec![WindowNode {
            state: start,
            origin: None,
            depth: 0,
            shape: target.shape(floor, &start, &mut data.meter),
        }];
        // A layout is remembered by its hash, for one place of the player. Nothing is proved here.
        let mut latest = FxHashMap::from_iter([(start.boxes.fingerprint(0), 0)]);
        let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
        let most_visited = data.meter.most_bytes_at_once() / (2 * size_of::<WindowNode<N>>());
        let (mut best, mut patience) = (None, self.patience);
        while let Some((_, index)) = queue
            .pop()
            .filter(|_| patience > 0 && visited.len() < most_visited)
        {
            patience -= 1;
            data.meter.count_position();
            let WindowNode {
                state,
                depth,
                shape,
                ..
            } = visited[index];
            let score =
                shape + DISTANCE * assignment.load(state.boxes - settled, &mut data.meter)?;
            if target.is_met_by(&state) {
                best = Some((score, index));
                break;
            }
            // The full rules are slow, so only a position that might be kept is held against them.
            if best.is_none_or(|(least, _)| score < least) {
                if let Examined::Dead { .. } = data.examine(floor, mode, &state)? {
                    continue;
                }
                (best, patience) = (Some((score, index)), self.patience);
            }
            let movable =
                Sided::from_fn(|side| floor.movable(mode, &state, side, *live.on(side) & zone));
            for from in movable.any() - still {
                assignment.lift(from, &mut data.meter)?;
                for side in Direction::ALL
                    .into_iter()
                    .filter(|&it| movable.on(it).has(from))
                {
                    let step = BoxStep { from, side };
                    let MacroMove { to, player, .. } = step.trip(floor, mode);
                    let boxes = state.boxes.moved(from, to);
                    let key = boxes.fingerprint(0);
                    let is_known = |&known: &usize| visited[known].state.reach.has(player);
                    if latest.get(&key).is_some_and(is_known)
                        || mode == Mode::Push
                            && !deadlock::jammed(floor, boxes, live.any()).is_within(floor.goals)
                    {
                        continue;
                    }
                    data.meter
                        .spend_and_check(cost::repair_move(targets.len(), N))?;
                    let next = floor.state_after(&state, from, to, player);
                    if data.detectors[mode as usize].recognises(to, &next, &mut data.meter) {
                        continue;
                    }
                    let shape = target.shape(floor, &next, &mut data.meter);
                    let score = shape + DISTANCE * assignment.total_with(to);
                    let priority = score + depth + dice.below(NOISE) as Score;
                    latest.insert(key, visited.len());
                    queue.push((Reverse(priority), visited.len()));
                    visited.push(WindowNode {
                        state: next,
                        origin: Some((index, step)),
                        depth: depth + 1,
                        shape,
                    });
                }
            }
        }

        let Some((score, index)) = best else {
            return Ok(None);
        };
        let origins =
            iter::successors(visited[index].origin, |&(parent, _)| visited[parent].origin);
        let first = plan.steps.len();
        plan.steps.extend(origins.map(|(_, step)| step));
        plan.steps[first..].reverse();
        plan.end = visited[index].state;
        Ok(Some(score))
    }
}

//! Goals that no box can be brought to.
//!
//! Boxes that can never move count as walls, and every other box is followed as if it were alone
//! among those walls. Other boxes could only be in its way, so a goal that none reaches stays empty.

use super::blame::{Blame, fewest};
use crate::explanation::Cause;
use crate::sokoban::bitboard::{
    Bits, Islands, LevelAnalysis, LoneBoxMoves, Mode, Sided, Spot, State,
};
use crate::sokoban::meter::Meter;
use crate::sokoban::{cost, deadlock};

pub struct EmptyGoals<'a, const N: usize> {
    analysis: &'a LevelAnalysis<N>,
    /// The goals that no box could reach even with nothing in its way.
    out_of_reach: Bits<N>,
}

impl<'a, const N: usize> EmptyGoals<'a, N> {
    /// For the start of the analysed floor.
    pub fn new(analysis: &'a LevelAnalysis<N>) -> Self {
        let floor = &analysis.floor;
        let reached = analysis.lone_box.spread(floor, Mode::Push, floor.starts);
        Self {
            analysis,
            out_of_reach: floor.goals - reached.any(),
        }
    }

    /// Goals that are cut off by boxes on other goals. The packing order is blamed only if the box
    /// that was `moved` is one of those, and none of them can be pushed at all.
    pub fn behind_packed_boxes(&self, moved: Option<Spot>, meter: &mut Meter) -> Option<Blame<N>> {
        let floor = &self.analysis.floor;
        if let Some((boxes, goals)) = self.cut_off(&Sided::every_side(floor.squares), meter) {
            let went_in = boxes - floor.origins;
            if moved.is_some_and(|moved| went_in.has(moved)) {
                return Some(Blame::among_others(Cause::BlockedGoal, went_in, goals));
            }
        }
        let (boxes, goals) = self.cut_off(self.analysis.live(Mode::Push), meter)?;
        let boxes = boxes | Bits::from_iter(moved);
        Some(Blame::among_others(Cause::UnreachableGoal, boxes, goals))
    }

    pub fn out_of_reach(&self, moved: Option<Spot>) -> Option<Blame<N>> {
        let (boxes, goals) = (Bits::from_iter(moved), self.out_of_reach);
        (!goals.is_empty()).then(|| Blame::among_others(Cause::UnreachableGoal, boxes, goals))
    }

    /// The fewest goals, not all filled yet, that leave no room for the push that would fill the
    /// last of them. Played backwards, that is a set of boxes of which none can be pulled.
    pub fn crowded(&self, moved: Option<Spot>) -> Option<Blame<N>> {
        let (floor, live) = (&self.analysis.floor, self.analysis.live(Mode::Push));
        let now = floor.state(floor.starts, floor.player);
        let ground = deadlock::frozen(floor, floor.squares, Mode::Push, now, live).reach;
        let unpullable = |boxes| {
            let (reach, anywhere) = (ground - boxes, Sided::every_side(ground));
            deadlock::frozen(floor, ground, Mode::Pull, State { boxes, reach }, &anywhere).boxes
        };
        let is_crowded = |goals| !unpullable(goals).is_within(floor.starts);
        let goals = Some(unpullable(floor.goals & ground)).filter(|&goals| is_crowded(goals))?;
        let (boxes, goals) = (Bits::from_iter(moved), fewest(goals, is_crowded));
        let cause = match goals.count() {
            1 => Cause::UnreachableGoal,
            _ => Cause::CrowdedGoals,
        };
        Some(Blame::among_others(cause, boxes, goals))
    }

    /// The fewest boxes on goals that cut off other goals, and those goals, if boxes may only be
    /// pushed onto `allowed` squares.
    fn cut_off(&self, allowed: &Sided<N>, meter: &mut Meter) -> Option<(Bits<N>, Bits<N>)> {
        let floor = &self.analysis.floor;
        let islands = &mut Islands::new(floor);
        let frozen = |boxes| {
            let state = floor.state(boxes, floor.player);
            deadlock::frozen(floor, floor.squares, Mode::Push, state, allowed)
        };
        let mut behind = |packed| {
            let State { boxes, reach } = frozen(packed);
            let lone_box = LoneBoxMoves::new(floor, islands, reach);
            let reached = lone_box.spread(floor, Mode::Push, floor.starts - boxes);
            floor.goals - floor.starts - reached.any() - self.out_of_reach
        };
        let packed = frozen(floor.starts & floor.goals).boxes;
        if packed.is_empty() || behind(packed).is_empty() {
            return None;
        }
        let boxes = fewest(packed, |fewer| {
            meter.spend_and_check(2 * cost::spread(N)).is_ok() && !behind(fewer).is_empty()
        });
        // If the time ran out, dropping one box may have freed others that were kept.
        Some((frozen(boxes).boxes, behind(boxes)))
    }
}

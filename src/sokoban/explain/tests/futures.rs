//! Everything that can become of some boxes, with every other box off the board.

use rustc_hash::FxHashSet;

use crate::grid::{Direction, Square};
use crate::sokoban::Level;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Future {
    /// Each box keeps its place in the list.
    pub boxes: Vec<Square>,
    pub player: Square,
}

impl Future {
    pub fn new(boxes: &[Square], player: Square) -> Self {
        let boxes = boxes.to_vec();
        Self { boxes, player }
    }

    /// This one and all that can follow it, never passing one that `is_allowed` refuses.
    pub fn all_where(&self, level: &Level, mut is_allowed: impl FnMut(&Self) -> bool) -> Vec<Self> {
        let mut found = vec![self.clone()];
        let (mut seen, mut next) = (FxHashSet::from_iter([self.clone()]), 0);
        while let Some(future) = found.get(next) {
            let steps = Direction::ALL.map(|direction| future.step(level, direction));
            let is_new = |it: &Self| seen.insert(it.clone()) && is_allowed(it);
            found.extend(steps.into_iter().flatten().filter(is_new));
            next += 1;
        }
        found
    }

    pub fn all(&self, level: &Level) -> Vec<Self> {
        self.all_where(level, |_| true)
    }

    fn step(&self, level: &Level, direction: Direction) -> Option<Self> {
        let player = Some(self.player.step(direction)).filter(|&at| level.is_inside(at))?;
        let mut boxes = self.boxes.clone();
        if let Some(pushed) = boxes.iter_mut().find(|at| **at == player) {
            let is_free = |at: &Square| level.is_inside(*at) && !self.boxes.contains(at);
            *pushed = Some(player.step(direction)).filter(is_free)?;
        }
        Some(Self { boxes, player })
    }

    /// Whether the boxes can never all be on goals.
    pub fn is_dead(&self, level: &Level) -> bool {
        let is_packed = |it: &Self| it.boxes.iter().all(|&at| level.is_goal(at));
        !self.all(level).iter().any(is_packed)
    }

    /// This one and all that can follow it while every box could still reach some goal.
    pub fn all_with_no_box_stuck(&self, level: &Level) -> Vec<Self> {
        // For each box, the futures from which it can reach a goal.
        let all = self.all(level);
        let hopeful = Vec::from_iter((0..self.boxes.len()).map(|index| {
            let mut hopeful = FxHashSet::default();
            loop {
                let known = hopeful.len();
                for future in all.iter().rev() {
                    let leads_on = |way| {
                        future
                            .step(level, way)
                            .is_some_and(|it| hopeful.contains(&it))
                    };
                    if !hopeful.contains(future)
                        && (level.is_goal(future.boxes[index])
                            || Direction::ALL.into_iter().any(leads_on))
                    {
                        hopeful.insert(future.clone());
                    }
                }
                if hopeful.len() == known {
                    return hopeful;
                }
            }
        }));
        self.all_where(level, |future| hopeful.iter().all(|it| it.contains(future)))
    }
}

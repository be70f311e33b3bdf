//! What each difficulty asks of a level.

use std::ops::Range;

use super::Rating;
use crate::recipe::{Dice, Difficulty};

#[derive(Clone, Copy)]
pub struct Demands {
    /// The least score. The next grade's is the limit.
    pub score: u32,
    pub boxes: [u32; 5],
    /// How many positions to map in one style before trying another.
    pub work: usize,
}

/// Microban's median level is a 5, and its top tenth are 9s and 10s.
#[rustfmt::skip]
const GRADES: [Demands; 10] = [
    Demands { score: 6, boxes: [1, 2, 2, 2, 2], work: 200_000 },
    Demands { score: 12, boxes: [2, 2, 2, 3, 3], work: 300_000 },
    Demands { score: 19, boxes: [2, 2, 3, 3, 4], work: 500_000 },
    Demands { score: 27, boxes: [2, 3, 3, 3, 4], work: 600_000 },
    Demands { score: 36, boxes: [2, 3, 3, 4, 4], work: 650_000 },
    Demands { score: 46, boxes: [3, 3, 4, 4, 5], work: 650_000 },
    Demands { score: 57, boxes: [3, 3, 4, 4, 5], work: 650_000 },
    Demands { score: 70, boxes: [3, 4, 4, 5, 6], work: 3_000_000 },
    Demands { score: 86, boxes: [3, 4, 5, 5, 6], work: 4_000_000 },
    Demands { score: 108, boxes: [4, 5, 5, 6, 7], work: 5_000_000 },
];
/// The last grade has no limit, but aims no higher than this.
const TOP_SCORE: u32 = 150;

/// The scores that a search is after.
pub struct Target {
    pub grade: Demands,
    /// Any of these will do.
    pub allowed: Range<u32>,
    /// The search stops here. It varies, or a grade's levels would all sit at its bottom.
    pub hoped: u32,
}

impl Target {
    pub fn new(difficulty: Difficulty, dice: &mut Dice) -> Self {
        let index = usize::from(difficulty.get()) - 1;
        let grade = GRADES[index];
        let next = GRADES.get(index + 1).map(|next| next.score);
        let spread = next.unwrap_or(TOP_SCORE) - grade.score;
        Self {
            grade,
            allowed: grade.score..next.unwrap_or(u32::MAX),
            hoped: grade.score + dice.below(spread as usize * 3 / 4) as u32,
        }
    }

    /// How far a score is from those hoped for.
    pub fn miss(&self, score: u32) -> u32 {
        self.hoped.saturating_sub(score) + score.saturating_sub(self.allowed.end - 1)
    }
}

impl Rating {
    pub fn difficulty(self) -> Difficulty {
        Difficulty::nearest(GRADES.partition_point(|grade| grade.score <= self.score()))
    }
}

//! What one win has earned.

use std::time::Duration;

use crate::play::achievement::{Campaign, Stage, Stars};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Earnings {
    pub stars: Stars,
    /// Whether the level counts as solved, by this win or an earlier one.
    pub is_solved: bool,
    /// Whether it solves a level that was unsolved when it was opened.
    pub is_new: bool,
    /// Only an unaided win on the clock has one.
    pub time: Option<Duration>,
    /// Whether it beats the player's earlier best: in time on the clock, and otherwise in length.
    pub is_best: bool,
    /// Whether it is a daily puzzle that was solved on its own day.
    pub adds_to_streak: bool,
}

impl Earnings {
    /// Whether the win of the level at this index has cleared its stage.
    pub fn clears_stage(&self, campaign: &Campaign, index: usize) -> bool {
        let stage = &campaign.stages[campaign.stage_of(index)];
        self.is_new && campaign.is_cleared(stage.levels.clone())
    }

    /// A later stage that the player may skip to.
    pub fn skip<'a>(&self, campaign: &'a Campaign, index: usize) -> Option<&'a Stage> {
        campaign
            .skip_from(index)
            .filter(|_| self.stars == Stars::Perfect)
    }
}

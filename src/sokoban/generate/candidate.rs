//! A room with a start, and how that is solved.

use super::rating::RatedSolution;
use super::style::DraftRoom;
use super::tablebase::Winnable;

#[derive(Clone, Copy)]
pub struct Candidate {
    pub draft: DraftRoom,
    pub start: Winnable<2>,
    pub route: RatedSolution<2>,
}

impl Candidate {
    pub fn score(&self) -> u32 {
        self.route.rating.score()
    }
}

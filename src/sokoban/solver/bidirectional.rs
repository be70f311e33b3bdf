//! Pushes from the start and pulls from the finish until the two searches meet. It has the cheapest
//! steps of any strategy, which suits small, dense levels.

use super::best_first::{BestFirst, Priority};
use super::strategy::{StepResult, Strategy};
use super::thread_data::ThreadData;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{LevelAnalysis, Mode};
use crate::sokoban::cost::Work;

#[derive(Default)]
pub struct Bidirectional<const N: usize> {
    searches: Option<[BestFirst<N>; 2]>,
    spent: [Work; 2],
}

impl<const N: usize> Strategy<N> for Bidirectional<N> {
    fn step(
        &mut self,
        analysis: &LevelAnalysis<N>,
        data: &mut ThreadData<N>,
    ) -> Result<StepResult, GaveUp> {
        let Some([forward, backward]) = &mut self.searches else {
            let mut begin =
                |mode: Mode| BestFirst::new(analysis, mode, Priority::Greedy, &mut data.meter);
            self.searches = Some([begin(Mode::Push)?, begin(Mode::Pull)?]);
            return Ok(StepResult::Searching);
        };
        let (before, turn) = (
            data.meter.spent(),
            usize::from(self.spent[1] < self.spent[0]),
        );
        let (mover, other) = if turn == 0 {
            (forward, backward)
        } else {
            (backward, forward)
        };
        let progress = mover.step(analysis, data, other.tree())?;
        self.spent[turn] += data.meter.spent() - before;
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        self.searches.iter().flatten().map(BestFirst::bytes).sum()
    }
}

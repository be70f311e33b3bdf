//! Pushes from the start and pulls from the finish until the two searches meet. It has the cheapest
//! steps of any strategy, which suits small, dense levels.

use super::best_first::{BestFirst, Priority};
use super::strategy::{Stepped, Strategy};
use super::thread_data::ThreadData;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{LevelAnalysis, Mode};
use crate::sokoban::cost::Work;
use crate::sokoban::meter::Meter;

pub struct Bidirectional<const N: usize> {
    searches: [BestFirst<N>; 2],
    spent: [Work; 2],
}

impl<const N: usize> Bidirectional<N> {
    pub fn new(analysis: &LevelAnalysis<N>, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut begin = |mode| BestFirst::new(analysis, mode, Priority::Greedy, meter);
        let searches = [begin(Mode::Push)?, begin(Mode::Pull)?];
        Ok(Self {
            searches,
            spent: [0; 2],
        })
    }
}

impl<const N: usize> Strategy<N> for Bidirectional<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let [forward, backward] = &mut self.searches;
        let before = data.meter.spent();
        let is_backward = self.spent[1] < self.spent[0];
        let result = match is_backward {
            true => backward.step(analysis, data, forward.tree())?,
            false => forward.step(analysis, data, backward.tree())?,
        };
        self.spent[usize::from(is_backward)] += data.meter.spent() - before;
        Ok(result)
    }

    fn bytes(&self) -> usize {
        self.searches.iter().map(BestFirst::bytes).sum()
    }
}

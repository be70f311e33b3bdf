//! Pushes from the start and pulls from the finish until the two searches meet. It has the cheapest
//! steps of any strategy, which suits small, dense levels.

use super::best_first::{BestFirst, Order};
use super::{Progress, Strategy};
use crate::search::GaveUp;
use crate::sokoban::solver::board::Way;
use crate::sokoban::solver::meter::Work;
use crate::sokoban::solver::workshop::{Survey, Workshop};

#[derive(Default)]
pub struct Pincer<const N: usize> {
    searches: Option<[BestFirst<N>; 2]>,
    spent: [Work; 2],
}

impl<const N: usize> Strategy<N> for Pincer<N> {
    fn step(&mut self, survey: &Survey<N>, shop: &mut Workshop<N>) -> Result<Progress, GaveUp> {
        let Some([forward, backward]) = &mut self.searches else {
            let mut begin = |way: Way| BestFirst::new(survey, way, Order::Greedy, &mut shop.meter);
            self.searches = Some([begin(Way::Push)?, begin(Way::Pull)?]);
            return Ok(Progress::Searching);
        };
        let (before, turn) = (
            shop.meter.spent(),
            usize::from(self.spent[1] < self.spent[0]),
        );
        let (mover, other) = if turn == 0 {
            (forward, backward)
        } else {
            (backward, forward)
        };
        let progress = mover.step(survey, shop, other.tree())?;
        self.spent[turn] += shop.meter.spent() - before;
        Ok(progress)
    }

    fn bytes(&self) -> usize {
        self.searches.iter().flatten().map(BestFirst::bytes).sum()
    }
}

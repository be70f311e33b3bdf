//! Cores: sets of boxes that are dead by themselves, with every other box off the board.
//!
//! Taking boxes away never makes it harder to bring the rest onto goals, so a core proves a
//! position dead, and every later position that contains it. It is also the reason that a player
//! can check.

mod growth;
mod shrink;
mod subset;

use std::sync::Arc;

use super::learned::Learned;
use super::strategy::{Coverage, StepResult, Stepped, Strategy};
use super::thread_data::ThreadData;
use crate::sokoban::bitboard::{LevelAnalysis, Spot};
use crate::sokoban::cost::{MILLISECOND, Work};
pub use growth::CoreSearch;
pub use subset::SubsetTools;

/// A core is worth shrinking at once, since the smaller it is the more positions it settles.
const SHRINKING: Work = 20 * MILLISECOND;

/// The search for a core, as one of the solver's strategies. It finds no solutions.
pub struct CoreStrategy<const N: usize> {
    learned: Arc<Learned<N>>,
    suspects: Vec<Spot>,
    search: Option<(CoreSearch<N>, SubsetTools<N>)>,
}

impl<const N: usize> CoreStrategy<N> {
    pub fn new(learned: Arc<Learned<N>>, suspects: Vec<Spot>) -> Self {
        Self {
            learned,
            suspects,
            search: None,
        }
    }
}

impl<const N: usize> Strategy<N> for CoreStrategy<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let floor = &analysis.floor;
        let (search, tools) = self.search.get_or_insert_with(|| {
            (
                CoreSearch::new(floor.starts, floor.player, &self.suspects),
                SubsetTools::new(analysis),
            )
        });
        if search.is_over() {
            return Ok(StepResult::Inconclusive);
        }
        let Some(core) = search.step(floor, tools, &mut data.meter)? else {
            return Ok(StepResult::Searching);
        };
        let core = tools.shrink(
            floor,
            core,
            floor.player,
            self.suspects[0],
            SHRINKING,
            &mut data.meter,
        );
        self.learned.add_core(floor.state(core, floor.player));
        // The core's own search tried every move, in a game that is only easier than the real one.
        Ok(Coverage::Complete.exhausted())
    }

    fn bytes(&self) -> usize {
        self.search
            .iter()
            .map(|(search, tools)| search.bytes() + tools.detector.bytes())
            .sum()
    }
}

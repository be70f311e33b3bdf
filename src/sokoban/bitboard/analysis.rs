//! What is known about a level before any search. All threads share it.

use super::bits::Bits;
use super::floor::{Floor, Mode};
use super::islands::Islands;
use super::lone_box::{LoneBoxMoves, Sided};

pub struct LevelAnalysis<const N: usize> {
    pub floor: Floor<N>,
    pub lone_box: LoneBoxMoves<N>,
    live: [Sided<N>; 2],
}

impl<const N: usize> LevelAnalysis<N> {
    pub fn new(floor: Floor<N>) -> Self {
        let lone_box = LoneBoxMoves::new(&floor, &mut Islands::new(&floor), floor.squares);
        let live = [Mode::Push, Mode::Pull]
            .map(|mode| lone_box.spread(&floor, mode.reversed(), floor.targets(mode)));
        Self {
            floor,
            lone_box,
            live,
        }
    }

    /// Where a lone box can be moved to one of these squares from.
    pub fn sources(&self, mode: Mode, squares: Bits<N>) -> Sided<N> {
        self.lone_box.spread(&self.floor, mode.reversed(), squares)
    }

    /// Where a lone box can reach a target.
    pub fn live(&self, mode: Mode) -> &Sided<N> {
        &self.live[mode as usize]
    }
}

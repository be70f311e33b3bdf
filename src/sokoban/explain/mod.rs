//! Why a position is dead and what a move is for, in terms that a player can check on the board.

mod attempt;
mod blame;
mod empty_goals;
mod loss;
mod obvious;
mod purpose;
mod safe_play;
mod sealed;
mod single_pushes;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::bitboard::{Floor, LevelAnalysis, Mode, with_floor};
use super::meter::Meter;
use super::solver::Learned;
use super::{Level, Position, solver};
use crate::explanation::Explanation;
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Search};
pub use purpose::purpose;
pub(super) use safe_play::{SafePlay, TriedPush};

/// Examines the positions of one level, and keeps what its searches learn.
pub trait Inspector: Send + Sync {
    /// Whether this is floor from which a box could reach no goal, even if it were alone.
    fn is_dead_square(&self, square: Square) -> bool;

    /// A box on a dead square, or a jam. This is quick enough to run on every key press.
    fn obvious(&self, position: &Position) -> Option<Explanation>;

    /// Whether the position holds a core that an earlier search has found.
    fn is_known_dead(&self, position: &Position) -> bool;

    /// `suspects` are the boxes likeliest to be in trouble, the likeliest first.
    fn search(
        &self,
        position: &Position,
        aim: Aim,
        suspects: &[Square],
    ) -> Box<dyn Search<Direction>>;

    /// The plainest reason that a position known to be dead is so, and an attempt that shows it.
    /// `moved` is the box that was pushed last.
    fn explain(
        &self,
        position: &Position,
        moved: Option<Square>,
        budget: &Budget,
    ) -> (Explanation, Vec<Direction>);
}

/// The trait hides the size of the level's bitboards.
pub fn inspector(level: &Level) -> Box<dyn Inspector> {
    with_floor!(level, &level.start(), |floor| Box::new(SizedInspector {
        level: level.clone(),
        analysis: LevelAnalysis::new(floor),
        learned: Arc::default(),
    }))
}

struct SizedInspector<const N: usize> {
    level: Level,
    analysis: LevelAnalysis<N>,
    learned: Arc<Learned<N>>,
}

impl<const N: usize> SizedInspector<N> {
    fn floor_at(&self, position: &Position) -> Floor<N> {
        Floor::new(&self.level, position, self.analysis.floor.numbering.clone())
    }
}

impl<const N: usize> Inspector for SizedInspector<N> {
    fn is_dead_square(&self, square: Square) -> bool {
        let (floor, live) = (&self.analysis.floor, self.analysis.live(Mode::Push));
        self.level.is_inside(square) && !live.any().has(floor.numbering.spot(square))
    }

    fn obvious(&self, position: &Position) -> Option<Explanation> {
        let floor = &self.analysis.floor;
        let player = floor.numbering.spot(position.player());
        let blame = obvious::obvious(&self.analysis, floor.state_of(position).boxes, player);
        blame.map(|blame| blame.on_board(floor))
    }

    fn is_known_dead(&self, position: &Position) -> bool {
        self.learned
            .core_in(&self.analysis.floor.state_of(position))
            .is_some()
    }

    fn search(
        &self,
        position: &Position,
        aim: Aim,
        suspects: &[Square],
    ) -> Box<dyn Search<Direction>> {
        let floor = self.floor_at(position);
        let suspects = suspects
            .iter()
            .map(|&it| floor.numbering.spot(it))
            .collect();
        solver::search_with(
            &self.level,
            position,
            floor,
            aim,
            self.learned.clone(),
            suspects,
        )
    }

    fn explain(
        &self,
        position: &Position,
        moved: Option<Square>,
        budget: &Budget,
    ) -> (Explanation, Vec<Direction>) {
        let analysis = LevelAnalysis::new(self.floor_at(position));
        let moved = moved.map(|square| analysis.floor.numbering.spot(square));
        let meter = &mut Meter::new(budget);
        let blame = loss::explain(&analysis, &self.learned, moved, meter);
        let moves = attempt::play_out(&analysis, &blame, meter).unwrap_or_default();
        (blame.on_board(&analysis.floor), moves)
    }
}

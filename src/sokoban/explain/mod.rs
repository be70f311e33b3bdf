//! Says why a position is dead, in terms that a player can check on the board.

use std::sync::Arc;

use super::bitboard::{Bits, Islands, LevelAnalysis, Mode, with_floor};
use super::deadlock::{DeadlockDetector, Examined};
use super::meter::Meter;
use super::{Level, Position, deadlock};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Limits};

pub use crate::sokoban::deadlock::Cause;

/// A proof that a position cannot be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deadlock {
    pub cause: Cause,
    /// The boxes to blame.
    pub squares: Vec<Square>,
}

/// Examines positions of one level without searching for a solution. Cloning is cheap.
#[derive(Clone)]
pub struct Inspector(Arc<dyn Inspect>);

impl Inspector {
    pub fn new(level: &Level) -> Self {
        Self(with_floor!(level, &level.start(), |floor| Arc::new(
            Inspection {
                level: level.clone(),
                analysis: LevelAnalysis::new(floor)
            }
        )))
    }

    /// Whether this is floor from which a box could reach no goal, even if it were alone.
    pub fn is_dead_square(&self, square: Square) -> bool {
        self.0.is_dead_square(square)
    }

    /// A box on a dead square, or a jam. This is quick enough to run on every key press.
    pub fn obvious(&self, position: &Position) -> Option<Deadlock> {
        self.0.obvious(position)
    }

    /// The plainest reason that the position is dead, if there is one short of trying every move.
    pub fn explain(&self, position: &Position) -> Option<Deadlock> {
        self.obvious(position).or_else(|| self.0.subtle(position))
    }
}

/// Hides the size of the bitboards.
trait Inspect: Send + Sync {
    fn is_dead_square(&self, square: Square) -> bool;
    fn obvious(&self, position: &Position) -> Option<Deadlock>;
    fn subtle(&self, position: &Position) -> Option<Deadlock>;
}

struct Inspection<const N: usize> {
    level: Level,
    analysis: LevelAnalysis<N>,
}

impl<const N: usize> Inspection<N> {
    fn blame(&self, cause: Cause, culprits: Bits<N>) -> Option<Deadlock> {
        let square = |spot| self.analysis.floor.numbering.square(spot);
        let squares = culprits.into_iter().map(square).collect();
        (!culprits.is_empty()).then_some(Deadlock { cause, squares })
    }
}

impl<const N: usize> Inspect for Inspection<N> {
    fn is_dead_square(&self, square: Square) -> bool {
        let (floor, live) = (&self.analysis.floor, self.analysis.live(Mode::Push));
        self.level.is_inside(square) && !live.any().has(floor.numbering.spot(square))
    }

    fn obvious(&self, position: &Position) -> Option<Deadlock> {
        let (floor, live) = (&self.analysis.floor, self.analysis.live(Mode::Push));
        let (boxes, player) = (
            floor.state_of(position).boxes,
            floor.numbering.spot(position.player()),
        );
        // A box in a passage can be lost just because the player is on the wrong side of it.
        let stranded = Direction::ALL
            .into_iter()
            .fold(boxes - live.any(), |stranded, side| {
                stranded | ((boxes & floor.facing(Bits::only(player), side)) - *live.on(side))
            });
        self.blame(Cause::DeadSquare, stranded).or_else(|| {
            let jammed = deadlock::jammed(floor, boxes, live.any());
            self.blame(Cause::Jam, floor.flood(jammed - floor.goals, jammed))
        })
    }

    fn subtle(&self, position: &Position) -> Option<Deadlock> {
        let (floor, live) = (&self.analysis.floor, self.analysis.live(Mode::Push));
        let mut meter = Meter::new(&Budget::start(Limits::default()));
        let mut detector = DeadlockDetector::new(floor, Mode::Push, *live);
        let (state, islands) = (floor.state_of(position), &mut Islands::new(floor));
        match detector.examine(floor, islands, &state, &mut meter).ok()? {
            Examined::Dead { cause, culprits } => self.blame(cause, culprits & state.boxes),
            Examined::Open(_) => None,
        }
    }
}

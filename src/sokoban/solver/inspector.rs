//! Says why a position is dead, in terms that a player can check on the board.

use std::sync::Arc;

use super::board::{Bits, Floor, Frame, Spot, Way};
use super::deadlock::{self, Cause, Verdict};
use super::meter::Meter;
use super::with_floor;
use super::workshop::{Survey, Workshop};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::search::{Budget, Limits};
use crate::sokoban::{Level, Position};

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
                survey: Survey::new(floor)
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
    survey: Survey<N>,
}

impl<const N: usize> Inspection<N> {
    fn pieces(&self, position: &Position) -> (Bits<N>, Spot) {
        let frame = &self.survey.floor.frame;
        (
            position.boxes().map(|square| frame.spot(square)).collect(),
            frame.spot(position.player()),
        )
    }

    fn blame(&self, cause: Cause, culprits: Bits<N>) -> Option<Deadlock> {
        let squares = culprits
            .into_iter()
            .map(|spot| self.survey.floor.frame.square(spot));
        (!culprits.is_empty()).then(|| Deadlock {
            cause,
            squares: squares.collect(),
        })
    }
}

impl<const N: usize> Inspect for Inspection<N> {
    fn is_dead_square(&self, square: Square) -> bool {
        let is_live = |side| {
            self.survey
                .live(Way::Push)
                .on(side)
                .has(self.survey.floor.frame.spot(square))
        };
        self.level.is_inside(square) && !Direction::ALL.into_iter().any(is_live)
    }

    fn obvious(&self, position: &Position) -> Option<Deadlock> {
        let (floor, live) = (&self.survey.floor, self.survey.live(Way::Push));
        let (boxes, player) = self.pieces(position);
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
        let (floor, (boxes, player)) = (&self.survey.floor, self.pieces(position));
        let meter = Meter::new(&Budget::start(Limits::default()), Arc::default());
        let mut shop = Workshop::new(&self.survey, meter);
        match shop
            .examine(floor, Way::Push, &floor.stance(boxes, player))
            .ok()?
        {
            Verdict::Dead { cause, culprits } => self.blame(cause, culprits & boxes),
            Verdict::Open(_) => None,
        }
    }
}

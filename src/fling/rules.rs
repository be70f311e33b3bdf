//! The plain rules. Every fling that a player makes, and every solution found, goes through them.

use std::iter;

use super::{Board, bits};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;

/// A move. Flings are ordered as the judge orders them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fling {
    pub ball: Square,
    pub direction: Direction,
}

/// A fling that was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flung {
    pub fling: Fling,
    pub before: Board,
}

/// One ball's part in a fling. A ball that passes the blow straight on stops where it started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub from: Square,
    /// `None` for the ball that rolls off the board.
    pub to: Option<Square>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("there is no ball on that square")]
    NoBall,
    #[error("a ball cannot be flung at its neighbour")]
    Neighbour,
    #[error("there is no ball that way to hit")]
    NothingToHit,
}

impl Flung {
    /// The balls that take part, in the order that the blow reaches them.
    pub fn rolls(self) -> Vec<Roll> {
        self.each_roll().collect()
    }

    pub(super) fn each_roll(self) -> impl Iterator<Item = Roll> {
        let Fling { ball, direction } = self.fling;
        let line = iter::successors(Some(ball), move |at| Some(at.step(direction)));
        let on_board = line.take_while(move |&at| self.before.contains(at));
        let mut balls = on_board
            .filter(move |&at| self.before.has_ball(at))
            .peekable();
        iter::from_fn(move || {
            let from = balls.next()?;
            let to = balls.peek().map(|hit| hit.step(direction.opposite()));
            Some(Roll { from, to })
        })
    }
}

impl Board {
    /// Every fling that is allowed, smallest first.
    pub fn flings(self) -> impl Iterator<Item = Fling> {
        self.successors().map(|(fling, _)| fling)
    }

    /// Each of those flings, with the position that it leads to.
    pub fn successors(self) -> impl Iterator<Item = (Fling, Self)> {
        let each_way = |ball| Direction::ALL.map(|direction| Fling { ball, direction });
        self.balls().flat_map(each_way).filter_map(move |fling| {
            let mut next = self;
            self.apply(&mut next, fling).ok().map(|_| (fling, next))
        })
    }

    /// The smallest solution, found by trying everything under the plain rules.
    #[cfg(test)]
    pub fn brute_force(self) -> Option<Vec<Fling>> {
        if self.is_won(&self) {
            return Some(Vec::new());
        }
        let mut successors = self.successors();
        successors.find_map(|(fling, next)| Some([vec![fling], next.brute_force()?].concat()))
    }
}

impl Puzzle for Board {
    type Position = Self;
    type Move = Fling;
    type Played = Flung;
    type Refusal = Refusal;

    fn start(&self) -> Self {
        *self
    }

    fn apply(&self, position: &mut Self, fling: Fling) -> Result<Flung, Refusal> {
        let before = *position;
        if !before.has_ball(fling.ball) {
            return Err(Refusal::NoBall);
        }
        if before.has_ball(fling.ball.step(fling.direction)) {
            return Err(Refusal::Neighbour);
        }
        let flung = Flung { fling, before };
        let mut bits = before.bits();
        for Roll { from, to } in flung.each_roll() {
            if from == fling.ball && to.is_none() {
                return Err(Refusal::NothingToHit);
            }
            bits = bits & !bits::bit(from) | to.map_or(0, bits::bit);
        }
        *position = before.with_bits(bits);
        Ok(flung)
    }

    fn undo(&self, position: &mut Self, flung: Flung) {
        *position = flung.before;
    }

    fn is_won(&self, position: &Self) -> bool {
        position.ball_count() <= 1
    }
}

#[cfg(test)]
mod tests {
    use super::Direction::{Down, Left, Right};
    use super::*;

    fn fling(row: u8, column: u8, direction: Direction) -> Fling {
        let ball = Square::new(row, column);
        Fling { ball, direction }
    }

    #[test]
    fn the_blow_passes_along_the_line_and_the_last_ball_rolls_off() {
        let board = Board::drawn("O..OO..O");
        let mut position = board;
        let flung = board.apply(&mut position, fling(0, 0, Right)).unwrap();
        assert_eq!(position, Board::drawn("..OO..O."));
        let columns = |roll: Roll| (roll.from.column, roll.to.map(|to| to.column));
        let rolls: Vec<_> = flung.rolls().into_iter().map(columns).collect();
        assert_eq!(rolls, [(0, Some(2)), (3, Some(3)), (4, Some(6)), (7, None)]);
        board.undo(&mut position, flung);
        assert_eq!(position, board);
    }

    #[test]
    fn a_refused_fling_says_why_and_changes_nothing() {
        let board = Board::drawn("OO.O");
        for (fling, why) in [
            (fling(0, 2, Left), Refusal::NoBall),
            (fling(200, 9, Left), Refusal::NoBall),
            (fling(0, 0, Right), Refusal::Neighbour),
            (fling(0, 0, Down), Refusal::NothingToHit),
        ] {
            let mut position = board;
            assert_eq!(board.apply(&mut position, fling), Err(why));
            assert_eq!(position, board);
        }
    }
}

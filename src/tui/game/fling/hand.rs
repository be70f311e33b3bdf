//! Choosing a ball and flinging it, by key or by mouse.

use std::cmp::Ordering;

use super::cursor::BallCursor;
use crate::fling::{Board, Fling};
use crate::grid::{Direction, Square};
use crate::play::{Game, History};
use crate::tui::board::{Mark, Tone};
use crate::tui::game::hand::{Gesture, Hand, Intent, heading};
use crate::tui::keymap::{Action, Command};

#[derive(Default)]
pub struct BallHand {
    cursor: BallCursor,
    holding: bool,
    /// The way that the ball will go if the mouse button comes up now.
    aim: Option<Direction>,
    /// The button went down on this ball, which the held one can hit. A click flings at it, and a
    /// swipe takes it up instead.
    pressed_target: Option<Square>,
    /// Whether the mouse has aimed the ball since the button went down. Only a click leaves it held.
    is_swiped: bool,
}

/// The direction of a swipe of this many cells, once it is long enough to have one. A cell is
/// twice as tall as it is wide, and a slip of one column is still a click.
fn swipe_direction(right: i32, down: i32) -> Option<Direction> {
    match right.abs().cmp(&(2 * down.abs())) {
        _ if down == 0 && right.abs() < 2 => None,
        Ordering::Less if down < 0 => Some(Direction::Up),
        Ordering::Less => Some(Direction::Down),
        _ if right < 0 => Some(Direction::Left),
        _ => Some(Direction::Right),
    }
}

impl BallHand {
    fn fling(&self, direction: Direction) -> Fling {
        let ball = self.cursor.ball();
        Fling { ball, direction }
    }

    fn take_up(&mut self, ball: Square) {
        *self = Self {
            cursor: BallCursor::on(ball),
            holding: true,
            ..Self::default()
        };
    }

    /// The held ball's fling that would hit this ball first.
    fn fling_at(&self, board: Board, target: Square) -> Option<Fling> {
        let mut own = board
            .flings()
            .filter(|it| self.holding && it.ball == self.cursor.ball());
        own.find(|&fling| board.trip(&board, &[fling]).struck[0] == target)
    }

    /// The fling that the gesture asks for, which may not be legal.
    fn follow(&mut self, board: Board, gesture: Gesture) -> Option<Fling> {
        match gesture {
            Gesture::Go(direction) if !self.holding => self.cursor.go(board, direction),
            Gesture::Go(direction) | Gesture::Dash(direction) => {
                return Some(self.fling(direction));
            }
            Gesture::Select => (self.holding, self.aim) = (!self.holding, None),
            Gesture::NextPiece => {
                self.cursor.go_to_next(board);
                (self.holding, self.aim) = (false, None);
            }
            Gesture::Press(square) if board.has_ball(square) => {
                match self.fling_at(board, square) {
                    Some(at) => {
                        (self.aim, self.pressed_target) = (Some(at.direction), Some(square))
                    }
                    None => self.take_up(square),
                }
            }
            Gesture::Press(square) if self.holding => {
                return heading(self.cursor.ball(), square).map(|way| self.fling(way));
            }
            Gesture::Swipe {
                right,
                down,
                is_released,
            } => {
                self.follow_swipe(swipe_direction(right, down));
                if is_released {
                    self.pressed_target = None;
                    self.holding &= !std::mem::take(&mut self.is_swiped);
                    return self.aim.take().map(|way| self.fling(way));
                }
            }
            Gesture::Press(_) | Gesture::Drop(_) => {}
        }
        None
    }

    fn follow_swipe(&mut self, direction: Option<Direction>) {
        if let Some(target) = self.pressed_target.take_if(|_| direction.is_some()) {
            self.take_up(target);
        }
        if self.pressed_target.is_none() {
            self.aim = direction;
            self.is_swiped |= direction.is_some();
        }
    }
}

impl Hand<Board> for BallHand {
    const SWIPES: bool = true;

    fn commands(&self) -> Vec<Command> {
        let (arrows, select) = match self.holding {
            true => ("fling", "put down"),
            false => ("choose", "pick up"),
        };
        vec![
            Command::main(Action::GO, arrows),
            Command::main([Action::Select], select),
            Command::extra([Action::Confirm], select),
            Command::extra(Action::DASH, "fling at once"),
            Command::extra([Action::NextPiece], "next ball"),
        ]
    }

    fn steer(&mut self, history: &History<Board>, gesture: Gesture) -> Intent<Fling> {
        Ok(Vec::from_iter(self.follow(*history.position(), gesture)))
    }

    fn is_busy(&self) -> bool {
        self.holding
    }

    /// Lets go, and moves to a ball that can be flung near this square, if one is given.
    fn release(&mut self, history: &History<Board>, near: Option<Square>) {
        let board = *history.position();
        let cursor = match near {
            Some(square) => BallCursor::nearest_to_fling(board, square),
            None => BallCursor::nearest(board, self.cursor.ball()),
        };
        *self = Self {
            cursor,
            ..Self::default()
        };
    }

    /// A held ball shows the ways that it can go, or while it is aimed, what that fling would do.
    fn marks(&self, history: &History<Board>) -> Vec<(Square, Mark)> {
        let board = *history.position();
        let ball = self.cursor.ball();
        if !self.holding {
            return vec![(ball, Mark::Cursor)];
        }
        let mut ways = board.flings().filter(|fling| fling.ball == ball);
        let mut marks: Vec<_> = match self.aim {
            None => ways
                .map(|it| {
                    (
                        ball.step(it.direction),
                        Mark::Arrow(it.direction, Tone::Hand),
                    )
                })
                .collect(),
            Some(way) if ways.any(|it| it.direction == way) => {
                let trip = board.trip(&board, &[self.fling(way)]);
                let route = trip
                    .route
                    .iter()
                    .map(|&at| (at, Mark::Arrow(way, Tone::Hand)));
                route
                    .chain([(trip.struck[0], Mark::Target(Tone::Hand))])
                    .collect()
            }
            Some(way) => vec![(ball.step(way), Mark::Arrow(way, Tone::Loss))],
        };
        marks.retain(|it| board.contains(it.0));
        marks.extend([(ball, Mark::Piece(Tone::Hand)), (ball, Mark::Cursor)]);
        marks
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction::{Down, Left, Right};

    const CORNER: Square = Square::new(0, 0);
    const MIDDLE: Square = Square::new(0, 3);

    fn board() -> Board {
        Board::drawn("O..O..O||...O")
    }

    fn swipe(right: i32, down: i32, is_released: bool) -> Gesture {
        Gesture::Swipe {
            right,
            down,
            is_released,
        }
    }

    fn flings(hand: &mut BallHand, gestures: &[Gesture]) -> Vec<(Square, Direction)> {
        let asked = gestures.iter().filter_map(|&it| hand.follow(board(), it));
        asked.map(|fling| (fling.ball, fling.direction)).collect()
    }

    #[test]
    fn a_swipe_shows_its_way_flings_when_let_go_and_can_be_taken_back() {
        let mut hand = BallHand::default();
        assert_eq!(
            flings(&mut hand, &[Gesture::Press(MIDDLE), swipe(-2, 0, false)]),
            []
        );
        assert!(
            hand.marks(&History::new(board()))
                .contains(&(CORNER, Mark::Target(Tone::Hand)))
        );
        assert_eq!(
            flings(&mut hand, &[swipe(1, 0, false), swipe(1, 0, true)]),
            []
        );
        for (right, down, way) in [(-2, 0, Left), (1, 1, Down), (9, -2, Right)] {
            let gestures = [Gesture::Press(MIDDLE), swipe(right, down, true)];
            assert_eq!(flings(&mut hand, &gestures), [(MIDDLE, way)]);
        }
    }

    #[test]
    fn a_swipe_that_is_illegal_or_taken_back_puts_the_ball_down_and_a_click_does_not() {
        let is_held_after = |swipes: &[Gesture]| {
            let mut hand = BallHand::default();
            flings(&mut hand, &[&[Gesture::Press(CORNER)], swipes].concat());
            hand.is_busy()
        };
        assert!(!is_held_after(&[swipe(0, 2, true)]));
        assert!(!is_held_after(&[swipe(4, 0, false), swipe(0, 0, true)]));
        assert!(is_held_after(&[swipe(1, 0, true)]));
    }

    #[test]
    fn a_click_on_a_target_flings_at_it_but_a_swipe_from_it_flings_the_target() {
        let click = |square| [Gesture::Press(square), swipe(0, 0, true)];
        let after_corner =
            |then: &[Gesture]| flings(&mut BallHand::default(), &[&click(CORNER), then].concat());
        assert_eq!(after_corner(&click(MIDDLE)), [(CORNER, Right)]);
        assert_eq!(after_corner(&click(Square::new(0, 1)))[0], (CORNER, Right));
        assert_eq!(after_corner(&click(Square::new(2, 3))), []);
        assert_eq!(
            after_corner(&[Gesture::Press(MIDDLE), swipe(0, 1, true)]),
            [(MIDDLE, Down)]
        );
    }
}

//! The cursor and the chosen box, which work alike whether boxes are pushed or pulled.

use std::iter;

use super::Playable;
use super::hand::{Gesture, Hand, Intent, next_piece};
use super::marks::Marks;
use crate::grid::{Direction, Square};
use crate::play::{Coach, History};
use crate::sokoban::path::Trips;
use crate::sokoban::{Level, Position};
use crate::tui::board::{Mark, Tone};
use crate::tui::keymap::{Action, Command};

/// How far a dash moves the cursor.
const CURSOR_LEAP: usize = 5;
/// So many of a box's nearest destinations get the whole test for a deadlock, which on the largest
/// boards would be felt. Any beyond are tested only for being dead squares.
const MOST_TESTED: usize = 400;

/// What differs between pushing and pulling.
pub trait BoxGame: Playable<Position = Position, PlayerSquare = Square> {
    /// What is said of a box that cannot move.
    const STUCK: &str;

    /// What the arrow keys do while there is no cursor, without Shift and with it.
    const STRIDES: [&str; 2];

    fn board(&self) -> &Level;

    fn trips(&self, position: &Position, origin: Square) -> Trips;

    fn send(&self, position: &Position, trips: &Trips, to: Square) -> Option<Vec<Self::Move>>;

    /// What an arrow key does, with or without Shift, while there is no cursor.
    fn stride(&self, position: &Position, way: Direction, is_dash: bool) -> Vec<Self::Move>;
}

#[derive(Default)]
pub struct BoxHand {
    cursor: Option<Square>,
    chosen: Option<ChosenBox>,
}

struct ChosenBox {
    origin: Square,
    trips: Trips,
    /// In reading order.
    destinations: Vec<Square>,
    /// Those at which the level is plainly lost, once they have been looked for.
    dead_ends: Option<Vec<Square>>,
}

impl BoxHand {
    /// Acts on a square: chooses its box, sends the chosen box there, or walks there.
    fn point_at<G: BoxGame>(&mut self, square: Square, history: &History<G>) -> Intent<G::Move> {
        let (level, position) = (history.level(), history.position());
        match &self.chosen {
            Some(chosen) if chosen.origin == square => self.chosen = None,
            _ if position.has_box(square) => {
                let (trips, squares) = (
                    level.trips(position, square),
                    level.board().cells().squares(),
                );
                let destinations = Vec::from_iter(squares.filter(|&at| trips.reaches(at)));
                if destinations.is_empty() {
                    return Err(G::STUCK.into());
                }
                self.chosen = Some(ChosenBox {
                    origin: square,
                    trips,
                    destinations,
                    dead_ends: None,
                });
            }
            Some(chosen) => {
                let moves = level.send(position, &chosen.trips, square);
                return moves.ok_or("the box can reach only the marked squares".into());
            }
            None if square == position.player() => self.cursor = None,
            None => {
                let moves = level.approach(position, square);
                return moves.ok_or("there is no way to walk there".into());
            }
        }
        Ok(Vec::new())
    }

    fn move_cursor(&mut self, direction: Direction, squares: usize, level: &Level) {
        let line = iter::successors(self.cursor, |at| Some(at.step(direction)));
        let on_board = line.take_while(|&at| level.cells().contains(at));
        self.cursor = on_board.take(squares + 1).last();
    }
}

impl<G: BoxGame> Hand<G> for BoxHand {
    fn is_busy(&self) -> bool {
        self.cursor.is_some() || self.chosen.is_some()
    }

    fn release(&mut self, _: &History<G>, _: Option<Square>) {
        *self = Self::default();
    }

    fn commands(&self) -> Vec<Command> {
        let next_box = Command::extra([Action::NextPiece], "go to the next box");
        if !Hand::<G>::is_busy(self) {
            let [step, dash] = G::STRIDES;
            let point = Command::extra([Action::Select], "point with a cursor");
            return vec![
                Command::main(Action::GO, step),
                Command::extra(Action::DASH, dash),
                point,
                next_box,
            ];
        }
        let select = match self.chosen {
            Some(_) => "send it here",
            None => "walk, or choose box",
        };
        vec![
            Command::main(Action::GO, "cursor"),
            Command::extra(Action::DASH, "cursor by five"),
            Command::main([Action::Select], select),
            Command::extra([Action::Confirm], select),
            next_box,
        ]
    }

    fn steer(&mut self, history: &History<G>, gesture: Gesture) -> Intent<G::Move> {
        let (level, position) = (history.level(), history.position());
        if !matches!(gesture, Gesture::Press(_) | Gesture::Drop(_)) {
            self.cursor = self.cursor.or(self.chosen.as_ref().map(|it| it.origin));
        }
        match (gesture, self.cursor) {
            (Gesture::Go(way), None) => return Ok(level.stride(position, way, false)),
            (Gesture::Dash(way), None) => return Ok(level.stride(position, way, true)),
            (Gesture::Go(way), Some(_)) => self.move_cursor(way, 1, level.board()),
            (Gesture::Dash(way), Some(_)) => self.move_cursor(way, CURSOR_LEAP, level.board()),
            (Gesture::Select, None) => self.cursor = Some(position.player()),
            (Gesture::Select, Some(square)) => return self.point_at(square, history),
            (Gesture::NextPiece, cursor) => {
                self.cursor = next_piece::<G>(position, cursor.unwrap_or_default());
            }
            (Gesture::Swipe { .. }, _) => {}
            (Gesture::Drop(_), _) if self.chosen.is_none() => {}
            (Gesture::Press(square) | Gesture::Drop(square), _) => {
                self.cursor = None;
                return self.point_at(square, history);
            }
        }
        Ok(Vec::new())
    }

    /// Finds the destinations at which the coach would give its warning.
    fn find_dead_ends(&mut self, coach: &Coach<G>) {
        let Some(chosen) = self.chosen.as_mut().filter(|it| it.dead_ends.is_none()) else {
            return;
        };
        let mut nearest = chosen.destinations.clone();
        nearest.sort_by_key(|&at| chosen.origin.manhattan_distance(at));
        let mut far = nearest.split_off(MOST_TESTED.min(nearest.len()));
        let dead_squares = coach.level().dead_squares(coach.inspector());
        far.retain(|&at| dead_squares.as_ref().is_some_and(|dead| dead[at]));
        nearest.retain(|&at| {
            chosen
                .trips
                .position_at(at)
                .is_some_and(|end| coach.warning(&end).is_some())
        });
        let mut dead_ends = [nearest, far].concat();
        dead_ends.sort_unstable();
        chosen.dead_ends = Some(dead_ends);
    }

    fn legend(&self) -> Option<&'static str> {
        let dead_ends = self.chosen.as_ref()?.dead_ends.as_deref();
        Some(match dead_ends.unwrap_or_default() {
            [] => "The box can go to any dot.",
            _ => "The box can go to any dot or x. An x is sure to lose, and a dot still may.",
        })
    }

    fn marks(&self, _: &History<G>) -> Marks {
        let mut marks = Vec::new();
        if let Some(chosen) = &self.chosen {
            let dead_ends = chosen.dead_ends.as_deref().unwrap_or_default();
            marks.extend(
                chosen
                    .destinations
                    .iter()
                    .map(|at| match dead_ends.binary_search(at) {
                        Ok(_) => (*at, Mark::Dot(Tone::Loss)),
                        Err(_) => (*at, Mark::Dot(Tone::Hand)),
                    }),
            );
            marks.push((chosen.origin, Mark::Piece(Tone::Hand)));
        }
        marks.extend(self.cursor.map(|at| (at, Mark::Cursor)));
        marks
    }
}

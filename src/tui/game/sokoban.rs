//! Steering and showing Sokoban.

use std::iter;
use std::time::Duration;

use super::{Gesture, Intent, Moment, Playable, Shortener, next_piece};
use crate::grid::{Direction, Grid, Square};
use crate::play::{History, Trip};
use crate::puzzle::Puzzle;
use crate::sokoban::path::{self, Trips};
use crate::sokoban::{Level, Step, solver};
use crate::tui::board::{Mark, Scene, SokobanScene};
use crate::tui::keymap::{Action, Command};

const WALK_TIME: Duration = Duration::from_millis(45);
/// Slower than a walk, since the pushes are what there is to learn from.
const PUSH_TIME: Duration = Duration::from_millis(90);
/// How far a dash moves the cursor.
const CURSOR_LEAP: usize = 5;

#[derive(Default)]
pub struct Hand {
    cursor: Option<Square>,
    chosen: Option<(Square, Trips)>,
}

impl Hand {
    /// Acts on a square: chooses its box, sends the chosen box there, or walks there.
    fn point_at(&mut self, square: Square, history: &History<Level>) -> Intent<Direction> {
        let (level, position) = (history.level(), history.position());
        match &self.chosen {
            Some((origin, _)) if *origin == square => self.chosen = None,
            _ if position.has_box(square) => {
                let trips = Trips::new(level, position, square);
                if !level.cells().squares().any(|at| trips.reaches(at)) {
                    return Err("that box cannot be pushed just now".into());
                }
                self.chosen = Some((square, trips));
            }
            Some((_, trips)) => {
                let moves = trips.moves_to(square);
                return moves.ok_or("the box can reach only the dotted squares".into());
            }
            None if square == position.player() => self.cursor = None,
            None => {
                let moves = path::walk(level, position, square);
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

impl Playable for Level {
    type Hand = Hand;

    const GUIDE: &str = "Push every box onto a goal. You can push one box at a time, and never \
        pull. With the mouse, click a square to walk there, or click a box and then one of the \
        dotted squares to send it there. Paste a level to play it, or moves to make them.\n\n\
        Stuck? The hint marks the box to push, and shows where if you ask again. If the level \
        can no longer be won, it names the push that lost it.";
    const MOVES_ARE_STEPS: bool = true;
    const SHORTENER: Option<Shortener<Self>> = Some(solver::shorten);

    fn dimensions(&self) -> (u8, u8) {
        (self.width(), self.height())
    }

    fn caveat(&self) -> Option<&'static str> {
        let text = "Every box starts on a goal. To win, push at least one and bring them all back.";
        (self.start().boxes_off_goal() == 0).then_some(text)
    }

    fn commands(hand: &Hand) -> Vec<Command> {
        let next_box = Command::extra([Action::NextPiece], "go to the next box");
        if !Self::is_busy(hand) {
            return vec![
                Command::main(Action::GO, "move"),
                Command::extra(Action::DASH, "run"),
                Command::extra([Action::Select], "point with a cursor"),
                next_box,
            ];
        }
        let select = match hand.chosen {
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

    fn steer(hand: &mut Hand, history: &History<Self>, gesture: Gesture) -> Intent<Direction> {
        let (level, position) = (history.level(), history.position());
        if let (None, Some((origin, _))) = (hand.cursor, &hand.chosen)
            && !matches!(gesture, Gesture::Press(_) | Gesture::Drop(_))
        {
            hand.cursor = Some(*origin);
        }
        match (gesture, hand.cursor) {
            (Gesture::Swipe { .. }, _) => return Ok(vec![]),
            (Gesture::Go(direction), None) => return Ok(vec![direction]),
            (Gesture::Dash(direction), None) => {
                let line = iter::successors(Some(position.player()), |at| Some(at.step(direction)));
                let is_clear = |&at: &Square| level.is_inside(at) && !position.has_box(at);
                return Ok(vec![
                    direction;
                    line.skip(1).take_while(is_clear).count().max(1)
                ]);
            }
            (Gesture::Go(direction), Some(_)) => hand.move_cursor(direction, 1, level),
            (Gesture::Dash(direction), Some(_)) => hand.move_cursor(direction, CURSOR_LEAP, level),
            (Gesture::Select, None) => hand.cursor = Some(position.player()),
            (Gesture::Select, Some(square)) => return hand.point_at(square, history),
            (Gesture::NextPiece, cursor) => {
                hand.cursor = next_piece::<Self>(position, cursor.unwrap_or_default());
            }
            (Gesture::Drop(_), _) if hand.chosen.is_none() => {}
            (Gesture::Press(square) | Gesture::Drop(square), _) => {
                hand.cursor = None;
                return hand.point_at(square, history);
            }
        }
        Ok(Vec::new())
    }

    fn is_busy(hand: &Hand) -> bool {
        hand.cursor.is_some() || hand.chosen.is_some()
    }

    fn release(hand: &mut Hand, _: &History<Self>, _: Option<Square>) {
        *hand = Hand::default();
    }

    fn hand_marks(hand: &Hand, history: &History<Self>) -> Vec<(Square, Mark)> {
        let mut marks = Vec::new();
        if let Some((origin, trips)) = &hand.chosen {
            let reached = history
                .level()
                .cells()
                .squares()
                .filter(|&at| trips.reaches(at));
            marks.extend(reached.map(|at| (at, Mark::Reachable)));
            marks.push((*origin, Mark::Chosen));
        }
        marks.extend(hand.cursor.map(|at| (at, Mark::Cursor)));
        marks
    }

    fn trip_marks(trip: &Trip, mut path: Vec<(Square, Mark)>) -> Vec<(Square, Mark)> {
        let end = trip.route.last();
        path.retain(|(at, _)| Some(at) != end);
        path.extend(end.map(|&at| (at, Mark::Ghost)));
        path
    }

    fn duration(step: Step) -> Duration {
        if step.pushed { PUSH_TIME } else { WALK_TIME }
    }

    fn dead_squares(&self, inspector: &Self::Inspector) -> Option<Grid<bool>> {
        let is_dead = |at| self.is_inside(at) && inspector.is_dead_square(at);
        Some(Grid::from_fn(self.width(), self.height(), is_dead))
    }

    fn figures(moment: &Moment<Self>) -> Vec<(&'static str, String)> {
        let boxes = moment.level.box_count();
        let placed = boxes - moment.position.boxes_off_goal();
        vec![
            ("Moves", moment.played.len().to_string()),
            ("Pushes", moment.position.pushes().to_string()),
            ("Placed", format!("{placed}/{boxes}")),
        ]
    }

    fn scene(moment: Moment<'_, Self>) -> impl Scene {
        let mut scene = SokobanScene::new(moment.level, moment.position);
        // A winner turns to face the player.
        let last = moment
            .played
            .last()
            .filter(|_| !moment.level.is_won(moment.position));
        let latest = moment.moving.map(|it| it.0).or(last.copied());
        scene.facing = latest.map_or(scene.facing, |step| step.direction);
        scene.has_ghosts = moment.has_ghosts;
        scene.stride = moment.moving;
        scene.dead_squares = moment.dead_squares;
        scene.focus = moment.pointer.unwrap_or(scene.focus);
        scene.marks = moment.marks;
        scene
    }
}

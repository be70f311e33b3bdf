//! Steering and showing Fling.

mod cursor;
mod hand;

use std::time::Duration;

use super::playable::{Moment, Playable, Shortener};
use crate::fling::{Board, Flung, Roll};
use crate::grid::{Grid, Square};
use crate::play::Trip;
use crate::tui::board::{FlingScene, Mark, Mood, Place, Scene, Tone};
use hand::BallHand;

/// The time that a ball takes to roll one square.
const ROLL_TIME: Duration = Duration::from_millis(50);
/// Passing the blow on takes as long as rolling this many squares, so that the knock is seen.
const KNOCK: f32 = 0.8;
/// So does falling out of sight, once over the edge.
const FALL: f32 = 4.0;
/// A ball tips over when this much of it is still on the board, so the fall shows in any window.
const OVERHANG: f32 = 0.6;

impl Playable for Board {
    type Hand = BallHand;

    const GUIDE: &str = "Fling balls into each other until only one is left. A flung ball stops \
        just short of the ball that it hits, the blow passes along the line, and the last ball \
        rolls off. You cannot fling a ball at its neighbour, or at nothing.\n\n\
        With the mouse, swipe a ball the way that it should go.\n\n\
        Stuck? A hint gives a clue first. Ask again for the ball to fling, and again for its way. \
        If the board can no longer be won, the hint names the fling that lost it.";
    const IS_MAZE: bool = false;
    const HAS_STAR_BANNER: bool = true;
    const MOVES_ARE_STEPS: bool = false;
    const SHORTENER: Option<Shortener<Self>> = None;

    fn dimensions(&self) -> (u8, u8) {
        (self.width(), self.height())
    }

    fn trip_marks(trip: &Trip, mut path: Vec<(Square, Mark)>) -> Vec<(Square, Mark)> {
        path.extend(
            trip.struck
                .iter()
                .map(|&ball| (ball, Mark::Target(Tone::Hint))),
        );
        path
    }

    fn duration(flung: Flung) -> Duration {
        ROLL_TIME.mul_f32(legs(flung).map(|leg| leg.time).sum())
    }

    fn dead_squares(&self, (): &()) -> Option<Grid<bool>> {
        None
    }

    fn figures(moment: &Moment<Self>) -> Vec<(&'static str, String)> {
        vec![
            ("Balls", moment.position.ball_count().to_string()),
            ("Flings", moment.played.len().to_string()),
        ]
    }

    fn scene(moment: Moment<'_, Self>) -> impl Scene {
        let mut table = FlingScene::new(*moment.level);
        for &flung in moment.played {
            roll(&mut table, flung, f32::INFINITY);
        }
        if let Some((flung, part)) = moment.moving {
            let whole: f32 = legs(flung).map(|leg| leg.time).sum();
            roll(&mut table, flung, part * whole);
        }
        let is_alone = moment.position.ball_count() == 1;
        for ball in &mut table.balls {
            ball.is_ghost = moment.has_ghosts;
            let is = |mark| {
                moment
                    .marks
                    .iter()
                    .any(|it| it.1 == mark && ball.place == it.0.into())
            };
            if is_alone {
                ball.mood = Mood::Delighted;
            } else if is(Mark::Piece(Tone::Hand))
                || is(Mark::Target(Tone::Hint))
                || is(Mark::Target(Tone::Hand))
            {
                ball.mood = Mood::Eager;
            } else if is(Mark::Piece(Tone::Loss)) {
                ball.mood = Mood::Sad;
            }
        }
        table.focus = moment.pointer.unwrap_or_default();
        table.marks = moment.marks;
        table
    }
}

/// One ball's share of a fling. Time is counted in squares rolled.
struct Leg {
    roll: Roll,
    distance: f32,
    time: f32,
}

fn legs(flung: Flung) -> impl Iterator<Item = Leg> {
    flung.rolls().into_iter().map(move |roll| {
        let line =
            std::iter::successors(Some(roll.from), |at| Some(at.step(flung.fling.direction)));
        let short_of_the_end = |&at: &Square| flung.before.contains(at) && Some(at) != roll.to;
        let squares = line.take_while(short_of_the_end).count() as f32;
        let (distance, pause) = match roll.to {
            Some(_) => (squares, KNOCK),
            None => (squares - OVERHANG, FALL),
        };
        let time = distance + pause;
        Leg {
            roll,
            distance,
            time,
        }
    })
}

/// Moves the balls to where they are this long into a fling. Each keeps its colour and its face.
fn roll(table: &mut FlingScene, flung: Flung, mut time: f32) {
    for leg in legs(flung) {
        let start = Place::from(leg.roll.from);
        let found = table.balls.iter().position(|ball| ball.place == start);
        let Some(index) = found.filter(|_| time > 0.0) else {
            return;
        };
        let ball = &mut table.balls[index];
        let rolled = time.min(leg.distance);
        if time < leg.time {
            let was_flung = leg.roll.from == flung.fling.ball;
            ball.mood = if was_flung { Mood::Eager } else { Mood::Dizzy };
        }
        if leg.roll.to.is_none() {
            if time >= leg.time {
                table.balls.remove(index);
                return;
            }
            ball.fallen = (time - rolled) / FALL;
        }
        ball.place = ball.place.shifted(flung.fling.direction, rolled);
        time -= leg.time;
    }
}

#[cfg(test)]
mod tests {

    use super::*;

    use crate::puzzle::Puzzle;

    #[test]
    fn balls_keep_their_looks_as_they_roll() {
        let board = Board::drawn("O..OO..O");
        let fling = board.flings().next().unwrap();
        let mut table = FlingScene::new(board);
        roll(
            &mut table,
            board.apply(&mut { board }, fling).unwrap(),
            f32::INFINITY,
        );
        let balls = table.balls.iter().map(|it| (it.identity, it.place.column));
        assert_eq!(balls.collect::<Vec<_>>(), [(0, 2.0), (1, 3.0), (2, 6.0)]);
    }
}

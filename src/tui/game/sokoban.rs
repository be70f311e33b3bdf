//! Steering and showing Sokoban.

use std::iter;
use std::time::Duration;

use super::box_hand::{BoxGame, BoxHand};
use super::playable::{Moment, Playable, Shortener};
use crate::grid::{Direction, Grid, Square};
use crate::play::Trip;
use crate::puzzle::Puzzle;
use crate::sokoban::path::Trips;
use crate::sokoban::{Level, Position, Step, solver};
use crate::tui::board::{Mark, Scene, SokobanScene, Tone};

const WALK_TIME: Duration = Duration::from_millis(45);
/// Slower than a walk, since the pushes are what there is to learn from.
const PUSH_TIME: Duration = Duration::from_millis(90);

impl BoxGame for Level {
    const STUCK: &str = "that box cannot be pushed just now";
    const STRIDES: [&str; 2] = ["move", "run"];

    fn board(&self) -> &Level {
        self
    }

    fn trips(&self, position: &Position, origin: Square) -> Trips {
        Trips::new(self, position, origin)
    }

    fn send(&self, _: &Position, trips: &Trips, to: Square) -> Option<Vec<Direction>> {
        trips.moves_to(to)
    }

    /// A dash runs as far as the way is clear.
    fn stride(&self, position: &Position, way: Direction, is_dash: bool) -> Vec<Direction> {
        let line = iter::successors(Some(position.player()), |at| Some(at.step(way)));
        let is_clear = |&at: &Square| is_dash && self.is_inside(at) && !position.has_box(at);
        vec![way; line.skip(1).take_while(is_clear).count().max(1)]
    }
}

impl Playable for Level {
    type Hand = BoxHand;

    const GUIDE: &str = "Push every box onto a goal. You can push one box at a time, and never pull.\n\n\
        With the mouse, click a square to walk there, or drag a box to where it should go.\n\n\
        Stuck? A hint gives a clue first. Ask again for the box to push, and again for its path. \
        If the level can no longer be won, the hint names the push that lost it.";
    const MOVES_ARE_STEPS: bool = true;
    const IS_MAZE: bool = true;
    const SHORTENER: Option<Shortener<Self>> = Some(solver::shorten);

    fn dimensions(&self) -> (u8, u8) {
        (self.width(), self.height())
    }

    fn caveat(&self) -> Option<&'static str> {
        let text = "Every box starts on a goal. To win, push at least one and bring them all back.";
        (self.start().boxes_off_goal() == 0).then_some(text)
    }

    fn trip_marks(trip: &Trip, mut path: Vec<(Square, Mark)>) -> Vec<(Square, Mark)> {
        let end = trip.route.last();
        path.retain(|(at, _)| Some(at) != end);
        path.extend(end.map(|&at| (at, Mark::Ghost(Tone::Hint))));
        path
    }

    fn duration(step: Step) -> Duration {
        if step.pushed { PUSH_TIME } else { WALK_TIME }
    }

    fn dead_squares(&self, inspector: &Self::Inspector) -> Option<Grid<bool>> {
        dead_squares(self, |at| inspector.is_dead_square(at))
    }

    fn figures(moment: &Moment<Self>) -> Vec<(&'static str, String)> {
        box_figures(moment, "Pushes")
    }

    fn scene(moment: Moment<'_, Self>) -> impl Scene {
        box_scene(moment, Some)
    }
}

pub(super) fn dead_squares(level: &Level, is_dead: impl Fn(Square) -> bool) -> Option<Grid<bool>> {
    let is_dead = |at| level.is_inside(at) && is_dead(at);
    Some(Grid::from_fn(level.width(), level.height(), is_dead))
}

pub(super) fn box_figures<G: BoxGame>(
    moment: &Moment<G>,
    pushes: &'static str,
) -> Vec<(&'static str, String)> {
    let boxes = moment.level.board().box_count();
    let placed = boxes - moment.position.boxes_off_goal();
    vec![
        ("Moves", moment.played.len().to_string()),
        (pushes, moment.position.pushes().to_string()),
        ("Placed", format!("{placed}/{boxes}")),
    ]
}

/// `step` gives the footstep that shows a move, if one does.
pub(super) fn box_scene<G: BoxGame>(
    moment: Moment<'_, G>,
    step: fn(G::Played) -> Option<Step>,
) -> SokobanScene<'_> {
    let mut scene = SokobanScene::new(moment.level.board(), moment.position);
    // A winner turns to face the player.
    let last = moment
        .played
        .last()
        .filter(|_| !moment.level.is_won(moment.position));
    let latest = moment
        .moving
        .map(|it| it.0)
        .or(last.copied())
        .and_then(step);
    scene.facing = latest.map_or(scene.facing, |step| step.direction);
    scene.has_ghosts = moment.has_ghosts;
    scene.stride = moment
        .moving
        .and_then(|(played, part)| Some((step(played)?, part)));
    scene.dead_squares = moment.dead_squares;
    scene.focus = moment.pointer.unwrap_or(scene.focus);
    scene.marks = moment.marks;
    scene
}

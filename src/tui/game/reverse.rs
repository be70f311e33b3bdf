//! Steering and showing Sokoban in reverse mode.

use std::iter;
use std::time::Duration;

use super::box_hand::{BoxGame, BoxHand};
use super::marks::Marks;
use super::playable::{Moment, Playable, Shortener};
use super::sokoban::{box_figures, box_scene, dead_squares};
use crate::grid::{Direction, Grid, Square};
use crate::play::Trip;
use crate::sokoban::path::Trips;
use crate::sokoban::reverse::{BackMove, PullInspector, Reverse};
use crate::sokoban::{Level, Position, Step};
use crate::tui::board::{Mark, Scene};

/// A move as the footstep that shows it. A jump has none.
fn step(played: BackMove) -> Option<Step> {
    let (direction, pushed) = (played.direction()?, played.is_pull());
    Some(Step { direction, pushed })
}

impl BoxGame for Reverse {
    const STUCK: &str = "that box cannot be pulled just now";
    const STRIDES: [&str; 2] = ["pull", "step without pulling"];

    fn board(&self) -> &Level {
        Reverse::board(self)
    }

    fn trips(&self, position: &Position, origin: Square) -> Trips {
        Trips::pulled(self.board(), position, origin)
    }

    fn send(&self, position: &Position, trips: &Trips, to: Square) -> Option<Vec<BackMove>> {
        self.pulls(position, trips.pushes_to(to)?)
    }

    /// A step pulls the box behind it, unless it is a dash. Until the first pull, a step that is
    /// blocked jumps to the next free square that way.
    fn stride(&self, position: &Position, way: Direction, is_dash: bool) -> Vec<BackMove> {
        let player = position.player();
        let line = iter::successors(Some(player.step(way)), |at| Some(at.step(way)));
        let mut ahead = line.take_while(|&at| self.board().cells().contains(at));
        let landing = ahead.find(|&at| self.is_free(position, at));
        let can_pull = position.has_box(player.step(way.opposite())) && !position.has_box(player);
        vec![match landing {
            Some(to) if to != player.step(way) && position.pushes() == 0 => {
                BackMove::jump(player, to)
            }
            _ if can_pull && !is_dash => BackMove::Pull(way),
            _ => BackMove::Walk(way),
        }]
    }
}

impl Playable for Reverse {
    type Hand = BoxHand;

    const GUIDE: &str = "In reverse mode the level starts finished, and you pull the boxes back to \
        where they began, which are now the goals. A step away from a box pulls it, unless you hold \
        Shift. Until your first pull you can jump: click any free square, or step into a wall or a \
        box to hop over it.\n\n\
        You need not get all the way. As soon as the position is one that any of your forward lines \
        has reached, the two can be joined into a solution.";
    const MOVES_ARE_STEPS: bool = true;
    const IS_MAZE: bool = true;
    const UNDO_PUSH_LABEL: &str = "undo, redo a pull";
    const SHORTENER: Option<Shortener<Self>> = None;

    fn dimensions(&self) -> (u8, u8) {
        self.board().dimensions()
    }

    fn trip_marks(trip: &Trip, path: Marks) -> Marks {
        Level::trip_marks(trip, path)
    }

    fn duration(played: BackMove) -> Duration {
        step(played).map_or(Duration::ZERO, Level::duration)
    }

    fn dead_squares(&self, inspector: &PullInspector) -> Option<Grid<bool>> {
        dead_squares(self.board(), |at| inspector.is_dead_square(at))
    }

    fn figures(moment: &Moment<Self>) -> Vec<(&'static str, String)> {
        box_figures(moment, "Pulls")
    }

    fn scene(moment: Moment<'_, Self>) -> impl Scene {
        let (home, position) = (moment.level.home(), moment.position);
        let is_clear = position.player() != home && !position.has_box(home);
        let mut scene = box_scene(moment, step);
        scene.marks.extend(is_clear.then_some((home, Mark::Star)));
        scene.is_pulling = true;
        scene
    }
}

//! The picture of a history. Moves are made at once and only the picture lags, so cutting an
//! animation short can lose nothing.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::marks::Marks;
use super::playable::Moment;
use super::{Playable, view_labels};
use crate::grid::{Grid, Orientation, Square};
use crate::play::History;
use crate::recipe::{Difficulty, Recipe};
use crate::tui::board::{Mark, Viewport};
use crate::tui::context::Context;
use crate::tui::theme::Theme;
use crate::tui::widget::Hud;

/// Sixty frames a second, and only while something moves.
const FRAME: Duration = Duration::from_millis(16);
/// A long trip is sped up to fit in this time.
const LONGEST_MOTION: Duration = Duration::from_secs(2);
/// More moves than this would be a blur, so they are not animated.
const MOST_MOVES: usize = 2000;
const CELEBRATION: Duration = Duration::from_millis(1200);
/// How long each scattering of sparks lasts.
const TWINKLE: Duration = Duration::from_millis(120);
/// One square in this many has a spark.
const SPARK_SPACING: usize = 5;
/// Nearly every upright board would gain a little from a turn, which is not worth a word.
const GAIN_WORTH_OFFERING: f32 = 1.25;

pub struct BoardView<G: Playable> {
    level: G,
    pub dead_squares: Option<Grid<bool>>,
    pub has_ghosts: bool,
    motion: Option<Motion>,
    viewport: Viewport,
    orientation: Orientation,
    /// The level as it is seen.
    oriented: G,
    /// The width of a tile when the board was last drawn, and what a quarter turn would have made it.
    tile_sizes: [u16; 2],
}

/// The moves from `first` on are being shown, and then a celebration if they won.
struct Motion {
    first: usize,
    started: Instant,
    length: Duration,
    ends: Instant,
}

impl<G: Playable> BoardView<G> {
    pub fn new(level: &G) -> Self {
        Self {
            oriented: level.clone(),
            orientation: Orientation::default(),
            tile_sizes: [0; 2],

            level: level.clone(),
            dead_squares: None,
            has_ghosts: false,
            motion: None,
            viewport: Viewport::default(),
        }
    }

    /// Turned as the player last had this level.
    pub fn as_saved(level: &G, context: &Context) -> Self {
        let mut view = Self::new(level);
        view.orient_as_saved(context);
        view
    }

    pub fn level(&self) -> &G {
        &self.level
    }

    pub fn orient_as_saved(&mut self, context: &Context) {
        self.orient(context.progress.orientation(self.level.view_id()));
    }

    pub fn orient(&mut self, orientation: Orientation) {
        if orientation != self.orientation {
            self.orientation = orientation;
            self.oriented = self.level.oriented(orientation);
        }
    }

    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    pub fn can_enlarge(&self) -> bool {
        self.tile_sizes[1] > self.tile_sizes[0]
    }

    /// Whether a turn would gain enough to be offered unasked. A Fling board is all but square, so
    /// it would gain a size in one window and lose it in the next.
    pub fn is_worth_turning(&self) -> bool {
        let [now, turned] = self.tile_sizes.map(f32::from);
        G::IS_MAZE && self.can_enlarge() && turned >= now * GAIN_WORTH_OFFERING
    }

    /// Shows the moves from index `first` on being made, this many times faster than usual.
    pub fn animate(&mut self, history: &History<G>, first: usize, speed: f32) {
        let moves = &history.played()[first..];
        let natural = moves.iter().take(MOST_MOVES).map(|&it| G::duration(it));
        let length = natural.sum::<Duration>().min(LONGEST_MOTION).div_f32(speed);
        let encore = CELEBRATION * history.is_won().into();
        let started = Instant::now();
        self.motion = (moves.len() <= MOST_MOVES).then_some(Motion {
            first,
            started,
            length,
            ends: started + length + encore,
        });
    }

    /// Jumps to the end of any animation. Call it before changing the history.
    pub fn settle(&mut self) {
        self.motion = None;
    }

    /// Whether the picture is still behind the history.
    pub fn is_moving(&self) -> bool {
        self.rests_at() > Instant::now()
    }

    /// When the picture will have caught up.
    pub fn rests_at(&self) -> Instant {
        let motion = self.motion.as_ref();
        motion.map_or_else(Instant::now, |motion| motion.started + motion.length)
    }

    pub fn square_at(&self, mouse: Position) -> Option<Square> {
        let seen = self.viewport.square_at(mouse)?;
        Some(
            self.orientation
                .inverse()
                .square(seen, self.oriented.dimensions()),
        )
    }

    /// How many moves have been shown, and how far along the next one is.
    fn shown(&self, played: &[G::Played]) -> (usize, Option<(G::Played, f32)>) {
        if let Some(motion) = &self.motion {
            let times = played[motion.first..]
                .iter()
                .map(|&it| G::duration(it).as_secs_f32());
            let part = motion.started.elapsed().div_duration_f32(motion.length);
            let mut clock = part * times.clone().sum::<f32>();
            for (time, index) in times.zip(motion.first..) {
                if clock < time {
                    return (index, Some((played[index], clock / time)));
                }
                clock -= time;
            }
        }
        (played.len(), None)
    }

    /// A different scattering every moment, thinning out as the celebration ends.
    fn sparks(&self, (width, height): (u8, u8)) -> Vec<(Square, Mark)> {
        let Some(motion) = &self.motion else {
            return Vec::new();
        };
        let left = motion.ends.saturating_duration_since(Instant::now());
        let mut dice = Recipe {
            difficulty: Difficulty::nearest(1),
            seed: left.div_duration_f32(TWINKLE) as u64,
        }
        .dice();
        let squares = usize::from(width) * usize::from(height);
        let count = (squares / SPARK_SPACING) as f32 * left.div_duration_f32(CELEBRATION);
        let mut below = |bound: u8| dice.below(bound.into()) as u8;
        let spark = |_| (Square::new(below(height), below(width)), Mark::Spark);
        (0..count.ceil() as usize).map(spark).collect()
    }

    /// Draws the board with these marks, which wait until it is at rest, and with the game's own
    /// counts ahead of the hud's figures.
    pub fn draw(
        &mut self,
        history: &History<G>,
        mut hud: Hud,
        marks: (Marks, Option<Square>),
        area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) {
        if self.motion.is_some() {
            context.alarm.set_in(FRAME);
        }
        self.motion.take_if(|motion| motion.ends <= Instant::now());

        let (theme, size) = (&context.theme, self.level.dimensions());
        let mut viewport = std::mem::take(&mut self.viewport);
        let labels = || view_labels::labels(G::GAME, size, self.orientation);
        viewport.labels = context.settings.coordinates.then(labels);
        hud.figures
            .extend(view_labels::name(self.orientation).map(|name| ("View", name)));
        self.with_moment(history, marks, |moment| {
            hud.figures.splice(0..0, G::figures(&moment));
            hud.draw(&G::scene(moment), &mut viewport, area, buffer, theme);
        });
        let was_worth_turning = self.is_worth_turning();
        self.tile_sizes = [self.orientation, self.orientation.rotated()]
            .map(|it| Hud::tile_size(it.size(size), &viewport, area, theme));
        // The offer to turn the board has come or gone, so this frame is out of date already.
        if self.is_worth_turning() != was_worth_turning {
            context.alarm.set_in(FRAME);
        }
        self.viewport = viewport;
    }

    /// Draws the board alone, with tiles as small as it takes.
    pub fn draw_preview(
        &self,
        history: &History<G>,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        self.with_moment(history, Default::default(), |moment| {
            Viewport::preview().draw(&G::scene(moment), area, buffer, theme);
        });
    }

    /// Shows `draw` this instant as the player is to see it.
    fn with_moment(
        &self,
        history: &History<G>,
        (mut marks, mut pointer): (Marks, Option<Square>),
        draw: impl FnOnce(Moment<G>),
    ) {
        let (level, played) = (&self.level, history.played());
        let (shown, moving) = self.shown(played);
        let mut position = history.position().clone();
        for &later in played[shown..].iter().rev() {
            level.undo(&mut position, later);
        }
        if moving.is_some() {
            marks.retain(|it| it.1.lasts());
            pointer = None;
        } else if history.is_won() {
            marks.extend(self.sparks(level.dimensions()));
        }
        let orientation = self.orientation;
        let square = |at| orientation.square(at, level.dimensions());
        let mark =
            |(at, mark): (_, Mark)| (square(at), mark.turned(|way| orientation.direction(way)));
        let turn = |played| G::oriented_move(played, orientation);
        let mut played = Cow::from(&played[..shown]);
        if orientation != Orientation::default() {
            played = played.iter().copied().map(turn).collect();
            position = G::oriented_position(&position, orientation);
        }
        draw(Moment {
            level: &self.oriented,
            position: &position,
            played: &played,
            moving: moving.map(|(played, part)| (turn(played), part)),
            marks: marks.into_iter().map(mark).collect(),
            pointer: pointer.map(square),
            dead_squares: self
                .dead_squares
                .as_ref()
                .map(|it| orientation.grid(it))
                .as_ref(),
            has_ghosts: self.has_ghosts,
        });
    }
}

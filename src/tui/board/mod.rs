//! The two games' boards as pictures. A [`Scene`] says what is on each square, and a [`Viewport`]
//! chooses the size of the tiles and draws it. Nothing here knows the rules.

mod canvas;
mod fling;
mod poster;
mod sokoban;
mod sprite;
mod viewport;

use ratatui::style::Modifier;

pub use canvas::Place;
pub use fling::{Ball, FlingScene, Mood};
pub use poster::Poster;
pub use sokoban::SokobanScene;
pub use sprite::{Sprite, parse as parse_sprites};
pub use viewport::{Labels, Viewport};

use crate::grid::{Direction, Square};
use crate::tui::theme::{Ink, Shade};
use canvas::Canvas;

pub trait Scene {
    /// Width and height, in squares.
    fn size(&self) -> (u8, u8);

    /// The square that a scrolling view keeps in sight.
    fn focus(&self) -> Square;

    fn paint(&self, canvas: &mut Canvas, visible: &[Square]);
}

/// Something shown on a square, over and above what stands there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Cursor,
    /// The piece that the player has picked up.
    Chosen,
    /// A square that the chosen piece can reach.
    Reachable,
    /// A square that it can reach, but only by losing the level.
    ReachableDead,
    /// A way that the chosen piece can go.
    Option(Direction),
    /// The piece that a hint is about.
    Hint,
    /// A square that the hinted piece passes through.
    Path(Direction),
    /// The way that the hinted box is pushed first, shown on the box.
    Push(Direction),
    /// Where the hinted piece ends up.
    Ghost,
    /// A ball that the hinted fling hits.
    Hit,
    /// At fault, in a lost position or an invalid level.
    Blame,
    /// The other piece or place that a hint is about.
    Star,
    /// Floor that a hint opens.
    Opened,
    /// The squares that a loss is about.
    LostArea,
    /// A piece that has no part in a loss.
    Dim,
    /// A square on the way of a move that was a mistake, and the square where it is crossed out.
    WrongPath(Direction),
    Cross,
    Spark,
}

impl Mark {
    /// Whether it is still true while pieces are moving.
    pub fn lasts(self) -> bool {
        matches!(self, Self::LostArea | Self::Dim)
    }

    /// The same mark in a view that turns each direction so.
    pub fn turned(self, turn: impl Fn(Direction) -> Direction) -> Self {
        match self {
            Self::Option(way) => Self::Option(turn(way)),
            Self::Path(way) => Self::Path(turn(way)),
            Self::Push(way) => Self::Push(turn(way)),
            Self::WrongPath(way) => Self::WrongPath(turn(way)),
            other => other,
        }
    }

    fn ink(self) -> Ink {
        match self {
            Self::Cursor => Ink::Cursor,
            Self::Chosen | Self::Reachable | Self::Option(_) => Ink::Chosen,
            Self::Spark | Self::Star => Ink::Accent,
            Self::Hint | Self::Path(_) | Self::Push(_) | Self::Ghost | Self::Hit | Self::Opened => {
                Ink::Hint
            }
            Self::Blame
            | Self::ReachableDead
            | Self::LostArea
            | Self::WrongPath(_)
            | Self::Cross => Ink::Danger,
            Self::Dim => Ink::Floor,
        }
    }

    /// The part that lies on the floor, under any piece.
    fn paint_below(self, canvas: &mut Canvas, at: Square) {
        match self {
            Self::Cursor | Self::Chosen | Self::Hint | Self::Hit | Self::Blame => {
                canvas.fill(at, self.ink(), Shade::Dark)
            }
            Self::Opened | Self::LostArea => {
                canvas.fill(at, self.ink(), Shade::Dark);
                canvas.stamp(at, "shade", self.ink());
            }
            _ => {}
        }
    }

    fn paint_above(self, canvas: &mut Canvas, at: Square) {
        const ARROWS: [&str; 4] = ["arrow_up", "arrow_left", "arrow_right", "arrow_down"];
        let ink = self.ink();
        match self {
            Self::Cursor | Self::Chosen | Self::Hint | Self::Blame => {
                canvas.ring(at, ink, Shade::Middle);
            }
            Self::Hit => canvas.ring(at, ink, Shade::Dark),
            Self::Option(way) | Self::Path(way) | Self::WrongPath(way) => {
                canvas.stamp(at, ARROWS[way as usize], ink)
            }
            Self::Reachable => canvas.stamp(at, "dot", ink),
            Self::Ghost => canvas.stamp(at, "ghost", ink),
            Self::Spark => canvas.stamp(at, "spark", ink),
            Self::Star => canvas.stamp_piece(at, "star", ink),
            Self::Cross | Self::ReachableDead => canvas.stamp(at, "cross", ink),
            Self::Opened | Self::LostArea | Self::Dim | Self::Push(_) => return,
        }
        let emphasis = match self {
            Self::Cursor => Modifier::REVERSED | Modifier::UNDERLINED,
            Self::Chosen | Self::Hint | Self::Blame | Self::Star if !canvas.has_color() => {
                Modifier::REVERSED
            }
            Self::Hit => Modifier::UNDERLINED,
            _ => Modifier::empty(),
        };
        canvas.emphasize(at, emphasis | Modifier::BOLD);
    }
}

/// Lays one square of a chequered floor.
fn paint_floor(canvas: &mut Canvas, at: Square, ink: Ink) {
    let shades = [Shade::Middle, Shade::Light];
    canvas.fill(at, ink, shades[usize::from((at.row ^ at.column) & 1)]);
}

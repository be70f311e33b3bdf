//! The display list: what a board looks like, as sprites in the order of their drawing. It is the
//! same whether half blocks, characters or an image will show it.

use crate::grid::{Direction, Square};
use crate::tui::art::{Ink, Shade, Sprite};

/// A place on a board, in squares. A piece in motion is between them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub row: f32,
    pub column: f32,
}

impl From<Square> for Place {
    fn from(square: Square) -> Self {
        Self {
            row: square.row.into(),
            column: square.column.into(),
        }
    }
}

impl Place {
    pub fn shifted(self, direction: Direction, squares: f32) -> Self {
        let (down, right) = direction.offset();
        Self {
            row: self.row + squares * f32::from(down),
            column: self.column + squares * f32::from(right),
        }
    }
}

/// What is on a square, besides its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occupant {
    Nothing,
    Goal,
    Wall,
    Box,
    BoxOnGoal,
    Ball,
    Player,
}

impl Occupant {
    pub fn is_piece(self) -> bool {
        matches!(self, Self::Box | Self::BoxOnGoal | Self::Ball)
    }
}

/// What a sprite is to the board. An image has room for everything, but a tile of a few blocks or
/// characters must choose.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It colours the whole square.
    Ground,
    /// Light on the floor under a mark, for which only an image has room.
    Glow,
    /// It lies over whatever is there.
    Overlay,
    /// In characters, dark lines on a square of its own colour.
    Solid,
    /// It must read at a glance: in characters, black on its own colour.
    Piece,
    /// It belongs on the piece before it.
    Detail,
    /// It picks out a square: an image draws it, and a look without colour reverses the square.
    Frame,
    Cursor,
    /// A mark's sign, on a square that has this.
    Sign(Occupant),
    /// It is written as text in every medium.
    Number(u8),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    pub place: Place,
    pub sprite: Sprite,
    pub role: Role,
    pub ink: Ink,
    /// The colour of a ground, or of characters.
    pub shade: Shade,
    /// The part of a tile that it takes, in the middle.
    pub scale: f32,
}

impl Item {
    pub fn new(at: impl Into<Place>, sprite: Sprite, role: Role, ink: Ink) -> Self {
        Self {
            place: at.into(),
            sprite,
            role,
            ink,
            shade: Shade::Middle,
            scale: 1.0,
        }
    }

    pub fn shaded(self, shade: Shade) -> Self {
        Self { shade, ..self }
    }

    /// One square of a chequered ground.
    pub fn chequer(at: Square, sprite: Sprite, ink: Ink) -> Self {
        let shade = [Shade::Middle, Shade::Light][usize::from((at.row ^ at.column) & 1)];
        Self::new(at, sprite, Role::Ground, ink).shaded(shade)
    }
}

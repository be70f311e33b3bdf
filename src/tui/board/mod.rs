//! The two games' boards as pictures. Nothing here knows the rules.
//!
//! A [`Scene`] turns what is on each square into a display list. A [`Viewport`] chooses the size of
//! the tiles, and has the list drawn as an image, in half blocks or in characters.

mod axis;
mod blocks;
mod fling;
mod glyphs;
mod item;
mod mark;
mod marking;
mod poster;
mod signs;
mod sokoban;
mod stamps;
#[cfg(test)]
mod tests;
mod tiles;
mod viewport;

pub use fling::{Ball, FlingScene, Mood};
pub use item::Place;
pub use mark::{Mark, Tone};
pub use marking::MarkLook;
pub use poster::Poster;
pub use sokoban::SokobanScene;
pub use tiles::Fit;
pub use viewport::{Labels, Viewport};

use crate::grid::Square;
use item::Item;

pub trait Scene {
    /// Width and height, in squares.
    fn size(&self) -> (u8, u8);

    /// The square that a scrolling view keeps in sight.
    fn focus(&self) -> Square;

    /// The square for the terminal's own cursor, which screen readers follow.
    fn cursor(&self) -> Square {
        self.focus()
    }

    /// How its marks look, for the words that name them.
    fn mark_looks(&self) -> Vec<MarkLook> {
        Vec::new()
    }

    /// The display list. It may leave out what is on any other square than these.
    fn items(&self, visible: &[Square]) -> Vec<Item>;
}

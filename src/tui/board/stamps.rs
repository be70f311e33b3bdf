//! Draws a display list as an image: each item becomes a sprite at a place in pixels.

use super::item::{Item, Place};
use crate::grid::{Grid, Square};
use crate::tui::art::RasterKey;
use crate::tui::image::{Graphics, Stamp};

/// A ball shrinks in this many steps, since each size is one more image to send.
const SIZES: f32 = 4.0;

/// `origin` is the corner of square (0, 0) on the screen, and `side` a tile's, in pixels.
pub fn stamps(
    items: &[Item],
    board: (u8, u8),
    origin: (i32, i32),
    side: u16,
    graphics: Graphics,
) -> Vec<Stamp> {
    // A depth counts only what lies beneath, so a move leaves the other squares' stamps as they were.
    let mut depths = Grid::from_fn(board.0, board.1, |_| 0);
    let stamp = |item: &Item| {
        let snap = |squares: f32| {
            if graphics.can_slide() {
                squares
            } else {
                squares.round()
            }
        };
        let (row, column) = (snap(item.place.row), snap(item.place.column));
        let squares = squares_under(Place { row, column }, board);
        let depth = squares.iter().map(|&at| depths[at]).max().unwrap_or(0) + 1;
        squares.into_iter().for_each(|at| depths[at] = depth);

        let own_side = ((item.scale * SIZES).ceil() / SIZES * f32::from(side)) as u16;
        let inset = i32::from(side.saturating_sub(own_side)) / 2;
        let pixels = |squares: f32| (squares * f32::from(side)).round() as i32 + inset;
        let key = RasterKey {
            shade: item.shade,
            ..RasterKey::plain(item.sprite, item.ink, own_side)
        };
        let corner = (origin.0 + pixels(column), origin.1 + pixels(row));
        Stamp { key, corner, depth }
    };
    items.iter().map(stamp).collect()
}

/// Beyond the edge of the board, the nearest square stands in.
fn squares_under(place: Place, (width, height): (u8, u8)) -> [Square; 2] {
    [f32::floor, f32::ceil].map(|whole| {
        let within = |squares: f32, size: u8| (whole(squares) as u8).min(size.saturating_sub(1));
        Square::new(within(place.row, height), within(place.column, width))
    })
}

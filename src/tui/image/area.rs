//! Parts of the screen, in pixels and in cells.

use ratatui::layout::{Position, Rect};
use resvg::tiny_skia::IntRect;

use crate::tui::art::RasterKey;

/// The part of a sprite that shows in one rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub key: RasterKey,
    pub depth: u16,
    /// Left, top, width and height on the screen, in pixels.
    pub screen: [u32; 4],
    /// Where that part starts in the sprite's raster.
    pub source: (u32, u32),
}

impl Placement {
    /// The part of a raster that lies in the window, both in pixels of the screen.
    pub fn clipped(key: RasterKey, depth: u16, whole: IntRect, window: IntRect) -> Option<Self> {
        let part = whole.intersect(&window)?;
        Some(Self {
            key,
            depth,
            screen: [
                part.x() as u32,
                part.y() as u32,
                part.width(),
                part.height(),
            ],
            source: (part.x().abs_diff(whole.x()), part.y().abs_diff(whole.y())),
        })
    }

    pub fn pixels(self) -> Option<IntRect> {
        let [left, top, width, height] = self.screen;
        IntRect::from_xywh(left as i32, top as i32, width, height)
    }

    /// The cells that it touches.
    pub fn cells(self, cell: (u16, u16)) -> Rect {
        let span = |start: u32, length: u32, cell: u16| {
            let (first, end) = (
                start / u32::from(cell),
                (start + length).div_ceil(cell.into()),
            );
            (first as u16, (end - first) as u16)
        };
        let [left, top, width, height] = self.screen;
        let ((x, columns), (y, rows)) = (span(left, width, cell.0), span(top, height, cell.1));
        Rect::new(x, y, columns, rows)
    }
}

pub fn in_pixels(cells: Rect, cell: (u16, u16)) -> Option<IntRect> {
    let across = |columns: u16| u32::from(columns) * u32::from(cell.0);
    let down = |rows: u16| u32::from(rows) * u32::from(cell.1);
    let (left, top) = (across(cells.x) as i32, down(cells.y) as i32);
    IntRect::from_xywh(left, top, across(cells.width), down(cells.height))
}

/// Covers exactly the chosen cells of an area, with rectangles that do not overlap.
pub fn rectangles(area: Rect, mut is_chosen: impl FnMut(Position) -> bool) -> Vec<Rect> {
    let mut found: Vec<Rect> = Vec::new();
    for row in area.rows() {
        let chosen: Vec<_> = row.positions().map(&mut is_chosen).collect();
        let mut run = Rect { width: 0, ..row };
        for alike in chosen.chunk_by(|a, b| a == b) {
            (run.x, run.width) = (run.right(), alike.len() as u16);
            let is_above =
                |it: &&mut Rect| (it.x, it.width, it.bottom()) == (run.x, run.width, run.y);
            match found.iter_mut().rfind(is_above) {
                _ if !alike[0] => {}
                Some(above) => above.height += 1,
                None => found.push(run),
            }
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn rectangles_cover_each_chosen_cell_once_and_no_other(bits: u32) {
            let area = Rect::new(3, 2, 6, 5);
            let bit = |at: Position| (bits >> ((at.y - 2) * 6 + at.x - 3)) as usize & 1;
            let found = rectangles(area, |at| bit(at) == 1);
            for at in area.positions() {
                prop_assert_eq!(found.iter().filter(|it| it.contains(at)).count(), bit(at));
            }
        }
    }
}

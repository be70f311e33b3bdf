//! Chooses the tiles for a board: the largest that show all of it, or else the smallest.

use ratatui::layout::{Position, Rect};

use super::item::Place;
use crate::tui::art::{Medium, Sheet};
use crate::tui::image::Graphics;
use crate::tui::theme::Theme;

/// The height of the largest tile of an image, in rows. A larger one would be no clearer, and more
/// to send.
const MOST_IMAGE_ROWS: u16 = 6;

#[derive(Clone, Copy)]
pub enum TileRenderer<'a> {
    /// Their points are columns and half rows.
    Cells(&'a Sheet),
    /// Their points are pixels, and a tile has this many each way.
    Image(Graphics, u16),
}

/// How well a board shows in an area, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Scrolls,
    Characters,
    Picture,
}

impl<'a> TileRenderer<'a> {
    /// A preview may use tiles too small to play on.
    pub fn choose(board: (u8, u8), area: Rect, is_preview: bool, theme: &'a Theme) -> Self {
        let fits = |tiles: &Self| tiles.fit(board, area) != Fit::Scrolls;
        if let Some(graphics) = theme.graphics() {
            // To play on, each square must have a cell to click.
            let row = graphics.cell.0.max(graphics.cell.1);
            let least = if is_preview { row.div_ceil(2) } else { row };
            let mut sides = (least..=row * MOST_IMAGE_ROWS)
                .rev()
                .map(|side| Self::Image(graphics, side));
            match sides.find(fits) {
                Some(tiles) => return tiles,
                None if !is_preview => return Self::Image(graphics, least),
                None => {}
            }
        }
        let (pixels, glyphs) = (&theme.tiles().pixels, &theme.tiles().glyphs);
        let ([.., two_glyphs, one_glyph], [playable @ .., _, one_pixel]) = (glyphs, pixels);
        let (sheets, smallest): (&[Sheet], _) = match (theme.draws_pixels(), is_preview) {
            (true, false) => (playable, two_glyphs),
            (true, true) => (pixels, one_pixel),
            (false, false) => (&glyphs[..glyphs.len() - 1], two_glyphs),
            (false, true) => (glyphs, one_glyph),
        };
        sheets
            .iter()
            .map(Self::Cells)
            .find(fits)
            .unwrap_or(Self::Cells(smallest))
    }

    /// A cell's width and height, in points.
    pub fn cell(self) -> (u16, u16) {
        match self {
            Self::Cells(_) => (1, 2),
            Self::Image(graphics, _) => graphics.cell,
        }
    }

    /// A tile's width and height, in points.
    pub fn size(self) -> (u16, u16) {
        match self {
            Self::Cells(sheet) => (sheet.width, sheet.height()),
            Self::Image(_, side) => (side, side),
        }
    }

    /// The cells of the area that may be drawn in. An image keeps a row clear of the footer, since
    /// sixel moves the cursor below it and must not make the screen scroll.
    pub fn usable(self, area: Rect) -> Rect {
        let height = area
            .height
            .saturating_sub(matches!(self, Self::Image(..)).into());
        Rect { height, ..area }
    }

    /// Where the room for tiles starts and how long it is, in points: across, and down.
    pub fn room(self, area: Rect) -> [(i32, i32); 2] {
        let (area, (across, down)) = (self.usable(area), self.cell());
        let points = |cells: u16, cell: u16| i32::from(cells) * i32::from(cell);
        // An image can be any size, so it would grow until it touched the header and the window.
        let span = |start: u16, cells: u16, cell: u16, gap: u16| {
            let gap = i32::from(gap) * i32::from(matches!(self, Self::Image(..)));
            let gap = gap.min(points(cells, cell));
            (points(start, cell) + gap, points(cells, cell) - gap)
        };
        [
            span(area.x, area.width, across, across),
            span(area.y, area.height, down, down / 2),
        ]
    }

    pub fn fit(self, (width, height): (u8, u8), area: Rect) -> Fit {
        let ([(_, across), (_, down)], tile) = (self.room(area), self.size());
        let length = |squares: u8, tile: u16| i32::from(squares) * i32::from(tile);
        match self {
            _ if length(width, tile.0) > across || length(height, tile.1) > down => Fit::Scrolls,
            Self::Cells(sheet) if sheet.medium == Medium::Glyphs => Fit::Characters,
            _ => Fit::Picture,
        }
    }
}

/// A board's tiles on the cells of the screen. Points are columns and half rows.
#[derive(Clone, Copy)]
pub struct CellGrid<'a> {
    pub sheet: &'a Sheet,
    pub area: Rect,
    /// The corner of square (0, 0), which is outside the area when the view has scrolled.
    pub origin: (i32, i32),
}

impl CellGrid<'_> {
    pub fn corner(&self, at: Place) -> (i32, i32) {
        let scale = |squares: f32, size: u16| (squares * f32::from(size)).round() as i32;
        (
            self.origin.0 + scale(at.column, self.sheet.width),
            self.origin.1 + scale(at.row, self.sheet.height()),
        )
    }

    /// The cell of this point, if it is in the area.
    pub fn cell(&self, x: i32, y: i32) -> Option<Position> {
        let position = Position::new(x.try_into().ok()?, y.div_euclid(2).try_into().ok()?);
        self.area.contains(position).then_some(position)
    }
}

//! Fits a board to a part of the screen: the largest tiles that show all of it, or else the
//! smallest, scrolled to keep one square in view.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use super::Scene;
use super::canvas::Canvas;
use super::sprite::{GLYPHS, Medium, PIXELS, Sheet};
use crate::grid::Square;
use crate::tui::theme::{Ink, Theme};

/// How many squares a scrolling view shows beyond the focus, where there is room.
const SCROLL_MARGIN: u16 = 6;

/// The names of a board's rows from the top, and of its columns from the left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
}

/// Remembers where a board was last drawn, for scrolling and for the mouse.
#[derive(Debug, Default)]
pub struct Viewport {
    /// A preview may use tiles too small to play on.
    preview: bool,
    /// Written beside the board.
    pub labels: Option<Labels>,
    /// The room that the board last had.
    area: Rect,
    across: Axis,
    down: Axis,
}

/// One dimension of the view, in columns or half rows.
#[derive(Debug, Default)]
struct Axis {
    /// Where on the screen the first visible square starts.
    start: i32,
    tile: u16,
    visible: Range<u16>,
}

impl Axis {
    fn fit(&mut self, (start, room): (i32, i32), tile: u16, squares: u8, focus: u8) {
        let (squares, focus) = (u16::from(squares), u16::from(focus));
        let shown = i32::from(squares).min(room / i32::from(tile)) as u16;
        let margin = SCROLL_MARGIN.min(shown.saturating_sub(1) / 3);
        let first = if self.visible.len() == usize::from(shown) {
            let least = (focus + margin + 1).saturating_sub(shown);
            let most = focus.saturating_sub(margin);
            self.visible.start.max(least).min(most)
        } else {
            focus.saturating_sub(shown / 2)
        };
        let first = first.min(squares - shown);
        *self = Self {
            start: start + (room - i32::from(shown * tile)) / 2,
            tile,
            visible: first..first + shown,
        };
    }

    fn origin(&self) -> i32 {
        self.start - i32::from(self.visible.start * self.tile)
    }

    /// The square at this point of the screen, whether or not the board reaches it.
    fn square(&self, point: i32) -> i32 {
        (point - self.origin()).div_euclid(self.tile.max(1).into())
    }
}

impl Viewport {
    pub fn preview() -> Self {
        Self {
            preview: true,
            ..Self::default()
        }
    }

    /// The columns and rows that the whole board would take in this area, which is more than the
    /// area has if the view must scroll.
    pub fn measure(&self, (width, height): (u8, u8), area: Rect, theme: &Theme) -> (u16, u16) {
        extent(self.sheet((width, height), area, theme), (width, height))
    }

    /// How wide the tiles of a board of this size would be, where a board was last drawn. It is 0
    /// if the view would scroll.
    pub fn tile_size(&self, size: (u8, u8), theme: &Theme) -> u16 {
        let sheet = self.sheet(size, self.area, theme);
        let (columns, rows) = extent(sheet, size);
        sheet.width * u16::from(columns <= self.area.width && rows <= self.area.height)
    }

    fn sheet(&self, size: (u8, u8), area: Rect, theme: &Theme) -> &'static Sheet {
        let [.., two_glyphs, one_glyph] = &GLYPHS;
        let [large_pixels @ .., two_pixels, one_pixel] = &PIXELS;
        let (larger, smallest): (Vec<_>, _) = match (theme.has_color(), self.preview) {
            (true, false) => (large_pixels.iter().collect(), two_glyphs),
            (true, true) => (large_pixels.iter().chain([two_pixels]).collect(), one_pixel),
            (false, false) => (
                GLYPHS.iter().filter(|it| it.width > 2).collect(),
                two_glyphs,
            ),
            (false, true) => (GLYPHS.iter().collect(), one_glyph),
        };
        let fits = |sheet: &&Sheet| {
            let (columns, rows) = extent(sheet, size);
            columns <= area.width && rows <= area.height
        };
        larger.into_iter().find(fits).unwrap_or(smallest)
    }

    pub fn draw(&mut self, scene: &impl Scene, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        self.area = area;
        let (width, height) = scene.size();
        let sheet = self.sheet((width, height), area, theme);
        let (columns, rows) = extent(sheet, (width, height));
        let scrolls = columns > area.width || rows > area.height;
        let (left, top) = (i32::from(area.x), 2 * i32::from(area.y));
        let (across, down) = (i32::from(area.width), 2 * i32::from(area.height));
        let focus = scene.focus();
        self.across
            .fit((left, across), sheet.width, width, focus.column);
        self.down
            .fit((top, down), sheet.height(), height, focus.row);
        // On a whole row, so that a click never lands between two squares of even size, unless
        // that would leave no room above for the ring round a square.
        if sheet.medium == Medium::Glyphs || self.down.start != top + 1 {
            self.down.start &= !1;
        }

        let origin = (self.across.origin() - left, self.down.origin() - top);
        let mut canvas = Canvas::new(buffer, area, theme, sheet, origin);
        let visible = self.down.visible.clone().flat_map(|row| {
            let columns = self.across.visible.clone();
            columns.map(move |column| Square::new(row as u8, column as u8))
        });
        scene.paint(&mut canvas, &visible.collect::<Vec<_>>());
        canvas.finish();
        if scrolls && !area.is_empty() {
            self.point_to_the_rest((width, height), area, buffer, theme);
        }
    }

    /// Writes on each edge how many more squares lie beyond it.
    fn point_to_the_rest(&self, size: (u8, u8), area: Rect, buffer: &mut Buffer, theme: &Theme) {
        for (arrow, hidden, x, y) in [
            ('▲', self.down.visible.start, 1, 0),
            ('▼', u16::from(size.1) - self.down.visible.end, 1, 2),
            ('◀', self.across.visible.start, 0, 1),
            ('▶', u16::from(size.0) - self.across.visible.end, 2, 1),
        ] {
            if hidden > 0 {
                let label = Span::styled(format!(" {arrow} {hidden} "), theme.banner(Ink::Accent));
                let x = area.x + area.width.saturating_sub(label.width() as u16) / 2 * x;
                let y = area.y + ((u32::from(area.height) - 1) * y / 2) as u16;
                buffer.set_span(x, y, &label, area.right() - x);
            }
        }
    }

    /// The visible square under the mouse.
    pub fn square_at(&self, mouse: Position) -> Option<Square> {
        let locate = |axis: &Axis, point: i32| {
            let square = u16::try_from(axis.square(point)).ok()?;
            axis.visible.contains(&square).then_some(square as u8)
        };
        let row = locate(&self.down, 2 * i32::from(mouse.y))?;
        Some(Square::new(row, locate(&self.across, mouse.x.into())?))
    }
}

fn extent(sheet: &Sheet, (width, height): (u8, u8)) -> (u16, u16) {
    let half_rows = u16::from(height) * sheet.height();
    (u16::from(width) * sheet.width, half_rows.div_ceil(2))
}

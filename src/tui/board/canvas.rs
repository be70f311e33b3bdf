//! Stamps sprites on a part of the screen, as pixels or as characters.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::sprite::{Medium, PIXELS, Sheet};
use crate::grid::{Direction, Square};
use crate::tui::theme::{Ink, Shade, Theme};

const ROOMY_PIXELS: u16 = 8;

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

/// Coordinates count columns across and half rows down, from the top left of `area`.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    theme: &'a Theme,
    sheet: &'static Sheet,
    /// The same as `sheet`, except while drawing something smaller.
    sprites: &'static Sheet,
    /// The corner of square (0, 0), which is off the canvas when the view has scrolled.
    origin: (i32, i32),
    /// Upper and lower pixel for each cell, or `None` where nothing has been drawn.
    pixels: Vec<Option<[Color; 2]>>,
    /// Set while drawing something that should not catch the eye.
    is_dim: bool,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        buffer: &'a mut Buffer,
        area: Rect,
        theme: &'a Theme,
        sheet: &'static Sheet,
        origin: (i32, i32),
    ) -> Self {
        let pixels = vec![None; area.area() as usize];
        Self {
            buffer,
            area,
            theme,
            sheet,
            sprites: sheet,
            origin,
            pixels,
            is_dim: false,
        }
    }

    pub fn has_color(&self) -> bool {
        self.theme.has_color()
    }

    pub fn has_chequers(&self) -> bool {
        self.theme.has_chequers()
    }

    pub fn has_pixels(&self) -> bool {
        self.sheet.medium == Medium::Pixels
    }

    /// Whether one pixel is a small part of a tile.
    pub fn is_roomy(&self) -> bool {
        self.sheet.width >= ROOMY_PIXELS
    }

    /// Draws a line just outside a square, so that it hides nothing of what stands there.
    pub fn ring(&mut self, at: Square, ink: Ink, shade: Shade) {
        if self.has_pixels() {
            let (left, top) = self.corner(at.into());
            let (side, color) = (i32::from(self.sheet.width), self.theme.color(ink, shade));
            for along in 0..side {
                for edge in [-1, side] {
                    self.plot(left + along, top + edge, color);
                    self.plot(left + edge, top + along, color);
                }
            }
        }
    }

    /// Paints a whole square.
    pub fn fill(&mut self, at: impl Into<Place>, ink: Ink, shade: Shade) {
        let color = self.theme.color(ink, shade);
        if self.has_pixels() {
            let (left, top) = self.corner(at.into());
            let side = i32::from(self.sheet.width);
            for y in top..top + side {
                (left..left + side).for_each(|x| self.plot(x, y, color));
            }
        } else {
            self.each_cell(at.into(), |cell| _ = cell.set_char(' ').set_bg(color));
        }
    }

    /// Draws a sprite over whatever is there.
    pub fn stamp(&mut self, at: impl Into<Place>, name: &str, ink: Ink) {
        self.draw(at.into(), name, ink, Shade::Middle);
    }

    /// Draws a sprite that stays in the background.
    pub fn stamp_faint(&mut self, at: impl Into<Place>, name: &str, ink: Ink) {
        self.draw(at.into(), name, ink, Shade::Dark);
    }

    /// Draws a sprite that, in characters, is dark lines on a square of its own colour.
    pub fn stamp_solid(&mut self, at: impl Into<Place>, name: &str, ink: Ink) {
        let at = at.into();
        if !self.has_pixels() {
            self.fill(at, ink, Shade::Middle);
        }
        self.draw(at, name, ink, Shade::Dark);
    }

    /// Draws a piece that must read at a glance: in characters, black on its own colour.
    pub fn stamp_piece(&mut self, at: impl Into<Place>, name: &str, ink: Ink) {
        let at = at.into();
        self.stamp_solid(at, name, ink);
        if !self.has_pixels() {
            let black = self.theme.color(Ink::Face, Shade::Dark);
            self.each_cell(at, |cell| _ = cell.set_fg(black));
        }
    }

    /// Draws details on a piece, in the colour that its characters already have.
    pub fn stamp_detail(&mut self, at: impl Into<Place>, name: &str, ink: Ink) {
        let ink = if self.has_pixels() { ink } else { Ink::Face };
        self.draw(at.into(), name, ink, Shade::Dark);
    }

    /// Draws with smaller sprites, each in the middle of its square. Characters cannot shrink.
    pub fn scaled(&mut self, scale: f32, draw: impl FnOnce(&mut Self)) {
        let wanted = (scale * f32::from(self.sheet.width)).ceil() as u16;
        let smaller = PIXELS.iter().find(|sheet| sheet.width <= wanted);
        self.sprites = smaller.filter(|_| self.has_pixels()).unwrap_or(self.sheet);
        draw(self);
        self.sprites = self.sheet;
    }

    /// Draws a piece in its darkest shade alone, so that it sinks into the background.
    pub fn stamp_dim(&mut self, at: Square, name: &str, ink: Ink) {
        self.is_dim = true;
        self.stamp_faint(at, name, ink);
        self.is_dim = false;
        self.emphasize(at, Modifier::DIM);
    }

    /// Marks a square that is drawn in characters, where there is no room for a ring.
    pub fn emphasize(&mut self, at: Square, modifier: Modifier) {
        if !self.has_pixels() {
            self.each_cell(at.into(), |cell| cell.modifier |= modifier);
        }
    }

    fn draw(&mut self, at: Place, name: &str, ink: Ink, glyph_shade: Shade) {
        let Some(sprite) = self.sprites.get(name) else {
            return;
        };
        let inset = i32::from(self.sheet.width - self.sprites.width) / 2;
        let (left, top) = self.corner(at);
        let (left, top) = (left + inset, top + inset);
        let theme = self.theme;
        for (row, down) in sprite.iter().zip(0..) {
            for (&sign, x) in row.iter().zip(left..) {
                if self.has_pixels() {
                    if let Some((ink, shade)) = pixel(sign, ink)
                        && !(self.is_dim && ink == Ink::Face)
                    {
                        let shade = if self.is_dim { Shade::Dark } else { shade };
                        self.plot(x, top + down, theme.color(ink, shade));
                    }
                } else if sign != ' '
                    && let Some(cell) = self.cell(x, top + 2 * down)
                {
                    cell.set_char(sign).set_fg(theme.color(ink, glyph_shade));
                }
            }
        }
    }

    fn corner(&self, at: Place) -> (i32, i32) {
        let scale = |squares: f32, size: u16| (squares * f32::from(size)).round() as i32;
        (
            self.origin.0 + scale(at.column, self.sheet.width),
            self.origin.1 + scale(at.row, self.sheet.height()),
        )
    }

    /// The column and row in `area`, if the point is on the canvas.
    fn locate(&self, x: i32, y: i32) -> Option<(u16, u16)> {
        let (x, y) = (u16::try_from(x).ok()?, u16::try_from(y).ok()? / 2);
        (x < self.area.width && y < self.area.height).then_some((x, y))
    }

    fn plot(&mut self, x: i32, y: i32, color: Color) {
        if let Some((column, row)) = self.locate(x, y) {
            let index = usize::from(row) * usize::from(self.area.width) + usize::from(column);
            let behind = || [self.buffer[(self.area.x + column, self.area.y + row)].bg; 2];
            self.pixels[index].get_or_insert_with(behind)[y as usize % 2] = color;
        }
    }

    fn cell(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        let (column, row) = self.locate(x, y)?;
        self.buffer
            .cell_mut((self.area.x + column, self.area.y + row))
    }

    fn each_cell(&mut self, at: Place, change: impl Fn(&mut Cell)) {
        let (left, top) = self.corner(at);
        for y in (top..top + i32::from(self.sheet.height())).step_by(2) {
            for x in left..left + i32::from(self.sheet.width) {
                self.cell(x, y).map(&change);
            }
        }
    }

    /// Turns the pixels into half blocks.
    pub(super) fn finish(self) {
        for (position, pixels) in self.area.positions().zip(self.pixels) {
            if let Some([upper, lower]) = pixels {
                let cell = self.buffer[position].set_bg(upper);
                if upper == lower {
                    cell.set_symbol(" ");
                } else {
                    cell.set_symbol("▄").set_fg(lower);
                }
            }
        }
    }
}

fn pixel(sign: char, ink: Ink) -> Option<(Ink, Shade)> {
    Some(match sign {
        '1' => (ink, Shade::Dark),
        '2' => (ink, Shade::Middle),
        '3' => (ink, Shade::Light),
        'k' => (Ink::Face, Shade::Dark),
        's' => (Ink::Face, Shade::Middle),
        'w' => (Ink::Face, Shade::Light),
        _ => return None,
    })
}

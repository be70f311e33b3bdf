//! Draws a display list in half blocks, two pixels to a cell. A sign that a few pixels could not
//! spell, such as a star, is written as a character.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Color, Style};

use super::item::{Item, Role, Size};
use super::tiles::CellGrid;
use crate::tui::art::{Ink, Shade, Sheet, Sprite};
use crate::tui::theme::Theme;

/// From this width on, a box leaves a margin for its frame.
const FRAMED_BOX_WIDTH: u16 = 12;
/// At these widths a ball would touch its frame, and the ball that is a pixel smaller on each side
/// does not.
const CRAMPED_BALL_WIDTHS: [u16; 3] = [5, 6, 8];

pub fn draw(items: &[Item], grid: CellGrid, buffer: &mut Buffer, theme: &Theme) {
    let mut blocks = Blocks {
        grid,
        theme,
        pixels: vec![[None; 2]; grid.area.area() as usize],
        signs: Vec::new(),
    };
    items.iter().for_each(|item| blocks.draw(item));
    for (position, pixels) in grid.area.positions().zip(blocks.pixels) {
        if pixels != [None; 2] {
            let cell = &mut buffer[position];
            let [upper, lower] = pixels.map(|it| it.unwrap_or(cell.bg));
            cell.set_bg(upper).set_symbol(" ");
            if upper != lower {
                cell.set_symbol("▄").set_fg(lower);
            }
        }
    }
    for (position, sign, style) in blocks.signs {
        buffer[position].set_char(sign).set_style(style);
    }
}

struct Blocks<'a> {
    grid: CellGrid<'a>,
    theme: &'a Theme,
    /// The upper and the lower pixel of each cell.
    pixels: Vec<[Option<Color>; 2]>,
    signs: Vec<(Position, char, Style)>,
}

impl<'a> Blocks<'a> {
    fn draw(&mut self, item: &Item) {
        let side = self.grid.sheet.width;
        let (left, top) = self.grid.corner(item.place);
        match (item.role, item.sprite) {
            (Role::Ground, _) => {
                let shade = if item.sprite == Sprite::Wash {
                    Shade::Wash
                } else {
                    item.shade
                };
                let color = self.theme.color(item.ink, shade);
                for y in top..top + i32::from(side) {
                    (left..left + i32::from(side)).for_each(|x| self.plot(x, y, color));
                }
            }
            (_, Sprite::Vacant) if self.theme.has_chequers() => return,
            // These go round the goal, or in a corner.
            (Role::OverGoal, Sprite::Ghost | Sprite::Star) => {}
            // On a goal, the wash alone shows the way.
            (Role::OverGoal | Role::Glow, _) => return,
            (Role::BoxFrame, _) if side < FRAMED_BOX_WIDTH => return,
            _ => {}
        }
        let sheet = self.sheet(item.size);
        let sprite = match item.sprite {
            Sprite::CursorWarned => Sprite::CursorShared,
            sprite => sprite,
        };
        let Some(rows) = sheet.get(sprite) else {
            return self.write_sign(item);
        };
        let inset = i32::from(side - sheet.width) / 2;
        for (row, y) in rows.iter().zip(top + inset..) {
            for (&sign, x) in row.iter().zip(left + inset..) {
                let is_inner =
                    |at, start| (1..i32::from(sheet.width) - 1).contains(&(at - start - inset));
                let (ink, shade) = match (Sheet::pixel(sign, item.ink), item.role) {
                    (None, _) => continue,
                    // The floor stands in for its dark lines, but its outline stays whole.
                    (Some((_, Shade::Dark) | (Ink::Face, _)), Role::Dim)
                        if is_inner(x, left) && is_inner(y, top) =>
                    {
                        (Ink::Floor, Shade::Middle)
                    }
                    (_, Role::Dim) => (item.ink, Shade::Wash),
                    // Black shows on a piece of any colour.
                    (Some((_, Shade::Middle)), Role::Detail) if sprite == Sprite::Cross => {
                        (Ink::Face, Shade::Dark)
                    }
                    (Some(color), _) => color,
                };
                self.plot(x, y, self.theme.color(ink, shade));
            }
        }
    }

    /// A star goes in a corner, where it hides nothing. Any other sign runs across the middle.
    fn write_sign(&mut self, item: &Item) {
        let [.., characters] = &self.theme.tiles().glyphs;
        let Some(rows) = characters
            .get(item.sprite)
            .filter(|_| item.sprite.is_sign())
        else {
            return;
        };
        let (side, (left, top)) = (
            i32::from(self.grid.sheet.width),
            self.grid.corner(item.place),
        );
        let mut write = |x, y, sign, style| {
            self.signs
                .extend(self.grid.cell(x, y).map(|at| (at, sign, style)));
        };
        if item.sprite == Sprite::Star {
            // The cell of the top pixel may be half outside the tile. That of the next never is.
            let style = self.theme.page().patch(self.theme.ink(item.ink));
            return write(left + side - 1, top + 1, rows[0][0], style);
        }
        for column in 1..side - 1 {
            let is_middle = ((side - 1) / 2..=side / 2).contains(&column);
            let sign = if is_middle { rows[0][0] } else { ' ' };
            write(
                left + column,
                top + side / 2,
                sign,
                self.theme.banner(item.ink),
            );
        }
    }

    fn sheet(&self, size: Size) -> &'a Sheet {
        let side = self.grid.sheet.width;
        let wanted = match size {
            Size::Framed if CRAMPED_BALL_WIDTHS.contains(&side) => side - 2,
            Size::Full | Size::Framed => side,
            Size::Part(part) => (part * f32::from(side)).ceil() as u16,
        };
        let smaller = self
            .theme
            .tiles()
            .pixels
            .iter()
            .find(|it| it.width <= wanted.max(1));
        smaller.unwrap_or(self.grid.sheet)
    }

    fn plot(&mut self, x: i32, y: i32, color: Color) {
        if let Some(Position { x: column, y: row }) = self.grid.cell(x, y) {
            let area = self.grid.area;
            let index =
                usize::from(row - area.y) * usize::from(area.width) + usize::from(column - area.x);
            self.pixels[index][y as usize % 2] = Some(color);
        }
    }
}

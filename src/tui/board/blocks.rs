//! Draws a display list in half blocks, two pixels to a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;

use super::item::{Item, Occupant, Role};
use super::signs;
use super::tiles::CellGrid;
use crate::tui::art::{Ink, Shade, Sheet, Sprite};
use crate::tui::theme::Theme;

/// Pixels this large would draw a solid or chequered floor, which could pass for wall.
const HATCHING: &str = "╱";
/// A smaller cursor has only dots for corners.
const LEAST_CURSOR_WIDTH: u16 = 5;
/// In a smaller tile a sign covers the goal, which then shows in the corners.
const LEAST_OPEN_GOAL_WIDTH: u16 = 6;

pub fn draw(items: &[Item], grid: CellGrid, buffer: &mut Buffer, theme: &Theme) {
    let mut blocks = Blocks {
        grid,
        theme,
        pixels: vec![[Pixel::default(); 2]; grid.area.area() as usize],
    };
    items.iter().for_each(|item| blocks.draw(item));
    for (position, pixels) in grid.area.positions().zip(blocks.pixels) {
        let cell = &mut buffer[position];
        let color = |pixel: Pixel| pixel.color.unwrap_or(cell.bg);
        let [upper, lower] = pixels.map(|it| {
            it.hatching
                .map_or(color(it), |it| theme.color(it, Shade::Dark))
        });
        if let [Some(_), Some(ink)] = pixels.map(|it| it.hatching) {
            let (pen, ground) = (theme.color(ink, Shade::Middle), color(pixels[1]));
            cell.set_symbol(HATCHING).set_fg(pen).set_bg(ground);
        } else if upper != lower {
            cell.set_symbol("▄").set_fg(lower).set_bg(upper);
        } else if pixels.iter().any(|it| it.color.is_some()) {
            cell.set_symbol(" ").set_bg(upper);
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Pixel {
    color: Option<Color>,
    /// A cell is hatched where both of its pixels are. One alone is filled with the ink's dark shade.
    hatching: Option<Ink>,
}

struct Blocks<'a> {
    grid: CellGrid<'a>,
    theme: &'a Theme,
    /// The upper and the lower pixel of each cell.
    pixels: Vec<[Pixel; 2]>,
}

impl<'a> Blocks<'a> {
    fn draw(&mut self, item: &Item) {
        let (side, color) = (
            self.grid.sheet.width,
            self.theme.color(item.ink, item.shade),
        );
        match (item.role, item.sprite) {
            (Role::Glow | Role::Frame | Role::Number(_), _) => {}
            (_, Sprite::Vacant) if self.theme.has_chequers() => {}
            (Role::Ground, _) => self.fill(item, |pixel| pixel.color = Some(color)),
            (Role::Overlay, Sprite::Shade) => self.fill(item, |it| it.hatching = Some(item.ink)),
            // Just outside the square, since a piece fills it.
            (Role::Cursor, _) => {
                self.stamp(item, self.sheet(side.max(LEAST_CURSOR_WIDTH)), side + 2)
            }
            (Role::Sign(occupant), _) => {
                let has_goal = matches!(occupant, Occupant::Goal | Occupant::BoxOnGoal);
                let covers_goal = side < LEAST_OPEN_GOAL_WIDTH || item.sprite.goes_on_pieces();
                if has_goal && covers_goal {
                    self.draw(&Item::new(
                        item.place,
                        Sprite::GoalUnder,
                        Role::Detail,
                        Ink::Goal,
                    ));
                }
                if !signs::is_written(item, self.grid.sheet) {
                    self.stamp(item, self.grid.sheet, side);
                }
            }
            _ => {
                let sheet = self.sheet((item.scale * f32::from(side)).ceil() as u16);
                self.stamp(item, sheet, sheet.width);
            }
        }
    }

    fn fill(&mut self, item: &Item, change: impl Fn(&mut Pixel)) {
        let (side, (left, top)) = (
            i32::from(self.grid.sheet.width),
            self.grid.corner(item.place),
        );
        for y in top..top + side {
            (left..left + side).for_each(|x| self.pixel(x, y).into_iter().for_each(&change));
        }
    }

    /// Draws the item from this sheet, round the middle of its tile. Its four quarters are moved
    /// apart until it is this wide.
    fn stamp(&mut self, item: &Item, sheet: &Sheet, width: u16) {
        let (left, top) = self.grid.corner(item.place);
        let inset = (i32::from(self.grid.sheet.width) - i32::from(width)) / 2;
        let gap = i32::from(width - sheet.width);
        let spread = |at: i32| inset + at + gap * i32::from(2 * at >= i32::from(sheet.width));
        for (row, y) in sheet.get(item.sprite).into_iter().flatten().zip(0..) {
            for (&sign, x) in row.iter().zip(0..) {
                let Some((ink, shade)) = Sheet::pixel(sign, item.ink) else {
                    continue;
                };
                let color = Some(self.theme.color(ink, shade));
                if let Some(pixel) = self.pixel(left + spread(x), top + spread(y)) {
                    *pixel = Pixel {
                        color,
                        hatching: None,
                    };
                }
            }
        }
    }

    /// The largest that is at most this wide.
    fn sheet(&self, width: u16) -> &'a Sheet {
        let mut sheets = self.theme.tiles().pixels.iter();
        let found = sheets.find(|it| it.width <= width.max(1));
        found.unwrap_or(self.grid.sheet)
    }

    fn pixel(&mut self, x: i32, y: i32) -> Option<&mut Pixel> {
        let (Position { x: column, y: row }, area) = (self.grid.cell(x, y)?, self.grid.area);
        let index =
            usize::from(row - area.y) * usize::from(area.width) + usize::from(column - area.x);
        Some(&mut self.pixels[index][y as usize % 2])
    }
}

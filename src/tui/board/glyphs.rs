//! Draws a display list in characters, for the smallest tiles and the looks without half blocks.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::item::{Item, Occupant, Role};
use super::signs;
use super::tiles::CellGrid;
use crate::tui::art::{Ink, Shade, Sprite};
use crate::tui::theme::Theme;

pub fn draw(items: &[Item], grid: CellGrid, buffer: &mut Buffer, theme: &Theme) {
    let mut glyphs = Glyphs {
        grid,
        theme,
        buffer,
    };
    items.iter().for_each(|item| glyphs.draw(item));
}

struct Glyphs<'a> {
    grid: CellGrid<'a>,
    theme: &'a Theme,
    buffer: &'a mut Buffer,
}

impl Glyphs<'_> {
    fn draw(&mut self, item: &Item) {
        let theme = self.theme;
        let color = |shade| theme.color(item.ink, shade);
        let black = theme.color(Ink::Face, Shade::Dark);
        let pen = match item.role {
            Role::Ground => self.fill(item, color(item.shade), color(Shade::Dark)),
            Role::Glow | Role::Number(_) => return,
            Role::Overlay if item.sprite == Sprite::Vacant && theme.has_chequers() => return,
            // A goal can fill its tile, and then keeps half of a mark that lies under it.
            Role::Overlay if item.sprite == Sprite::Goal && self.is_marked_pair(item) => {
                return self.write(item, Sprite::GoalUnder, color(item.shade));
            }
            Role::Overlay | Role::Sign(Occupant::Nothing) => color(item.shade),
            Role::Solid => self.fill(item, color(Shade::Middle), color(Shade::Dark)),
            Role::Piece => self.fill(item, color(Shade::Middle), black),
            Role::Detail => black,
            // The sign covers the middle, which is where a goal shows.
            Role::Sign(Occupant::Goal) => {
                let pen = theme.color(Ink::Goal, Shade::Middle);
                return self.write(item, Sprite::GoalUnder, pen);
            }
            Role::Sign(_) => return,
            Role::Cursor if theme.has_colors() => {
                let paper = theme.color(Ink::Paper, Shade::Middle);
                return self
                    .each_cell(item, |it| _ = it.set_fg(paper).set_bg(color(Shade::Middle)));
            }
            Role::Cursor => return self.emphasize(item, Modifier::REVERSED | Modifier::UNDERLINED),
            Role::Frame => return self.emphasize(item, Modifier::REVERSED | Modifier::BOLD),
        };
        if item.ink == Ink::Dim {
            self.emphasize(item, Modifier::DIM);
        }
        if !signs::is_written(item, self.grid.sheet) {
            self.write(item, item.sprite, pen);
        }
    }

    /// Whether the tile is two characters, of which the second is taken.
    fn is_marked_pair(&self, item: &Item) -> bool {
        let (left, top) = self.grid.corner(item.place);
        let second = self.grid.cell(left + 1, top);
        self.grid.sheet.width == 2 && second.is_some_and(|at| self.buffer[at].symbol() != " ")
    }

    /// Blanks the square, and returns the pen.
    fn fill(&mut self, item: &Item, paper: Color, pen: Color) -> Color {
        self.each_cell(item, |cell| {
            _ = cell.set_char(' ').set_fg(pen).set_bg(paper)
        });
        pen
    }

    /// Stands in for colour, in a look that has none.
    fn emphasize(&mut self, item: &Item, modifier: Modifier) {
        if !self.theme.has_colors() {
            self.each_cell(item, |cell| cell.modifier |= modifier);
        }
    }

    fn write(&mut self, item: &Item, sprite: Sprite, pen: Color) {
        let (left, top) = self.grid.corner(item.place);
        let rows = self.grid.sheet.get(sprite).into_iter().flatten();
        for (row, y) in rows.zip((top..).step_by(2)) {
            for (&sign, x) in row.iter().zip(left..).filter(|it| *it.0 != ' ') {
                if let Some(position) = self.grid.cell(x, y) {
                    self.buffer[position].set_char(sign).set_fg(pen);
                }
            }
        }
    }

    fn each_cell(&mut self, item: &Item, change: impl Fn(&mut Cell)) {
        let (left, top) = self.grid.corner(item.place);
        for y in (top..top + i32::from(self.grid.sheet.height())).step_by(2) {
            for x in left..left + i32::from(self.grid.sheet.width) {
                if let Some(position) = self.grid.cell(x, y) {
                    change(&mut self.buffer[position]);
                }
            }
        }
    }
}

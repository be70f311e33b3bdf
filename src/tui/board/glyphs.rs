//! Draws a display list in characters, for the smallest tiles and the looks without half blocks.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

use super::item::{Item, Role};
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
            Role::Ground if item.sprite == Sprite::Wash => {
                return self.each_cell(item, |cell| _ = cell.set_bg(color(Shade::Wash)));
            }
            Role::Ground => self.fill(item, color(item.shade), color(Shade::Dark)),
            Role::Glow => return,
            Role::Overlay if item.sprite == Sprite::Vacant && theme.has_chequers() => return,
            Role::Overlay => color(item.shade),
            Role::Solid => self.fill(item, color(Shade::Middle), color(Shade::Dark)),
            Role::Piece => self.fill(item, color(Shade::Middle), black),
            Role::Detail => black,
            Role::Dim => {
                self.each_cell(item, |cell| _ = cell.set_style(theme.faint().dim()));
                theme.color(Ink::Text, Shade::Dark)
            }
            Role::OverGoal => {
                self.each_cell(item, |cell| _ = cell.set_char(' '));
                self.write(item, item.sprite, color(item.shade));
                return self.write(
                    item,
                    Sprite::GoalUnder,
                    theme.color(Ink::Goal, Shade::Middle),
                );
            }
            Role::Frame | Role::BoxFrame => self.highlight(item),
        };
        self.write(item, item.sprite, pen);
    }

    /// Blanks the square, and returns the pen.
    fn fill(&mut self, item: &Item, paper: Color, pen: Color) -> Color {
        self.each_cell(item, |cell| {
            _ = cell.set_char(' ').set_fg(pen).set_bg(paper)
        });
        pen
    }

    /// There is no room for a frame, so the whole square changes, and this returns its new pen.
    /// With colours nothing rests on the underline, which the Linux console drops.
    fn highlight(&mut self, item: &Item) -> Color {
        let is_cursor = item.ink == Ink::Cursor;
        let (paper, pen) = match is_cursor {
            true => (self.theme.color(Ink::Cursor, Shade::Middle), Ink::Paper),
            false => (self.theme.color(Ink::Paper, Shade::Middle), item.ink),
        };
        let pen = self.theme.color(pen, Shade::Middle);
        let emphasis = match (self.theme.has_colors(), is_cursor) {
            // A box has the frame's colour already.
            (true, _) if item.role == Role::BoxFrame => return pen,
            (true, _) => Modifier::empty(),
            (false, true) => Modifier::REVERSED | Modifier::UNDERLINED,
            (false, false) => Modifier::REVERSED,
        };
        self.each_cell(item, |cell| {
            cell.set_fg(pen).set_bg(paper).modifier = emphasis | Modifier::BOLD;
        });
        pen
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

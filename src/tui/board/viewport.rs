//! Shows a board in a part of the screen, scrolled if need be to keep one square in view.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use super::axis::Axis;
use super::item::{Item, Role};
use super::tiles::{CellGrid, Fit, TileRenderer};
use super::{Scene, blocks, glyphs, signs, stamps};
use crate::grid::Square;
use crate::tui::art::{Ink, Medium};
use crate::tui::theme::Theme;

/// The names of a board's rows from the top, and of its columns from the left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Labels {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
}

/// Remembers where a board was last drawn, for scrolling and for the mouse.
#[derive(Debug, Default)]
pub struct Viewport {
    /// Written beside the board.
    pub labels: Option<Labels>,
    is_preview: bool,
    /// The room that the board last had.
    area: Rect,
    across: Axis,
    down: Axis,
}

impl Viewport {
    /// A view that may use tiles too small to play on.
    pub fn preview() -> Self {
        Self {
            is_preview: true,
            ..Self::default()
        }
    }

    /// How well a board of this size would show in this area.
    pub fn fit(&self, size: (u8, u8), area: Rect, theme: &Theme) -> Fit {
        let area = self.inside_labels(area);
        TileRenderer::choose(size, area, self.is_preview, theme).fit(size, area)
    }

    /// How wide the tiles of a board of this size would be in this area, or 0 if it would scroll.
    pub fn tile_size(&self, size: (u8, u8), area: Rect, theme: &Theme) -> u16 {
        let area = self.inside_labels(area);
        let tiles = TileRenderer::choose(size, area, self.is_preview, theme);
        tiles.size().0 * u16::from(tiles.fit(size, area) != Fit::Scrolls)
    }

    fn inside_labels(&self, area: Rect) -> Rect {
        let Some(labels) = &self.labels else {
            return area;
        };
        let widest = labels.rows.iter().map(|it| it.width()).max().unwrap_or(0);
        let (x, y) = (area.x + widest as u16 + 1, area.y + 1);
        Rect { x, y, ..area }.intersection(area)
    }

    pub fn draw(&mut self, scene: &impl Scene, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (size, focus) = (scene.size(), scene.focus());
        self.area = self.inside_labels(area);
        let tiles = TileRenderer::choose(size, self.area, self.is_preview, theme);
        let ([across, down], leaps) = (
            tiles.room(self.area),
            matches!(tiles, TileRenderer::Image(..)),
        );
        (self.across.tile, self.down.tile) = tiles.size();
        (self.across.cell, self.down.cell) = tiles.cell();
        self.across.fit(across, size.0, focus.column, leaps);
        self.down.fit(down, size.1, focus.row, leaps);
        if !leaps {
            // On a whole row, so that a click never lands between two squares of even size.
            self.down.start &= !1;
        }

        let items = self.display_list(scene);
        let origin = (self.across.edge(0), self.down.edge(0));
        match tiles {
            TileRenderer::Cells(sheet) => {
                let grid = CellGrid {
                    sheet,
                    area: self.area,
                    origin,
                };
                match sheet.medium {
                    Medium::Pixels => blocks::draw(&items, grid, buffer, theme),
                    Medium::Glyphs => glyphs::draw(&items, grid, buffer, theme),
                }
                signs::write(&items, grid, buffer, theme);
            }
            TileRenderer::Image(graphics, side) => {
                let stamps = stamps::stamps(&items, size, origin, side, graphics);
                theme.pictures.add(tiles.usable(self.area), stamps, buffer);
            }
        }
        if !self.across.visible.is_empty() && !self.down.visible.is_empty() {
            self.write_numbers(&items, buffer, theme);
            self.place_cursor(scene.cursor(), buffer, theme);
            self.write_labels(area, buffer, theme);
            self.point_to_the_rest(size, buffer, theme);
        }
    }

    fn display_list(&self, scene: &impl Scene) -> Vec<Item> {
        let visible = self.down.visible.clone().flat_map(|row| {
            let columns = self.across.visible.clone();
            columns.map(move |column| Square::new(row as u8, column as u8))
        });
        let mut items = scene.items(&visible.collect::<Vec<_>>());
        // A piece may be on its way in or out, but nothing shows in the margin of a scrolled view.
        let is_near = |axis: &Axis, place: f32| {
            f32::from(axis.visible.start) - 1.0 < place && place < f32::from(axis.visible.end)
        };
        items.retain(|it| {
            is_near(&self.down, it.place.row) && is_near(&self.across, it.place.column)
        });
        items
    }

    fn write_numbers(&self, items: &[Item], buffer: &mut Buffer, theme: &Theme) {
        for item in items {
            if let Role::Number(number) = item.role {
                let (row, column) = (item.place.row as u16, item.place.column as u16);
                let (x, y) = (self.across.middle(column), self.down.middle(row));
                buffer.set_string(x, y, number.to_string(), theme.banner(item.ink).bold());
            }
        }
    }

    fn place_cursor(&self, square: Square, buffer: &mut Buffer, theme: &Theme) {
        let (row, column) = (square.row.into(), square.column.into());
        let is_visible = self.down.visible.contains(&row) && self.across.visible.contains(&column);
        if is_visible && !self.is_preview {
            buffer[(self.across.middle(column), self.down.middle(row))].set_style(theme.cursor());
        }
    }

    /// A column's label is left out where it would run into the one before.
    fn write_labels(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let Some(labels) = &self.labels else { return };
        let [left, top] = [&self.across, &self.down].map(|it| it.cell_of(it.start));
        let mut write = |x: u16, y: u16, label: &str| {
            buffer
                .set_stringn(
                    x,
                    y,
                    label,
                    area.right().saturating_sub(x).into(),
                    theme.faint(),
                )
                .0
        };
        for row in self.down.visible.clone() {
            if let Some(label) = labels.rows.get(usize::from(row)) {
                write(
                    left - 1 - label.width() as u16,
                    self.down.middle(row),
                    label,
                );
            }
        }
        let mut free = 0;
        for column in self.across.visible.clone() {
            let label = labels
                .columns
                .get(usize::from(column))
                .map_or("", String::as_str);
            let x = self
                .across
                .middle(column)
                .saturating_sub(label.width().saturating_sub(1) as u16 / 2);
            if x >= free {
                free = write(x, top - 1, label) + 1;
            }
        }
    }

    /// Writes on each edge how many more squares lie beyond it.
    fn point_to_the_rest(&self, size: (u8, u8), buffer: &mut Buffer, theme: &Theme) {
        let area = self.area;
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
        Some(Square::new(
            self.down.square(mouse.y)?,
            self.across.square(mouse.x)?,
        ))
    }
}

//! A little of each game, to show the look.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::fling::{Board, Shape};
use crate::grid::{Grid, Square};
use crate::sokoban::Cell;
use crate::tui::board::{FlingScene, SokobanScene, Viewport};
use crate::tui::theme::Theme;
use crate::tui::widget::{centered, take_top};

/// It has each kind of square.
const WAREHOUSE: [&str; 4] = ["######", "#  . #", "#@$ *#", "######"];
/// Rows and columns, in a corner of a board that is as wide as the warehouse.
const BALLS: [(u8, u8); 4] = [(0, 0), (0, 3), (1, 1), (1, 5)];
const TABLE_ROWS: u8 = 2;

pub fn draw(area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let (width, height) = (WAREHOUSE[0].len() as u8, WAREHOUSE.len() as u8);
    let cells = Grid::from_fn(width, height, |at| {
        let symbol = WAREHOUSE[usize::from(at.row)].as_bytes()[usize::from(at.column)];
        Cell::from_symbol(symbol.into()).unwrap_or(Cell::Floor)
    });
    let balls = BALLS.map(|(row, column)| Square::new(row, column));
    let mut table = FlingScene::new(Board::new(Shape::Wide, balls));
    table.size = (width, TABLE_ROWS);

    // The side of a tile, in columns or half rows, with which both would fit.
    let squares = u16::from(height + TABLE_ROWS);
    let side = (area.height.saturating_sub(1) * 2 / squares).min(area.width / u16::from(width));
    let mut rest = centered(area, area.width, (side * squares).div_ceil(2) + 3);
    let upper = take_top(&mut rest, (side * u16::from(height)).div_ceil(2) + 1);
    Viewport::preview().draw(&SokobanScene::sketch(cells), upper, buffer, theme);
    Viewport::preview().draw(&table, rest, buffer, theme);
}

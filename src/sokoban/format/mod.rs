//! The ways that a Sokoban board is written down.
//!
//! Each text format has a `find`, which cheaply tells whether a board starts at some line and how
//! far it runs, and a `read`, which turns those lines into a level or names what is wrong.

pub mod digits;
pub mod slc;
pub mod xsb;

use super::{Cell, Flaw, Level, MAX_SIDE};
use crate::grid::Grid;
use crate::text::Fault;

/// A board as it was written, before it is known to be a level.
#[derive(Default)]
struct Rows {
    /// Each row's line number and cells.
    rows: Vec<(usize, Vec<Cell>)>,
}

impl Rows {
    /// Stops at the limit on size, so that an absurd board costs no more than a large one.
    fn push(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = Result<Cell, String>>,
    ) -> Result<(), Fault> {
        let limit = usize::from(MAX_SIDE);
        let mut row = Vec::with_capacity(limit.min(cells.size_hint().1.unwrap_or(0)));
        for (column, cell) in cells.enumerate() {
            match cell.map_err(|cause| Fault::new(line, cause))? {
                cell if column < limit => row.push(cell),
                Cell::Floor => {}
                _ => return Err(Fault::new(line, Flaw::TooLarge)),
            }
        }
        while row.pop_if(|cell| *cell == Cell::Floor).is_some() {}
        if self.rows.len() < limit {
            self.rows.push((line, row));
        } else if !row.is_empty() {
            return Err(Fault::new(line, Flaw::TooLarge));
        }
        Ok(())
    }

    /// Trims the floor around the board, and validates it.
    fn into_level(mut self, first_line: usize) -> Result<Level, Fault> {
        while self.rows.pop_if(|(_, row)| row.is_empty()).is_some() {}
        let blank = self.rows.iter().take_while(|(_, row)| row.is_empty());
        let rows = &self.rows[blank.count()..];
        let margin = |row: &[Cell]| row.iter().position(|&cell| cell != Cell::Floor);
        let left = rows.iter().filter_map(|(_, row)| margin(row)).min();
        let left = left.unwrap_or(0);
        let right = rows.iter().map(|(_, row)| row.len()).max().unwrap_or(0);
        let cells = Grid::from_fn((right - left) as u8, rows.len() as u8, |at| {
            let (_, row) = &rows[usize::from(at.row)];
            *row.get(left + usize::from(at.column))
                .unwrap_or(&Cell::Floor)
        });
        Level::new(cells).map_err(|flaw| {
            let line = flaw.square().map(|at| rows[usize::from(at.row)].0);
            Fault::new(line.unwrap_or(first_line), flaw)
        })
    }
}

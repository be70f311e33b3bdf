//! The ways that a Sokoban board is written down.
//!
//! Each text format has a `find`, which cheaply tells whether a board starts at some line and how
//! far it runs, and a `read`, which turns those lines into a board or names what is wrong.

pub mod digits;
pub mod slc;
pub mod xsb;

use super::{Cell, Flaw, Level, MAX_SIDE};
use crate::grid::Grid;
use crate::text::Fault;

/// A board as it was written, before it is known to be a level.
pub struct Rows {
    first_line: usize,
    /// Each row's line number and cells.
    rows: Vec<(usize, Vec<Cell>)>,
}

impl Rows {
    fn new(first_line: usize) -> Self {
        let rows = Vec::new();
        Self { first_line, rows }
    }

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
        match (self.rows.len(), row.is_empty()) {
            (0, true) => {}
            (height, _) if height < limit => self.rows.push((line, row)),
            (_, true) => {}
            (_, false) => return Err(Fault::new(line, Flaw::TooLarge)),
        }
        Ok(())
    }

    /// The board without the floor around it.
    pub fn cells(&self) -> Grid<Cell> {
        let rows = || self.rows.iter().map(|(_, row)| row);
        let margin = |row: &Vec<Cell>| row.iter().position(|&cell| cell != Cell::Floor);
        let left = rows().filter_map(margin).min().unwrap_or(0);
        let right = rows().map(Vec::len).max().unwrap_or(0);
        let height = rows()
            .rposition(|row| !row.is_empty())
            .map_or(0, |last| last + 1);
        Grid::from_fn((right - left) as u8, height as u8, |at| {
            let (_, row) = &self.rows[usize::from(at.row)];
            *row.get(left + usize::from(at.column))
                .unwrap_or(&Cell::Floor)
        })
    }

    pub fn into_level(self) -> Result<Level, Fault> {
        Level::new(self.cells()).map_err(|flaw| {
            let line = flaw.square().map(|at| self.rows[usize::from(at.row)].0);
            Fault::new(line.unwrap_or(self.first_line), flaw)
        })
    }
}

//! Squares, directions and rectangles of cells, shared by both games.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The four directions, ordered as the Fling judge orders them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    pub const fn opposite(self) -> Self {
        Self::ALL[3 - self as usize]
    }

    /// The change in (row, column) of one step.
    pub const fn offset(self) -> (i8, i8) {
        match self {
            Self::Up => (-1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
        }
    }

    /// The capital initial, which both games' notations use.
    pub const fn letter(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    /// The direction with this initial, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        let capital = letter.to_ascii_uppercase();
        Self::ALL.into_iter().find(|way| way.letter() == capital)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(["up", "left", "right", "down"][*self as usize])
    }
}

/// A place on a board, counted from 0 at the top left and ordered by row, then column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: u8,
    pub column: u8,
}

impl Square {
    pub const fn new(row: u8, column: u8) -> Self {
        Self { row, column }
    }

    /// The neighbouring square. A step off the top or left wraps to 255, which no board contains.
    pub const fn step(self, direction: Direction) -> Self {
        let (down, right) = direction.offset();
        Self::new(
            self.row.wrapping_add_signed(down),
            self.column.wrapping_add_signed(right),
        )
    }
}

/// A rectangle with one value for each square.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    width: u8,
    height: u8,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn from_fn(width: u8, height: u8, cell: impl FnMut(Square) -> T) -> Self {
        Self {
            width,
            height,
            cells: squares(width, height).map(cell).collect(),
        }
    }

    pub fn width(&self) -> u8 {
        self.width
    }

    pub fn height(&self) -> u8 {
        self.height
    }

    pub fn contains(&self, square: Square) -> bool {
        square.row < self.height && square.column < self.width
    }

    pub fn get(&self, square: Square) -> Option<&T> {
        self.contains(square).then(|| &self[square])
    }

    /// Every square, in reading order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<T> {
        squares(self.width, self.height)
    }

    /// Every square with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Square, &T)> {
        self.squares().zip(&self.cells)
    }

    /// A grid of the same size with each value converted.
    pub fn map<U>(&self, convert: impl FnMut(&T) -> U) -> Grid<U> {
        Grid {
            width: self.width,
            height: self.height,
            cells: self.cells.iter().map(convert).collect(),
        }
    }

    fn offset(&self, square: Square) -> usize {
        debug_assert!(self.contains(square), "{square:?} is off the grid");
        usize::from(square.row) * usize::from(self.width) + usize::from(square.column)
    }
}

fn squares(width: u8, height: u8) -> impl Iterator<Item = Square> {
    (0..height).flat_map(move |row| (0..width).map(move |column| Square::new(row, column)))
}

impl<T> Index<Square> for Grid<T> {
    type Output = T;

    fn index(&self, square: Square) -> &T {
        &self.cells[self.offset(square)]
    }
}

impl<T> IndexMut<Square> for Grid<T> {
    fn index_mut(&mut self, square: Square) -> &mut T {
        let offset = self.offset(square);
        &mut self.cells[offset]
    }
}

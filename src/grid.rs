//! Squares, directions, rectangles of cells and their orientations, shared by both games.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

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

    pub fn manhattan_distance(self, other: Self) -> u16 {
        u16::from(self.row.abs_diff(other.row)) + u16::from(self.column.abs_diff(other.column))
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

/// One of the eight ways to lay a board down: mirrored from left to right or not, and then turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Orientation {
    is_mirrored: bool,
    /// Clockwise.
    quarter_turns: u8,
}

impl Orientation {
    /// This, and then a quarter turn clockwise.
    pub fn rotated(self) -> Self {
        let quarter_turns = (self.quarter_turns() + 1) % 4;
        Self {
            quarter_turns,
            ..self
        }
    }

    /// This, and then left and right exchanged.
    pub fn mirrored(self) -> Self {
        Self {
            is_mirrored: !self.is_mirrored,
            quarter_turns: (4 - self.quarter_turns()) % 4,
        }
    }

    /// What lays the board back as it was.
    pub fn inverse(self) -> Self {
        match self.is_mirrored {
            true => self,
            false => Self {
                is_mirrored: false,
                ..self.mirrored()
            },
        }
    }

    pub fn is_mirrored(self) -> bool {
        self.is_mirrored
    }

    pub fn quarter_turns(self) -> u8 {
        self.quarter_turns % 4
    }

    /// Whether rows become columns.
    pub fn is_sideways(self) -> bool {
        self.quarter_turns % 2 == 1
    }

    /// The width and height that a board of this width and height gets.
    pub fn size(self, (width, height): (u8, u8)) -> (u8, u8) {
        if self.is_sideways() {
            (height, width)
        } else {
            (width, height)
        }
    }

    pub fn direction(self, way: Direction) -> Direction {
        use Direction::{Down, Left, Right, Up};
        let is_flipped = self.is_mirrored && matches!(way, Left | Right);
        let way = if is_flipped { way.opposite() } else { way };
        (0..self.quarter_turns()).fold(way, |way, _| [Right, Up, Down, Left][way as usize])
    }

    /// What becomes of a distance to the right and a distance down.
    pub fn offset(self, [right, down]: [i32; 2]) -> [i32; 2] {
        let right = if self.is_mirrored { -right } else { right };
        (0..self.quarter_turns()).fold([right, down], |[right, down], _| [-down, right])
    }

    /// Where a square of a board of this width and height goes. One that is off the board stays off.
    pub fn square(self, Square { row, column }: Square, (width, height): (u8, u8)) -> Square {
        let flip = |index: u8, count: u8| count.wrapping_sub(1).wrapping_sub(index);
        let column = if self.is_mirrored {
            flip(column, width)
        } else {
            column
        };
        match self.quarter_turns() {
            0 => Square::new(row, column),
            1 => Square::new(column, flip(row, height)),
            2 => Square::new(flip(row, height), flip(column, width)),
            _ => Square::new(flip(column, width), row),
        }
    }

    pub fn grid<T: Clone>(self, grid: &Grid<T>) -> Grid<T> {
        let (back, size) = (self.inverse(), self.size((grid.width, grid.height)));
        Grid::from_fn(size.0, size.1, |at| grid[back.square(at, size)].clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_orientation_composes_inverts_and_takes_directions_along() {
        let board = Grid::from_fn(3, 2, |at| at.row * 3 + at.column);
        let upright = Orientation::default();
        assert_eq!(upright.rotated().grid(&board).cells, [3, 0, 4, 1, 5, 2]);
        assert_eq!(upright.mirrored().grid(&board).cells, [2, 1, 0, 5, 4, 3]);
        let (mut orientation, mut seen) = (upright, board.clone());
        for change in "rrrmrrrmrm".chars() {
            let change = if change == 'r' {
                Orientation::rotated
            } else {
                Orientation::mirrored
            };
            (orientation, seen) = (change(orientation), change(upright).grid(&seen));
            assert_eq!(orientation.grid(&board), seen);
            assert_eq!(orientation.inverse().grid(&seen), board);
            for (at, way) in board
                .squares()
                .flat_map(|at| Direction::ALL.map(|way| (at, way)))
            {
                let stepped = orientation
                    .square(at, (3, 2))
                    .step(orientation.direction(way));
                assert_eq!(orientation.square(at.step(way), (3, 2)), stepped);
                let offset = |way: Direction| [way.offset().1, way.offset().0].map(i32::from);
                assert_eq!(
                    orientation.offset(offset(way)),
                    offset(orientation.direction(way))
                );
            }
        }
    }
}

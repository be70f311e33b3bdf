//! A level's floor and goals as bitboards, without its boxes or player.

use crate::grid::{Direction, Grid, Square};
use crate::sokoban::bitboard::{Bits, Spot, SpotMap};
use crate::sokoban::{Cell, Level};

/// Spot 0 is the square in the second row and second column, since the outermost are never floor.
/// Each row ends with a spot that is never floor either, so that steps do not wrap round.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Room<const N: usize> {
    pub stride: u8,
    pub floor: Bits<N>,
    pub goals: Bits<N>,
}

impl<const N: usize> Room<N> {
    /// `None` if the level does not fit in `N` words.
    pub fn of(level: &Level) -> Option<Self> {
        let stride = level.width() - 1;
        let spots = usize::from(stride) * usize::from(level.height() - 2);
        (stride < 64 && spots <= 64 * N).then(|| {
            let mut room = Self::empty(stride);
            let squares = || level.cells().squares();
            room.floor = room.spots(squares().filter(|&at| level.is_inside(at)));
            room.goals = room.spots(squares().filter(|&at| level.is_goal(at)));
            room
        })
    }

    pub fn empty(stride: u8) -> Self {
        Self {
            stride,
            floor: Bits::EMPTY,
            goals: Bits::EMPTY,
        }
    }

    pub fn spot(&self, square: Square) -> Spot {
        Spot(u16::from(square.row - 1) * u16::from(self.stride) + u16::from(square.column - 1))
    }

    pub fn spots(&self, squares: impl IntoIterator<Item = Square>) -> Bits<N> {
        squares.into_iter().map(|at| self.spot(at)).collect()
    }

    pub fn square(&self, Spot(spot): Spot) -> Square {
        let stride = u16::from(self.stride);
        Square::new((spot / stride) as u8 + 1, (spot % stride) as u8 + 1)
    }

    /// The neighbouring spot, which the caller knows to be floor.
    pub fn step(&self, Spot(spot): Spot, way: Direction) -> Spot {
        let (down, right) = way.offset();
        Spot(spot.wrapping_add_signed(i16::from(down) * i16::from(self.stride) + i16::from(right)))
    }

    /// Each spot moved one step.
    #[inline(always)]
    pub fn shift(&self, spots: Bits<N>, way: Direction) -> Bits<N> {
        spots.shifted(way, self.stride.into())
    }

    pub fn neighbours(&self, spots: Bits<N>) -> Bits<N> {
        let shifted = Direction::ALL.map(|way| self.shift(spots, way));
        shifted.into_iter().fold(Bits::EMPTY, |all, one| all | one)
    }

    /// The part of `open` that is joined to `from`.
    pub fn region(&self, from: Spot, open: Bits<N>) -> Bits<N> {
        Bits::only(from).flood(open, self.stride.into())
    }

    /// The fewest steps between two spots that `open` joins.
    pub fn walk_length(&self, from: Spot, to: Spot, open: Bits<N>) -> u32 {
        let (mut reached, mut steps) = (Bits::only(from), 0);
        while !reached.has(to) {
            reached |= self.neighbours(reached) & open;
            steps += 1;
        }
        steps
    }

    /// How many pushes each square is from the nearest goal, for a box alone in the room.
    pub fn distances(&self) -> SpotMap<u16> {
        let mut distances = SpotMap::new(64 * N, u16::MAX);
        let (mut ring, mut unreached) = (self.goals, self.floor);
        for distance in 0.. {
            if ring.is_empty() {
                break;
            }
            ring.into_iter().for_each(|spot| distances[spot] = distance);
            unreached -= ring;
            let pulled =
                |way: Direction| self.shift(ring, way) & self.shift(self.floor, way.opposite());
            ring = unreached
                & Direction::ALL
                    .into_iter()
                    .fold(Bits::EMPTY, |all, way| all | pulled(way));
        }
        distances
    }

    /// The level, cropped to its floor and with no more wall than it takes to enclose that. With a
    /// `solid` size, it is instead centred in a square block of wall.
    pub fn level(&self, boxes: Bits<N>, player: Spot, solid: Option<u8>) -> Level {
        let floor: Vec<_> = self.floor.into_iter().map(|at| self.square(at)).collect();
        let extent = |coordinate: fn(&Square) -> u8| {
            let all = || floor.iter().map(coordinate);
            let (first, last) = (all().min().unwrap_or(0), all().max().unwrap_or(0));
            let length = solid.unwrap_or(last - first + 3);
            (first, (length - (last - first + 1)) / 2, length)
        };
        let (top, top_margin, height) = extent(|at| at.row);
        let (left, left_margin, width) = extent(|at| at.column);
        let place =
            |at: Square| Square::new(at.row - top + top_margin, at.column - left + left_margin);
        let mut cells = Grid::from_fn(width, height, |at| {
            let touches = |other: Square| {
                at.row
                    .abs_diff(other.row)
                    .max(at.column.abs_diff(other.column))
                    <= 1
            };
            match solid.is_some() || floor.iter().any(|&square| touches(place(square))) {
                true => Cell::Wall,
                false => Cell::Floor,
            }
        });
        for spot in self.floor {
            let piece = match (boxes.has(spot), spot == player) {
                (true, _) => Cell::Box,
                (_, true) => Cell::Player,
                _ => Cell::Floor,
            };
            cells[place(self.square(spot))] = piece.with_goal(self.goals.has(spot));
        }
        Level::new(cells).expect("a connected room has a box for each goal")
    }
}

//! A level's fixed geometry, and the rules of pushing and pulling on whole sets of boxes at once.

use super::bits::{Bits, Spot, SpotMap};
use crate::grid::{Direction, Square};
use crate::sokoban::{Level, Position};

/// Numbers the squares of the rectangle around a level's floor, row by row. Each row opens with
/// one wall, so that a sideways shift never carries a square into the next row.
#[derive(Clone, Debug)]
pub struct Numbering {
    corner: Square,
    stride: u16,
    neighbours: SpotMap<[Spot; 4]>,
    spots: usize,
}

impl Numbering {
    pub fn new(level: &Level) -> Self {
        let inside = || level.cells().squares().filter(|&at| level.is_inside(at));
        let span = |of: fn(Square) -> u8| {
            let bounds = |(low, high): (u8, u8), at| (low.min(of(at)), high.max(of(at)));
            inside().fold((u8::MAX, 0), bounds)
        };
        let ((top, bottom), (left, right)) = (span(|at| at.row), span(|at| at.column));
        let stride = u16::from(right - left) + 2;
        let spots = usize::from(stride) * usize::from(bottom - top + 1);
        let mut numbering = Self {
            corner: Square::new(top, left - 1),
            stride,
            neighbours: SpotMap::new(spots, [Spot::WALL; 4]),
            spots,
        };
        for square in inside() {
            let spot = numbering.spot(square);
            for direction in Direction::ALL {
                if level.is_inside(square.step(direction)) {
                    numbering.neighbours[spot][direction as usize] =
                        numbering.spot(square.step(direction));
                }
            }
        }
        numbering
    }

    /// One more than the highest spot.
    pub fn spots(&self) -> usize {
        self.spots
    }

    /// Every spot that could be floor.
    pub fn all_spots(&self) -> impl Iterator<Item = Spot> + use<> {
        (1..self.spots as u16).map(Spot)
    }

    pub fn stride(&self) -> u32 {
        self.stride.into()
    }

    pub fn fits<const N: usize>(&self) -> bool {
        self.spots <= 64 * N && (self.stride < 64 || Bits::<N>::WIDE)
    }

    /// The number of a square inside the level.
    pub fn spot(&self, square: Square) -> Spot {
        let row = u16::from(square.row - self.corner.row);
        Spot(row * self.stride + u16::from(square.column - self.corner.column))
    }

    pub fn square(&self, spot: Spot) -> Square {
        let (row, column) = ((spot.0 / self.stride) as u8, (spot.0 % self.stride) as u8);
        Square::new(self.corner.row + row, self.corner.column + column)
    }

    /// The neighbouring floor, or [`Spot::WALL`].
    #[inline]
    pub fn next(&self, spot: Spot, direction: Direction) -> Spot {
        self.neighbours[spot][direction as usize]
    }
}

/// The box on a square moves one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Push {
    pub from: Spot,
    pub direction: Direction,
}

impl Push {
    pub fn each_way(from: Spot) -> [Self; 4] {
        Direction::ALL.map(|direction| Self { from, direction })
    }
}

/// Whether a search plays the game forwards or backwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Push,
    Pull,
}

impl Mode {
    pub fn reversed(self) -> Self {
        match self {
            Self::Push => Self::Pull,
            Self::Pull => Self::Push,
        }
    }

    /// Where a box goes when the player stands on this side of it. Either way, the player is
    /// on the same side afterwards.
    pub fn heading(self, side: Direction) -> Direction {
        match self {
            Self::Push => side.opposite(),
            Self::Pull => side,
        }
    }
}

/// A position as the solver sees it: where the player stands matters only through where they can go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<const N: usize> {
    pub boxes: Bits<N>,
    pub reach: Bits<N>,
}

#[derive(Clone, Debug)]
pub struct Floor<const N: usize> {
    pub numbering: Numbering,
    pub squares: Bits<N>,
    pub goals: Bits<N>,
    /// The boxes where the search starts.
    pub starts: Bits<N>,
    pub player: Spot,
    /// The boxes where the level starts.
    pub origins: Bits<N>,
}

impl<const N: usize> Floor<N> {
    pub fn new(level: &Level, position: &Position, numbering: Numbering) -> Self {
        let those = |test: &dyn Fn(Square) -> bool| {
            let squares = level.cells().squares().filter(|&at| test(at));
            squares.map(|at| numbering.spot(at)).collect()
        };
        Self {
            squares: those(&|at| level.is_inside(at)),
            goals: those(&|at| level.is_goal(at)),
            starts: those(&|at| position.has_box(at)),
            origins: those(&|at| level.is_inside(at) && level.cells()[at].has_box()),
            player: numbering.spot(position.player()),
            numbering,
        }
    }

    /// Where the boxes must end up.
    pub fn targets(&self, mode: Mode) -> Bits<N> {
        match mode {
            Mode::Push => self.goals,
            Mode::Pull => self.starts,
        }
    }

    #[inline]
    pub fn next(&self, spot: Spot, direction: Direction) -> Spot {
        self.numbering.next(spot, direction)
    }

    /// Every member moved one square, whether or not onto floor.
    #[inline(always)]
    pub fn shift(&self, set: Bits<N>, direction: Direction) -> Bits<N> {
        set.shifted(direction, self.numbering.stride())
    }

    /// The squares whose neighbour in this direction is in the set.
    #[inline(always)]
    pub fn facing(&self, set: Bits<N>, direction: Direction) -> Bits<N> {
        self.shift(set, direction.opposite())
    }

    /// The set with the floor that shares an edge with it.
    pub fn widen(&self, set: Bits<N>) -> Bits<N> {
        let stride = self.numbering.stride();
        (set | set.raised(1) | set.lowered(1) | set.raised(stride) | set.lowered(stride))
            & self.squares
    }

    /// The set with the floor that shares an edge or a corner with it.
    pub fn surround(&self, set: Bits<N>) -> Bits<N> {
        let (row, stride) = (
            set | set.raised(1) | set.lowered(1),
            self.numbering.stride(),
        );
        (row | row.raised(stride) | row.lowered(stride)) & self.squares
    }

    pub fn flood(&self, seeds: Bits<N>, open: Bits<N>) -> Bits<N> {
        seeds.flood(open, self.numbering.stride())
    }

    /// Writes the footsteps from `edge` to each square of `open` that can be walked to.
    pub fn measure_walks(&self, mut edge: Bits<N>, mut open: Bits<N>, steps: &mut SpotMap<u16>) {
        let mut count = 0;
        while !edge.is_empty() {
            edge.into_iter().for_each(|spot| steps[spot] = count);
            open -= edge;
            edge = self.widen(edge) & open;
            count += 1;
        }
    }

    /// The separate parts of a set.
    pub fn regions(&self, mut open: Bits<N>) -> impl Iterator<Item = Bits<N>> {
        std::iter::from_fn(move || {
            let region = self.flood(Bits::only(open.first()?), open);
            open -= region;
            Some(region)
        })
    }

    pub fn state_of(&self, position: &Position) -> State<N> {
        let spot = |square| self.numbering.spot(square);
        self.state(
            position.boxes().map(spot).collect(),
            spot(position.player()),
        )
    }

    pub fn state(&self, boxes: Bits<N>, player: Spot) -> State<N> {
        let reach = self.flood(Bits::only(player), self.squares - boxes);
        State { boxes, reach }
    }

    /// The same as [`Self::state`], one push or pull after a known position, and quicker on a large
    /// floor. Once the player has got round the box, all the floor that was in reach still is.
    pub fn state_after(&self, before: &State<N>, from: Spot, to: Spot, player: Spot) -> State<N> {
        let boxes = before.boxes.moved(from, to);
        let (open, mut reach) = (self.squares - boxes, Bits::only(player));
        let sides = Direction::ALL.map(|side| self.next(to, side));
        let sides = Bits::from_iter(sides) & before.reach;
        while !sides.is_within(reach) {
            if !reach.spread(open, self.numbering.stride()) {
                return State { boxes, reach };
            }
        }
        let reach = self.flood(reach | before.reach, open);
        State { boxes, reach }
    }

    /// The boxes that the player can move one square from this side, onto a square of `live`.
    #[inline(always)]
    pub fn movable(&self, mode: Mode, state: &State<N>, side: Direction, live: Bits<N>) -> Bits<N> {
        let State { boxes, reach } = *state;
        boxes
            & match mode {
                Mode::Push => self.facing(reach, side) & self.shift(live - boxes, side),
                Mode::Pull => self.facing(reach & live & self.facing(reach, side), side),
            }
    }
}

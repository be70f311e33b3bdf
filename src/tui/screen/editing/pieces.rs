//! A drawing as loose pieces, which can be shifted, turned and mirrored, and then drawn again.

use std::ops::RangeInclusive;

use crate::grid::Square;

/// A row and a column of a sheet. They may lie past its edges.
pub type SketchPoint = [i16; 2];
/// Rows and columns, likewise.
pub type PieceBounds = [RangeInclusive<i16>; 2];

/// The places of a row and of a column within a [`SketchPoint`].
pub const ROW: usize = 0;
pub const COLUMN: usize = 1;

pub fn point(at: Square) -> SketchPoint {
    [at.row.into(), at.column.into()]
}

/// `None` if it is above or left of the sheet.
pub fn square([row, column]: SketchPoint) -> Option<Square> {
    Some(Square::new(row.try_into().ok()?, column.try_into().ok()?))
}

pub fn sum(one: SketchPoint, other: SketchPoint) -> SketchPoint {
    [ROW, COLUMN].map(|axis| one[axis] + other[axis])
}

pub fn difference(to: SketchPoint, from: SketchPoint) -> SketchPoint {
    sum(to, from.map(|it| -it))
}

pub fn corners(bounds: &PieceBounds) -> [SketchPoint; 2] {
    [
        bounds.each_ref().map(|it| *it.start()),
        bounds.each_ref().map(|it| *it.end()),
    ]
}

/// The smallest bounds around the points, of which there is at least one.
pub fn around(points: impl Iterator<Item = SketchPoint> + Clone) -> PieceBounds {
    [ROW, COLUMN].map(|axis| {
        let places = points.clone().map(|it| it[axis]);
        places.clone().min().unwrap_or(0)..=places.max().unwrap_or(0)
    })
}

pub fn encloses(bounds: &PieceBounds, point: SketchPoint) -> bool {
    bounds[ROW].contains(&point[ROW]) && bounds[COLUMN].contains(&point[COLUMN])
}

/// A quarter turn clockwise. The top left corner of the bounds stays where it is.
pub fn turned([row, column]: SketchPoint, bounds: &PieceBounds) -> SketchPoint {
    let [[top, left], [bottom, _]] = corners(bounds);
    [top + column - left, left + bottom - row]
}

/// Left for right.
pub fn mirrored([row, column]: SketchPoint, [_, columns]: &PieceBounds) -> SketchPoint {
    [row, columns.start() + columns.end() - column]
}

/// The squares that are not empty, and the sheet that they were on.
#[derive(Clone)]
pub struct Pieces<P> {
    pub placed: Vec<(SketchPoint, P)>,
    pub sheet: PieceBounds,
}

impl<P: Copy> Pieces<P> {
    pub fn new(width: u8, height: u8, placed: impl Iterator<Item = (Square, P)>) -> Self {
        Self {
            placed: placed.map(|(at, piece)| (point(at), piece)).collect(),
            sheet: [height, width].map(|side| 0..=i16::from(side) - 1),
        }
    }

    pub fn points(&self) -> impl Iterator<Item = SketchPoint> + Clone {
        self.placed.iter().map(|it| it.0)
    }

    /// Moves the sheet and everything on it.
    pub fn transform(&mut self, moved: impl Fn(SketchPoint) -> SketchPoint) {
        self.placed.iter_mut().for_each(|it| it.0 = moved(it.0));
        self.sheet = around(corners(&self.sheet).map(moved).into_iter());
    }

    /// Makes room for a row or a column at `line`, which keeps the walls that were there.
    pub fn insert(&mut self, axis: usize, line: i16, is_wall: impl Fn(P) -> bool) {
        let walls = self
            .placed
            .iter()
            .filter(|it| it.0[axis] == line && is_wall(it.1));
        let walls = Vec::from_iter(walls.copied());
        for (point, _) in &mut self.placed {
            point[axis] += i16::from(point[axis] >= line);
        }
        self.placed.extend(walls);
    }

    pub fn remove(&mut self, axis: usize, line: i16) {
        self.placed.retain(|it| it.0[axis] != line);
        for (point, _) in &mut self.placed {
            point[axis] -= i16::from(point[axis] > line);
        }
    }
}

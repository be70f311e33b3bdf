//! The home screen's picture: a row of each game.

use super::item::Item;
use super::{Ball, Mark, Mood, Scene, SokobanScene, Tone};
use crate::grid::{Direction, Grid, Square};
use crate::sokoban::Cell;

const SOKOBAN_ROW: [Cell; 5] = [
    Cell::BoxOnGoal,
    Cell::Player,
    Cell::Box,
    Cell::Floor,
    Cell::Goal,
];
/// The column and mood of each ball that sits on the wall above.
const BALLS: [(u8, Mood); 4] = [
    (0, Mood::Usual),
    (2, Mood::Eager),
    (3, Mood::Usual),
    (4, Mood::Delighted),
];

pub struct Poster;

impl Scene for Poster {
    fn size(&self) -> (u8, u8) {
        (SOKOBAN_ROW.len() as u8, 3)
    }

    fn focus(&self) -> Square {
        Square::default()
    }

    fn items(&self, _: &[Square]) -> Vec<Item> {
        let (width, height) = self.size();
        let cells = Grid::from_fn(width, height, |at| match at.row {
            0 => Cell::Floor,
            1 => Cell::Wall,
            _ => SOKOBAN_ROW[usize::from(at.column)],
        });
        let squares: Vec<_> = cells.squares().filter(|at| at.row > 0).collect();
        let mut warehouse = SokobanScene::sketch(cells);
        warehouse.facing = Direction::Right;
        let arrow = |row, column| {
            (
                Square::new(row, column),
                Mark::Arrow(Direction::Right, Tone::Hint),
            )
        };
        warehouse.marks = vec![arrow(0, 1), arrow(2, 3)];
        let mut items = warehouse.items(&squares);
        for (identity, (column, mood)) in BALLS.into_iter().enumerate() {
            let ball = Ball::at_rest(Square::new(0, column), identity);
            items.extend(Ball { mood, ..ball }.items(None));
        }
        items
    }
}

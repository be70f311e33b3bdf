//! A validated level: one player, shut in by walls, with a goal for each box.
//!
//! Whatever lies beyond the player's reach is decoration: it is drawn, and takes no part in play.

use std::sync::Arc;

use super::Cell;
use crate::grid::{Direction, Grid, Square};

/// The most rows or columns that a board may have.
pub const MAX_SIDE: u8 = 128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level(Arc<Parts>);

#[derive(Debug, PartialEq, Eq)]
struct Parts {
    cells: Grid<Cell>,
    inside: Grid<bool>,
    player: Square,
    box_count: usize,
}

/// Why a board is not a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Flaw {
    #[error("the board is larger than {MAX_SIDE} × {MAX_SIDE}")]
    TooLarge,
    #[error("there is no player")]
    NoPlayer,
    #[error("there is more than one player")]
    SecondPlayer(Square),
    #[error("the wall is open, so the player can walk off the board")]
    OpenWall(Square),
    #[error("there is no box within the player's reach")]
    NoBox,
    #[error("boxes and goals differ in number: {boxes} against {goals}")]
    Unbalanced { boxes: usize, goals: usize },
}

impl Flaw {
    /// The square at fault, if it is one square's fault.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::SecondPlayer(square) | Self::OpenWall(square) => Some(square),
            _ => None,
        }
    }
}

impl Level {
    pub fn new(cells: Grid<Cell>) -> Result<Self, Flaw> {
        if cells.width().max(cells.height()) > MAX_SIDE {
            return Err(Flaw::TooLarge);
        }
        let mut players = cells.squares().filter(|&at| cells[at].has_player());
        let player = players.next().ok_or(Flaw::NoPlayer)?;
        if let Some(second) = players.next() {
            return Err(Flaw::SecondPlayer(second));
        }
        let inside = enclosure(&cells, player)
            .or_else(|_| enclosure(&with_frozen_boxes_as_walls(&cells), player))?;
        let count = |has: fn(Cell) -> bool| {
            let counted = cells.iter().filter(|&(at, &cell)| inside[at] && has(cell));
            counted.count()
        };
        match (count(Cell::has_box), count(Cell::has_goal)) {
            (boxes, goals) if boxes != goals => Err(Flaw::Unbalanced { boxes, goals }),
            (0, _) => Err(Flaw::NoBox),
            (box_count, _) => Ok(Self(Arc::new(Parts {
                cells,
                inside,
                player,
                box_count,
            }))),
        }
    }

    /// The board as it starts, decoration included.
    pub fn cells(&self) -> &Grid<Cell> {
        &self.0.cells
    }

    pub fn width(&self) -> u8 {
        self.0.cells.width()
    }

    pub fn height(&self) -> u8 {
        self.0.cells.height()
    }

    /// How many boxes are in play.
    pub fn box_count(&self) -> usize {
        self.0.box_count
    }

    /// Whether the player could stand here if there were no boxes.
    pub fn is_inside(&self, square: Square) -> bool {
        self.0.inside.get(square) == Some(&true)
    }

    /// Whether this is a goal in play.
    pub fn is_goal(&self, square: Square) -> bool {
        self.is_inside(square) && self.0.cells[square].has_goal()
    }

    pub(super) fn player_start(&self) -> Square {
        self.0.player
    }

    /// A level drawn in XSB, with `|` or a line break between rows.
    #[cfg(test)]
    pub fn drawn(picture: &str) -> Self {
        Self::new(cells_of(picture)).expect("a valid level")
    }
}

/// The squares that the player can reach with the boxes taken away.
fn enclosure(cells: &Grid<Cell>, player: Square) -> Result<Grid<bool>, Flaw> {
    let mut inside = cells.map(|_| false);
    inside[player] = true;
    // Breadth first, so that the gap reported is the one nearest the player.
    let mut found = vec![player];
    let mut next = 0;
    while let Some(&square) = found.get(next) {
        next += 1;
        for neighbour in Direction::ALL.map(|way| square.step(way)) {
            let cell = cells.get(neighbour).ok_or(Flaw::OpenWall(square))?;
            if *cell != Cell::Wall && !inside[neighbour] {
                inside[neighbour] = true;
                found.push(neighbour);
            }
        }
    }
    Ok(inside)
}

/// A row may end in a box on a goal that can never move, and so does for a wall. Each of these has,
/// on both axes, a wall, another of them, or the outside of the board beside it.
fn with_frozen_boxes_as_walls(cells: &Grid<Cell>) -> Grid<Cell> {
    let mut walled = cells.map(|&cell| match cell {
        Cell::BoxOnGoal => Cell::Wall,
        other => other,
    });
    let is_outside = |mut at: Square, way| {
        while cells.get(at) == Some(&Cell::Floor) {
            at = at.step(way);
        }
        cells.get(at).is_none()
    };
    let mut in_doubt = Vec::from_iter(cells.squares());
    while let Some(at) = in_doubt.pop() {
        if cells.get(at) != Some(&Cell::BoxOnGoal) || walled[at] != Cell::Wall {
            continue;
        }
        let is_blocked =
            |way| walled.get(at.step(way)) == Some(&Cell::Wall) || is_outside(at.step(way), way);
        let can_move = |way: Direction| !is_blocked(way) && !is_blocked(way.opposite());
        if Direction::ALL.into_iter().any(can_move) {
            walled[at] = Cell::BoxOnGoal;
            in_doubt.extend(Direction::ALL.map(|way| at.step(way)));
        }
    }
    walled
}

#[cfg(test)]
fn cells_of(picture: &str) -> Grid<Cell> {
    let rows: Vec<&[u8]> = picture.split(['|', '\n']).map(str::as_bytes).collect();
    let width = rows.iter().map(|row| row.len()).max().unwrap_or(0);
    Grid::from_fn(width as u8, rows.len() as u8, |at| {
        let symbol = rows[usize::from(at.row)].get(usize::from(at.column));
        Cell::from_symbol(char::from(*symbol.unwrap_or(&b' '))).expect("an XSB symbol")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_flaw_is_named() {
        for (picture, flaw) in [
            ("#####|# $.#|#####", Flaw::NoPlayer),
            (
                "######|#@$.@#|######",
                Flaw::SecondPlayer(Square::new(1, 4)),
            ),
            ("#####|#@$.#|### #", Flaw::OpenWall(Square::new(2, 3))),
            ("####|#@ #|####", Flaw::NoBox),
            (
                "######|#@$$.#|######",
                Flaw::Unbalanced { boxes: 2, goals: 1 },
            ),
        ] {
            assert_eq!(Level::new(cells_of(picture)), Err(flaw), "{picture}");
        }
    }

    #[test]
    fn a_box_that_is_frozen_on_a_goal_closes_a_row() {
        for picture in [
            "#####|#@$.*|#####",
            "######|#@$.*|# ##**|####",
            "####|*@$.#|#####",
        ] {
            assert_eq!(Level::drawn(picture).box_count(), 1, "{picture}");
        }
        let movable = Level::new(cells_of("### ###|#@$.* #|#######"));
        assert!(matches!(movable, Err(Flaw::OpenWall(_))));
    }

    #[test]
    fn pieces_beyond_reach_are_decoration() {
        let level = Level::drawn(" ### ##|#@$.#*# $| ### ##");
        assert_eq!(level.box_count(), 1);
        assert!(!level.is_goal(Square::new(1, 5)));
    }
}

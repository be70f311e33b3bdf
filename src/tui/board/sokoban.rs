//! A Sokoban board as a picture.

use super::Scene;
use super::item::{Item, Occupant, Place, Role};
use super::mark::{Mark, Tone};
use super::marking::{MarkLook, Marking};
use crate::grid::{Direction, Grid, Square};
use crate::sokoban::{Cell, Level, Position, Step};
use crate::tui::art::{Ink, Shade, Sprite};

pub struct SokobanScene<'a> {
    cells: Grid<Cell>,
    /// Says which squares have a floor. Without it, all do.
    level: Option<&'a Level>,
    /// Where the player is. Before the first pull that may be on a box, which no cell can say.
    player: Option<Square>,
    pub dead_squares: Option<&'a Grid<bool>>,
    pub facing: Direction,
    /// The step that the player is taking, and how far along it is, from 0 to 1.
    pub stride: Option<(Step, f32)>,
    /// Whether a step that moves a box pulls it.
    pub is_pulling: bool,
    /// Whether what moves is only a picture of what could happen.
    pub has_ghosts: bool,
    pub focus: Square,
    pub marks: Vec<(Square, Mark)>,
}

impl<'a> SokobanScene<'a> {
    /// Any cells at all, whether or not they make a level.
    pub fn sketch(cells: Grid<Cell>) -> Self {
        Self {
            cells,
            level: None,
            player: None,
            dead_squares: None,
            facing: Direction::Down,
            stride: None,
            is_pulling: false,
            has_ghosts: false,
            focus: Square::default(),
            marks: Vec::new(),
        }
    }

    pub fn new(level: &'a Level, position: &Position) -> Self {
        let cells = Grid::from_fn(level.width(), level.height(), |at| level.cell(position, at));
        Self {
            level: Some(level),
            player: Some(position.player()),
            focus: position.player(),
            ..Self::sketch(cells)
        }
    }

    fn is_wall(&self, square: Square) -> bool {
        self.cells.get(square) == Some(&Cell::Wall)
    }

    fn has_player(&self, at: Square) -> bool {
        self.player == Some(at) || self.cells.get(at).is_some_and(|cell| cell.has_player())
    }

    fn marking(&self) -> Marking<'_, impl Fn(Square) -> Occupant> {
        Marking::new(&self.marks, Sprite::Ghost, |at| match self.cells.get(at) {
            _ if self.has_player(at) => Occupant::Player,
            Some(Cell::Wall) | None => Occupant::Wall,
            Some(Cell::Box) => Occupant::Box,
            Some(Cell::BoxOnGoal) => Occupant::BoxOnGoal,
            Some(Cell::Goal) => Occupant::Goal,
            _ => Occupant::Nothing,
        })
    }

    /// A wall has an edge on each side where no other joins it.
    fn ground(&self, at: Square, items: &mut Vec<Item>) {
        const EDGES: [Sprite; 4] = [
            Sprite::WallTop,
            Sprite::WallLeft,
            Sprite::WallRight,
            Sprite::WallFoot,
        ];
        let overlay = |sprite, ink| Item::new(at, sprite, Role::Overlay, ink);
        if self.is_wall(at) {
            items.push(Item::new(at, Sprite::Wall, Role::Solid, Ink::Wall));
            let open = Direction::ALL
                .into_iter()
                .filter(|&way| !self.is_wall(at.step(way)));
            items.extend(open.map(|way| overlay(EDGES[way as usize], Ink::Wall)));
        } else if self.level.is_none_or(|level| level.is_inside(at)) {
            let is_dead = self.dead_squares.is_some_and(|dead| dead[at]);
            let ink = if is_dead { Ink::Dead } else { Ink::Floor };
            items.push(Item::chequer(at, Sprite::Floor, ink));
            if is_dead {
                items.push(overlay(Sprite::Dead, ink).shaded(Shade::Dark));
            } else if self.is_wall(at.step(Direction::Up)) {
                items.push(overlay(Sprite::Shadow, ink));
            }
        }
    }

    /// Where the step under way has brought something that it moves from this square.
    fn carried(&self, at: Square) -> Place {
        let shifted = |(step, part): (Step, f32)| Place::from(at).shifted(step.direction, part);
        self.stride.map_or(at.into(), shifted)
    }

    fn is_box_moving(&self, at: Square) -> bool {
        self.stride.is_some_and(|(Step { direction, pushed }, _)| {
            let to_player = if self.is_pulling {
                direction
            } else {
                direction.opposite()
            };
            pushed && self.has_player(at.step(to_player))
        })
    }

    /// A marked box takes the mark's colour.
    fn box_item(&self, at: Square, mark: Option<Mark>) -> Item {
        let place = if self.is_box_moving(at) {
            self.carried(at)
        } else {
            at.into()
        };
        let (sprite, ink) = match self.cells[at].has_goal() {
            true => (Sprite::BoxOnGoal, Ink::Placed),
            false => (Sprite::Box, Ink::Box),
        };
        let own = if self.has_ghosts { Ink::Ghost } else { ink };
        Item::new(place, sprite, Role::Piece, mark.map_or(own, Mark::ink))
    }
}

impl Scene for SokobanScene<'_> {
    fn size(&self) -> (u8, u8) {
        (self.cells.width(), self.cells.height())
    }

    fn focus(&self) -> Square {
        self.focus
    }

    fn cursor(&self) -> Square {
        let marked = |mark| self.marks.iter().find(|it| it.1 == mark).map(|it| it.0);
        let pointed = marked(Mark::Cursor).or(marked(Mark::Piece(Tone::Hand)));
        pointed.or(self.player).unwrap_or(self.focus)
    }

    fn mark_looks(&self) -> Vec<MarkLook> {
        self.marking().looks()
    }

    fn items(&self, visible: &[Square]) -> Vec<Item> {
        let marking = self.marking();
        let squares = || visible.iter().copied();
        let mut items = Vec::new();
        squares().for_each(|at| self.ground(at, &mut items));
        marking.below(&mut items);
        for at in squares().filter(|&at| self.cells[at].has_goal()) {
            let is_left = self.is_box_moving(at) || self.stride.is_some() && self.has_player(at);
            if self.cells[at] == Cell::Goal || is_left {
                items.push(Item::new(at, Sprite::Goal, Role::Overlay, Ink::Goal));
            }
        }
        let boxes = squares().filter(|&at| self.cells[at].has_box());
        items.extend(boxes.map(|at| self.box_item(at, marking.tint(at))));
        for at in squares().filter(|&at| self.has_player(at)) {
            items.push(Item::new(
                self.carried(at),
                Sprite::player(self.facing),
                Role::Piece,
                Ink::Player,
            ));
            if self.cells[at].has_goal() && self.stride.is_none() {
                items.push(Item::new(at, Sprite::GoalUnder, Role::Detail, Ink::Goal));
            }
        }
        marking.above(&mut items);
        items
    }
}

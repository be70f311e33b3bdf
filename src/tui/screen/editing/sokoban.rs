//! Drawing a Sokoban level, on a sheet that grows with it.

use std::fmt;
use std::ops::RangeInclusive;

use super::pieces::{PieceBounds, Pieces, SketchPoint, around, corners, difference, point};
use super::sketch::{Diagnostic, NoRoom, Sketch};
use crate::collection::Entry;
use crate::grid::{Direction, Grid, Square};
use crate::play::Game;
use crate::puzzle::Puzzle;
use crate::sokoban::{Cell, Flaw, Level, MAX_SIDE};
use crate::text::count;
use crate::tui::board::{Mark, Scene, SokobanScene};
use crate::tui::keymap::{Action, Command};
use crate::tui::widget::capitalized;

/// A new level is an empty room of this many columns and rows, walls included.
const NEW_ROOM: (u8, u8) = (9, 7);
/// Working out a level's dead squares after every stroke would lag on one larger than this.
const MOST_INSPECTED_SQUARES: usize = 32 * 32;

#[derive(Clone, Debug)]
pub struct SokobanSketch {
    cells: Grid<Cell>,
}

fn within(bounds: &PieceBounds, point: SketchPoint) -> Square {
    let [row, column] = [0, 1].map(|axis| (point[axis] - bounds[axis].start()) as u8);
    Square::new(row, column)
}

/// The pieces on a sheet of these bounds, which hold them all.
fn lay_out(pieces: &Pieces<Cell>, sheet: &PieceBounds) -> Grid<Cell> {
    let [height, width] = sheet.each_ref().map(|side| side.len() as u8);
    let mut cells = Grid::from_fn(width, height, |_| Cell::Floor);
    for &(point, cell) in &pieces.placed {
        cells[within(sheet, point)] = cell;
    }
    cells
}

fn cover(range: &RangeInclusive<i16>, other: RangeInclusive<i16>) -> RangeInclusive<i16> {
    *range.start().min(other.start())..=*range.end().max(other.end())
}

impl SokobanSketch {
    pub fn new(cells: &Grid<Cell>) -> Self {
        let mut sketch = Self {
            cells: cells.clone(),
        };
        sketch.make_room(Square::default());
        sketch
    }

    pub fn empty_room() -> Self {
        let (width, height) = NEW_ROOM;
        Self::new(&Grid::from_fn(width, height, |at| {
            match at.row % (height - 1) == 0 || at.column % (width - 1) == 0 {
                true => Cell::Wall,
                false => Cell::Floor,
            }
        }))
    }

    /// The smallest bounds around what has been drawn, or around one square if nothing has.
    fn drawn(&self) -> PieceBounds {
        let pieces = self.pieces();
        match pieces.placed.is_empty() {
            true => [1..=1, 1..=1],
            false => around(pieces.points()),
        }
    }

    /// Makes the sheet hold `kept`, and a square all round the drawing as far as the limit on size
    /// allows. Tells where `point` is then, unless `kept` itself is too large.
    fn resize(&mut self, mut kept: PieceBounds, point: SketchPoint) -> Option<Square> {
        let fits = |range: &RangeInclusive<i16>| range.len() <= MAX_SIDE.into();
        for (range, drawn) in kept.iter_mut().zip(self.drawn()) {
            *range = Some(cover(range, drawn.clone())).filter(fits)?;
            for margin in [drawn.end() + 1, drawn.start() - 1] {
                let wider = cover(range, margin..=margin);
                if fits(&wider) {
                    *range = wider;
                }
            }
        }
        self.cells = lay_out(&self.pieces(), &kept);
        Some(within(&kept, point))
    }

    fn count_cells(&self, has: fn(Cell) -> bool) -> usize {
        self.cells.iter().filter(|it| has(*it.1)).count()
    }

    /// From a square of the level to the same square of the sheet.
    fn on_sheet(&self) -> impl Fn(Square) -> Square {
        let [top, left] = self.drawn().map(|range| *range.start() as u8);
        move |at| Square::new(at.row + top, at.column + left)
    }

    fn explain(&self, flaw: Flaw) -> Diagnostic {
        let text = match flaw {
            Flaw::Unbalanced { boxes, goals } => format!(
                "The player can reach {} and {}: there must be as many of each.",
                count(boxes, ["box", "boxes"]),
                count(goals, ["goal", "goals"]),
            ),
            _ => capitalized(&format!("{flaw}.")),
        };
        Diagnostic::new(text, flaw.square().map(self.on_sheet()))
    }
}

impl fmt::Display for SokobanSketch {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let cells = lay_out(&self.pieces(), &self.drawn());
        let mut text = String::new();
        for (at, cell) in cells.iter() {
            text.push(cell.symbol());
            text.extend((at.column + 1 == cells.width()).then_some('\n'));
        }
        out.write_str(&text)
    }
}

impl Sketch for SokobanSketch {
    type Level = Level;
    type Piece = Cell;

    const GUIDE: &str = "Each piece has a key, which paints it at the cursor and makes it the \
        brush. A box or the player can share a square with a goal. Walk off the edge to make the \
        board larger. With the mouse, the left button paints and the right one erases. What you \
        have not saved is kept as a draft.";
    const BRUSHES: &[(Action, &str)] = &[
        (Action::Paint(Cell::Wall), "wall"),
        (Action::Paint(Cell::Box), "box"),
        (Action::Paint(Cell::Goal), "goal"),
        (Action::Paint(Cell::Player), "player"),
        (Self::ERASER, "erase"),
    ];
    const ERASER: Action = Action::Paint(Cell::Floor);

    fn read(text: &str) -> Option<Self> {
        let cells = |row: &str| row.chars().map(Cell::from_symbol).collect();
        let rows: Vec<Vec<Cell>> = text.lines().map(cells).collect::<Option<_>>()?;
        let (width, height) = (rows.first()?.len(), rows.len());
        let sides = 1..=usize::from(MAX_SIDE);
        let is_even = rows.iter().all(|row| row.len() == width);
        (is_even && sides.contains(&width) && sides.contains(&height)).then(|| {
            let cell = |at: Square| rows[usize::from(at.row)][usize::from(at.column)];
            Self::new(&Grid::from_fn(width as u8, height as u8, cell))
        })
    }

    fn of(entry: &Entry) -> Option<Self> {
        entry.drawing().map(|cells| Self::new(&cells))
    }

    fn commands() -> Vec<Command> {
        let paint = |cell, label| Command::extra([Action::Paint(cell)], label);
        vec![
            Command::extra([Action::NextPiece], "next brush"),
            paint(Cell::Wall, "wall"),
            paint(Cell::Box, "box"),
            paint(Cell::Goal, "goal"),
            paint(Cell::Player, "player"),
            paint(Cell::Floor, "erase"),
            paint(Cell::BoxOnGoal, "box on a goal"),
            paint(Cell::PlayerOnGoal, "player on a goal"),
        ]
    }

    fn contains(&self, at: Square) -> bool {
        self.cells.contains(at)
    }

    fn first_cursor(&self) -> Square {
        let player = self.cells.iter().find(|it| it.1.has_player());
        let middle = Square::new(self.cells.height() / 2, self.cells.width() / 2);
        player.map_or(middle, |it| it.0)
    }

    /// The sheet follows the cursor out, and back in.
    fn step(&mut self, from: Square, direction: Direction) -> Square {
        let ([row, column], (down, right)) = (point(from), direction.offset());
        let wanted = [row + i16::from(down), column + i16::from(right)];
        let next = self.resize(wanted.map(|it| it..=it), wanted);
        next.unwrap_or(from)
    }

    /// The sheet only grows here, so that erasing does not move it from under the mouse.
    fn make_room(&mut self, cursor: Square) -> Square {
        let sheet = [self.cells.height(), self.cells.width()].map(|side| 0..=i16::from(side) - 1);
        self.resize(sheet, point(cursor)).unwrap_or(cursor)
    }

    fn holds(&self, at: Square, brush: Action) -> bool {
        match brush {
            Action::Paint(Cell::Wall) => self.cells[at] == Cell::Wall,
            Action::Paint(Cell::Box) => self.cells[at].has_box(),
            Action::Paint(Cell::Goal) => self.cells[at].has_goal(),
            _ => false,
        }
    }

    fn paint(&mut self, at: Square, brush: Action) {
        let Action::Paint(paint) = brush else {
            return;
        };
        if paint.has_player() {
            self.cells = self.cells.map(|&cell| match cell.has_player() {
                true => Cell::Floor.with_goal(cell.has_goal()),
                false => cell,
            });
        }
        let old = self.cells[at];
        self.cells[at] = match paint {
            Cell::Goal if old == Cell::Wall => Cell::Goal,
            Cell::Goal => old.with_goal(true),
            Cell::Box | Cell::Player => paint.with_goal(old.has_goal()),
            _ => paint,
        };
    }

    fn unpaint(&mut self, at: Square, brush: Action) {
        let old = self.cells[at];
        self.cells[at] = match brush {
            _ if !self.holds(at, brush) => old,
            Action::Paint(Cell::Goal) => old.with_goal(false),
            _ => Cell::Floor.with_goal(old.has_goal()),
        };
    }

    fn pieces(&self) -> Pieces<Cell> {
        let drawn = self.cells.iter().filter(|it| *it.1 != Cell::Floor);
        Pieces::new(
            self.cells.width(),
            self.cells.height(),
            drawn.map(|it| (it.0, *it.1)),
        )
    }

    fn is_wall(cell: Cell) -> bool {
        cell == Cell::Wall
    }

    /// The sheet keeps its size if it can, so that the board holds still.
    fn of_pieces(
        pieces: &Pieces<Cell>,
        reach: &PieceBounds,
    ) -> Result<(Self, SketchPoint), NoRoom> {
        let needed = pieces.points().chain(corners(reach));
        let sheets = [
            around(needed.clone().chain(corners(&pieces.sheet))),
            around(needed),
        ];
        let fits = |sheet: &PieceBounds| sheet.iter().all(|side| side.len() <= MAX_SIDE.into());
        let too_large = || NoRoom(format!("A board is at most {MAX_SIDE} × {MAX_SIDE}."));
        let sheet = sheets.into_iter().find(fits).ok_or_else(too_large)?;
        let cells = lay_out(pieces, &sheet);
        let mut sketch = Self { cells };
        let corner = sketch.make_room(Square::default());
        Ok((sketch, difference(point(corner), corners(&sheet)[0])))
    }

    fn level(&self) -> Result<Level, Diagnostic> {
        Level::new(lay_out(&self.pieces(), &self.drawn())).map_err(|flaw| self.explain(flaw))
    }

    fn warning(&self, level: &Level) -> Option<Diagnostic> {
        let cells = level.cells();
        let is_stray =
            |&at: &Square| !level.is_inside(at) && matches!(cells[at], Cell::Box | Cell::Goal);
        let strays: Vec<_> = cells.squares().filter(is_stray).collect();
        let is_small = cells.squares().count() <= MOST_INSPECTED_SQUARES;
        let trouble = is_small.then(|| Level::obvious(&level.inspector(), &level.start()));
        let decoration = "What is marked is out of the player's reach, so it is only decoration.";
        let decoration = (!strays.is_empty()).then(|| Diagnostic::new(decoration, strays));
        let diagnostic = trouble.flatten().map(Diagnostic::from).or(decoration)?;
        let squares = diagnostic.squares.into_iter().map(self.on_sheet());
        Some(Diagnostic {
            squares: squares.collect(),
            ..diagnostic
        })
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        let [rows, columns] = self.drawn();
        vec![
            ("Boxes", self.count_cells(Cell::has_box).to_string()),
            ("Goals", self.count_cells(Cell::has_goal).to_string()),
            ("Size", format!("{} × {}", columns.len(), rows.len())),
        ]
    }

    fn scene(&self, focus: Square, marks: Vec<(Square, Mark)>) -> impl Scene {
        let mut scene = SokobanScene::sketch(self.cells.clone());
        (scene.focus, scene.marks) = (focus, marks);
        scene
    }
}

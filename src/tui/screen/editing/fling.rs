//! Drawing a Fling board, or typing one in row by row.

use super::pieces::{PieceBounds, Pieces, SketchPoint, corners, encloses, square};
use super::sketch::{Diagnostic, NoRoom, Sketch};
use crate::collection::{AnyLevel, Entry};
use crate::fling::{Board, Shape, format};
use crate::grid::{Direction, Square};
use crate::play::Game;
use crate::text::Lines;
use crate::tui::board::{FlingScene, Mark, Scene};
use crate::tui::keymap::{Action, Command};

impl Sketch for Board {
    type Level = Self;
    type Piece = ();

    const GUIDE: &str = "Place the balls with the cursor or the mouse, or type the board in row \
        by row: the keys for a ball and a gap move on to the next square. To get the answer to a \
        board on your phone, copy it here and ask to be shown: each fling is then marked in turn. \
        What you have not saved is kept as a draft.";
    const BRUSHES: &[(Action, &str)] = &[(Action::TypeBall, "ball"), (Action::TypeGap, "gap")];
    const ERASER: Action = Action::TypeGap;

    fn read(text: &str) -> Option<Self> {
        format::read(Lines::new(text, 1)).ok()
    }

    fn of(entry: &Entry) -> Option<Self> {
        match entry.level() {
            Ok(&AnyLevel::Fling(board)) => Some(board),
            _ => None,
        }
    }

    fn commands() -> Vec<Command> {
        vec![
            Command::extra([Action::TypeBall], "ball, and move on"),
            Command::extra([Action::TypeGap], "gap, and move on"),
        ]
    }

    fn contains(&self, at: Square) -> bool {
        Self::contains(*self, at)
    }

    fn first_cursor(&self) -> Square {
        Square::default()
    }

    fn step(&mut self, from: Square, direction: Direction) -> Square {
        let next = from.step(direction);
        if Self::contains(*self, next) {
            next
        } else {
            from
        }
    }

    fn after_typing(&self, cursor: Square) -> Option<Square> {
        let onwards = [
            cursor.step(Direction::Right),
            Square::new(cursor.row + 1, 0),
        ];
        let next = onwards.into_iter().find(|&at| Self::contains(*self, at));
        next.or(Some(cursor))
    }

    /// A gap is the lack of anything, so there is nothing of it to take away.
    fn holds(&self, at: Square, brush: Action) -> bool {
        brush == Action::TypeBall && self.has_ball(at)
    }

    fn paint(&mut self, at: Square, brush: Action) {
        let others = self.balls().filter(|&ball| ball != at);
        let painted = (brush == Action::TypeBall).then_some(at);
        *self = Self::new(self.shape(), others.chain(painted));
    }

    fn unpaint(&mut self, at: Square, _: Action) {
        self.paint(at, Self::ERASER);
    }

    fn pieces(&self) -> Pieces<()> {
        Pieces::new(self.width(), self.height(), self.balls().map(|at| (at, ())))
    }

    fn is_wall((): ()) -> bool {
        false
    }

    fn of_pieces(pieces: &Pieces<()>, reach: &PieceBounds) -> Result<(Self, SketchPoint), NoRoom> {
        let [rows, columns] = &pieces.sheet;
        let shape = if rows.len() > columns.len() {
            Shape::Tall
        } else {
            Shape::Wide
        };
        let mut points = pieces.points().chain(corners(reach));
        match points.all(|point| encloses(&pieces.sheet, point)) {
            true => Ok((
                Self::new(shape, pieces.points().filter_map(square)),
                SketchPoint::default(),
            )),
            false => Err(NoRoom("That would go over the edge of the board.".into())),
        }
    }

    fn level(&self) -> Result<Self, Diagnostic> {
        match self.ball_count() {
            0 | 1 => Err(Diagnostic::new("A board needs at least two balls.", [])),
            _ => Ok(*self),
        }
    }

    fn warning(&self, board: &Self) -> Option<Diagnostic> {
        Self::obvious(&board.inspector(), board).map(Diagnostic::from)
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        vec![("Balls", self.ball_count().to_string())]
    }

    fn scene(&self, focus: Square, marks: Vec<(Square, Mark)>) -> impl Scene {
        let mut scene = FlingScene::new(*self);
        (scene.focus, scene.marks) = (focus, marks);
        scene
    }
}

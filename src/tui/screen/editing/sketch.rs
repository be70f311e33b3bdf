//! What the editor needs of a board that is being drawn, and may not be a level yet.

use std::fmt::Display;

use super::pieces::{PieceBounds, Pieces, SketchPoint};
use crate::collection::{AnyLevel, Entry};
use crate::explanation::Explanation;
use crate::grid::{Direction, Square};
use crate::tui::board::{Mark, Scene};
use crate::tui::game::Playable;
use crate::tui::keymap::{Action, Command};
use crate::wording;

/// Something to tell the author, and the squares that it is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub text: String,
    pub squares: Vec<Square>,
    /// Whether it proves that the level cannot be won.
    pub is_lost: bool,
}

impl Diagnostic {
    pub fn new(text: impl Into<String>, squares: impl IntoIterator<Item = Square>) -> Self {
        Self {
            text: text.into(),
            squares: squares.into_iter().collect(),
            is_lost: false,
        }
    }
}

impl From<Explanation> for Diagnostic {
    fn from(trouble: Explanation) -> Self {
        Self {
            text: format!("It cannot be won: {}.", wording::reason(&trouble)),
            squares: trouble.pieces,
            is_lost: true,
        }
    }
}

/// Why some pieces do not fit on a board.
pub struct NoRoom(pub String);

/// A brush is named by the action that paints with it. `Display` writes what has been drawn,
/// without the room around it, so two sketches are the same drawing if their texts are equal.
pub trait Sketch: Clone + Display + 'static {
    type Level: Playable + Into<AnyLevel>;

    /// What a square that is not empty holds.
    type Piece: Copy;

    /// What the help says.
    const GUIDE: &str;
    /// The brushes to choose from, with their names. The first is in hand at the start.
    const BRUSHES: &[(Action, &str)];
    const ERASER: Action;

    /// Reads what `Display` wrote.
    fn read(text: &str) -> Option<Self>;

    /// The entry's board, if it is one of this game.
    fn of(entry: &Entry) -> Option<Self>;

    fn commands() -> Vec<Command>;

    fn contains(&self, at: Square) -> bool;

    /// Where the cursor starts.
    fn first_cursor(&self) -> Square;

    /// The square next to this one, or this one if the board cannot reach that far. The board may
    /// shift to make room, so earlier squares mean nothing afterwards.
    fn step(&mut self, from: Square, direction: Direction) -> Square;

    /// Leaves room to draw on around what has been drawn, and tells where the cursor is then.
    fn make_room(&mut self, cursor: Square) -> Square {
        cursor
    }

    /// Where the cursor goes once a brush's own key has painted, on a board that is typed in row by
    /// row. On any other, the key takes up its brush instead.
    fn after_typing(&self, _cursor: Square) -> Option<Square> {
        None
    }

    /// Whether the square already has what the brush paints.
    fn holds(&self, at: Square, brush: Action) -> bool;

    fn paint(&mut self, at: Square, brush: Action);

    /// Takes away what the brush paints, and leaves the rest of the square.
    fn unpaint(&mut self, at: Square, brush: Action);

    fn pieces(&self) -> Pieces<Self::Piece>;

    fn is_wall(piece: Self::Piece) -> bool;

    /// The pieces on a sheet that also holds `reach`, and how far that shifts their points.
    fn of_pieces(
        pieces: &Pieces<Self::Piece>,
        reach: &PieceBounds,
    ) -> Result<(Self, SketchPoint), NoRoom>;

    /// The level, or what keeps this from being one.
    fn level(&self) -> Result<Self::Level, Diagnostic>;

    /// Anything in a valid level that its author is unlikely to have meant.
    fn warning(&self, level: &Self::Level) -> Option<Diagnostic>;

    fn figures(&self) -> Vec<(&'static str, String)>;

    fn scene(&self, focus: Square, marks: Vec<(Square, Mark)>) -> impl Scene;
}

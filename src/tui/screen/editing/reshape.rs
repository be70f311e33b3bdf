//! Changes to a whole board: turning it, mirroring it, and adding or removing a row or a column.

use super::document::Revision;
use super::pieces::{COLUMN, ROW, mirrored, point, square, sum, turned};
use super::sketch::{NoRoom, Sketch};
use crate::tui::keymap::{Action, Command};

pub fn commands() -> [Command; 4] {
    [
        Command::extra([Action::Rotate], "turn the board"),
        Command::extra([Action::Mirror], "mirror the board"),
        Command::extra([Action::InsertRow, Action::RemoveRow], "add, remove a row"),
        Command::extra(
            [Action::InsertColumn, Action::RemoveColumn],
            "add, remove a column",
        ),
    ]
}

/// Carries out one of [`commands`], or changes nothing.
pub fn reshape<S: Sketch>(action: Action, state: &mut Revision<S>) -> Result<(), NoRoom> {
    let (mut pieces, mut cursor) = (state.sketch.pieces(), point(state.cursor));
    match action {
        Action::InsertRow => pieces.insert(ROW, cursor[ROW], S::is_wall),
        Action::InsertColumn => pieces.insert(COLUMN, cursor[COLUMN], S::is_wall),
        Action::RemoveRow => pieces.remove(ROW, cursor[ROW]),
        Action::RemoveColumn => pieces.remove(COLUMN, cursor[COLUMN]),
        _ => {
            let sheet = pieces.sheet.clone();
            let moved = if action == Action::Rotate {
                turned
            } else {
                mirrored
            };
            pieces.transform(|point| moved(point, &sheet));
            cursor = moved(cursor, &sheet);
        }
    }
    let (sketch, shift) = S::of_pieces(&pieces, &cursor.map(|it| it..=it))?;
    state.cursor = square(sum(cursor, shift)).expect("the sheet holds the cursor");
    state.sketch = sketch;
    Ok(())
}

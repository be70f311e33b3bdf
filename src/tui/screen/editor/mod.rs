//! The level editor, for both games.
//!
//! Quitting never asks, so nothing may be lost by it: whatever has been drawn and not saved is kept
//! as a draft, and comes back when the same level is opened again.

mod credits;
mod details_form;
mod document;
mod file_history;
mod fling;
mod menu;
mod palette;
mod pieces;
mod reshape;
mod save;
mod screen;
mod selection;
mod sketch;
mod sokoban;
mod solver_query;
mod stroke;
mod test_play;

pub use menu::EditorMenu;
pub use sketch::Sketch;
pub use solver_query::SolverQuery;
pub use test_play::TestPlay;

use super::level_cursor::LevelCursor;
use super::open::PASTED;
use super::{Flow, Screen};
use crate::collection::{AnyLevel, Collection, Entry, Origin};
use crate::fling::{Board, Shape};
use crate::tui::context::Context;
use credits::Credits;
use document::SaveTarget;
use save::LastSaved;
use screen::EditorScreen;
use sokoban::SokobanSketch;

/// Edits the cursor's level. Unless that is in a file, saving asks where to.
pub fn edit(cursor: &LevelCursor, context: &mut Context) -> Flow {
    cursor.expect_edits();
    Flow::Push(open(
        &cursor.collection,
        cursor.index(),
        LastSaved::default(),
        context,
    ))
}

/// Lists the levels of the cursor's file, to be reordered, described and added to.
pub fn arrange(cursor: &LevelCursor) -> Flow {
    cursor.expect_edits();
    let collection = &cursor.collection;
    let file = collection.file().map(Into::into);
    let mut menu = EditorMenu::new(file, collection.reread(), collection.encoding);
    menu.select(cursor.index());
    Flow::push(menu)
}

/// Like `play::open`: the screen, or a refusal and no screen.
fn open(
    collection: &Collection,
    index: usize,
    last_saved: LastSaved,
    context: &mut Context,
) -> Vec<Box<dyn Screen>> {
    let entry = &collection.entries[index];
    let target = collection
        .file()
        .map(|file| SaveTarget::of(file, index, entry));
    let mut target = target.unwrap_or_default();
    if collection.origin == Origin::Text {
        target.suggested = Credits::of(collection, index);
    }
    match (entry.level(), SokobanSketch::of(entry)) {
        (Ok(&AnyLevel::Fling(board)), _) => {
            vec![EditorScreen::open(board, target, last_saved, context)]
        }
        (_, Some(sketch)) => vec![EditorScreen::open(sketch, target, last_saved, context)],
        (_, None) => {
            refuse(entry, context);
            Vec::new()
        }
    }
}

/// A broken Sokoban level opens to be mended, unless its symbols cannot be read.
fn refuse(entry: &Entry, context: &mut Context) {
    if let Err(broken) = entry.level() {
        let refusal = format!("This can be mended only in a text editor: {broken}");
        context.notices.refuse(refusal);
    }
}

/// A new level: a Fling board if it has a shape, and otherwise a Sokoban room.
fn begin(
    shape: Option<Shape>,
    target: SaveTarget,
    last_saved: LastSaved,
    context: &mut Context,
) -> Box<dyn Screen> {
    match shape {
        Some(shape) => EditorScreen::open(Board::new(shape, []), target, last_saved, context),
        None => EditorScreen::open(SokobanSketch::empty_room(), target, last_saved, context),
    }
}

/// A new level with a pasted board as its first change, so that its draft can be found again.
fn begin_with(
    text: String,
    target: SaveTarget,
    last_saved: LastSaved,
    context: &mut Context,
) -> Flow {
    match Collection::from_text_even_if_broken(PASTED, &text).map(|it| it.entries) {
        Err(error) => context.notices.refuse(format!("{error:#}")),
        Ok(entries) => match (Board::of(&entries[0]), SokobanSketch::of(&entries[0])) {
            (None, None) => refuse(&entries[0], context),
            (board, _) => {
                let mut screen = begin(board.map(Board::shape), target, last_saved, context);
                _ = screen.paste(text, context);
                return Flow::Push(vec![screen]);
            }
        },
    }
    Flow::Stay
}

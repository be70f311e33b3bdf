//! The level editor, for both games.
//!
//! Quitting never asks, so nothing may be lost by it: whatever has been drawn and not saved is kept
//! as a draft, and comes back when the same level is opened again.

mod desk;
mod fling;
mod inquiry;
mod palette;
mod save;
mod shelf;
mod sketch;
mod sokoban;
mod stroke;
mod trial;
mod work;

pub use shelf::Shelf;

use super::{Flow, Screen};
use crate::collection::{AnyLevel, Collection, Entry, Origin};
use crate::tui::context::Context;
use desk::Desk;
use sokoban::Plan;
use work::Place;

/// Edits one level of a collection. Unless that is a file, saving asks where to.
pub fn edit(collection: &Collection, index: usize, context: &mut Context) -> Flow {
    // The level may have been edited since the collection was read.
    let fresh = match &collection.origin {
        Origin::File(path) if path.is_file() => Collection::open_even_if_broken(path, None).ok(),
        _ => None,
    };
    let title = &collection.entries[index].title;
    let fresh = fresh.filter(|it| it.entries.get(index).is_some_and(|it| it.title == *title));
    Flow::Push(open(fresh.as_ref().unwrap_or(collection), index, context))
}

/// Like `play::open`: the screen, or a refusal and no screen.
fn open(collection: &Collection, index: usize, context: &mut Context) -> Vec<Box<dyn Screen>> {
    let entry = &collection.entries[index];
    let place = match &collection.origin {
        Origin::File(path) if path.is_file() => Place::of(path, index, entry),
        _ => Place::default(),
    };
    open_entry(entry, place, context)
}

/// A broken Sokoban level opens too, to be mended, if its symbols can be read.
fn open_entry(entry: &Entry, place: Place, context: &mut Context) -> Vec<Box<dyn Screen>> {
    match (entry.level(), entry.drawing()) {
        (Ok(&AnyLevel::Fling(board)), _) => vec![Desk::open(board, place, context)],
        (_, Some(cells)) => vec![Desk::open(Plan::new(&cells), place, context)],
        (level, None) => {
            let why = level.err().map(ToString::to_string).unwrap_or_default();
            let refusal = format!("This can be mended only in a text editor: {why}");
            context.notices.refuse(refusal);
            Vec::new()
        }
    }
}

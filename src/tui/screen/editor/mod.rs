//! The level editor, for both games.
//!
//! Quitting never asks, so nothing may be lost by it: whatever has been drawn and not saved is kept
//! as a draft, and comes back when the same level is opened again.

mod desk;
mod fling;
mod inquiry;
mod palette;
mod rename;
mod save;
mod shelf;
mod sketch;
mod sokoban;
mod stroke;
mod trial;
mod work;

pub use shelf::Shelf;

use std::path::PathBuf;

use super::course::Course;
use super::{Flow, Screen};
use crate::collection::{AnyLevel, Collection, Entry};
use crate::fling::{Board, Shape};
use crate::tui::context::Context;
use desk::Desk;
use sketch::Sketch;
use sokoban::Plan;
use work::Place;

/// Edits the course's level. Unless that is in a file, saving asks where to.
pub fn edit(course: &Course, context: &mut Context) -> Flow {
    course.expect_edits();
    Flow::Push(open(&course.collection, course.index(), context))
}

/// Like `play::open`: the screen, or a refusal and no screen.
fn open(collection: &Collection, index: usize, context: &mut Context) -> Vec<Box<dyn Screen>> {
    let entry = &collection.entries[index];
    let place = collection.file().map(|file| Place::of(file, index, entry));
    let place = place.unwrap_or_default();
    match (entry.level(), Plan::of(entry)) {
        (Ok(&AnyLevel::Fling(board)), _) => vec![Desk::open(board, place, context)],
        (_, Some(plan)) => vec![Desk::open(plan, place, context)],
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

/// A new level for this file: a Fling board if it has a shape, and otherwise a Sokoban room.
fn begin(shape: Option<Shape>, file: Option<PathBuf>, context: &mut Context) -> Box<dyn Screen> {
    let place = Place { file, saved: None };
    match shape {
        Some(shape) => Desk::open(Board::new(shape, []), place, context),
        None => Desk::open(Plan::empty_room(), place, context),
    }
}

/// A new level with a pasted board as its first change, so that its draft can be found again.
fn begin_with(text: String, file: Option<PathBuf>, context: &mut Context) -> Flow {
    match Collection::from_text_even_if_broken("Pasted text", &text).map(|it| it.entries) {
        Err(error) => context.notices.refuse(format!("{error:#}")),
        Ok(entries) => match (Board::of(&entries[0]), Plan::of(&entries[0])) {
            (None, None) => refuse(&entries[0], context),
            (board, _) => {
                let mut desk = begin(board.map(Board::shape), file, context);
                _ = desk.paste(text, context);
                return Flow::Push(vec![desk]);
            }
        },
    }
    Flow::Stay
}

//! The changes made to a file from the list of its levels. Each is written at once, and can be undone.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::details_form::{self, COLLECTION, LEVEL};
use crate::collection::{
    Collection, Details, LevelEdit, WrittenEdit, describe_collection, edit_level,
};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::screen::flow::Flow;
use crate::tui::screen::shared::background_save::{BackgroundSave, LastWritten};

#[derive(Clone)]
pub struct FileStep {
    pub edit: WrittenEdit,
    /// What it is called in "Undid the …".
    name: &'static str,
    pub kind: StepKind,
}

#[derive(Clone)]
pub enum StepKind {
    New,
    /// A new step, which names this as the collection's author.
    NewAuthor(String),
    Undo,
    Redo,
}

#[derive(Default)]
pub struct FileHistory {
    pub saving: BackgroundSave,
    written: LastWritten<FileStep>,
    done: Vec<FileStep>,
    undone: Vec<FileStep>,
}

impl FileHistory {
    /// Carries out an action on the collection in `file`, or on its level at `index`.
    pub fn act(
        &mut self,
        action: Action,
        (file, collection, index): (&Path, &Collection, usize),
        context: &mut Context,
    ) -> Flow {
        let (file, entry) = (file.to_owned(), collection.entries[index].clone());
        let undo = context.keymap.label(Action::Undo);
        let (change, name, news) = match action {
            _ if self.saving.is_running() => return Flow::Stay,
            Action::Details => return self.describe_collection(file, collection),
            Action::Undo | Action::Redo => return self.travel(action, file, context),
            Action::Rename => (None, "level's details", None),
            Action::MoveEarlier if index > 0 => (Some(LevelEdit::MoveEarlier), "move", None),
            Action::MoveLater if index + 1 < collection.entries.len() => {
                (Some(LevelEdit::MoveLater), "move", None)
            }
            Action::Duplicate => {
                let news = format!("Level {} is a copy of level {}.", index + 2, index + 1);
                (Some(LevelEdit::Duplicate), "copy", Some(news))
            }
            Action::Delete => {
                let news = format!(
                    "Deleted level {} from the file. Press {undo} to bring it back.",
                    index + 1
                );
                (Some(LevelEdit::Delete), "deletion", Some(news))
            }
            _ => return Flow::Stay,
        };
        let (written, seen) = (self.written.clone(), Details::of_level(&entry));
        let write = move |change| {
            let (edit, kind) = (edit_level(&file, index, &entry, change)?, StepKind::New);
            written.set(FileStep { edit, name, kind });
            Ok(news.clone())
        };
        let Some(change) = change else {
            return details_form::form(LEVEL, &seen, move |new| write(LevelEdit::Describe(new)));
        };
        self.saving.start(move || write(change), context);
        Flow::Stay
    }

    fn describe_collection(&self, file: PathBuf, collection: &Collection) -> Flow {
        let (written, seen) = (self.written.clone(), Details::of_collection(collection));
        details_form::form(COLLECTION, &seen.clone(), move |new| {
            let kind = match new.author == seen.author {
                true => StepKind::New,
                false => StepKind::NewAuthor(new.author.clone()),
            };
            let edit = describe_collection(&file, seen.clone(), new)?;
            let name = "collection's details";
            written.set(FileStep { edit, name, kind });
            Ok(None)
        })
    }

    /// Undoes or redoes. A step that cannot be taken stays where it is.
    fn travel(&mut self, action: Action, file: PathBuf, context: &mut Context) -> Flow {
        let (steps, kind, verb, past) = match action {
            Action::Undo => (&self.done, StepKind::Undo, "undo", "Undid"),
            _ => (&self.undone, StepKind::Redo, "redo", "Redid"),
        };
        let Some(FileStep { edit, name, .. }) = steps.last().cloned() else {
            context.notices.tell(format!("There is nothing to {verb}."));
            return Flow::Stay;
        };
        let written = self.written.clone();
        let write = move || {
            let edit = edit.undo(&file)?;
            written.set(FileStep { edit, name, kind });
            Ok(Some(format!("{past} the {name}.")))
        };
        self.saving.start(write, context);
        Flow::Stay
    }

    /// Takes up the step that has just been written, if one has.
    pub fn update(&mut self, context: &mut Context) -> Option<FileStep> {
        self.saving.wait(Duration::ZERO, context);
        let step = self.written.take()?;
        match step.kind {
            StepKind::New | StepKind::NewAuthor(_) => self.undone.clear(),
            StepKind::Undo => _ = self.done.pop(),
            StepKind::Redo => _ = self.undone.pop(),
        }
        match step.kind {
            StepKind::Undo => self.undone.push(step.clone()),
            _ => self.done.push(step.clone()),
        }
        Some(step)
    }
}

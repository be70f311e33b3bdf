//! The changes made to a file from the list of its levels. Each is written at once, and can be undone.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::details_form::{self, COLLECTION, LEVEL};
use crate::collection::{
    Collection, Details, LevelEdit, WrittenEdit, describe_collection, edit_level,
};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::screen::flow::Flow;
use crate::tui::screen::shared::background_save::{BackgroundSave, LONGEST_WAIT, SHORT_WAIT};

/// A change, and what it is called in "Undid the …".
type FileStep = (WrittenEdit, &'static str);

#[derive(Default)]
struct Steps {
    done: Vec<FileStep>,
    undone: Vec<FileStep>,
    /// What has been written since the list last asked.
    latest: Option<WrittenEdit>,
    /// Whom the player has named as the collection's author since then.
    author: Option<String>,
}

#[derive(Default)]
pub struct FileHistory {
    /// Shared with the forms.
    steps: Rc<RefCell<Steps>>,
    running: Option<BackgroundSave>,
}

/// Writes a new change, and then tells the player the `news`, if there is any.
fn write_step(
    steps: &Rc<RefCell<Steps>>,
    name: &'static str,
    news: Option<String>,
    write: impl FnOnce() -> Result<WrittenEdit> + Send + 'static,
    context: &Context,
) -> BackgroundSave {
    let steps = Rc::clone(steps);
    let then = move |written: WrittenEdit, context: &mut Context| {
        let mut steps = steps.borrow_mut();
        steps.done.push((written.clone(), name));
        steps.undone.clear();
        steps.latest = Some(written);
        news.iter().for_each(|news| context.notices.tell(news));
    };
    BackgroundSave::start(write, then, context)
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
        let (edit, name, news) = match action {
            _ if self.running.is_some() => return Flow::Stay,
            Action::Details => return self.describe_collection(file, collection),
            Action::Undo | Action::Redo => return self.travel(action, file, context),
            Action::Rename => {
                let (steps, seen) = (Rc::clone(&self.steps), Details::of_level(&entry));
                return Flow::Push(details_form::form(LEVEL, &seen, move |new, context| {
                    let (file, entry) = (file.clone(), entry.clone());
                    let write = move || edit_level(&file, index, &entry, LevelEdit::Describe(new));
                    write_step(&steps, "level's details", None, write, context)
                }));
            }
            Action::MoveEarlier if index > 0 => (LevelEdit::MoveEarlier, "move", None),
            Action::MoveLater if index + 1 < collection.entries.len() => {
                (LevelEdit::MoveLater, "move", None)
            }
            Action::Duplicate => {
                let news = format!("Level {} is a copy of level {}.", index + 2, index + 1);
                (LevelEdit::Duplicate, "copy", Some(news))
            }
            Action::Delete => {
                let news = format!(
                    "Deleted level {} from the file. Press {undo} to bring it back.",
                    index + 1
                );
                (LevelEdit::Delete, "deletion", Some(news))
            }
            _ => return Flow::Stay,
        };
        let write = move || edit_level(&file, index, &entry, edit);
        self.running = Some(write_step(&self.steps, name, news, write, context));
        self.wait(SHORT_WAIT, context);
        Flow::Stay
    }

    fn describe_collection(&self, file: PathBuf, collection: &Collection) -> Flow {
        let (steps, seen) = (Rc::clone(&self.steps), Details::of_collection(collection));
        Flow::Push(details_form::form(
            COLLECTION,
            &seen.clone(),
            move |new, context| {
                let (file, seen) = (file.clone(), seen.clone());
                steps.borrow_mut().author =
                    Some(new.author.clone()).filter(|it| *it != seen.author);
                let write = move || describe_collection(&file, seen, new);
                write_step(&steps, "collection's details", None, write, context)
            },
        ))
    }

    /// Undoes or redoes. A step that cannot be taken stays where it is.
    fn travel(&mut self, action: Action, file: PathBuf, context: &mut Context) -> Flow {
        let (step, verb, past) = match action {
            Action::Undo => (self.steps.borrow().done.last().cloned(), "undo", "Undid"),
            _ => (self.steps.borrow().undone.last().cloned(), "redo", "Redid"),
        };
        let Some((written, name)) = step else {
            context.notices.tell(format!("There is nothing to {verb}."));
            return Flow::Stay;
        };
        let steps = Rc::clone(&self.steps);
        let then = move |written: WrittenEdit, context: &mut Context| {
            let Steps {
                done,
                undone,
                latest,
                ..
            } = &mut *steps.borrow_mut();
            let (from, to) = if action == Action::Undo {
                (done, undone)
            } else {
                (undone, done)
            };
            from.pop();
            to.push((written.clone(), name));
            *latest = Some(written);
            context.notices.tell(format!("{past} the {name}."));
        };
        self.running = Some(BackgroundSave::start(
            move || written.undo(&file),
            then,
            context,
        ));
        self.wait(SHORT_WAIT, context);
        Flow::Stay
    }

    fn wait(&mut self, patience: Duration, context: &mut Context) {
        BackgroundSave::wait(&mut self.running, patience, context);
    }

    /// Lets a change under way end.
    pub fn finish(&mut self, context: &mut Context) {
        self.wait(LONGEST_WAIT, context);
    }

    /// The last change, once, if any has been written since this was last asked.
    pub fn take_latest(&mut self, context: &mut Context) -> Option<WrittenEdit> {
        self.wait(Duration::ZERO, context);
        self.steps.borrow_mut().latest.take()
    }

    pub fn take_author(&mut self) -> Option<String> {
        self.steps.borrow_mut().author.take()
    }

    pub fn progress(&self) -> Option<String> {
        self.running.as_ref().map(BackgroundSave::progress)
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.running.as_ref().map(BackgroundSave::wake_at)
    }
}

//! Writing a level or its details to a file, and the form that asks where a new one goes.

use std::cell::Cell;
use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::credits::Credits;
use super::details_form;
use super::document::{Document, Revision, SaveTarget};
use super::request::LastSaved;
use super::sketch::Sketch;
use crate::collection::{
    AnyLevel, Details, Entry, GameKind, LevelEdit, LevelId, MoveList, SavedLevel, Slot,
    describe_collection, edit_level, save_level, save_solution, with_level,
};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::background_save::{BackgroundSave, LONGEST_WAIT, SHORT_WAIT};
use crate::tui::screen::shared::form_request::{FormRequest, FormText};
use crate::tui::screen::shared::path_text::expand;
use crate::tui::widget::TextField;

const SAVE_AS: FormText = FormText {
    header: &["Editor", "Save as a new level"],
    verb: "save",
    guide: "If the file exists, the level goes after its last, and nothing else in it changes. \
        A level with no author is not credited to the file's author.",
};

/// What has been written, for the document to take up.
enum FileChange<S> {
    /// With any solution that the player has been offered to add.
    Saved(SaveTarget, Revision<S>, Option<MoveList>),
    Described(SaveTarget),
}

/// Saves a document, which can be drawn on meanwhile.
pub struct Saver<S> {
    running: Option<BackgroundSave>,
    /// Shared with the forms.
    change: Rc<Cell<Option<FileChange<S>>>>,
    /// The solution that the last save has offered to add to the file.
    offered: Option<MoveList>,
    pub last_saved: LastSaved,
}

impl<S: Sketch> Saver<S> {
    pub fn new(last_saved: LastSaved) -> Self {
        Self {
            running: None,
            change: Rc::default(),
            offered: None,
            last_saved,
        }
    }

    /// With `Action::Save`, a level that is in a file goes back there, or if it is there already, the
    /// solution on offer joins it. Otherwise a form asks where.
    pub fn save(
        &mut self,
        action: Action,
        level: AnyLevel,
        document: &mut Document<S>,
        context: &mut Context,
    ) -> Flow {
        self.wait(LONGEST_WAIT, document, context);
        let request = SaveRequest {
            level,
            revision: document.now.clone(),
            draft: document.draft_id(&context.progress),
            change: Rc::clone(&self.change),
        };
        let offered = self.offered.take().filter(|_| !document.is_changed());
        let SaveTarget { file, saved, .. } = document.target.clone();
        match (file.zip(saved).filter(|_| action == Action::Save), offered) {
            _ if self.running.is_some() => return Flow::Stay,
            (Some((file, (index, entry))), Some(solution)) => {
                let write = move || {
                    let entry = save_solution(&file, index, &entry, &solution)?;
                    Ok(SaveTarget::of(&file, index, &entry))
                };
                let change = Rc::clone(&self.change);
                let then = move |target, context: &mut Context| {
                    context.notices.tell("Added your solution to the file.");
                    change.set(Some(FileChange::Described(target)));
                };
                self.running = Some(BackgroundSave::start(write, then, context));
            }
            (Some((file, old)), None) => {
                let details = request.revision.pasted.level.or(&Details::of_level(&old.1));
                let credits = Credits {
                    level: details,
                    ..Credits::default()
                };
                self.running = Some(request.start(file, Some(old), credits, context));
            }
            (None, _) => return Flow::Push(Route::Form(request.form(document.target.clone()))),
        }
        self.wait(SHORT_WAIT, document, context);
        Flow::Stay
    }

    /// Asks for the title, author and notes of a level that is in a file.
    pub fn describe(&mut self, document: &mut Document<S>, context: &mut Context) -> Flow {
        self.wait(LONGEST_WAIT, document, context);
        let SaveTarget { file, saved, .. } = document.target.clone();
        let Some((file, (index, entry))) = file.zip(saved) else {
            return Flow::Stay;
        };
        let shown = document.now.pasted.level.or(&Details::of_level(&entry));
        let change = Rc::clone(&self.change);
        Flow::Push(details_form::form(
            details_form::LEVEL,
            &shown,
            move |new, context| {
                let (file, entry) = (file.clone(), entry.clone());
                let write = move || {
                    let written = edit_level(&file, index, &entry, LevelEdit::Describe(new))?;
                    let (index, entry) = written.level().unwrap_or((index, &entry));
                    Ok(SaveTarget::of(&file, index, entry))
                };
                let change = Rc::clone(&change);
                let then = move |target, _: &mut _| change.set(Some(FileChange::Described(target)));
                BackgroundSave::start(write, then, context)
            },
        ))
    }

    /// Gives a save under way this long to end, and takes up whatever has been written.
    pub fn wait(&mut self, patience: Duration, document: &mut Document<S>, context: &mut Context) {
        BackgroundSave::wait(&mut self.running, patience, context);
        match self.change.take() {
            Some(FileChange::Saved(target, revision, offered)) => {
                self.offered = offered;
                self.last_saved.set(Some(target.clone()));
                document.saved_at(target, revision, &context.progress);
            }
            Some(FileChange::Described(target)) => document.described_at(target, &context.progress),
            None => {}
        }
    }

    pub fn progress(&self) -> Option<String> {
        self.running.as_ref().map(BackgroundSave::progress)
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.running.as_ref().map(BackgroundSave::wake_at)
    }
}

/// A level as it was when the player asked to save it.
#[derive(Clone)]
struct SaveRequest<S> {
    level: AnyLevel,
    revision: Revision<S>,
    draft: LevelId,
    change: Rc<Cell<Option<FileChange<S>>>>,
}

impl<S: Sketch> SaveRequest<S> {
    /// Asks which file a new level goes into, and what is to be said of it.
    fn form(self, target: SaveTarget) -> FormRequest {
        let here = env::current_dir().unwrap_or_default();
        let file = match (&target.file, self.level.game()) {
            (Some(file), _) => file.strip_prefix(here).unwrap_or(file).to_string_lossy(),
            (None, GameKind::Fling) => "my-boards.txt".into(),
            (None, GameKind::Sokoban) => "my-levels.sok".into(),
        };
        let Credits { level, collection } = match self.revision.pasted.is_empty() {
            true => target.suggested,
            false => Credits::clone(&self.revision.pasted),
        };
        let submit = move |[title, author, file, notes]: [&str; 4], context: &Context| {
            let (level, collection) = (Details::new(title, author, notes), collection.clone());
            self.clone()
                .start(expand(file), None, Credits { level, collection }, context)
        };
        let fields = [
            ("Title:  ", TextField::new(&level.title)),
            ("Author: ", TextField::new(&level.author)),
            ("File:   ", TextField::new(&file)),
            ("Notes:  ", TextField::multiline(&level.notes)),
        ];
        FormRequest::new(SAVE_AS, fields, submit)
    }

    /// Saves it in place of the `old` entry and its index, or else as a new level.
    fn start(
        self,
        file: PathBuf,
        old: Option<(usize, Entry)>,
        credits: Credits,
        context: &Context,
    ) -> BackgroundSave {
        let level = self.level;
        let write = move || {
            ensure!(file != Path::new(""), "without a file's name");
            let slot = old
                .as_ref()
                .map_or(Slot::New, |(index, entry)| Slot::Replace(*index, entry));
            let saved = save_level(&file, &level, &credits.level, slot)?;
            let file = file.canonicalize()?;
            let mut news = report(&saved, old.is_some(), &file);
            if saved.index == 0 && saved.is_added && credits.collection != Details::default() {
                // The level has its own author by now, or is meant to have none.
                let author = credits.collection.author.clone();
                let author = Some(author)
                    .filter(|_| saved.entry.author.is_some())
                    .unwrap_or_default();
                let details = Details {
                    author,
                    ..credits.collection
                };
                if let Err(error) = describe_collection(&file, Details::default(), details) {
                    news += &format!(", without its collection's details: {}", error.root_cause());
                }
            }
            Ok((SaveTarget::of(&file, saved.index, &saved.entry), news))
        };
        let then = move |(target, mut news): (SaveTarget, String), context: &mut Context| {
            // The game may be ending, and the editor never shown again.
            context.progress.save_draft(self.draft, None);
            target
                .file
                .iter()
                .for_each(|file| context.progress.add_recent_file(file));
            // An author's win may be the only proof that the level can be solved.
            let offered = target.saved.as_ref().and_then(|(_, entry)| {
                with_level!(entry.level().ok()?, |level| context
                    .progress
                    .solution_for_file(level, entry))
            });
            if offered.is_some() {
                let (told, key) = (
                    news.trim_end_matches('.'),
                    context.keymap.label(Action::Save),
                );
                news = format!("{told}. Press {key} again to add your solution to the file.");
            }
            context.notices.tell(news);
            self.change.set(Some(FileChange::Saved(
                target,
                self.revision.clone(),
                offered,
            )));
        };
        BackgroundSave::start(write, then, context)
    }
}

fn report(saved: &SavedLevel, was_in_file: bool, file: &Path) -> String {
    let remark = match saved.snapshots {
        0 if saved.is_added && was_in_file => {
            ". The old level had been changed or removed there, so this one is added."
        }
        0 if saved.outdates_another_file => {
            ". The solution in the file beside it no longer wins, and is left as it is."
        }
        0 => "",
        1 => ". Its solution no longer wins, and is kept as a snapshot.",
        many => &format!(". {many} solutions no longer win, and are kept as snapshots."),
    };
    format!(
        "Saved as level {} of {}{remark}",
        saved.index + 1,
        file.display()
    )
}

//! Writing a level or its title to a file, and the forms that ask what to write.

use std::cell::Cell;
use std::env;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::ensure;

use super::document::{Document, SaveTarget};
use super::sketch::Sketch;
use crate::collection::{AnyLevel, Entry, GameKind, LevelId, Slot, rename_level, save_level};
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::screen::background_save::{BackgroundSave, LONGEST_WAIT, SHORT_WAIT};
use crate::tui::screen::form::{Form, FormText};
use crate::tui::screen::{Flow, open};

const SAVE_AS: FormText<2> = FormText {
    header: &["Editor", "Save as a new level"],
    labels: ["Title: ", "File:  "],
    verb: "save",
    guide: "If the file exists, the level goes after its last, and nothing else in it changes.",
};

const RENAME: FormText<1> = FormText {
    header: &["Editor", "Rename"],
    labels: ["Title: "],
    verb: "rename",
    guide: "Only the title changes in the file. Records stay with the board.",
};

/// What has been written, for the document to take up.
enum FileChange<S> {
    Saved(SaveTarget, S),
    Renamed(SaveTarget),
}

/// Saves a document, which can be drawn on meanwhile.
pub struct Saver<S> {
    running: Option<BackgroundSave>,
    /// Shared with the forms.
    change: Rc<Cell<Option<FileChange<S>>>>,
}

impl<S> Default for Saver<S> {
    fn default() -> Self {
        Self {
            running: None,
            change: Rc::default(),
        }
    }
}

impl<S: Sketch> Saver<S> {
    /// With `Action::Save`, a level that is in a file goes back there. Otherwise a form asks where.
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
            sketch: document.now.sketch.clone(),
            draft: document.draft_id(),
            change: Rc::clone(&self.change),
        };
        match document.target.clone() {
            _ if self.running.is_some() => {}
            SaveTarget {
                file: Some(file),
                saved: old @ Some(_),
            } if action == Action::Save => {
                self.running = Some(request.start(file, old, "", context));
                self.wait(SHORT_WAIT, document, context);
            }
            SaveTarget { file, .. } => return Flow::push(request.form(file.as_deref())),
        }
        Flow::Stay
    }

    /// Asks for another title for a level that is in a file.
    pub fn rename(&mut self, document: &mut Document<S>, context: &mut Context) -> Flow {
        self.wait(LONGEST_WAIT, document, context);
        let SaveTarget { file, saved } = document.target.clone();
        let Some((file, (index, entry))) = file.zip(saved) else {
            return Flow::Stay;
        };
        let (title, change) = (entry.title.clone(), Rc::clone(&self.change));
        Flow::push(Form::with(RENAME, [&title], move |[title], context| {
            let (file, entry, title) = (file.clone(), entry.clone(), title.to_owned());
            let write = move || {
                let renamed = rename_level(&file, index, &entry, &title)?;
                Ok(SaveTarget::of(&file, renamed.index, &renamed.entry))
            };
            let change = Rc::clone(&change);
            let then = move |target, _: &mut _| change.set(Some(FileChange::Renamed(target)));
            BackgroundSave::start(write, then, context)
        }))
    }

    /// Gives a save under way this long to end, and takes up whatever has been written.
    pub fn wait(&mut self, patience: Duration, document: &mut Document<S>, context: &mut Context) {
        BackgroundSave::wait(&mut self.running, patience, context);
        match self.change.take() {
            Some(FileChange::Saved(target, sketch)) => {
                document.saved_at(target, sketch, &context.progress);
            }
            Some(FileChange::Renamed(target)) => document.target = target,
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
    sketch: S,
    draft: LevelId,
    change: Rc<Cell<Option<FileChange<S>>>>,
}

impl<S: Sketch> SaveRequest<S> {
    /// Asks which file a new level goes into, and under what title.
    fn form(self, file: Option<&Path>) -> Form<2> {
        let here = env::current_dir().unwrap_or_default();
        let file = match (file, self.level.game()) {
            (Some(file), _) => file.strip_prefix(here).unwrap_or(file).to_string_lossy(),
            (None, GameKind::Fling) => "my-boards.txt".into(),
            (None, GameKind::Sokoban) => "my-levels.sok".into(),
        };
        Form::with(SAVE_AS, ["", &file], move |[title, file], context| {
            self.clone().start(open::expand(file), None, title, context)
        })
    }

    /// Saves it in place of the `old` entry and its index, or else as a new level with this title.
    fn start(
        self,
        file: PathBuf,
        old: Option<(usize, Entry)>,
        title: &str,
        context: &Context,
    ) -> BackgroundSave {
        let (level, title) = (self.level, title.to_owned());
        let write = move || {
            ensure!(file != Path::new(""), "without a file's name");
            let slot = match &old {
                Some((index, entry)) => Slot::Replace(*index, entry),
                None => Slot::New { title: &title },
            };
            let saved = save_level(&file, &level, slot)?;
            let file = file.canonicalize()?;
            let remark = match saved.snapshots {
                0 if saved.is_added && old.is_some() => {
                    ". The old level had been changed or removed there, so this one is added."
                }
                0 if saved.outdates_another_file => {
                    ". The solution in the file beside it no longer wins, and is left as it is."
                }
                0 => "",
                1 => ". Its solution no longer wins, and is kept as a snapshot.",
                many => &format!(". {many} solutions no longer win, and are kept as snapshots."),
            };
            let news = format!(
                "Saved as level {} of {}{remark}",
                saved.index + 1,
                file.display()
            );
            Ok((SaveTarget::of(&file, saved.index, &saved.entry), news))
        };
        let then = move |(target, news): (SaveTarget, String), context: &mut Context| {
            // The game may be ending, and the editor never shown again.
            context.progress.save_draft(self.draft, None);
            target
                .file
                .iter()
                .for_each(|file| context.progress.add_recent_file(file));
            context.notices.tell(news);
            self.change
                .set(Some(FileChange::Saved(target, self.sketch.clone())));
        };
        BackgroundSave::start(write, then, context)
    }
}

//! Writing a level or its details to a file, and the form that asks where a new one goes.

use std::env;
use std::path::Path;
use std::time::Duration;

use anyhow::ensure;

use super::credits::Credits;
use super::details_form;
use super::document::{Document, Revision, SaveTarget};
use super::request::LastSaved;
use super::sketch::Sketch;
use crate::collection::{
    AnyLevel, Details, GameKind, LevelEdit, MoveList, SavedLevel, Slot, describe_collection,
    edit_level, save_level, save_solution, with_level,
};
use crate::store::Progress;
use crate::tui::context::Context;
use crate::tui::keymap::Action;
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::background_save::{
    BackgroundSave, LONGEST_WAIT, LastWritten, SaveResult,
};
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
#[derive(Clone)]
enum FileChange {
    /// With any solution that the player has been offered to add.
    Saved(SaveTarget, Option<MoveList>),
    Described(SaveTarget),
}

/// Saves a document, which can be drawn on meanwhile.
pub struct Saver<S> {
    pub saving: BackgroundSave,
    written: LastWritten<FileChange>,
    /// The document as it was when the player last asked to save it.
    asked: Option<Revision<S>>,
    /// The solution that the last save has offered to add to the file.
    offered: Option<MoveList>,
    pub last_saved: LastSaved,
}

impl<S: Sketch> Saver<S> {
    pub fn new(last_saved: LastSaved) -> Self {
        Self {
            saving: BackgroundSave::default(),
            written: LastWritten::default(),
            asked: None,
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
        if self.saving.is_running() {
            return Flow::Stay;
        }
        self.asked = Some(document.now.clone());
        let request = SaveRequest {
            level,
            progress: context.progress.clone(),
            save_key: context.keymap.label(Action::Save),
            written: self.written.clone(),
        };
        let offered = self.offered.take().filter(|_| !document.is_changed());
        let SaveTarget { file, saved, .. } = document.target.clone();
        let Some((file, (index, entry))) = file.zip(saved).filter(|_| action == Action::Save)
        else {
            return Flow::Push(Route::Form(request.form(document)));
        };
        let credits = Credits {
            level: document.now.pasted.level.or(&Details::of_level(&entry)),
            ..Credits::default()
        };
        let write = move || match offered {
            Some(solution) => {
                let entry = save_solution(&file, index, &entry, &solution)?;
                let target = SaveTarget::of(&file, index, &entry);
                request.written.set(FileChange::Described(target));
                Ok(Some("Added your solution to the file.".to_owned()))
            }
            None => request.write(&file, Slot::Replace(index, &entry), credits),
        };
        self.saving.start(write, context);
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
        let written = self.written.clone();
        details_form::form(details_form::LEVEL, &shown, move |new| {
            let edit = edit_level(&file, index, &entry, LevelEdit::Describe(new))?;
            let (index, entry) = edit.level().unwrap_or((index, &entry));
            written.set(FileChange::Described(SaveTarget::of(&file, index, entry)));
            Ok(None)
        })
    }

    /// Gives a save under way this long to end, and takes up whatever has been written.
    pub fn wait(&mut self, patience: Duration, document: &mut Document<S>, context: &mut Context) {
        self.saving.wait(patience, context);
        match self.written.take() {
            Some(FileChange::Saved(target, offered)) => {
                self.offered = offered;
                self.last_saved.set(target.clone());
                if let Some(revision) = self.asked.take() {
                    document.saved_at(target, revision, &context.progress);
                }
            }
            Some(FileChange::Described(target)) => document.described_at(target, &context.progress),
            None => {}
        }
    }
}

/// A level to save, with all that another thread needs to do so.
struct SaveRequest {
    level: AnyLevel,
    progress: Progress,
    save_key: String,
    written: LastWritten<FileChange>,
}

impl SaveRequest {
    /// Asks which file a new level goes into, and what is to be said of it.
    fn form(self, document: &Document<impl Sketch>) -> FormRequest {
        let (target, pasted) = (&document.target, &*document.now.pasted);
        let here = env::current_dir().unwrap_or_default();
        let file = match (&target.file, self.level.game()) {
            (Some(file), _) => file.strip_prefix(here).unwrap_or(file).to_string_lossy(),
            (None, GameKind::Fling) => "my-boards.txt".into(),
            (None, GameKind::Sokoban) => "my-levels.sok".into(),
        };
        let Credits { level, collection } = match pasted.is_empty() {
            true => target.suggested.clone(),
            false => pasted.clone(),
        };
        let draft = document.draft_id(&self.progress);
        let write = move |[title, author, file, notes]: [&str; 4]| {
            let (level, collection) = (Details::new(title, author, notes), collection.clone());
            let news = self.write(&expand(file), Slot::New, Credits { level, collection })?;
            // The game may be ending, and the editor never shown again.
            self.progress.save_draft(draft, None);
            Ok(news)
        };
        let fields = [
            ("Title:  ", TextField::new(&level.title)),
            ("Author: ", TextField::new(&level.author)),
            ("File:   ", TextField::new(&file)),
            ("Notes:  ", TextField::multiline(&level.notes)),
        ];
        FormRequest::new(SAVE_AS, fields, write)
    }

    fn write(&self, file: &Path, slot: Slot, credits: Credits) -> SaveResult {
        ensure!(file != Path::new(""), "without a file's name");
        let was_in_file = matches!(slot, Slot::Replace(..));
        let saved = save_level(file, &self.level, &credits.level, slot)?;
        let file = file.canonicalize()?;
        self.progress.add_recent_file(&file);
        let mut news = report(&saved, was_in_file, &file);
        if saved.index == 0 && saved.is_added && credits.collection != Details::default() {
            // The level has its own author by now, or is meant to have none.
            let mut details = credits.collection;
            if saved.entry.author.is_none() {
                details.author.clear();
            }
            if let Err(error) = describe_collection(&file, Details::default(), details) {
                news += &format!(", without its collection's details: {}", error.root_cause());
            }
        }
        // An author's win may be the only proof that the level can be solved.
        let (entry, progress) = (&saved.entry, &self.progress);
        let offered = with_level!(&self.level, |it| progress.solution_for_file(it, entry));
        if offered.is_some() {
            let (told, key) = (news.trim_end_matches('.'), &self.save_key);
            news = format!("{told}. Press {key} again to add your solution to the file.");
        }
        let target = SaveTarget::of(&file, saved.index, entry);
        self.written.set(FileChange::Saved(target, offered));
        Ok(Some(news))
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

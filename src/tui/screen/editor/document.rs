//! A level being edited: the sketch, its undo history, its draft, and its place in a file.

use std::mem;
use std::path::{Path, PathBuf};

use super::sketch::Sketch;
use crate::collection::{Entry, LevelId};
use crate::grid::Square;
use crate::store::Progress;

/// Where a level is saved, as far as that is known yet.
#[derive(Clone, Default)]
pub struct SaveTarget {
    /// An absolute path.
    pub file: Option<PathBuf>,
    /// The level's index in that file, and the level as the file has it.
    pub saved: Option<(usize, Entry)>,
}

impl SaveTarget {
    pub fn of(file: &Path, index: usize, entry: &Entry) -> Self {
        Self {
            file: Some(file.to_owned()),
            saved: Some((index, entry.clone())),
        }
    }
}

/// What undo brings back.
#[derive(Clone)]
pub struct Revision<S> {
    pub sketch: S,
    pub cursor: Square,
}

impl<S: Sketch> Revision<S> {
    pub fn new(sketch: S) -> Self {
        let cursor = sketch.first_cursor();
        Self { sketch, cursor }
    }
}

pub struct Document<S> {
    pub now: Revision<S>,
    pub target: SaveTarget,
    /// The sketch as it was opened, or last saved.
    pub original: S,
    /// The drawing as of the last undo step.
    text: String,
    is_changed: bool,
    earlier: Vec<Revision<S>>,
    later: Vec<Revision<S>>,
}

impl<S: Sketch> Document<S> {
    /// Takes up the draft, if there is one, as a step that can be undone.
    pub fn open(original: S, target: SaveTarget, progress: &Progress) -> Self {
        let mut document = Self {
            now: Revision::new(original.clone()),
            text: original.to_string(),
            target,
            original,
            is_changed: false,
            earlier: Vec::new(),
            later: Vec::new(),
        };
        let draft = progress.draft(document.draft_id());
        if let Some(draft) = draft.and_then(|text| S::read(&text)) {
            document.replace(draft, progress);
        }
        document
    }

    /// Whether the drawing differs from the original.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// The drawing, which is the same for as long as anything known about it holds.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn draft_id(&self) -> LevelId {
        LevelId::of_draft(self.target.file.as_deref(), &self.original.to_string())
    }

    /// Makes an undo step of whatever has been drawn since `before`, if anything has.
    pub fn commit(&mut self, before: Revision<S>, progress: &Progress) {
        self.now.cursor = self.now.sketch.make_room(self.now.cursor);
        if self.now.sketch.to_string() != self.text {
            self.earlier.push(before);
            self.later.clear();
            self.keep_draft(progress);
        }
    }

    pub fn replace(&mut self, sketch: S, progress: &Progress) {
        let before = mem::replace(&mut self.now, Revision::new(sketch));
        self.commit(before, progress);
    }

    pub fn undo(&mut self, progress: &Progress) {
        if let Some(state) = self.earlier.pop() {
            self.later.push(mem::replace(&mut self.now, state));
            self.keep_draft(progress);
        }
    }

    pub fn redo(&mut self, progress: &Progress) {
        if let Some(state) = self.later.pop() {
            self.earlier.push(mem::replace(&mut self.now, state));
            self.keep_draft(progress);
        }
    }

    /// This place now holds `sketch`. What has been drawn since then is still a draft.
    pub fn saved_at(&mut self, target: SaveTarget, sketch: S, progress: &Progress) {
        (self.target, self.original, self.is_changed) = (target, sketch, false);
        if self.text != self.original.to_string() {
            self.keep_draft(progress);
        }
    }

    pub fn keep_draft(&mut self, progress: &Progress) {
        self.text = self.now.sketch.to_string();
        self.is_changed = self.text != self.original.to_string();
        let draft = self.is_changed.then(|| self.text.clone());
        progress.save_draft(self.draft_id(), draft);
    }
}

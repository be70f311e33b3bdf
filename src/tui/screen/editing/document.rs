//! A level being edited: the sketch, its undo history, its draft, and its place in a file.

use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::credits::Credits;
use super::sketch::Sketch;
use crate::collection::{Entry, LevelId};
use crate::grid::Square;
use crate::store::Progress;
use crate::text;

/// Where a level is saved, as far as that is known yet.
#[derive(Clone, Default)]
pub struct SaveTarget {
    /// An absolute path.
    pub file: Option<PathBuf>,
    /// The level's index in that file, and the level as the file has it.
    pub saved: Option<(usize, Entry)>,
    /// What the form starts with, for a level that is in no file yet.
    pub suggested: Credits,
}

impl SaveTarget {
    pub fn of(file: &Path, index: usize, entry: &Entry) -> Self {
        Self {
            file: Some(file.to_owned()),
            saved: Some((index, entry.clone())),
            suggested: Credits::default(),
        }
    }
}

/// A file as a heading or a list names it.
pub fn file_name(path: &Path) -> String {
    text::clean(&path.file_name().unwrap_or_default().to_string_lossy())
}

/// What undo brings back.
#[derive(Clone)]
pub struct Revision<S> {
    pub sketch: S,
    pub cursor: Square,
    /// What came with a pasted board, to be saved with it.
    pub pasted: Rc<Credits>,
}

impl<S: Sketch> Revision<S> {
    pub fn new(sketch: S) -> Self {
        let cursor = sketch.first_cursor();
        Self {
            sketch,
            cursor,
            pasted: Rc::default(),
        }
    }

    /// The drawing, and after a blank line whatever was pasted with it.
    fn text(&self) -> String {
        let pasted = Some(&*self.pasted).filter(|it| !it.is_empty());
        match pasted.and_then(|it| serde_json::to_string(it).ok()) {
            Some(pasted) => format!("{}\n{pasted}", self.sketch),
            None => self.sketch.to_string(),
        }
    }

    fn read(text: &str) -> Option<Self> {
        let (board, pasted) = text.split_once("\n\n").unwrap_or((text, ""));
        Some(Self {
            pasted: Rc::new(serde_json::from_str(pasted).unwrap_or_default()),
            ..Self::new(S::read(board)?)
        })
    }
}

pub struct Document<S> {
    pub now: Revision<S>,
    pub target: SaveTarget,
    /// The sketch as it was opened, or last saved.
    pub original: S,
    /// The draft as of the last undo step.
    text: String,
    is_changed: bool,
    /// Whether this window has written a draft.
    is_touched: bool,
    earlier: Vec<Revision<S>>,
    later: Vec<Revision<S>>,
}

impl<S: Sketch> Document<S> {
    /// Takes up each draft as a step that can be undone.
    pub fn open(original: S, target: SaveTarget, progress: &Progress) -> Self {
        let mut document = Self {
            now: Revision::new(original.clone()),
            text: original.to_string(),
            target,
            original,
            is_changed: false,
            is_touched: false,
            earlier: Vec::new(),
            later: Vec::new(),
        };
        let drafts = progress.drafts(document.draft_id(progress));
        for draft in drafts.iter().filter_map(|text| Revision::read(text)) {
            document
                .earlier
                .push(mem::replace(&mut document.now, draft));
        }
        document.compare();
        document
    }

    pub fn undo_steps(&self) -> usize {
        self.earlier.len()
    }

    /// Whether the drawing differs from the original.
    pub fn is_changed(&self) -> bool {
        self.is_changed
    }

    /// The drawing, which is the same for as long as anything known about it holds.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn draft_id(&self, progress: &Progress) -> LevelId {
        progress.draft_id(self.target.file.as_deref(), &self.original.to_string())
    }

    /// Makes an undo step of whatever has been drawn since `before`, if anything has.
    pub fn commit(&mut self, before: Revision<S>, progress: &Progress) {
        self.now.cursor = self.now.sketch.make_room(self.now.cursor);
        if self.now.text() != self.text {
            self.earlier.push(before);
            self.later.clear();
            self.keep_draft(progress);
        }
    }

    pub fn replace(&mut self, sketch: S, pasted: Credits, progress: &Progress) {
        let before = mem::replace(&mut self.now, Revision::new(sketch));
        self.now.pasted = Rc::new(pasted);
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

    /// This place now holds `saved`. What has been drawn since then is still a draft.
    pub fn saved_at(&mut self, target: SaveTarget, saved: Revision<S>, progress: &Progress) {
        progress.save_draft(self.draft_id(progress), None);
        if self.now.pasted == saved.pasted {
            self.now.pasted = Rc::default();
        }
        (self.target, self.original) = (target, saved.sketch);
        self.compare();
        self.is_touched = true;
        self.renew_draft(progress);
    }

    /// The level's details have been written, and those from a paste must not replace them.
    pub fn described_at(&mut self, target: SaveTarget, progress: &Progress) {
        self.target = target;
        if !mem::take(&mut self.now.pasted).is_empty() {
            self.keep_draft(progress);
        }
    }

    /// Writes this window's draft again. Another may have opened it meanwhile, and drawn on.
    pub fn renew_draft(&mut self, progress: &Progress) {
        if self.is_changed && self.is_touched {
            self.keep_draft(progress);
        }
    }

    fn compare(&mut self) {
        self.text = self.now.text();
        self.is_changed = self.text != self.original.to_string();
    }

    fn keep_draft(&mut self, progress: &Progress) {
        self.compare();
        self.is_touched = true;
        let draft = self.is_changed.then(|| self.text.clone());
        progress.save_draft(self.draft_id(progress), draft);
    }
}

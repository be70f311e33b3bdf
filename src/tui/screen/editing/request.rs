//! What the editor is opened on.

use std::path::PathBuf;

use encoding_rs::Encoding;

use super::credits::Credits;
use super::document::SaveTarget;
use crate::collection::{Collection, Entry};
use crate::fling::Shape;
use crate::tui::screen::shared::background_save::LastWritten;

#[derive(Default)]
pub struct EditorFile {
    /// An absolute path. The file need not exist yet.
    pub path: Option<PathBuf>,
    /// What has just been read from the path, or from elsewhere if there is none.
    pub collection: Option<Collection>,
    pub encoding: Option<&'static Encoding>,
}

impl EditorFile {
    pub fn of(collection: Collection) -> Self {
        Self {
            path: collection.file().map(PathBuf::from),
            encoding: collection.encoding,
            collection: Some(collection),
        }
    }

    /// The collection's file as it is now.
    pub fn read_again(collection: &Collection) -> Self {
        Self {
            path: collection.file().map(PathBuf::from),
            encoding: collection.encoding,
            collection: collection.reread(),
        }
    }
}

/// Where the editor last put a level, for the list of levels below it to follow.
pub type LastSaved = LastWritten<SaveTarget>;

pub enum SketchSource {
    Level(Box<Entry>),
    /// A Fling board if it has a shape, and otherwise a Sokoban room.
    Blank(Option<Shape>),
    Pasted(String),
}

pub struct SketchRequest {
    pub source: SketchSource,
    pub target: SaveTarget,
    pub last_saved: LastSaved,
}

impl SketchRequest {
    pub fn of_level(collection: &Collection, index: usize) -> Self {
        let entry = &collection.entries[index];
        let target = collection
            .file()
            .map(|file| SaveTarget::of(file, index, entry));
        let mut target = target.unwrap_or_default();
        if !collection.origin.is_lasting() {
            target.suggested = Credits::of(collection, index);
        }
        Self {
            source: SketchSource::Level(Box::new(entry.clone())),
            target,
            last_saved: LastSaved::default(),
        }
    }
}

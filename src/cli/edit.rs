//! `edit`: opens the level editor.

use std::num::NonZeroUsize;
use std::path::{self, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueHint};

use super::report::Status;
use super::selection::{self, Reading};
use crate::collection::Collection;
use crate::tui::{self, EditorFile, Start};

/// Draw a level, or type in a Fling board to get its answer
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban edit
  flingoban edit mine.sok
  flingoban edit mine.sok --level 3")]
pub struct EditArgs {
    /// The file to change or add to, which need not exist yet
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    path: Option<PathBuf>,
    /// Go straight to this level, counted from 1
    #[arg(long, value_name = "N", requires = "path")]
    level: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

impl EditArgs {
    pub fn run(self) -> Result<Status> {
        let encoding = self.reading.encoding;
        let (path, collection) = match &self.path {
            None => (None, None),
            Some(path) => match Collection::open_to_edit(path, encoding)? {
                None => (Some(path.canonicalize().or(path::absolute(path))?), None),
                // A pack, a folder or a pipe can be started from, but not saved into.
                Some(collection) => (collection.file().map(PathBuf::from), Some(collection)),
            },
        };
        let level = self.level.map(|number| {
            let collection = collection.as_ref();
            let collection = collection.context("--level: the file has no level yet")?;
            selection::index(collection, number)
        });
        let level = level.transpose()?;
        let file = Box::new(EditorFile {
            path,
            collection,
            encoding,
        });
        tui::run(Start::Editor { file, level })?;
        Ok(Status::Done)
    }
}

//! From a path, a pack's name or some text to numbered levels of either game.
//!
//! A broken level keeps its place and its number, and never takes its file down. Every title and
//! note has lost its control characters by the time it is in a [`Collection`].

mod diagnosis;
mod entry;
mod files;
mod generated;
mod level;
mod macros;
mod notes;
mod packs;
mod read;
mod runs;
mod save;
#[cfg(test)]
mod tests;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use entry::Source;
pub use entry::{Broken, Entry};
pub use files::natural_key;
pub(crate) use level::with_level;
pub use level::{AnyLevel, GameKind, LevelId, Notation};
pub use notes::MoveList;
pub use packs::{PACKS, Pack};
use read::Reader;
pub use save::{Slot, rename_level, save_level};

use crate::text;

/// Where a collection can be found again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// A file or a folder, by its absolute path.
    File(PathBuf),
    Pack(String),
    /// Nowhere: it was piped, pasted or generated.
    Text,
}

#[derive(Clone, Debug)]
pub struct Collection {
    pub origin: Origin,
    /// Its own, or else the name of its file.
    pub title: String,
    pub author: Option<String>,
    pub notes: String,
    /// What a player should be told about the reading, broken levels aside.
    pub warnings: Vec<String>,
    /// At least one is playable. The first is level 1.
    pub entries: Vec<Entry>,
    /// The encoding that its file was opened in, if one was asked for.
    pub encoding: Option<&'static Encoding>,
}

impl Collection {
    /// Opens a file, a folder, a built-in pack by name, or `-` for standard input. `encoding` is
    /// for files with no byte-order mark, and defaults to what the file declares, or UTF-8.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let collection = Self::open_even_if_broken(path, encoding)?;
        collection.check_playable().map(|()| collection)
    }

    /// Like `open`, but every entry may be broken.
    pub fn open_even_if_broken(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let name = files::name(path);
        if let Some(pack) = Pack::named(&name).filter(|_| !path.is_file()) {
            return Ok(pack.open());
        }
        if path.is_dir() {
            return Self::open_folder(path, encoding);
        }
        let (origin, name, bytes) = if name == "-" {
            (
                Origin::Text,
                "standard input".into(),
                files::read(io::stdin()),
            )
        } else {
            (files::origin(path), name, files::read_path(path))
        };
        let (text, warning) = files::decode(&name, &bytes.context(name.clone())?, encoding);
        let mut collection = Self::parse(origin, &name, text)?;
        collection.warnings.extend(warning);
        collection.encoding = encoding;
        Ok(collection)
    }

    /// The one file that holds every level, and that the editor can write to.
    pub fn file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) if path.is_file() => Some(path),
            _ => None,
        }
    }

    /// What its file holds now, unless it has none or that no longer reads.
    pub fn reread(&self) -> Option<Self> {
        Self::open_even_if_broken(self.file()?, self.encoding).ok()
    }

    /// Like `open_even_if_broken`, but a file that is missing or blank is one yet to be written.
    pub fn open_to_edit(path: &Path, encoding: Option<&'static Encoding>) -> Result<Option<Self>> {
        match Self::open_even_if_broken(path, encoding) {
            Err(_) if path != Path::new("-") && files::is_unwritten(path) => Ok(None),
            opened => opened.map(Some),
        }
    }

    /// Reads pasted or generated text. `name` stands for the file's name.
    pub fn from_text(name: &str, text: &str) -> Result<Self> {
        let collection = Self::from_text_even_if_broken(name, text)?;
        collection.check_playable().map(|()| collection)
    }

    /// Like `from_text`, but every entry may be broken.
    pub fn from_text_even_if_broken(name: &str, text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}');
        files::check_size(text.len() as u64).context(name.to_owned())?;
        Self::parse(Origin::Text, name, text.into())
    }

    /// A collection of one level that is in no file.
    pub fn single(title: &str, entry: Entry) -> Self {
        let mut collection = Self::empty(Origin::Text, title);
        collection.entries.push(entry);
        collection.number_untitled();
        collection
    }

    fn empty(origin: Origin, title: &str) -> Self {
        Self {
            origin,
            title: text::clean(title),
            author: None,
            notes: String::new(),
            warnings: Vec::new(),
            entries: Vec::new(),
            encoding: None,
        }
    }

    fn parse(origin: Origin, name: &str, text: String) -> Result<Self> {
        let mut collection = Self::empty(origin, &files::stem(Path::new(name)));
        let name = name.to_owned();
        let source = Arc::new(Source { name, text });
        let header = Reader::default().read(&source, &mut collection);
        let header = header.with_context(|| source.name.clone())?;
        if collection.entries.is_empty() {
            match collection.warnings.first() {
                Some(warning) => bail!("{warning}"),
                None => bail!("{}: {}", source.name, diagnosis::why_no_board(&source.text)),
            }
        }
        collection.title = header.title.unwrap_or(collection.title);
        collection.author = header.author;
        collection.notes = header.notes;
        collection.number_untitled();
        Ok(collection)
    }

    fn open_folder(folder: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let origin = files::origin(folder);
        let mut collection = match &origin {
            Origin::File(absolute) => Self::empty(origin.clone(), &files::stem(absolute)),
            _ => Self::empty(origin, &files::name(folder)),
        };
        collection.encoding = encoding;
        let mut reader = Reader::default();
        let mut size = 0;
        for path in files::in_folder(folder).with_context(|| files::name(folder))? {
            let name = files::name(&path);
            let bytes = match files::read_path(&path) {
                Ok(bytes) => bytes,
                Err(error) => {
                    collection.warnings.push(format!("{name}: {error}"));
                    continue;
                }
            };
            let (text, warning) = files::decode(&name, &bytes, encoding);
            let source = Arc::new(Source { name, text });
            let first = collection.entries.len();
            let header = reader.read(&source, &mut collection);
            let header = header.with_context(|| source.name.clone())?;
            // Folders also hold pictures, solutions and read-me files, which are passed over.
            match &mut collection.entries[first..] {
                [] => continue,
                [only] if only.title.is_empty() => {
                    only.title = header.title.unwrap_or_else(|| files::stem(&path));
                }
                _ => {}
            }
            collection.warnings.extend(warning);
            size += bytes.len() as u64;
            files::check_size(size).with_context(|| files::name(folder))?;
        }
        if collection.entries.is_empty() {
            bail!(
                "{}: no file in this folder holds a level",
                files::name(folder)
            );
        }
        collection.number_untitled();
        Ok(collection)
    }

    pub fn check_playable(&self) -> Result<()> {
        if let Some(Err(first)) = self.entries.first().map(Entry::level)
            && self.entries.iter().all(|entry| entry.level().is_err())
        {
            match self.entries.len() {
                1 => bail!("{first}"),
                count => bail!("{first}; none of the {count} levels can be played"),
            }
        }
        Ok(())
    }

    fn number_untitled(&mut self) {
        for (entry, number) in self.entries.iter_mut().zip(1usize..) {
            if entry.title.is_empty() {
                entry.title = number.to_string();
            }
        }
    }

    /// The lines that start a file of these levels, with a blank line after them.
    pub fn heading(&self) -> String {
        let author = self.author.as_ref();
        let author = author.map_or_else(String::new, |author| format!("Author: {author}\n"));
        let notes = notes::commented(&self.notes);
        format!("Collection: {}\n{author}{notes}\n", self.title)
    }
}

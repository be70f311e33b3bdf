//! From a path, a pack's name or some text to numbered levels of either game.
//!
//! A broken level keeps its place and its number, and never takes its file down. Every title and
//! note has lost its control characters by the time it is in a [`Collection`].

mod annotations;
mod archive;
mod details;
mod diagnosis;
mod entry;
mod files;
mod gap;
mod generated;
mod keys;
mod layout;
mod level;
mod load;
mod macros;
mod move_list;
mod notes;
mod packs;
mod quoted;
mod read;
mod runs;
mod save;
mod sets;
mod solution_file;
#[cfg(test)]
mod tests;
mod wrapping;
mod write;

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

pub use details::Details;
pub use entry::{Broken, Entry};
use files::Contents;
pub use files::{natural_key, stem};
pub(crate) use level::with_level;
pub use level::{AnyLevel, GameKind, LevelId, Notation};
use load::Loader;
pub use move_list::MoveList;
pub use packs::{PACKS, Pack};
pub use save::{
    LevelEdit, SavedLevel, Slot, UNKNOWN_AUTHOR, WrittenEdit, describe_collection, edit_level,
    save_level, save_solution,
};

use crate::text;

/// Where a collection can be found again.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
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
    /// Which set of a folder or an archive it is, if it is not the whole.
    pub set: Option<String>,
    /// Its own, or else the name of its file.
    pub title: String,
    pub author: Option<String>,
    pub notes: String,
    /// What a player should be told about the reading, broken levels aside.
    pub warnings: Vec<String>,
    /// The first is level 1. There is at least one, unless it was opened to browse.
    pub entries: Vec<Entry>,
    /// The encoding that its file was opened in, if one was asked for.
    pub encoding: Option<&'static Encoding>,
    /// False if its levels were unpacked or unwrapped, and so cannot be written where they stand.
    is_rewritable: bool,
    /// What it splits into, if it is a folder or an archive of several files.
    sets: Vec<sets::LevelSet>,
    /// The folders within it, whose levels are not among its own.
    subfolders: Vec<PathBuf>,
}

impl Collection {
    /// Opens a file, an archive, a folder, a built-in pack by name, or `-` for standard input.
    /// `encoding` is for files with no byte-order mark, and defaults to what the file declares, or
    /// UTF-8.
    pub fn open(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let collection = Self::open_even_if_broken(path, encoding)?;
        collection.check_playable().map(|()| collection)
    }

    /// Like `open`, but every entry may be broken.
    pub fn open_even_if_broken(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let collection = Self::open_to_browse(path, encoding)?;
        match collection
            .subfolder_warning()
            .filter(|_| collection.entries.is_empty())
        {
            Some(why) => bail!("{}: {}; {why}", files::name(path), load::NO_LEVEL_IN_FOLDER),
            None => Ok(collection),
        }
    }

    /// Like `open_even_if_broken`, but a folder that has subfolders may have no entry at all.
    pub fn open_to_browse(path: &Path, encoding: Option<&'static Encoding>) -> Result<Self> {
        let name = files::name(path);
        if let Some(pack) = Pack::named(&name).filter(|_| !path.is_file()) {
            return Ok(pack.open());
        }
        let loader = |origin, title: &str| {
            Loader::new(Self {
                encoding,
                ..Self::empty(origin, title)
            })
        };
        if name == "-" {
            let name = "standard input".to_owned();
            let bytes = files::read(io::stdin()).context(name.clone())?;
            return loader(Origin::Text, &name).file(Contents { name, bytes }, None);
        }
        let origin = files::origin(path);
        if path.is_dir() {
            let title = match &origin {
                Origin::File(absolute) => files::stem(absolute),
                _ => name,
            };
            return loader(origin, &title).folder(path);
        }
        let bytes = files::read_path(path).context(name.clone())?;
        loader(origin, &files::stem(path)).file(Contents { name, bytes }, Some(path))
    }

    /// What to tell someone who asked for a folder's levels, if it has subfolders.
    pub fn subfolder_warning(&self) -> Option<String> {
        load::subfolder_warning(&self.subfolders)
    }

    /// The one file that holds every level, if the editor can write to it.
    pub fn file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) if self.is_rewritable && path.is_file() => Some(path),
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
            is_rewritable: true,
            set: None,
            sets: Vec::new(),
            subfolders: Vec::new(),
        }
    }

    fn parse(origin: Origin, name: &str, text: String) -> Result<Self> {
        Loader::new(Self::empty(origin, &files::stem(Path::new(name)))).text(name, text)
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
}

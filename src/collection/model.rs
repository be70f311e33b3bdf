//! A collection, and what it remembers of the files that it was read from.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use encoding_rs::Encoding;

use super::{Entry, Origin};
use crate::text;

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
    pub(super) is_rewritable: bool,
    /// What it splits into, if it is a folder or an archive of several files.
    pub(super) sets: Vec<LevelSet>,
    /// The folders within it, whose levels are not among its own.
    pub(super) subfolders: Vec<PathBuf>,
}

/// What a file says of itself.
#[derive(Clone, Debug, Default)]
pub struct Header {
    pub title: Option<String>,
    pub author: Option<String>,
    pub notes: String,
    /// Whether its rows are string literals, or had wrapping to take off.
    pub is_wrapped: bool,
    /// The line on which each level of a text file starts, with its heading.
    pub level_lines: Vec<usize>,
}

/// One file of several, which has more than one level and so is a set by itself.
#[derive(Clone, Debug)]
pub struct SetFile {
    pub header: Header,
    /// `None` if it is in an archive.
    pub origin: Option<Origin>,
    pub is_rewritable: bool,
}

#[derive(Clone, Debug)]
pub struct LevelSet {
    pub name: String,
    /// Tells it from the others in its folder, however the folder's path is spelled.
    pub key: String,
    /// Where its levels are in the whole, in order.
    pub indices: Vec<usize>,
    pub file: Option<SetFile>,
}

impl Collection {
    /// The one file that holds every level, if the editor can write to it.
    pub fn file(&self) -> Option<&Path> {
        match &self.origin {
            Origin::File(path) if self.is_rewritable && path.is_file() => Some(path),
            _ => None,
        }
    }

    /// A collection of one level that is in no file.
    pub fn single(title: &str, entry: Entry) -> Self {
        let mut collection = Self::empty(Origin::Text, title);
        collection.entries.push(entry);
        collection.number_untitled();
        collection
    }

    pub(super) fn empty(origin: Origin, title: &str) -> Self {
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

    pub(super) fn number_untitled(&mut self) {
        for (entry, number) in self.entries.iter_mut().zip(1usize..) {
            if entry.title.is_empty() {
                entry.title = number.to_string();
            }
        }
    }
}

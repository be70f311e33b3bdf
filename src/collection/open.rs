//! The ways to open a collection: by a path, by a pack's name, or from text.

use std::collections::{HashSet, VecDeque};
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use encoding_rs::Encoding;

use super::files::{self, Contents};
use super::load::{self, Loader};
use super::{Collection, Origin, Pack};

/// Level collections lie no deeper than this.
const MAX_DEPTH: usize = 4;
/// Keeps a whole home folder, opened by mistake, from being read.
const MAX_FOLDERS: usize = 500;
/// A message names no more of a folder's subfolders than this.
const SUBFOLDERS_NAMED: usize = 3;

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
        let parent = files::name(self.subfolders.first()?.parent()?);
        let name = |path: &PathBuf| Some(files::name(path.file_name()?.as_ref()));
        let mut names = Vec::from_iter(self.subfolders.iter().filter_map(name));
        let more = names.len().saturating_sub(SUBFOLDERS_NAMED);
        names.truncate(SUBFOLDERS_NAMED);
        names.extend((more > 0).then(|| format!("and {more} more")));
        let list = names.join(", ");
        Some(format!(
            "the subfolders of {parent} are not read, so open each by itself: {list}"
        ))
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

    /// Its sets and then those of its subfolders, for as long as `is_wanted`. A file is one set.
    pub fn all_sets(&self, is_wanted: impl Fn() -> bool) -> Vec<Self> {
        let mut sets = self.own_sets();
        let mut waiting = VecDeque::from_iter(self.subfolders.iter().map(|it| (it.clone(), 1)));
        // A link may lead to a folder that has been read.
        let mut seen = HashSet::from([self.origin.clone()]);
        for _ in 0..MAX_FOLDERS {
            let Some((path, depth)) = waiting.pop_front().filter(|_| is_wanted()) else {
                break;
            };
            if seen.insert(files::origin(&path))
                && let Ok(folder) = Self::open_to_browse(&path, self.encoding)
            {
                sets.extend(folder.own_sets());
                let deeper = folder.subfolders.into_iter().filter(|_| depth < MAX_DEPTH);
                waiting.extend(deeper.map(|path| (path, depth + 1)));
            }
        }
        sets
    }
}

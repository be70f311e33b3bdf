//! The sets that a folder or an archive splits into: by subfolder, by file, and by the common stem
//! of numbered one-level files. A set is a collection of its own, numbered from 1, and the whole
//! keeps its numbers too.

use std::collections::HashMap;
use std::path::{self, Path};

use super::model::{LevelSet, SetFile};
use super::{Collection, Entry, files};

/// The one-level files that belong to no series, in a folder that has other sets.
const OTHER_LEVELS: &str = "Other levels";
/// What may stand between the words and numbers of a file's name.
const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];
/// Volumes up to this one are given in Roman numerals, as their authors give them. A higher number
/// is more often a year or a size.
const LAST_ROMAN_VOLUME: usize = 39;

/// A file's folder and name, from its path within the whole.
fn folder_and_name(path: &str) -> (&str, &str) {
    path.rsplit_once(path::is_separator).unwrap_or(("", path))
}

/// The stem before a name's final number, and whether that number is padded with zeros.
fn series(name: &str) -> Option<(String, bool)> {
    let name = files::stem(Path::new(name));
    let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let number = &name[stem.len()..];
    let stem = stem.trim_end_matches(SEPARATORS);
    let is_padded = number.len() > 1 && number.starts_with('0');
    (!number.is_empty() && !stem.is_empty()).then(|| (stem.to_owned(), is_padded))
}

/// `sasquatch03` is Sasquatch III.
fn series_name(stem: &str) -> String {
    let words = stem.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let volume = match stem[words.len()..].parse::<usize>() {
        Ok(volume @ 1..=LAST_ROMAN_VOLUME) if !words.is_empty() => {
            let units = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
            "X".repeat(volume / 10) + units[volume % 10]
        }
        _ => stem[words.len()..].to_owned(),
    };
    let words = words.split(['_', ' ']).filter(|word| !word.is_empty());
    let words = Vec::from_iter(words).join(" ");
    let mut letters = words.trim_end_matches(SEPARATORS).chars();
    let initial = String::from_iter(letters.next().into_iter().flat_map(char::to_uppercase));
    let name = format!("{initial}{} {volume}", letters.as_str());
    name.trim().to_owned()
}

/// Sorts the levels of the folder or archive named `root` into sets. `set_files` goes by file name.
pub fn find(
    whole: &Collection,
    root: &str,
    mut set_files: HashMap<String, SetFile>,
) -> Vec<LevelSet> {
    let in_files = whole.entries.chunk_by(|a, b| a.file() == b.file());
    let in_files = in_files.map(|levels| {
        let file = levels[0].file().unwrap_or_default();
        let path = file.strip_prefix(root).unwrap_or(file);
        let path = path.trim_start_matches(path::is_separator);
        (path, levels.len(), set_files.remove(file))
    });
    let in_files = Vec::from_iter(in_files);
    // One numbered file makes a series only if its zeros leave room for more.
    let mut evidence = HashMap::new();
    for (path, ..) in in_files.iter().filter(|it| it.2.is_none()) {
        let (folder, name) = folder_and_name(path);
        if let Some((stem, is_padded)) = series(name) {
            *evidence.entry((folder, stem)).or_insert(0) += 1 + usize::from(is_padded);
        }
    }

    let (mut sets, mut places, mut first) = (Vec::new(), HashMap::new(), 0);
    for (path, count, file) in in_files {
        let (folder, name) = folder_and_name(path);
        let is_series = |it: &(String, _)| evidence.get(&(folder, it.0.clone())) > Some(&1);
        let (key, name) = match (&file, series(name).filter(is_series)) {
            (Some(SetFile { header, .. }), _) => {
                let stem = || files::stem(Path::new(name));
                (name.to_owned(), header.title.clone().unwrap_or_else(stem))
            }
            (None, Some((stem, _))) => (format!("{stem}*"), series_name(&stem)),
            (None, None) => ("*".to_owned(), OTHER_LEVELS.to_owned()),
        };
        let key = format!("{folder}/{key}");
        let place = *places.entry(key.clone()).or_insert(sets.len());
        if place == sets.len() {
            let indices = Vec::new();
            sets.push(LevelSet {
                name,
                key,
                indices,
                file,
            });
        }
        sets[place].indices.extend(first..first + count);
        first += count;
    }
    name_after_folders(&mut sets, &whole.title);
    sets.sort_by_key(|set| set.name == OTHER_LEVELS);
    sets
}

/// One-level files that have a folder to themselves take its name.
fn name_after_folders(sets: &mut [LevelSet], root: &str) {
    let mut counts = HashMap::<String, usize>::new();
    for set in sets.iter() {
        *counts
            .entry(folder_and_name(&set.key).0.into())
            .or_default() += 1;
    }
    for set in sets.iter_mut().filter(|set| set.file.is_none()) {
        match folder_and_name(&set.key).0 {
            folder if counts[folder] > 1 => {}
            "" => root.clone_into(&mut set.name),
            folder => set.name = files::stem(Path::new(folder)),
        }
    }
}

impl Collection {
    /// The name of the set that the level at this index belongs to.
    pub fn set_name(&self, index: usize) -> &str {
        self.locate(index).map_or(&self.title, |(set, _)| &set.name)
    }

    fn locate(&self, index: usize) -> Option<(&LevelSet, usize)> {
        let mut sets = self.sets.iter();
        sets.find_map(|set| Some((set, set.indices.binary_search(&index).ok()?)))
    }

    /// Whether its own levels fall into several sets.
    pub fn has_sets(&self) -> bool {
        self.sets.len() > 1
    }

    /// Whether there is more than one set to choose from, here or in subfolders.
    pub fn has_parts(&self) -> bool {
        self.has_sets() || !self.subfolders.is_empty()
    }

    /// The set that has the level at this index, and that level's index there.
    pub fn into_set_of(self, index: usize) -> (Self, usize) {
        match self.locate(index) {
            Some((set, index)) => (self.part(set), index),
            None => (self, index),
        }
    }

    pub(super) fn own_sets(&self) -> Vec<Self> {
        match self.sets.is_empty() && !self.entries.is_empty() {
            true => vec![self.clone()],
            false => self.sets.iter().map(|set| self.part(set)).collect(),
        }
    }

    fn part(&self, set: &LevelSet) -> Self {
        let renumbered = |(&index, number): (&usize, usize)| {
            let mut entry = self.entries[index].clone();
            if is_numbered(&entry, index, set) {
                entry.title = number.to_string();
            }
            entry
        };
        let mut part = Self {
            set: Some(set.key.clone()),
            entries: set.indices.iter().zip(1..).map(renumbered).collect(),
            encoding: self.encoding,
            is_rewritable: false,
            ..Self::empty(self.origin.clone(), &set.name)
        };
        let is_about = |warning: &&String| {
            let mut files = part.entries.iter().filter_map(Entry::file);
            files.any(|file| warning.starts_with(file))
        };
        part.warnings = self.warnings.iter().filter(is_about).cloned().collect();
        if let Some(file) = set.file.clone() {
            (part.author, part.notes) = (file.header.author, file.header.notes);
            if let Some(origin) = file.origin {
                (part.origin, part.set, part.is_rewritable) = (origin, None, file.is_rewritable);
            }
        }
        part
    }
}

/// Whether a title is only the level's number in the whole, or the name of its file in a series.
fn is_numbered(entry: &Entry, index: usize, set: &LevelSet) -> bool {
    let is_written = entry
        .board
        .as_ref()
        .is_some_and(|it| it.title_line.is_some());
    let stem = || files::stem(Path::new(entry.file().unwrap_or_default()));
    let is_series = set.file.is_none() && !set.key.ends_with("/*");
    !is_written && (entry.title.parse() == Ok(index + 1) || (is_series && entry.title == stem()))
}

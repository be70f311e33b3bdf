//! Makes one collection of a text, a file, an archive or a folder, with the solutions beside it.

use std::collections::HashMap;
use std::mem;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};

use super::entry::Source;
use super::files::{self, Contents, MAX_BYTES};
use super::model::{Header, SetFile};
use super::read::Reader;
use super::runs::runs;
use super::sets;
use super::{Collection, Entry, Origin, archive, diagnosis, loose_moves};

pub const NO_LEVEL_IN_FOLDER: &str = "no file in this folder holds a level";

/// Where the files beside a level file are to be found.
#[derive(Clone, Copy)]
enum Neighbours<'a> {
    /// On the disk, beside this path.
    Disk(&'a Path),
    /// In an archive, by name.
    Archive(&'a HashMap<&'a str, &'a [u8]>),
    None,
}

pub struct Loader {
    collection: Collection,
    reader: Reader,
    /// How many more bytes may be unpacked.
    room: u64,
    /// The files of several levels, by name, if there are several files.
    set_files: HashMap<String, SetFile>,
}

impl Collection {
    /// `name` stands for the file's name.
    pub(super) fn parse(origin: Origin, name: &str, text: String) -> Result<Self> {
        let mut loader = Loader::new(Self::empty(origin, &files::stem(Path::new(name))));
        loader.read_whole(name, text)?;
        Ok(loader.finish())
    }
}

impl Loader {
    /// `collection` has no entries yet.
    pub fn new(collection: Collection) -> Self {
        Self {
            collection,
            reader: Reader::default(),
            room: MAX_BYTES,
            set_files: HashMap::new(),
        }
    }

    /// `path` is where the file is, unless it was piped.
    pub fn file(mut self, mut file: Contents, path: Option<&Path>) -> Result<Collection> {
        if archive::is_packed(&file.bytes) {
            self.collection.is_rewritable = false;
            let name = file.name.clone();
            file = match <[_; 1]>::try_from(self.unpack(file)?) {
                Ok([only]) => only,
                Err(members) => return self.archive(&name, &members),
            };
        }
        let (text, warning) = files::decode(&file.name, &file.bytes, self.collection.encoding);
        drop(file.bytes);
        self.read_whole(&file.name, text)?;
        self.collection.warnings.extend(warning);
        let neighbours = path.map_or(Neighbours::None, Neighbours::Disk);
        self.add_solutions(&file.name, 0, neighbours);
        Ok(self.finish())
    }

    fn archive(mut self, name: &str, members: &[Contents]) -> Result<Collection> {
        match <[_; 1]>::try_from(self.add_members(members)?) {
            Ok([only]) => self.take_header(only),
            Err(none) if none.is_empty() => {
                bail!(
                    "{name}: no file in this archive holds a level{}",
                    self.why()
                )
            }
            Err(_) => return Ok(self.finish_sets(name)),
        }
        Ok(self.finish())
    }

    /// Archives, and files with no plain board, come last. So reading one more kind of file
    /// changes no level's number.
    pub fn folder(mut self, folder: &Path) -> Result<Collection> {
        let name = files::name(folder);
        let (paths, subfolders) = files::in_folder(folder).context(name.clone())?;
        self.collection.subfolders = subfolders;
        let (mut size, mut archives, mut quoted) = (0, Vec::new(), Vec::new());
        for path in &paths {
            let (start, is_whole) = files::read_start(path).unwrap_or_default();
            if files::is_named_as_archive(path) && archive::is_packed(&start) {
                archives.push(path);
            } else if !files::is_binary(&start, self.collection.encoding)
                && let Some(file) = match is_whole {
                    true => Some(Contents {
                        name: files::name(path),
                        bytes: start,
                    }),
                    false => self.read_or_warn(path),
                }
            {
                let first = self.collection.entries.len();
                let Some(header) = self.add_member(&file, Neighbours::Disk(path))? else {
                    continue;
                };
                if header.is_wrapped && runs(&String::from_utf8_lossy(&file.bytes)).next().is_none()
                {
                    quoted.extend(self.collection.entries.drain(first..));
                }
                size += file.bytes.len() as u64;
                files::check_size(size).context(name.clone())?;
            }
        }
        self.collection.entries.append(&mut quoted);
        self.room -= size;
        for path in archives {
            let file = self.read_or_warn(path);
            match file.map(|file| self.unpack(file)) {
                Some(Ok(members)) => match &members[..] {
                    [only] => drop(self.add_member(only, Neighbours::Disk(path))?),
                    _ => drop(self.add_members(&members)?),
                },
                Some(Err(error)) => self.collection.warnings.push(format!("{error:#}")),
                None => {}
            }
        }
        if self.collection.entries.is_empty() && self.collection.subfolders.is_empty() {
            bail!("{name}: {NO_LEVEL_IN_FOLDER}{}", self.why());
        }
        Ok(self.finish_sets(&name))
    }

    /// The latest warning, to follow a message that no level was found.
    fn why(&self) -> String {
        let last = self.collection.warnings.last();
        last.map_or_else(String::new, |warning| format!("; {warning}"))
    }

    fn unpack(&mut self, file: Contents) -> Result<Vec<Contents>> {
        archive::unpack(file, &mut self.room, &mut self.collection.warnings)
    }

    fn read_or_warn(&mut self, path: &Path) -> Option<Contents> {
        let name = files::name(path);
        let warn = |error: &_| self.collection.warnings.push(format!("{name}: {error}"));
        let bytes = files::read_path(path).inspect_err(warn).ok()?;
        Some(Contents { name, bytes })
    }

    fn read(&mut self, name: &str, text: String) -> Result<(Header, Arc<Source>)> {
        let source = Source::new(name, text);
        let header = self.reader.read(&source, &mut self.collection);
        Ok((header.map_err(|fault| source.broken(fault))?, source))
    }

    /// Reads a text that is all of the collection.
    fn read_whole(&mut self, name: &str, text: String) -> Result<()> {
        let (header, source) = self.read(name, text)?;
        if self.collection.entries.is_empty() {
            match self.collection.warnings.first() {
                Some(warning) => bail!("{warning}"),
                None => bail!("{name}: {}", diagnosis::why_no_board(&source)),
            }
        }
        self.take_header(header);
        Ok(())
    }

    fn take_header(&mut self, header: Header) {
        let collection = &mut self.collection;
        collection.title = header.title.unwrap_or(mem::take(&mut collection.title));
        (collection.author, collection.notes) = (header.author, header.notes);
        collection.is_rewritable &= !header.is_wrapped;
    }

    /// The headers of those files of an archive that hold levels.
    fn add_members(&mut self, members: &[Contents]) -> Result<Vec<Header>> {
        let by_name = members.iter().map(|it| (&*it.name, &*it.bytes)).collect();
        let mut headers = Vec::new();
        for file in members {
            if archive::is_packed(&file.bytes) {
                let warning = format!("{}: an archive within an archive is not read", file.name);
                let is_archive = files::is_named_as_archive(file.name.as_ref());
                self.collection
                    .warnings
                    .extend(is_archive.then_some(warning));
            } else if !files::is_binary(&file.bytes, self.collection.encoding) {
                headers.extend(self.add_member(file, Neighbours::Archive(&by_name))?);
            }
        }
        Ok(headers)
    }

    /// Adds one file of several. Pictures, solutions and read-me files give no header.
    fn add_member(&mut self, file: &Contents, neighbours: Neighbours) -> Result<Option<Header>> {
        let (text, warning) = files::decode(&file.name, &file.bytes, self.collection.encoding);
        let first = self.collection.entries.len();
        let (header, _) = self.read(&file.name, text)?;
        match &mut self.collection.entries[first..] {
            [] => return Ok(None),
            [only] if only.title.is_empty() => {
                let stem = || files::stem(file.name.as_ref());
                only.title = header.title.clone().unwrap_or_else(stem);
            }
            [_] => {}
            _ => {
                let path = match neighbours {
                    Neighbours::Disk(path) => Some(path),
                    _ => None,
                };
                let set_file = SetFile {
                    origin: path.map(files::origin),
                    is_rewritable: !header.is_wrapped
                        && !path.is_some_and(files::is_named_as_archive),
                    header: header.clone(),
                };
                self.set_files.insert(file.name.clone(), set_file);
            }
        }
        self.collection.warnings.extend(warning);
        self.add_solutions(&file.name, first, neighbours);
        Ok(Some(header))
    }

    /// Gives the entries from `first` on, which are one file's, the moves that lie beside that.
    fn add_solutions(&mut self, name: &str, first: usize, neighbours: Neighbours) {
        let Some(file) = self.solutions_beside(name, neighbours) else {
            return;
        };
        let (text, _) = files::decode(&file.name, &file.bytes, self.collection.encoding);
        let had_room = self.reader.moves_warning(name).is_none();
        let entries = &mut self.collection.entries[first..];
        let warning = match loose_moves::in_file(&text, entries.len()) {
            Ok(lists) => {
                for (entry, lists) in entries.iter_mut().zip(lists) {
                    entry.move_lists.extend(self.reader.within_limits(lists));
                }
                self.reader.moves_warning(&file.name).filter(|_| had_room)
            }
            Err(cause) => Some(format!("{}: not used, as {cause}", file.name)),
        };
        self.collection.warnings.extend(warning);
    }

    fn solutions_beside(&mut self, name: &str, neighbours: Neighbours) -> Option<Contents> {
        match neighbours {
            Neighbours::Disk(path) => self.read_or_warn(&loose_moves::solutions_beside(path)?),
            Neighbours::Archive(members) => {
                loose_moves::file_names(name.as_ref()).find_map(|file| {
                    let name = format!("{}/{file}", name.rsplit_once('/')?.0);
                    let bytes = members.get(&*name)?.to_vec();
                    Some(Contents { name, bytes })
                })
            }
            Neighbours::None => None,
        }
    }

    /// `name` is that of the folder or the archive.
    fn finish_sets(mut self, name: &str) -> Collection {
        self.collection.sets = sets::find(&self.collection, name, mem::take(&mut self.set_files));
        self.finish()
    }

    fn finish(mut self) -> Collection {
        self.collection.number_untitled();
        self.collection
    }
}

/// A text's levels, with no number in place of a missing title, and what it says of itself.
pub fn unnumbered(text: String) -> Result<(Vec<Entry>, Header)> {
    let mut collection = Collection::empty(Origin::Text, "");
    let source = Source::new("", text);
    let header = Reader::default().read(&source, &mut collection)?;
    Ok((collection.entries, header))
}

//! Adds to `levels/` what is pasted, and what another computer has. Nothing is ever replaced.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::progress::Progress;
use crate::collection::{solutions_beside, stem};
use crate::file;

/// The folder within `levels/` that has a file for each paste.
pub const PASTED_FOLDER: &str = "Pasted";

impl Progress {
    /// Writes the text to the first free number, unless an earlier one has it already.
    pub fn keep_pasted(&self, text: &str) -> io::Result<()> {
        let Some(folder) = self.levels_folder().map(|it| it.join(PASTED_FOLDER)) else {
            return Ok(());
        };
        let path = |number: usize| folder.join(format!("Pasted {number:03}.txt"));
        let path = (1..).map(path).find(|it| has_room(it, text.as_bytes()));
        create(&path.expect("a free name"), text.as_bytes()).map(drop)
    }
}

/// One of another computer's files, and the file here that now has its bytes.
pub struct CopiedFile {
    pub from: PathBuf,
    pub to: PathBuf,
    pub is_new: bool,
}

/// `notify` is told of any file that cannot be copied.
pub fn copy_all(from: &Path, to: &Path, notify: &dyn Fn(String)) -> Vec<CopiedFile> {
    let report = |path: &Path, error| notify(format!("Cannot copy {}: {error}", path.display()));
    let mut copied = Vec::new();
    if from.exists() {
        copy_folder(from, to, &[], &mut copied, &report).unwrap_or_else(|it| report(from, it));
    }
    copied
}

/// `above` has the real paths of the folders that led here, so that a link to one is not followed.
fn copy_folder(
    from: &Path,
    to: &Path,
    above: &[PathBuf],
    copied: &mut Vec<CopiedFile>,
    report: &dyn Fn(&Path, io::Error),
) -> io::Result<()> {
    let real = from.canonicalize()?;
    if above.contains(&real) {
        return Ok(());
    }
    let above = [above, &[real]].concat();
    let own = to.read_dir().into_iter().flatten().flatten();
    let own = Vec::from_iter(own.map(|it| it.path()));
    let identified = |path: &PathBuf| Some((Identity::of(path).ok()?, path.clone()));
    let mut stems = HashMap::new();
    for path in &own {
        *stems.entry(stem(path)).or_default() += 1;
    }
    let own = OwnFiles {
        by_identity: own.iter().filter_map(identified).collect(),
        stems,
    };
    let entries = from.read_dir()?.map(|entry| Ok(entry?.path()));
    let paths: Vec<_> = entries.collect::<io::Result<_>>()?;
    // These are copied with their levels.
    let files = paths.iter().filter(|it| !it.is_dir());
    // On some disks a file answers to its name in any case.
    let real_path = |path: &Path| path.canonicalize().ok();
    let solutions: HashSet<_> = files
        .filter_map(|it| real_path(&solutions_beside(it)?))
        .collect();
    let is_solutions = |path: &Path| real_path(path).is_some_and(|it| solutions.contains(&it));
    for from in paths.iter().filter(|it| !is_solutions(it)) {
        let to = to.join(from.file_name().unwrap_or_default());
        let outcome = match from.is_dir() {
            true => copy_folder(from, &to, &above, copied, report),
            false => copy_file(from, &to, &own, copied),
        };
        outcome.unwrap_or_else(|error| report(from, error));
    }
    Ok(())
}

/// A file's name, parted where a number can go: `mine` and `.sok`, or `.sok.gz`.
fn stem_and_ending(path: &Path) -> (OsString, OsString) {
    let stem = path.file_stem().unwrap_or_default();
    let (stem, mut ending) = match path.extension() {
        Some(kind) if kind.eq_ignore_ascii_case("gz") => stem_and_ending(stem.as_ref()),
        _ => (stem.to_owned(), OsString::new()),
    };
    ending.extend(
        path.extension()
            .into_iter()
            .flat_map(|it| [".".as_ref(), it]),
    );
    (stem, ending)
}

/// What shows that two files are one, although a merge has given one of them a number. Without
/// this, merging back and forth would copy each renamed file again every time.
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    unnumbered_stem: String,
    ending: OsString,
    bytes: Vec<u8>,
    /// The bytes of the `.sol` file beside it.
    solutions: Option<Vec<u8>>,
}

impl Identity {
    fn of(path: &Path) -> io::Result<Self> {
        file::check_regular(path)?;
        let (whole, ending) = stem_and_ending(path);
        let mut stem = &*whole.to_string_lossy();
        while let Some((name, number)) = stem.rsplit_once('-')
            && number.parse::<usize>().is_ok()
        {
            stem = name;
        }
        Ok(Self {
            unnumbered_stem: stem.to_owned(),
            ending,
            bytes: fs::read(path)?,
            solutions: solutions_beside(path).map(fs::read).transpose()?,
        })
    }
}

/// What one of our folders held before the merge.
struct OwnFiles {
    by_identity: HashMap<Identity, PathBuf>,
    /// How many files have each name, apart from its ending.
    stems: HashMap<String, usize>,
}

impl OwnFiles {
    /// Whether a file can go to this path, replace nothing, and share no solutions with a stranger.
    fn have_room(&self, file: &Identity, path: &Path) -> bool {
        has_room(path, &file.bytes)
            && match (&file.solutions, solutions_beside(path)) {
                (Some(solutions), Some(here)) => has_room(&here, solutions),
                (Some(_), None) => self
                    .stems
                    .get(&stem(path))
                    .is_none_or(|&files| files == 1 && path.exists()),
                (None, Some(_)) => path.exists(),
                (None, None) => true,
            }
    }
}

/// Where the solutions of a level file are, or else would go.
fn solutions_path(path: &Path) -> PathBuf {
    solutions_beside(path).unwrap_or_else(|| path.with_file_name(stem(path) + ".sol"))
}

/// If a different file has the name, the copy becomes `NAME-2.sok`, and so on, and its solutions
/// `NAME-2.sol`.
fn copy_file(
    from: &Path,
    to: &Path,
    own: &OwnFiles,
    copied: &mut Vec<CopiedFile>,
) -> io::Result<()> {
    let (stem, ending) = stem_and_ending(to);
    let numbered = |number: usize| {
        let name = [&stem, &format!("-{number}").into(), &ending];
        to.with_file_name(OsString::from_iter(name.map(OsString::as_os_str)))
    };
    let identity = Identity::of(from)?;
    let twin = own.by_identity.get(&identity).cloned();
    let mut paths = twin
        .into_iter()
        .chain([to.to_owned()])
        .chain((2..).map(numbered));
    let to = paths
        .find(|it| own.have_room(&identity, it))
        .expect("a free name");
    let mut copy = |from, to: PathBuf, bytes| {
        let is_new = create(&to, bytes)?;
        copied.push(CopiedFile { from, to, is_new });
        Ok(())
    };
    // The solutions go first, so that a merge that is cut short leaves no levels without them.
    if let Some(solutions) = &identity.solutions {
        copy(solutions_path(from), solutions_path(&to), solutions)?;
    }
    copy(from.to_owned(), to, &identity.bytes)
}

/// Whether a path is free, or has these bytes already.
fn has_room(path: &Path, bytes: &[u8]) -> bool {
    path.symlink_metadata().is_err() || path.is_file() && fs::read(path).is_ok_and(|it| it == bytes)
}

/// Writes the bytes where there is room for them, and tells whether the file is new.
fn create(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    if path.exists() {
        return Ok(false);
    }
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    file::create(path, bytes).map(|()| true)
}

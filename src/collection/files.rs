//! From files and folders to text.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::Origin;
use crate::sokoban::format::slc;
use crate::text;

pub const MAX_BYTES: u64 = 64 << 20;
/// How much of a file shows whether it is text.
const SAMPLE_BYTES: usize = 8 << 10;

/// A file from a disk, a pipe or an archive.
pub struct Contents {
    /// As messages show it.
    pub name: String,
    pub bytes: Vec<u8>,
}

/// A path as messages show it.
pub fn name(path: &Path) -> String {
    text::clean(&path.to_string_lossy())
}

/// A file's name without its kind. The number in `screen.1` is no kind, and `.xsb.gz` is one.
pub fn stem(path: &Path) -> String {
    let is_number = |it: &OsStr| it.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    match (path.file_stem(), path.extension()) {
        (Some(stem), Some(kind)) if kind.eq_ignore_ascii_case("gz") => self::stem(stem.as_ref()),
        (Some(stem), Some(kind)) if !is_number(kind) => name(stem.as_ref()),
        _ => name(path.file_name().map_or(path, Path::new)),
    }
}

pub fn is_named_as_archive(path: &Path) -> bool {
    let is_kind = |kind| {
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(kind))
    };
    is_kind("gz") || is_kind("zip")
}

pub fn origin(path: &Path) -> Origin {
    // A pipe cannot be read twice, and the saved progress holds paths as Unicode.
    let absolute = fs::canonicalize(path)
        .or_else(|_| path::absolute(path))
        .ok();
    let lasting =
        absolute.filter(|path| (path.is_file() || path.is_dir()) && path.to_str().is_some());
    lasting.map_or(Origin::Text, Origin::File)
}

pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > MAX_BYTES {
        return Err(io::Error::other(format!(
            "larger than the limit of {} MiB",
            MAX_BYTES >> 20
        )));
    }
    Ok(())
}

pub fn read_path(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            io::Error::new(error.kind(), "no such file, folder or built-in pack")
        }
        _ => error,
    })?;
    check_size(file.metadata()?.len())?;
    read(file)
}

/// Whether a file that starts so is a picture, a video or the like. One byte in ten of those is a
/// control code, and hardly any of a text. A short file costs nothing to search, so it is none.
pub fn is_binary(start: &[u8], asked: Option<&'static Encoding>) -> bool {
    let Some(sample) = start.get(..SAMPLE_BYTES) else {
        return false;
    };
    let text = asked.unwrap_or(UTF_8).decode(sample).0;
    let is_code = |symbol: &char| symbol.is_ascii_control() && !"\t\n\r\u{1b}".contains(*symbol);
    text.chars().filter(is_code).count() > SAMPLE_BYTES / 32
}

/// Enough of a file for `is_binary`, and whether that is all of it.
pub fn read_start(path: &Path) -> io::Result<(Vec<u8>, bool)> {
    let start = read(File::open(path)?.take(SAMPLE_BYTES as u64))?;
    let is_whole = start.len() < SAMPLE_BYTES;
    Ok((start, is_whole))
}

/// Whether a file is missing or blank.
pub fn is_unwritten(path: &Path) -> bool {
    let is_blank = |bytes: Vec<u8>| UTF_8.decode(&bytes).0.trim().is_empty();
    !path.exists() || (path.is_file() && read_path(path).is_ok_and(is_blank))
}

pub fn read(input: impl Read) -> io::Result<Vec<u8>> {
    // Room for most level files at once, which spares a folder of them thousands of short reads.
    let mut bytes = Vec::with_capacity(SAMPLE_BYTES);
    input.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// The text, and a warning if some of it would not decode.
pub fn decode(
    name: &str,
    bytes: &[u8],
    asked: Option<&'static Encoding>,
) -> (String, Option<String>) {
    let encoding = asked.or_else(|| slc::declared_encoding(bytes));
    let (text, used, lossy) = encoding.unwrap_or(UTF_8).decode(bytes);
    let warning = lossy.then(|| {
        format!(
            "{name}: some text is not {}; name its encoding with --encoding LABEL, \
             such as latin1, shift_jis or gbk, or choose it on the game's Open screen",
            used.name()
        )
    });
    (text.into_owned(), warning)
}

/// The visible files of a folder, and its subfolders, in natural order: `level2` before `level10`.
pub fn in_folder(folder: &Path) -> io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.retain(|it| !it.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(|it| (natural_key(&name(it.file_name().as_ref())), it.file_name()));
    let (mut files, mut folders) = (Vec::new(), Vec::new());
    for entry in entries {
        // The folder's listing tells what most entries are, and only a link has to be followed.
        let kind = entry.file_type().ok().filter(|kind| !kind.is_symlink());
        match kind.or_else(|| Some(entry.path().metadata().ok()?.file_type())) {
            Some(kind) if kind.is_file() => files.push(entry.path()),
            Some(kind) if kind.is_dir() => folders.push(entry.path()),
            _ => {}
        }
    }
    Ok((files, folders))
}

/// Sorts names ignoring case, with runs of digits compared as numbers.
pub fn natural_key(name: &str) -> Vec<(Vec<u8>, usize)> {
    let name = name.to_lowercase();
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let key = |run: &[u8]| match std::str::from_utf8(run).map(str::parse) {
        Ok(Ok(number)) if run[0].is_ascii_digit() => (b"0".to_vec(), number),
        _ => (run.to_vec(), 0),
    };
    runs.map(key).collect()
}

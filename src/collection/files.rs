//! From files and folders to text.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path, PathBuf};

use encoding_rs::{Encoding, UTF_8};

use super::Origin;
use crate::sokoban::format::slc;
use crate::text;

const MAX_BYTES: u64 = 64 << 20;

/// A path as messages show it.
pub fn name(path: &Path) -> String {
    text::clean(&path.to_string_lossy())
}

pub fn stem(path: &Path) -> String {
    name(path.file_stem().map_or(path, Path::new))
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

/// Whether a file is missing or blank.
pub fn is_unwritten(path: &Path) -> bool {
    let is_blank = |bytes: Vec<u8>| UTF_8.decode(&bytes).0.trim().is_empty();
    !path.exists() || (path.is_file() && read_path(path).is_ok_and(is_blank))
}

pub fn read(input: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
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
             such as latin1, shift_jis or gbk",
            used.name()
        )
    });
    (text.into_owned(), warning)
}

/// The visible files of a folder, in natural order: `level2` comes before `level10`.
pub fn in_folder(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") && entry.path().is_file() {
            paths.push(entry.path());
        }
    }
    paths.sort_by_cached_key(|path| (natural_key(&name(path)), path.clone()));
    Ok(paths)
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

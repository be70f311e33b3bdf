//! A player's own themes and tile sets, in the folders `themes` and `tiles` beside `config.toml`.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::{file, text};

/// Many times the largest file of the built-in look.
const MAX_FILE_BYTES: u64 = 1 << 20;

/// What the folders held when they were listed. Each list is in the order of its names.
#[derive(Clone, Debug, Default)]
pub struct OwnLooks {
    pub themes: Vec<OwnLook>,
    pub tile_sets: Vec<OwnLook>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OwnLook {
    /// What the settings call it.
    pub name: String,
    /// A theme's file, or a tile set's folder.
    pub path: PathBuf,
}

impl OwnLooks {
    pub fn within(folder: &Path) -> Self {
        Self {
            themes: list(&folder.join("themes"), |path| {
                let is_toml = path.extension()?.eq_ignore_ascii_case("toml");
                path.file_stem().filter(|_| is_toml)
            }),
            tile_sets: list(&folder.join("tiles"), |path| {
                path.file_name().filter(|_| path.is_dir())
            }),
        }
    }

    /// The text of one of their files.
    pub fn read(path: &Path) -> io::Result<String> {
        file::check_regular(path)?;
        let mut bytes = Vec::new();
        File::open(path)?
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        match bytes.len() as u64 > MAX_FILE_BYTES {
            true => Err(io::Error::other(format!(
                "it is over {} MiB",
                MAX_FILE_BYTES >> 20
            ))),
            false => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        }
    }
}

fn list(folder: &Path, name_of: fn(&Path) -> Option<&OsStr>) -> Vec<OwnLook> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let looks = entries.filter_map(|entry| {
        let path = entry.path();
        let name = text::clean(name_of(&path)?.to_str()?).to_lowercase();
        (!name.starts_with('.')).then_some(OwnLook { name, path })
    });
    let mut looks: Vec<_> = looks.collect();
    looks.sort_by(|a, b| a.name.cmp(&b.name));
    looks
}

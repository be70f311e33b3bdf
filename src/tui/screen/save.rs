//! Saving a level and the moves so far to a new file, for terminals that have no clipboard.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};

use anyhow::Context as _;

use super::form::{Form, FormText};
use super::open;
use crate::collection::{Entry, GameKind};

/// Words of the title that go into the suggested name.
const NAME_WORDS: usize = 5;

const TEXT: FormText<1> = FormText {
    header: &["Save to a file"],
    labels: ["File: "],
    verb: "save",
    guide: "The level and your moves so far go into a new file. No file is ever overwritten.",
};

pub type Save = Form<1>;

impl Save {
    pub fn new(entry: &Entry, game: GameKind) -> Self {
        let title = entry.title.to_lowercase();
        let words = title.split(|sign: char| !sign.is_alphanumeric());
        let words: Vec<_> = words
            .filter(|word| !word.is_empty())
            .take(NAME_WORDS)
            .collect();
        let stem = if words.is_empty() {
            "level".to_owned()
        } else {
            words.join("-")
        };
        let extension = match game {
            GameKind::Fling => "txt",
            GameKind::Sokoban => "sok",
        };
        let text = entry.to_string();
        Self::with(
            TEXT,
            [&format!("{stem}.{extension}")],
            move |[name], context| {
                let path = open::expand(name);
                let path = path::absolute(&path).unwrap_or(path);
                create(&path, &text).with_context(|| path.display().to_string())?;
                context.notices.tell(format!("Saved {}", path.display()));
                Ok(())
            },
        )
    }
}

fn create(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::create_new(path).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => io::Error::other("it exists, so choose another name"),
        _ => error,
    })?;
    let written = file.write_all(text.as_bytes());
    written.inspect_err(|_| _ = fs::remove_file(path))
}

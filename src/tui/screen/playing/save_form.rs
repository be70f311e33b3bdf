//! Saving a level and the moves so far to a new file, for terminals that have no clipboard.

use std::path;

use anyhow::Context as _;

use crate::collection::{Entry, GameKind};
use crate::file;
use crate::tui::screen::shared::form_request::{FormRequest, FormText};
use crate::tui::screen::shared::path_text::expand;
use crate::tui::widget::TextField;

/// Words of the title that go into the suggested name.
const NAME_WORDS: usize = 5;

const TEXT: FormText = FormText {
    header: &["Save to a file"],

    verb: "save",
    guide: "The level and your moves so far go into a new file. No file is ever overwritten.",
};

pub fn save_form(entry: &Entry, game: GameKind) -> FormRequest {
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
    let (name, text) = (format!("{stem}.{extension}"), entry.to_string());
    let write = move |[name]: [&str; 1]| {
        let path = path::absolute(expand(name)).context("without a file's name")?;
        let name = path.display().to_string();
        file::create(&path, text.as_bytes()).context(name.clone())?;
        Ok(Some(format!("Saved {name}")))
    };
    FormRequest::new(TEXT, [("File: ", TextField::new(&name))], write)
}

//! Writing a level or its title to a file, and the forms that ask what to write.

use std::cell::Cell;
use std::env;
use std::path::Path;
use std::rc::Rc;

use anyhow::{Result, ensure};

use super::document::SaveTarget;
use crate::collection::{AnyLevel, Entry, GameKind, Slot, rename_level, save_level};
use crate::tui::context::Context;
use crate::tui::screen::form::{Form, FormText};
use crate::tui::screen::open;

/// What a form has written, for the editor below it to take up.
pub enum FileChange {
    Saved(SaveTarget),
    Renamed(SaveTarget),
}

/// Saves a level, tells the player so, and gives its place.
pub fn save(
    file: &Path,
    level: &AnyLevel,
    slot: Slot,
    context: &mut Context,
) -> Result<SaveTarget> {
    let (index, entry) = save_level(file, level, slot)?;
    let file = file.canonicalize()?;
    context.progress.add_recent_file(&file);
    let news = format!("Saved as level {} of {}", index + 1, file.display());
    context.notices.tell(news);
    Ok(SaveTarget::of(&file, index, &entry))
}

/// Asks which file a new level goes into, and under what title.
pub fn save_as(
    level: AnyLevel,
    file: Option<&Path>,
    file_change: Rc<Cell<Option<FileChange>>>,
) -> Form<2> {
    let here = env::current_dir().unwrap_or_default();
    let file = match (file, level.game()) {
        (Some(file), _) => file.strip_prefix(here).unwrap_or(file).to_string_lossy(),
        (None, GameKind::Fling) => "my-boards.txt".into(),
        (None, GameKind::Sokoban) => "my-levels.sok".into(),
    };
    let text = FormText {
        header: &["Editor", "Save as a new level"],
        labels: ["Title: ", "File:  "],
        verb: "save",
        guide: "If the file exists, the level goes after its last, and nothing else in it changes.",
    };
    Form::with(text, ["", &file], move |[title, file], context| {
        ensure!(!file.is_empty(), "without a file's name");
        let target = save(&open::expand(file), &level, Slot::New { title }, context)?;
        file_change.set(Some(FileChange::Saved(target)));
        Ok(())
    })
}

/// Asks for another title for a level that is in a file.
pub fn rename(
    file: &Path,
    index: usize,
    entry: &Entry,
    file_change: Rc<Cell<Option<FileChange>>>,
) -> Form<1> {
    let text = FormText {
        header: &["Editor", "Rename"],
        labels: ["Title: "],
        verb: "rename",
        guide: "Only the title changes in the file. Records stay with the board.",
    };
    let (file, old) = (file.to_owned(), entry.clone());
    Form::with(text, [&entry.title], move |[title], _| {
        let (index, entry) = rename_level(&file, index, &old, title)?;
        file_change.set(Some(FileChange::Renamed(SaveTarget::of(
            &file, index, &entry,
        ))));
        Ok(())
    })
}

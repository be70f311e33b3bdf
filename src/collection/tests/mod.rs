//! Files as people write them, read from end to end.

mod folders;
mod formats;
mod layouts;
mod lessons;
mod notes;
mod packs;
mod properties;
mod sets;
mod spellings;
mod wrapping;
mod writing;

use encoding_rs::Encoding;

use super::*;
use crate::sokoban::Level;

const CORRIDOR: &str = "#####\n#@$.#\n#####\n";
const ROOM: &str = " ####\n##. #\n#@$$#\n# . #\n#####\n";
const BALLS: &str = "XXXXXXXX\nXOXXOXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\n";

/// Reads text in which `@C` stands for a whole board.
fn read(text: &str) -> Collection {
    let text = text.replace("@C\n", CORRIDOR);
    Collection::parse(Origin::Text, "test.sok", text).unwrap()
}

fn titles(text: &str) -> Vec<String> {
    read(text)
        .entries
        .into_iter()
        .map(|entry| entry.title)
        .collect()
}

/// Each board as it would be written, or its fault.
fn boards(text: &str) -> Vec<String> {
    let board = |entry: &Entry| match entry.level() {
        Ok(level) => level.to_string(),
        Err(broken) => broken.fault.to_string(),
    };
    read(text).entries.iter().map(board).collect()
}

fn refusal(text: &str) -> String {
    format!("{:#}", Collection::from_text("test.sok", text).unwrap_err())
}

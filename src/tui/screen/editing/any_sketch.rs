//! The drawing that the editor starts from, of either game.

use std::path::Path;

use super::sketch::Sketch;
use super::sokoban::SokobanSketch;
use crate::collection::{Collection, Entry};
use crate::fling::{Board, Shape};
use crate::tui::screen::shared::PASTED;

pub enum AnySketch {
    Fling(Board),
    Sokoban(SokobanSketch),
}

impl AnySketch {
    /// The entry's board, or the reason why it cannot be edited.
    pub fn of(entry: &Entry) -> Result<Self, String> {
        let fling = Board::of(entry).map(Self::Fling);
        let sketch = fling.or_else(|| SokobanSketch::of(entry).map(Self::Sokoban));
        sketch.ok_or_else(|| {
            let fault = entry
                .level()
                .err()
                .map(ToString::to_string)
                .unwrap_or_default();
            format!("This can be mended only in a text editor: {fault}")
        })
    }

    /// A Fling board if it has a shape, and otherwise a Sokoban room.
    pub fn blank(shape: Option<Shape>) -> Self {
        match shape {
            Some(shape) => Self::Fling(Board::new(shape, [])),
            None => Self::Sokoban(SokobanSketch::empty_room()),
        }
    }

    /// A blank sketch that this text can be pasted into.
    pub fn blank_for(text: &str) -> Result<Self, String> {
        let pasted = Collection::from_text_even_if_broken(PASTED, text);
        let pasted = pasted.map_err(|error| format!("{error:#}"))?;
        Ok(Self::blank(match Self::of(&pasted.entries[0])? {
            Self::Fling(board) => Some(board.shape()),
            Self::Sokoban(_) => None,
        }))
    }
}

/// The text of each drawing that a draft in this file may have been started from.
pub fn draft_originals(file: &Path) -> Vec<String> {
    let collection = Collection::open_even_if_broken(file, None);
    let entries = collection.iter().flat_map(|it| &it.entries);
    let levels = entries.filter_map(|entry| AnySketch::of(entry).ok());
    let blanks = [None, Some(Shape::Wide), Some(Shape::Tall)].map(AnySketch::blank);
    let text = |sketch| match sketch {
        AnySketch::Fling(board) => board.to_string(),
        AnySketch::Sokoban(sketch) => sketch.to_string(),
    };
    levels.chain(blanks).map(text).collect()
}

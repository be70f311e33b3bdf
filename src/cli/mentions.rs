//! The squares that a coach's message points at, which the game would mark on the board.

use serde::Serialize;

use crate::clue::Mentions;
use crate::grid::Square;

#[derive(Default, PartialEq, Serialize)]
pub struct MentionFields {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    squares: Vec<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    piece: Option<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    starred: Option<[u8; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ringed: Option<[u8; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shaded: Vec<[u8; 2]>,
}

impl MentionFields {
    pub fn of(mentions: &Mentions) -> Self {
        Self {
            squares: pairs(&mentions.marked),
            piece: mentions.piece.map(pair),
            starred: mentions.starred.map(pair),
            ringed: mentions.ringed.map(pair),
            shaded: pairs(&mentions.shaded),
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

pub fn lines(mentions: &Mentions) -> impl Iterator<Item = String> + use<> {
    let lines = [
        listed("Marked", &mentions.marked),
        listed("That piece", mentions.piece.as_slice()),
        listed("Starred", mentions.starred.as_slice()),
        listed("Ringed", mentions.ringed.as_slice()),
        listed("Shaded", &mentions.shaded),
    ];
    lines.into_iter().flatten()
}

pub fn listed(name: &str, squares: &[Square]) -> Option<String> {
    let places = Vec::from_iter(squares.iter().copied().map(place));
    (!squares.is_empty()).then(|| format!("{name}: {}", places.join("; ")))
}

pub fn place(square: Square) -> String {
    format!("row {}, column {}", square.row, square.column)
}

pub fn pairs(squares: &[Square]) -> Vec<[u8; 2]> {
    squares.iter().copied().map(pair).collect()
}

fn pair(square: Square) -> [u8; 2] {
    [square.row, square.column]
}

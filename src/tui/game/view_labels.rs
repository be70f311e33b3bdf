//! What the view of a board is called, and its rows and columns.

use crate::collection::GameKind;
use crate::grid::{Orientation, Square};
use crate::tui::board::Labels;

/// What to call an orientation, unless it is the level's own.
pub fn name(orientation: Orientation) -> Option<String> {
    let turns = [
        None,
        Some("turned right"),
        Some("upside down"),
        Some("turned left"),
    ];
    let mirrored = orientation.is_mirrored().then_some("mirrored");
    let parts = mirrored
        .into_iter()
        .chain(turns[usize::from(orientation.quarter_turns())]);
    Some(Vec::from_iter(parts).join(", ")).filter(|name| !name.is_empty())
}

/// A square keeps its name however the board is turned. Fling's are the numbers of its notation.
pub fn labels(game: GameKind, size: (u8, u8), orientation: Orientation) -> Labels {
    let letter = |index: u8| char::from(b'A' + index % 26);
    let names = |Square { row, column }| match (game, (column / 26).checked_sub(1)) {
        (GameKind::Fling, _) => [row.to_string(), column.to_string()],
        (GameKind::Sokoban, first) => [
            (row + 1).to_string(),
            first.into_iter().chain([column]).map(letter).collect(),
        ],
    };
    let (to_board, seen) = (orientation.inverse(), orientation.size(size));
    let name = |at, is_column: bool| {
        let index = usize::from(is_column != orientation.is_sideways());
        names(to_board.square(at, seen))[index].clone()
    };
    Labels {
        rows: (0..seen.1)
            .map(|row| name(Square::new(row, 0), false))
            .collect(),
        columns: (0..seen.0)
            .map(|column| name(Square::new(0, column), true))
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_turn_with_the_board() {
        let upright = labels(GameKind::Sokoban, (28, 2), Orientation::default());
        assert_eq!(
            (upright.rows.join(" "), upright.columns[25..].join(" ")),
            ("1 2".into(), "Z AA AB".into())
        );
        let turned = labels(GameKind::Sokoban, (3, 2), Orientation::default().rotated());
        assert_eq!(
            (turned.rows.concat(), turned.columns.concat()),
            ("ABC".into(), "21".into())
        );
    }
}

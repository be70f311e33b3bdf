//! What is left of a level when turning it, mirroring it and moving it about make no difference.

use crate::collection::AnyLevel;
use crate::grid::Square;

/// A square in play, and what it holds.
type MarkedSquare = ([i16; 2], [bool; 2]);

/// Equal for levels that are the same puzzle. Where the player starts is left out, too.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct CanonicalBoard(Vec<MarkedSquare>);

impl CanonicalBoard {
    pub fn of(level: &AnyLevel) -> Self {
        let place = |at: Square| [at.row, at.column].map(i16::from);
        let marks: Vec<MarkedSquare> = match level {
            AnyLevel::Fling(board) => board.balls().map(|at| (place(at), [true, false])).collect(),
            AnyLevel::Sokoban(level) => {
                let inside = level.cells().iter().filter(|&(at, _)| level.is_inside(at));
                inside
                    .map(|(at, cell)| (place(at), [cell.has_box(), cell.has_goal()]))
                    .collect()
            }
        };
        let images = (0..8).map(|symmetry| image(&marks, symmetry));
        Self(images.min().unwrap_or_default())
    }
}

/// The three bits of `symmetry` flip the rows, flip the columns, and swap the two.
fn image(marks: &[MarkedSquare], symmetry: u8) -> Vec<MarkedSquare> {
    let sign = |bit: u8| if symmetry & bit == 0 { 1 } else { -1 };
    let mut image = marks.to_vec();
    for (place, _) in &mut image {
        *place = [place[0] * sign(1), place[1] * sign(2)];
        place.rotate_left(usize::from(symmetry / 4));
    }
    image.sort_unstable();
    let [top, left] = image.first().map_or([0, 0], |&(first, _)| first);
    for (place, _) in &mut image {
        *place = [place[0] - top, place[1] - left];
    }
    image
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fling::Board;
    use crate::sokoban::Level;

    #[test]
    fn turning_mirroring_and_shifting_make_no_new_level() {
        let fling = |picture| CanonicalBoard::of(&AnyLevel::Fling(Board::drawn(picture)));
        for same in ["|..O..O||.....O", "O..O||O", "O|||O.O", "O.O|||..O"] {
            assert_eq!(fling("O..O||...O"), fling(same), "{same}");
        }
        assert_ne!(fling("O..O||...O"), fling("O..O||..O"));

        let sokoban = |picture| CanonicalBoard::of(&AnyLevel::Sokoban(Level::drawn(picture)));
        let level = sokoban("######|#@$ .#|#  ###|####");
        assert_eq!(level, sokoban("###|#.#|# ##|#$@#|#  #|####"));
        assert_ne!(level, sokoban("######|#@. $#|#  ###|####"));
    }
}

//! Proofs that some balls can never be brought together with the others.
//!
//! They rest on one fact: a fling leaves its balls strictly between the two ends of their line,
//! and it always leaves at least one.

use super::Board;
use super::bits::{self, above, below, left_of, right_of};
use crate::grid::Square;

/// The squares whose row and column divide the balls for good: two opposite quarters of the board
/// hold balls, and the other two hold none.
///
/// ```text
///   . O | . .      Any balls may stand on the two lines. A fling along one of the lines stays on
///   O . O . .      it. Any other fling stays within one occupied quarter and its border, and
///   - O + - O      leaves a ball inside that quarter. So neither quarter can ever be emptied,
///   . . | O .      and two balls will always remain.
/// ```
pub fn divides(balls: u64) -> u64 {
    let (balls_above, balls_below) = (below(balls), above(balls));
    let (upper_left, upper_right) = (right_of(balls_above), left_of(balls_above));
    let (lower_left, lower_right) = (right_of(balls_below), left_of(balls_below));
    (upper_left ^ upper_right) & (lower_left ^ lower_right) & (upper_left ^ lower_left)
}

impl Board {
    /// The smallest group of balls that shares no row or column with the rest and never can, as it
    /// lies diagonally apart from them all. There are none if there is no such group.
    pub fn cut_off(self) -> Vec<Square> {
        let balls = self.bits();
        let columns = |group| self.with_bits(group).balls().map(|ball| ball.column);
        let is_left_of = |one, other| columns(one).max() < columns(other).min();
        let cuts = (1..8).map(|row| balls & ((1 << (8 * row)) - 1));
        let groups = cuts.flat_map(|upper| [upper, balls ^ upper]);
        smallest(groups.filter(|&group| {
            let rest = balls ^ group;
            group != 0 && rest != 0 && (is_left_of(group, rest) || is_left_of(rest, group))
        }))
    }

    /// The smallest quarter of the board that can never be emptied, as a set of squares.
    pub(super) fn cornered(self) -> Option<u64> {
        let balls = self.bits();
        let quarters = bits::squares(divides(balls)).flat_map(|centre| quarters(bits::bit(centre)));
        let occupied = quarters.filter(|quarter| quarter & balls != 0);
        occupied.min_by_key(|quarter| {
            (
                (quarter & balls).count_ones(),
                (quarter & self.squares()).count_ones(),
            )
        })
    }
}

/// The squares above and to the left of one, above and to the right, and the same below.
pub fn quarters(centre: u64) -> [u64; 4] {
    let (upper, lower) = (above(centre), below(centre));
    [
        left_of(upper),
        right_of(upper),
        left_of(lower),
        right_of(lower),
    ]
}

/// No play leaves fewer balls than this. Between two dividing squares on one diagonal the argument
/// above holds again, so each occupied stretch of a chain of them keeps a ball.
pub fn fewest_left_at_least(balls: u64) -> usize {
    // Each dividing square's occupied quarters, and the most balls that are kept above it.
    let mut chains: Vec<(usize, u64, usize)> = Vec::new();
    for centre in bits::squares(divides(balls)) {
        let quarters = quarters(bits::bit(centre));
        let slope = usize::from(quarters[0] & balls == 0);
        let (upper, lower) = (quarters[slope], quarters[3 - slope]);
        let earlier = chains
            .iter()
            .filter(|chain| chain.0 == slope && chain.1 & upper & balls != 0);
        let kept = earlier.map(|chain| chain.2 + 1).max().unwrap_or(1);
        chains.push((slope, lower, kept));
    }
    chains.iter().map(|chain| chain.2 + 1).max().unwrap_or(1)
}

fn smallest(groups: impl Iterator<Item = u64>) -> Vec<Square> {
    let group = groups.min_by_key(|group| group.count_ones());
    bits::squares(group.unwrap_or(0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ball_that_lies_diagonally_apart_is_cut_off() {
        assert_eq!(Board::drawn("O.O|O|...O").cut_off(), [Square::new(2, 3)]);
        assert_eq!(Board::drawn("O.O|O|.O").cut_off(), []);
    }

    #[test]
    fn a_neighbour_does_not_save_a_ball_in_the_corner() {
        let board = Board::drawn("O|O..O|.O.O|...O");
        assert_eq!(board.cut_off(), []);
        assert_eq!(board.cornered(), Some(1));
    }
}

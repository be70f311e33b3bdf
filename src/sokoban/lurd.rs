//! Moves as text: `l u r d` for steps, and capitals for pushes.
//!
//! Reading ignores case, since only replaying a move can tell whether it pushes.

use super::Step;
use super::run_length::{self, BadEncoding};
use crate::grid::Direction;

/// The most moves that a list may expand to.
pub const MAX_MOVES: usize = 10_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLurd {
    #[error("{0:?} is not a move: moves are l, u, r and d")]
    Stray(char),
    #[error("these are pulls made in reverse mode, not moves from the start")]
    Reverse,
    #[error("a jump must be steps between [ and ] that stay within a board")]
    Jump,
    #[error("there are more than 10 million moves")]
    TooLong,
    #[error(transparent)]
    Encoding(#[from] BadEncoding),
}

/// The moves that were made. A `*` ends them: what follows it had been undone.
pub fn parse(text: &str) -> Result<Vec<Direction>, BadLurd> {
    if text.trim_start().starts_with('[') {
        return Err(BadLurd::Reverse);
    }
    let letters = expand(text, "")?.into_iter().map(char::from);
    Ok(letters.map_while(Direction::from_letter).collect())
}

/// The letters of a list, with its `*` and any of these other signs, once counts are written out.
pub(super) fn expand(text: &str, signs: &str) -> Result<Vec<u8>, BadLurd> {
    // White space goes first, since a line break may fall in the middle of a count.
    let mut encoded = Vec::with_capacity(text.len());
    for symbol in text.chars() {
        match symbol {
            '0'..='9' | '(' | ')' | '*' => encoded.push(symbol as u8),
            _ if Direction::from_letter(symbol).is_some() || signs.contains(symbol) => {
                encoded.push(symbol as u8)
            }
            _ if symbol.is_whitespace() || symbol == ',' => {}
            _ => return Err(BadLurd::Stray(symbol)),
        }
    }
    run_length::expand(&encoded, MAX_MOVES)?.ok_or(BadLurd::TooLong)
}

/// How many moves reading the text would make, found without making them: none if it is refused.
pub fn expanded_len(text: &str) -> usize {
    if !text.bytes().any(|byte| byte.is_ascii_digit()) {
        return text.len().min(MAX_MOVES);
    }
    let is_read = |byte: &u8| byte.is_ascii_graphic() && *byte != b',';
    let encoded: Vec<_> = text.bytes().filter(is_read).collect();
    let length = run_length::expanded_len(&encoded).ok();
    length.filter(|&length| length <= MAX_MOVES).unwrap_or(0)
}

pub fn write(steps: &[Step]) -> String {
    let letter = |step: &Step| match step.direction.letter() {
        capital if step.pushed => capital,
        capital => capital.to_ascii_lowercase(),
    };
    steps.iter().map(letter).collect()
}

/// Whether a line of a level file is part of a move list.
pub fn is_move_line(line: &str) -> bool {
    let is_move = |symbol| Direction::from_letter(symbol).is_some();
    let fits =
        |symbol| is_move(symbol) || matches!(symbol, '0'..='9' | ' ' | '\t' | '\u{a0}' | ',');
    line.chars()
        .all(|symbol| fits(symbol) || "()[]{}*".contains(symbol))
        && (line.contains(is_move) || line.starts_with(')'))
}

#[cfg(test)]
mod tests {
    use super::Direction::{Down, Left, Right, Up};
    use super::*;

    #[test]
    fn every_form_reads_the_same() {
        let moves = [
            vec![Up, Left, Left, Up, Left, Left],
            vec![Right; 10],
            vec![Down],
        ]
        .concat();
        for text in [
            "ullullRRRRRRRRRRd",
            "ULL ULL\trrrrrrrrrr\r\nD",
            "2(u2l)10Rd",
            "u, l, l, u,l,l,\n10R, d",
            "2(u2l)1\n0Rd",
            "2(u2l)10Rd*uu",
        ] {
            assert_eq!(parse(text).as_ref(), Ok(&moves), "{text}");
        }
    }

    #[test]
    fn what_is_not_a_move_list_is_named() {
        assert_eq!(parse("lux"), Err(BadLurd::Stray('x')));
        assert_eq!(parse("[ul]RR"), Err(BadLurd::Reverse));
        assert_eq!(parse("10000001r"), Err(BadLurd::TooLong));
        assert_eq!(parse("10000000r").map(|moves| moves.len()), Ok(MAX_MOVES));
    }
}

//! Flings as text: `ROW COLUMN DIRECTION`, joined by commas, as in `4 6 L,1 2 D`.

use std::fmt;

use super::Fling;
use crate::grid::{Direction, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {number} is not a row, a column and one of U, L, R and D, such as `4 6 L`")]
pub struct BadFling {
    /// Counted from 1.
    pub number: usize,
}

/// Reads flings in either case. A line break does for a comma, so the judge's lines read too.
pub fn parse(text: &str) -> Result<Vec<Fling>, BadFling> {
    let parts = text.split([',', '\n', '\r']);
    let numbered = parts.filter(|part| !part.trim().is_empty()).zip(1..);
    numbered
        .map(|(part, number)| parse_one(part).ok_or(BadFling { number }))
        .collect()
}

/// Rows and columns have one digit each, so the spaces are optional.
fn parse_one(text: &str) -> Option<Fling> {
    let mut symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    let mut digit = || Some(symbols.next()?.to_digit(10)? as u8);
    let ball = Square::new(digit()?, digit()?);
    let direction = Direction::from_letter(symbols.next()?)?;
    let fling = Fling { ball, direction };
    symbols.next().is_none().then_some(fling)
}

pub fn write(flings: &[Fling]) -> String {
    let parts: Vec<_> = flings.iter().map(Fling::to_string).collect();
    parts.join(",")
}

impl fmt::Display for Fling {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Square { row, column } = self.ball;
        write!(out, "{row} {column} {}", self.direction.letter())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spacing_case_and_line_breaks_make_no_difference() {
        for text in ["4 6 L,1 2 D", " 4  6 l , 12d,", "4 6 L\r\n1 2 D\r\n"] {
            assert_eq!(write(&parse(text).unwrap()), "4 6 L,1 2 D");
        }
        assert_eq!(parse(" "), Ok(Vec::new()));
    }

    #[test]
    fn the_first_bad_move_is_named() {
        for bad in ["1 2", "1 2 X", "1 22 D", "1 2 D 3 4 U", "-1 2 D"] {
            assert_eq!(parse(&format!("4 6 L,{bad}")), Err(BadFling { number: 2 }));
        }
    }
}

//! Reverse moves as `.sok` files have them: LURD with capitals for pulls, and each jump as its steps
//! in square brackets. A list starts with a jump, even an empty one: `[]U[rr]d`.

use std::iter;

use super::BackMove;
use crate::grid::Direction;
use crate::sokoban::lurd::{self, BadLurd};

pub fn is_reverse(text: &str) -> bool {
    text.trim_start().starts_with('[')
}

/// The moves that were made. A `*` ends them: what follows it had been undone.
pub fn parse(text: &str) -> Result<Vec<BackMove>, BadLurd> {
    // The rows and columns crossed so far by a jump that is open.
    let (mut moves, mut jump) = (Vec::new(), None::<(i32, i32)>);
    for symbol in lurd::expand(text, "[]")?.into_iter().map(char::from) {
        match (symbol, Direction::from_letter(symbol), &mut jump) {
            ('*', _, None) => break,
            ('[', _, None) => jump = Some((0, 0)),
            (']', _, &mut Some((down, right))) => {
                let narrow = |squares| i8::try_from(squares).map_err(|_| BadLurd::Jump);
                let (down, right) = (narrow(down)?, narrow(right)?);
                moves.extend(((down, right) != (0, 0)).then_some(BackMove::Jump { down, right }));
                jump = None;
            }
            (_, Some(way), Some((down, right))) => {
                *down += i32::from(way.offset().0);
                *right += i32::from(way.offset().1);
            }
            (_, Some(way), None) if symbol.is_uppercase() => moves.push(BackMove::Pull(way)),
            (_, Some(way), None) => moves.push(BackMove::Walk(way)),
            _ => return Err(BadLurd::Jump),
        }
    }
    jump.map_or(Ok(moves), |_| Err(BadLurd::Jump))
}

pub fn write_move(action: BackMove, out: &mut String) {
    match action {
        BackMove::Walk(way) => out.push(way.letter().to_ascii_lowercase()),
        BackMove::Pull(way) => out.push(way.letter()),
        BackMove::Jump { down, right } => {
            let steps = |count: i8, back, on| {
                iter::repeat_n(
                    if count < 0 { back } else { on },
                    count.unsigned_abs().into(),
                )
            };
            out.push('[');
            out.extend(steps(down, 'u', 'd').chain(steps(right, 'l', 'r')));
            out.push(']');
        }
    }
}

pub fn write(moves: &[BackMove]) -> String {
    let mut text = match moves.first() {
        Some(BackMove::Jump { .. }) => String::new(),
        _ => "[]".to_owned(),
    };
    moves.iter().for_each(|&it| write_move(it, &mut text));
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_reads_as_it_is_written() {
        for (text, plain) in [
            ("[]U[rr]d", "[]U[rr]d"),
            ("[ 2r u\r\nl ] 2(Ul) *R", "[ur]UlUl"),
            ("[lr]3D", "[]DDD"),
        ] {
            assert_eq!(parse(text).map(|moves| write(&moves)).as_deref(), Ok(plain));
        }
    }

    #[test]
    fn a_jump_must_close_and_stay_on_a_board() {
        for text in ["[u", "[[u]]", "[]u]", "[200r]", "[u*]"] {
            assert_eq!(parse(text), Err(BadLurd::Jump), "{text}");
        }
        assert_eq!(parse("[]{u}"), Err(BadLurd::Stray('{')));
    }
}

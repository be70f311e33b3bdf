//! Naming a push by its number.

use crate::play::Game;

/// `Push 14`, to start a sentence.
pub fn numbered<G: Game>(number: usize) -> String {
    let (initial, rest) = G::PUSH_NOUNS[0].split_at(1);
    format!("{}{rest} {number}", initial.to_uppercase())
}

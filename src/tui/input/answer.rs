//! The terminal's answers to the game's questions, which arrive among the keys.

use crate::tui::capabilities::Answer;

/// What a complete control sequence says, if it is an answer that matters.
pub fn parse(sequence: &[u8]) -> Option<Answer> {
    let text = str::from_utf8(sequence).ok()?.strip_prefix('\x1b')?;
    if let Some(reply) = text.strip_prefix("_G") {
        return reply.ends_with(";OK\x1b\\").then_some(Answer::Kitty);
    }
    if let Some(name) = text.strip_prefix("P>|") {
        return Some(Answer::name(name));
    }
    let (numbers, last) = text
        .strip_prefix('[')?
        .split_at_checked(text.len().checked_sub(2)?)?;
    let numbers = numbers.trim_start_matches('?').split(';');
    let numbers: Vec<u16> = numbers.map(|it| it.parse().unwrap_or(0)).collect();
    match (last, &numbers[..]) {
        ("t", &[6, height, width]) => Some(Answer::Cell(width, height)),
        ("S", &[1, 0, colors]) => Some(Answer::SixelColors(colors)),
        // The first number is the model, and the others are its features.
        ("c", [_, features @ ..]) => Some(Answer::Attributes {
            has_sixel: features.contains(&4),
        }),
        _ => None,
    }
}

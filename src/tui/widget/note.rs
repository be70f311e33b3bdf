//! A paragraph beside a board, whose words for a mark carry that mark's colour and sign.

use std::ops::Range;

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::tui::board::{Mark, MarkLook, Tone};
use crate::tui::theme::{Ink, Theme};

/// It keeps a sign on the same row as its words.
pub const BEFORE_SIGN: char = '\u{a0}';

/// A paragraph with a coloured bar beside it.
#[derive(Clone, Debug)]
pub struct Note {
    pub ink: Ink,
    pub text: String,
}

impl Note {
    pub fn new(ink: Ink, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { ink, text }
    }

    pub fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        self.lines_about(&[], width, theme)
    }

    /// The lines beside a board that has these marks.
    pub fn lines_about(&self, marks: &[MarkLook], width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let signs = self.styled(marks, theme);
        let text: String = signs.iter().map(|it| it.0).collect();
        let (mut signs, mut rest) = (&signs[..], &text[..]);
        let rows = textwrap::wrap(&text, usize::from(width.saturating_sub(2).max(1)));
        let line = |row: &str| {
            // The wrapping drops the spaces between rows.
            let (dropped, after) = rest.split_once(row).unwrap_or(("", rest));
            let (own, later) = signs[dropped.chars().count()..].split_at(row.chars().count());
            (signs, rest) = (later, after);
            let runs = own.chunk_by(|a, b| a.1 == b.1);
            let span = |run: &[(char, Style)]| {
                Span::styled(String::from_iter(run.iter().map(|it| it.0)), run[0].1)
            };
            let bar = Span::styled("▌ ", theme.ink(self.ink));
            Line::from_iter([bar].into_iter().chain(runs.map(span)))
        };
        rows.iter().map(AsRef::as_ref).map(line).collect()
    }

    /// Each character with its style. Beside words for marks the rest is plain, so that they stand out.
    fn styled(&self, marks: &[MarkLook], theme: &Theme) -> Vec<(char, Style)> {
        let mentions = self.mentions(marks);
        let is_plain = self.ink == Ink::Wall || !mentions.is_empty();
        let plain = theme.ink(if is_plain { Ink::Text } else { self.ink });
        let (mut styled, mut done) = (Vec::new(), 0);
        let mut add = |text: &str, style| styled.extend(text.chars().map(|sign| (sign, style)));
        for (words, look) in mentions {
            add(&self.text[done..words.start], plain);
            done = words.end;
            let colored = theme.ink(look.ink).bold();
            add(&self.text[words], colored);
            if let Some(sign) = look.sign.and_then(|it| theme.sign(it)) {
                add(&BEFORE_SIGN.to_string(), colored);
                // A plate keeps a plain sign from being read as punctuation.
                let is_plain = sign.is_ascii() || theme.is_ascii();
                let plate = theme.banner(look.ink).bold();
                add(&sign.to_string(), if is_plain { plate } else { colored });
            }
        }
        add(&self.text[done..], plain);
        styled
    }

    /// Where the text names a mark that is on the board.
    fn mentions(&self, marks: &[MarkLook]) -> Vec<(Range<usize>, MarkLook)> {
        let (mut words, mut start) = (Vec::new(), 0);
        for piece in self.text.split(' ') {
            let word = piece.trim_end_matches(['.', ',', ':', ';']);
            words.push((word.to_lowercase(), start..start + word.len()));
            start += piece.len() + 1;
        }
        let names: Vec<_> = words.iter().map(|it| it.0.as_str()).collect();
        let (mut mentions, mut next) = (Vec::new(), 0);
        while next < words.len() {
            let mention = phrase(&names[next..]).and_then(|(length, is_meant)| {
                // Of two such marks, the one in the note's own colour is meant.
                let meant = marks.iter().filter(|it| is_meant(it.mark));
                Some((length, *meant.min_by_key(|it| it.ink != self.ink)?))
            });
            let (first, length) = (next, mention.map_or(1, |it| it.0));
            next += length;
            let span = words[first].1.start..words[next - 1].1.end;
            mentions.extend(mention.map(|it| (span, it.1)));
        }
        mentions
    }
}

type MarkTest = fn(Mark) -> bool;

/// If these words begin with a name for a mark: how many words it has, and which marks it fits.
fn phrase(words: &[&str]) -> Option<(usize, MarkTest)> {
    let is_piece = |word: &str| matches!(word, "box" | "boxes" | "ball" | "balls");
    let piece: MarkTest = |it| matches!(it, Mark::Piece(tone) if tone != Tone::Hand);
    let ghost: MarkTest = |it| matches!(it, Mark::Ghost(_));
    Some(match *words {
        ["starred", _, ..] => (2, |it| it == Mark::Star),
        ["ringed", _, ..] => (2, |it| matches!(it, Mark::Target(_))),
        ["shaded", _, ..] => (2, |it| matches!(it, Mark::Area(_))),
        ["crossed-out", _, ..] => (2, |it| it == Mark::Cross),
        // As in "Push 2 lost it".
        ["push" | "pull" | "fling", number, ..] if number.parse::<usize>().is_ok() => {
            (2, |it| it == Mark::Cross)
        }
        ["your", "fling", ..] => (2, |it| matches!(it, Mark::Arrow(_, Tone::Loss))),
        ["numbered", _, ..] => (2, |it| matches!(it, Mark::Number(_))),
        ["arrow", "key" | "keys", ..] => return None,
        ["arrow" | "arrows", ..] => (1, |it| matches!(it, Mark::Arrow(..))),
        ["outlined", _, ..] | ["that", "square" | "goal", ..] => (2, ghost),
        ["highlighted", _, ..] => (2, piece),
        ["that" | "those", noun, ..] if is_piece(noun) => (2, piece),
        // As in "those 3 boxes". In "that the box", the first word does not point.
        ["that" | "those", between, noun, ..] if is_piece(noun) && !is_determiner(between) => {
            phrase(&words[1..]).is_none().then_some((3, piece))?
        }
        _ => return None,
    })
}

fn is_determiner(word: &str) -> bool {
    matches!(
        word,
        "a" | "the" | "no" | "some" | "any" | "each" | "every" | "one" | "another"
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tui::art::Sprite;

    const MARKS: [(Mark, Ink, Sprite); 4] = [
        (Mark::Cross, Ink::Danger, Sprite::Cross),
        (Mark::Piece(Tone::Hint), Ink::Hint, Sprite::Hinted),
        (Mark::Piece(Tone::Loss), Ink::Danger, Sprite::Blamed),
        (Mark::Area(Tone::Hint), Ink::Hint, Sprite::Shade),
    ];

    /// The rows, with the words for marks between brackets.
    fn shown(ink: Ink, text: &str, width: u16) -> String {
        let theme = Theme::all().next().unwrap();
        let marks = MARKS.map(|(mark, ink, sign)| MarkLook {
            mark,
            ink,
            sign: Some(sign),
        });
        let span = |span: &Span| match span.style == theme.ink(ink).bold() {
            true => format!("[{span}]"),
            false => span.to_string(),
        };
        let lines = Note::new(ink, text).lines_about(&marks, width, &theme);
        let rows = lines
            .iter()
            .map(|it| it.spans[1..].iter().map(span).collect::<String>());
        rows.collect::<Vec<_>>().join("|").replace(BEFORE_SIGN, " ")
    }

    #[test]
    fn words_for_a_mark_on_the_board_take_its_colour_and_sign() {
        assert_eq!(
            shown(Ink::Hint, "Move that box, to open the shaded floor.", 80),
            "Move [that box ◆], to open the [shaded floor ▨]."
        );
        assert_eq!(
            shown(Ink::Danger, "Those 3 boxes jam.", 80),
            "[Those 3 boxes ]! jam."
        );
        assert_eq!(
            shown(Ink::Danger, "Push 2 lost it.", 80),
            "[Push 2 ×] lost it."
        );
    }

    #[test]
    fn other_words_are_left_alone() {
        for text in [
            "Mind the starred box.",
            "See that the box is free.",
            "It is shaded",
        ] {
            assert_eq!(shown(Ink::Hint, text, 80), text);
        }
    }

    #[test]
    fn a_sign_stays_with_its_word_when_the_text_wraps() {
        assert_eq!(
            shown(Ink::Hint, "Café: move that box up.\nNow.", 21),
            "Café: move [that]|[box ◆] up.|Now."
        );
    }
}

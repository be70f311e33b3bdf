//! Turns a terminal's bytes into events, however the link cuts them up.
//!
//! termina parses each sequence. This file decides where one ends, so that nothing unfinished can
//! swallow the keys behind it.

use std::mem;
use std::time::{Duration, Instant};

use termina::escape::csi::{Csi, Cursor};

use super::answer;
use super::paste::PastedText;
use super::translate;
use crate::tui::capabilities::{Answer, Charset, PROBE_ROW};
use crate::tui::event::Event;
use crate::tui::keymap::{Key, KeyCode, Modifiers};

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// Longer than any key, mouse report or answer.
const LONGEST_SEQUENCE: usize = 256;

/// How long the rest of an arrow key may lag behind its escape byte on a slow link. A real Esc is
/// held back this long, which is too short to notice.
const ESCAPE_LAG: Duration = Duration::from_millis(70);
/// How long the rest of a sequence may lag, once it cannot be a key by itself.
const SEQUENCE_LAG: Duration = Duration::from_secs(1);
/// A paste that is silent for this long has lost its end. Any sooner, and the rest of one that a
/// bad link delayed would be played as keys.
const PASTE_LAG: Duration = Duration::from_secs(10);
/// Ctrl-C inside a paste is the player's, unless the paste ends this soon after it.
const INTERRUPT_LAG: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Decoder {
    parser: termina::Parser,
    /// The bytes that have made no event yet. In a paste, those that may be the start of its end.
    sequence: Vec<u8>,
    paste: Option<PastedText>,
    interrupted_at: Option<Instant>,
    fed_at: Option<Instant>,
    /// When the terminal last gave an answer that more will follow.
    answered_at: Option<Instant>,
    events: Vec<Event>,
}

impl Decoder {
    /// When to [`Self::give_up`] if no more bytes come.
    pub fn deadline(&self) -> Option<Instant> {
        if let Some(at) = self.interrupted_at {
            return Some(at + INTERRUPT_LAG);
        }
        let lag = match self.sequence[..] {
            _ if self.paste.is_some() => PASTE_LAG,
            [] => return None,
            [ESC] | [ESC, b'_' | b'P'] if !self.is_amid_answers() => ESCAPE_LAG,
            _ => SEQUENCE_LAG,
        };
        Some(self.fed_at? + lag)
    }

    /// An escape byte just now is most likely the start of the next answer.
    fn is_amid_answers(&self) -> bool {
        let times = self.answered_at.zip(self.fed_at);
        times.is_some_and(|(answered, fed)| fed < answered + SEQUENCE_LAG)
    }

    pub fn feed(&mut self, bytes: &[u8], now: Instant) -> Vec<Event> {
        self.fed_at = Some(now);
        // Alt and its key arrive together, so this is Esc and then another key.
        if self.paste.is_none()
            && self.sequence == [ESC]
            && !matches!(bytes, [b'[' | b'O' | b'_' | b'P', ..])
        {
            self.end_sequence();
        }
        for &byte in bytes {
            match self.paste {
                Some(_) => self.take_pasted(byte, now),
                None => self.take_typed(byte),
            }
        }
        match self.interrupted_at {
            Some(at) if at + INTERRUPT_LAG <= now => self.give_up(),
            _ => mem::take(&mut self.events),
        }
    }

    /// Stops waiting for the rest of whatever is unfinished.
    pub fn give_up(&mut self) -> Vec<Event> {
        if self.paste.take().is_some() {
            self.sequence.clear();
            self.events.push(match self.interrupted_at.take() {
                Some(_) => Event::Key(Key::INTERRUPT),
                None => Event::Warning("The paste was ignored: its end never came.".to_owned()),
            });
        }
        self.end_sequence();
        mem::take(&mut self.events)
    }

    fn take_pasted(&mut self, byte: u8, now: Instant) {
        let Some(text) = &mut self.paste else { return };
        if byte == CTRL_C {
            self.interrupted_at.get_or_insert(now);
        }
        if byte != PASTE_END[self.sequence.len()] {
            text.extend(&self.sequence);
            self.sequence.clear();
        }
        match byte == PASTE_END[self.sequence.len()] {
            true => self.sequence.push(byte),
            false => text.extend(&[byte]),
        }
        if self.sequence == PASTE_END {
            self.events
                .extend(self.paste.take().map(PastedText::finish));
            self.sequence.clear();
            self.interrupted_at = None;
        }
    }

    fn take_typed(&mut self, byte: u8) {
        let cuts_short = match self.sequence[..] {
            [] => false,
            // A letter in some other encoding than UTF-8.
            [0x80..=0xff, ..] if byte.is_ascii() => true,
            [ESC, b'_'] => byte != b'G',
            [ESC, b'P'] => byte != b'>',
            // Kitty's answer and the terminal's name end in an escape byte and a backslash. If another
            // byte follows the escape, the answer has lost its end and that is a key.
            [ESC, b'_' | b'P', .., ESC] if byte != b'\\' => {
                self.end_sequence();
                self.take_typed(ESC);
                return self.take_typed(byte);
            }
            [ESC, b'_' | b'P', ..] if byte == ESC => false,
            _ => matches!(byte, ESC | CTRL_C) || self.sequence.len() >= LONGEST_SEQUENCE,
        };
        if cuts_short {
            self.end_sequence();
        }
        self.sequence.push(byte);
        match self.sequence[..] {
            // This would also begin a reply that the game never asks for.
            [ESC, b']'] => {
                self.press(KeyCode::Char(byte.into()), Modifiers::ALT);
                self.end_sequence();
            }
            [ESC, b'_' | b'P', .., ESC, b'\\']
            | [ESC, b'[', b'?', .., b'@'..=b'~']
            | [ESC, b'[', b'0'..=b'9', .., b't'] => {
                let answer = answer::parse(&self.sequence);
                let is_last = matches!(answer, Some(Answer::Attributes { .. }));
                self.answered_at = self.fed_at.filter(|_| !is_last);
                self.events.extend(answer.map(Event::Answer));
                self.end_sequence();
            }
            [ESC, b'_' | b'P', ..] | [ESC, b'[', b'?', ..] => {}
            _ if self.sequence == PASTE_START => {
                self.end_sequence();
                self.paste = Some(PastedText::default());
            }
            _ => {
                self.parser.parse(&[byte], true);
                if let Some(event) = self.parser.pop() {
                    if matches!(event, termina::Event::Csi(_)) {
                        self.answered_at = self.fed_at;
                    }
                    self.sequence.clear();
                    self.events.extend(event_of(event));
                }
            }
        }
    }

    /// A lone escape byte is Esc. The letters of any other sequence must not be taken for keys.
    fn end_sequence(&mut self) {
        match self.sequence[..] {
            [ESC] => self.press(KeyCode::Esc, Modifiers::empty()),
            [ESC, byte @ (b'_' | b'P')] => self.press(KeyCode::Char(byte.into()), Modifiers::ALT),
            _ => {}
        }
        self.sequence.clear();
        self.parser = termina::Parser::default();
    }

    fn press(&mut self, code: KeyCode, modifiers: Modifiers) {
        self.events.push(Event::Key(Key::new(code, modifiers)));
    }
}

fn event_of(parsed: termina::Event) -> Option<Event> {
    match parsed {
        termina::Event::Key(key) => translate::key(key).map(Event::Key),
        termina::Event::Mouse(mouse) => translate::mouse(mouse).map(Event::Mouse),
        termina::Event::FocusIn => Some(Event::Focus(true)),
        termina::Event::FocusOut => Some(Event::Focus(false)),
        termina::Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { line, col })) => {
            let charset = Charset::measured(col.get_zero_based());
            let is_limited = line.get_zero_based() == PROBE_ROW && charset != Charset::Unicode;
            is_limited.then_some(Event::LimitedTo(charset))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::super::describe;
    use super::*;

    /// In the text `^` stands for the escape byte, `|` for the end of one read, `…` for a
    /// silence, and `¦` for a real bar. Other characters are single bytes.
    fn decode(text: &str) -> String {
        let (mut decoder, mut events) = (Decoder::default(), Vec::new());
        for run in text.split('…') {
            for piece in run.split('|') {
                let byte = |sign| match sign {
                    '^' => ESC,
                    '¦' => b'|',
                    _ => sign as u8,
                };
                let bytes: Vec<u8> = piece.chars().map(byte).collect();
                events.extend(decoder.feed(&bytes, Instant::now()));
            }
            if decoder.deadline().is_some() {
                events.extend(decoder.give_up());
            }
            assert_eq!(decoder.deadline(), None, "an idle game must sleep");
        }
        describe(&events)
    }

    #[test]
    fn a_sequence_is_one_event_however_it_is_cut_up() {
        for (bytes, events) in [
            ("^", "esc"),
            ("^|[|A", "up"),
            ("^|OD", "left"),
            ("^|[1;|2C", "shift-right"),
            ("^^[B", "esc down"),
            ("^|[<0;12;|5M", "Down(Left)@11,4"),
            ("^[<32;2;2M^[<35;3;3M", "Drag(Left)@1,1"),
            ("^[M #$", "Down(Left)@2,3"),
            ("^|u", "esc u"),
            ("^u^P^]q", "alt-u alt-P alt-] q"),
            (
                "^[[A^OQ^[3~\x7f\x08\r",
                "f1 f2 delete backspace ctrl-h enter",
            ),
            ("\u{c3}|\u{a9}", "é"),
        ] {
            assert_eq!(decode(bytes), events, "{bytes:?}");
        }
    }

    #[test]
    fn nothing_unfinished_swallows_the_keys_behind_it() {
        for (bytes, events) in [
            ("^[1;\x03", "ctrl-c"),
            ("^[<0;1^[A", "up"),
            ("^[?…q", "q"),
            ("\u{e9}q", "q"),
            ("^[200~quit…u", "warning u"),
            ("^[200~quit|\x03", "ctrl-c"),
        ] {
            assert_eq!(decode(bytes), events, "{bytes:?}");
        }
    }

    #[test]
    fn a_paste_is_text_to_its_very_end() {
        for (bytes, events) in [
            ("^|[200~q|\r^|[2|01~u", "<q\r> u"),
            ("^[200~a^[2J^^[201~", "<a\x1b[2J\x1b>"),
            ("^[200~a\x03b^[201~", "<a\x03b>"),
        ] {
            assert_eq!(decode(bytes), events, "{bytes:?}");
        }
    }

    #[test]
    fn ctrl_c_ends_a_paste_that_keeps_coming() {
        let (mut decoder, start) = (Decoder::default(), Instant::now());
        assert_eq!(describe(&decoder.feed(b"\x1b[200~a\x03b", start)), "");
        let later = decoder.feed(b"c", start + INTERRUPT_LAG);
        assert_eq!(describe(&later), "ctrl-c");
    }

    #[test]
    fn answers_are_never_keys_and_keys_among_them_survive_any_cut() {
        let bytes = "^P>¦kitty(0.26.5)^\\a^[6;20;10tb^[?1;0;256S^[A^_Gi=31;OK^\\c^_Gi=31;ENOTSUP:no^\\^[?62;4;22cd";
        let events = "Answer(Name { has_full_kitty: true }) a Answer(Cell(10, 20)) b Answer(SixelColors(256)) up Answer(Kitty) c \
            Answer(Attributes { has_sixel: true }) d";
        for (cut, _) in bytes.char_indices() {
            assert_eq!(
                decode(&format!("{}|{}", &bytes[..cut], &bytes[cut..])),
                events,
                "{cut}"
            );
        }
        assert_eq!(decode("^[?4;6c"), "Answer(Attributes { has_sixel: false })");
        assert_eq!(
            decode("^_u^_…^_Gi=3^[A^_Gi…q^[O"),
            "alt-_ u alt-_ up q Focus(false)"
        );
    }

    #[test]
    fn esc_waits_longer_only_between_answers() {
        let (mut decoder, now) = (Decoder::default(), Instant::now());
        decoder.feed(b"\x1b[6;20;10t\x1b", now);
        assert_eq!(decoder.deadline(), Some(now + SEQUENCE_LAG));
        decoder.feed(b"[?62c\x1b", now);
        assert_eq!(decoder.deadline(), Some(now + ESCAPE_LAG));
    }

    #[test]
    fn only_the_probes_answer_limits_the_characters() {
        assert_eq!(decode("a^[2;4Rb"), "a LimitedTo(AsciiAndWide) b");
        assert_eq!(decode("^[2;5R"), "LimitedTo(Ascii)");
        assert_eq!(decode("^[2;3R^[1;5R"), "");
    }
}

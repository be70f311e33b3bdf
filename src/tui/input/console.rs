//! Reads the Windows console, which sends a paste as key presses. Played as keys, a pasted title
//! could restart the level or quit the game, so text that comes faster than fingers is a paste.

use std::io;
use std::time::{Duration, Instant};

use crossterm::event::{self as console, KeyCode, KeyEvent, MouseEventKind};

use super::paste::PastedText;
use crate::tui::event::Event;
use crate::tui::keymap::Key;

/// Shorter than the time between the repeats of a held key.
const BURST_GAP: Duration = Duration::from_millis(5);
/// Two fingers can land together, but three do not.
const SHORTEST_PASTE: usize = 3;
/// A long paste arrives in parts.
const PASTE_GAP: Duration = Duration::from_millis(100);

#[cfg(not(unix))]
pub fn read(send: impl Fn(Event)) -> io::Result<std::convert::Infallible> {
    let next = |time| console::poll(time)?.then(console::read).transpose();
    loop {
        gather(console::read()?, next)?.into_iter().for_each(&send);
    }
}

/// The events that begin with `first`. `next` gives more input, if it comes within the time given.
fn gather(
    first: console::Event,
    mut next: impl FnMut(Duration) -> io::Result<Option<console::Event>>,
) -> io::Result<Vec<Event>> {
    let (mut keys, mut text) = (Vec::new(), PastedText::default());
    let (mut is_paste, mut is_held) = (false, true);
    let mut deadline = Instant::now();
    let mut input = Some(first);
    let mut after = None;
    while let Some(event) = input {
        let key = event.as_key_press_event().map(Key::from);
        if let Some((key, sign)) = key.zip(key.and_then(character)) {
            text.extend(sign.encode_utf8(&mut [0; 4]).as_bytes());
            if !is_paste {
                keys.push(key);
                // The repeats of a held key can bunch up on a slow link, but have no releases.
                is_held &= key == keys[0];
                is_paste = keys.len() >= SHORTEST_PASTE && !is_held;
            }
            deadline = Instant::now() + if is_paste { PASTE_GAP } else { BURST_GAP };
        } else {
            is_held &= !event.is_key_release();
            after = translate(event);
            if after.is_some() || keys.is_empty() {
                break;
            }
        }
        input = next(deadline.saturating_duration_since(Instant::now()))?;
    }
    let burst = match is_paste {
        true => vec![text.finish()],
        false => keys.into_iter().map(Event::Key).collect(),
    };
    Ok(burst.into_iter().chain(after).collect())
}

/// The character of pasted text that would arrive as this key.
fn character(key: Key) -> Option<char> {
    match key.code {
        _ if key == Key::control('j') => Some('\n'),
        KeyCode::Enter if key == KeyEvent::from(KeyCode::Enter).into() => Some('\r'),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => key.typed(),
    }
}

/// Drops what no screen wants: key releases, and the mouse moving with no button down.
fn translate(event: console::Event) -> Option<Event> {
    match event {
        console::Event::Key(key) if !key.is_release() => Some(Event::Key(key.into())),
        console::Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => {
            Some(Event::Mouse(mouse))
        }
        console::Event::Resize(..) => Some(Event::Resized),
        console::Event::FocusGained => Some(Event::Focus(true)),
        console::Event::FocusLost => Some(Event::Focus(false)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEventKind, KeyModifiers};

    use super::super::describe;
    use super::*;

    /// Each character is pressed and released, as in a paste, or else only pressed. `|` is a pause
    /// between fingers, which is shorter than one between the parts of a paste.
    fn read(text: &str, releases: bool) -> String {
        let records = text.chars().flat_map(|sign| {
            let (code, modifiers) = match sign {
                '|' => return vec![None],
                '\r' => (KeyCode::Enter, KeyModifiers::NONE),
                '\n' => (KeyCode::Enter, KeyModifiers::CONTROL),
                '\x03' => (KeyCode::Char('c'), KeyModifiers::CONTROL),
                '@' => (
                    KeyCode::Char('@'),
                    KeyModifiers::CONTROL | KeyModifiers::ALT,
                ),
                '↑' => (KeyCode::Up, KeyModifiers::NONE),
                _ => (KeyCode::Char(sign), KeyModifiers::NONE),
            };
            let record = |kind| console::Event::Key(KeyEvent::new_with_kind(code, modifiers, kind));
            let kinds = [KeyEventKind::Press, KeyEventKind::Release].into_iter();
            let kinds = kinds.take(1 + usize::from(releases));
            kinds.map(|kind| Some(record(kind))).collect()
        });
        let (mut records, mut events) = (records.into_iter(), Vec::new());
        while let Some(first) = records.find_map(|record| record) {
            let next = |time| match records.next() {
                Some(None) if time > BURST_GAP => Ok(records.next().flatten()),
                record => Ok(record.flatten()),
            };
            events.extend(gather(first, next).unwrap());
        }
        describe(&events)
    }

    #[test]
    fn a_burst_of_text_is_one_paste() {
        assert_eq!(read("; quirk\r#@$.#\n", true), "<; quirk\r#@$.#\n>");
        assert_eq!(read("RRR", true), "<RRR>");
        assert_eq!(read("quirk\x03", true), "<quirk> ctrl-c");
    }

    #[test]
    fn fingers_and_held_keys_are_not() {
        assert_eq!(read("w|a|s|d|\r|@", true), "w a s d enter @");
        assert_eq!(read("wa|sd", true), "w a s d");
        assert_eq!(read("↑↑↑u", true), "up up up u");
        assert_eq!(read("dddd", false), "d d d d");
    }
}

//! Reads the Windows console, which sends a paste as key presses. Played as keys, a pasted title
//! could restart the level or quit the game, so text that comes faster than fingers is a paste.

use std::io;
use std::time::{Duration, Instant};

use super::paste::PastedText;
use crate::tui::event::Event;
use crate::tui::keymap::{Key, KeyCode, Modifiers};

/// Shorter than the time between the repeats of a held key.
const BURST_GAP: Duration = Duration::from_millis(5);
/// Two fingers can land together, but three do not.
const SHORTEST_PASTE: usize = 3;
/// A long paste arrives in parts.
const PASTE_GAP: Duration = Duration::from_millis(100);

/// One record of the console's input.
enum Input {
    Event(Event),
    KeyRelease,
    #[cfg(not(unix))]
    Ignored,
}

#[cfg(not(unix))]
pub fn read(send: impl Fn(Event)) -> io::Result<std::convert::Infallible> {
    let next = |time| crossterm::event::poll(time)?.then(read_one).transpose();
    loop {
        gather(read_one()?, next)?.into_iter().for_each(&send);
    }
}

#[cfg(not(unix))]
fn read_one() -> io::Result<Input> {
    use crossterm::event::{self as console, KeyEventKind};

    let event = match console::read()? {
        console::Event::Key(key) if key.kind == KeyEventKind::Release => {
            return Ok(Input::KeyRelease);
        }
        console::Event::Key(key) => super::translate::key(key).map(Event::Key),
        console::Event::Mouse(mouse) => super::translate::mouse(mouse).map(Event::Mouse),
        console::Event::Resize(..) => Some(Event::Resized),
        console::Event::FocusGained => Some(Event::Focus(true)),
        console::Event::FocusLost => Some(Event::Focus(false)),
    };
    Ok(event.map_or(Input::Ignored, Input::Event))
}

/// The events that begin with `first`. `next` gives more input, if it comes within the time given.
fn gather(
    first: Input,
    mut next: impl FnMut(Duration) -> io::Result<Option<Input>>,
) -> io::Result<Vec<Event>> {
    let (mut keys, mut text) = (Vec::new(), PastedText::default());
    let (mut is_paste, mut is_held) = (false, true);
    let mut deadline = Instant::now();
    let mut input = Some(first);
    let mut after = None;
    while let Some(record) = input {
        if let Input::Event(Event::Key(key)) = record
            && let Some(sign) = character(key)
        {
            text.extend(sign.encode_utf8(&mut [0; 4]).as_bytes());
            if !is_paste {
                keys.push(key);
                // The repeats of a held key can bunch up on a slow link, but have no releases.
                is_held &= key == keys[0];
                is_paste = keys.len() >= SHORTEST_PASTE && !is_held;
            }
            deadline = Instant::now() + if is_paste { PASTE_GAP } else { BURST_GAP };
        } else {
            is_held &= !matches!(record, Input::KeyRelease);
            if let Input::Event(event) = record {
                after = Some(event);
            }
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
        KeyCode::Enter if key == Key::new(KeyCode::Enter, Modifiers::empty()) => Some('\r'),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => key.typed(),
    }
}

#[cfg(test)]
mod tests {
    use super::super::describe;
    use super::*;

    /// Each character is pressed and released, as in a paste, or else only pressed. `|` is a pause
    /// between fingers, which is shorter than one between the parts of a paste.
    fn read(text: &str, releases: bool) -> String {
        let records = text.chars().flat_map(|sign| {
            let (code, modifiers) = match sign {
                '|' => return vec![None],
                '\r' => (KeyCode::Enter, Modifiers::empty()),
                '\n' => (KeyCode::Enter, Modifiers::CONTROL),
                '\x03' => (KeyCode::Char('c'), Modifiers::CONTROL),
                '@' => (KeyCode::Char('@'), Modifiers::CONTROL | Modifiers::ALT),
                '↑' => (KeyCode::Up, Modifiers::empty()),
                _ => (KeyCode::Char(sign), Modifiers::empty()),
            };
            let press = Input::Event(Event::Key(Key::new(code, modifiers)));
            let records = [press, Input::KeyRelease].into_iter().map(Some);
            records.take(1 + usize::from(releases)).collect()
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

//! The one channel: input, signals and word of finished jobs all arrive on it.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{
    self as input, KeyCode, KeyEvent, KeyModifiers, MouseEvent, MouseEventKind,
};

use super::keymap::Key;

/// How long the rest of an arrow key may lag behind its escape byte on a slow link. A real Esc is
/// held back this long, which is too short to notice.
const ESCAPE_LAG: Duration = Duration::from_millis(70);

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Mouse(MouseEvent),
    Paste(String),
    /// A job ended, a timer ran out or the window changed size: look again.
    Wake,
    /// Trouble with the saved progress, in a sentence for the player.
    Warning(String),
    Suspend,
    /// The game was continued after a stop that it could not catch.
    Resume,
    /// The signal to die of, once everything is saved.
    Terminate(i32),
    InputLost(io::Error),
}

/// The thread is detached, because crossterm's `read` never returns once the terminal is gone.
pub fn listen_for_input(events: Sender<Event>) {
    thread::spawn(move || {
        loop {
            let soon = || input::poll(ESCAPE_LAG)?.then(input::read).transpose();
            match input::read().and_then(|first| join(first, soon)) {
                Ok(batch) => batch.into_iter().for_each(|event| _ = events.send(event)),
                Err(error) => return events.send(Event::InputLost(error)),
            }
        }
    });
}

/// Puts together an escape sequence that arrived in pieces, which crossterm takes for Esc and some
/// letters. `soon` gives the next input, if it follows closely.
fn join(
    first: input::Event,
    mut soon: impl FnMut() -> io::Result<Option<input::Event>>,
) -> io::Result<Vec<Event>> {
    let code = |event: &input::Event| event.as_key_press_event().map(|key| key.code);
    let sign = |event: &input::Event| code(event)?.as_char();
    let mut raw = vec![first];
    while raw.last().and_then(code) == Some(KeyCode::Esc)
        && let Some(next) = soon()?
    {
        raw.push(next);
    }
    if raw.len() > 1 && matches!(raw.last().and_then(sign), Some('[' | 'O')) {
        let (start, mut parameters) = (raw.len() - 2, String::new());
        while let Some(next) = soon()? {
            match sign(&next) {
                Some(parameter @ '0'..='?') => parameters.push(parameter),
                Some(last) => {
                    // Whatever else the sequence was, its letters must not be taken for keys.
                    raw.truncate(start);
                    raw.extend(arrow(&parameters, last).map(input::Event::Key));
                    break;
                }
                None => {
                    raw.push(next);
                    break;
                }
            }
        }
    }
    Ok(raw.into_iter().filter_map(translate).collect())
}

fn arrow(parameters: &str, last: char) -> Option<KeyEvent> {
    let code = [KeyCode::Up, KeyCode::Down, KeyCode::Right, KeyCode::Left]["ABCD".find(last)?];
    match parameters {
        "" => Some(code.into()),
        "1;2" => Some(KeyEvent::new(code, KeyModifiers::SHIFT)),
        _ => None,
    }
}

/// Drops what no screen wants: key releases, and the mouse moving with no button down.
fn translate(event: input::Event) -> Option<Event> {
    match event {
        input::Event::Key(key) if !key.is_release() => Some(Event::Key(key.into())),
        input::Event::Mouse(mouse) if mouse.kind != MouseEventKind::Moved => {
            Some(Event::Mouse(mouse))
        }
        input::Event::Paste(text) => Some(Event::Paste(text)),
        input::Event::Resize(..) => Some(Event::Wake),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEventKind;

    use super::*;

    #[test]
    fn an_escape_sequence_in_pieces_is_one_key() {
        for (pieces, keys) in [
            ("~", "esc"),
            ("~[A", "up"),
            ("~OD", "left"),
            ("~[1;2C", "shift-right"),
            ("~~[B", "esc down"),
            ("~[<0;12;5M", ""),
            ("~u", "esc u"),
            ("~O", "esc O"),
        ] {
            let code = |sign| {
                if sign == '~' {
                    KeyCode::Esc
                } else {
                    KeyCode::Char(sign)
                }
            };
            let mut inputs = pieces
                .chars()
                .map(|sign| input::Event::Key(code(sign).into()));
            let events = join(inputs.next().unwrap(), || Ok(inputs.next())).unwrap();
            let names = events.iter().map(|event| match event {
                Event::Key(key) => key.name(),
                other => panic!("{other:?}"),
            });
            assert_eq!(names.collect::<Vec<_>>().join(" "), keys, "{pieces}");
        }
    }

    #[test]
    fn a_repeat_is_a_key_and_a_release_is_not() {
        let key = |kind| KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, kind);
        assert!(translate(input::Event::Key(key(KeyEventKind::Repeat))).is_some());
        assert!(translate(input::Event::Key(key(KeyEventKind::Release))).is_none());
    }
}

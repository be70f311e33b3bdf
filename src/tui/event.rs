//! The one channel: input, signals and word of finished jobs all arrive on it.

use std::io;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::Duration;

use crossterm::event::{self as input, KeyCode, KeyEvent, MouseEvent, MouseEventKind};

use super::keymap::Key;

/// How long the rest of an arrow key may lag behind its escape byte on a slow link. A real Esc is
/// held back this long, which is too short to notice.
const ESCAPE_LAG: Duration = Duration::from_millis(50);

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
    Resume,
    /// The signal to die of, once everything is saved.
    Terminate(i32),
    InputLost(io::Error),
}

/// The thread is detached, because crossterm's `read` never returns once the terminal is gone.
pub fn listen_for_input(events: Sender<Event>) {
    thread::spawn(move || {
        loop {
            match read() {
                Ok(batch) => batch.into_iter().for_each(|event| _ = events.send(event)),
                Err(error) => return events.send(Event::InputLost(error)),
            }
        }
    });
}

#[cfg(not(unix))]
pub fn listen_for_signals(_: Sender<Event>) -> io::Result<()> {
    Ok(())
}

#[cfg(unix)]
pub fn listen_for_signals(events: Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let wanted = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP];
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    thread::Builder::new().spawn(move || {
        signals.forever().try_for_each(|signal| {
            events.send(match signal {
                SIGTSTP => Event::Suspend,
                SIGCONT => Event::Resume,
                other => Event::Terminate(other),
            })
        })
    })?;
    Ok(())
}

/// Does what the signal would have done had it not been caught.
pub fn die_of(signal: i32) {
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Stops the process until the shell's `fg`.
pub fn stop_process() {
    #[cfg(unix)]
    die_of(signal_hook::consts::SIGTSTP);
}

/// Waits for the next input, joining an escape sequence that arrived in pieces.
fn read() -> io::Result<Vec<Event>> {
    let code = |event: &input::Event| event.as_key_press_event().map(|key| key.code);
    let mut raw = vec![input::read()?];
    if code(&raw[0]) == Some(KeyCode::Esc) && input::poll(ESCAPE_LAG)? {
        raw.push(input::read()?);
        if matches!(code(&raw[1]), Some(KeyCode::Char('[' | 'O'))) && input::poll(ESCAPE_LAG)? {
            let last = input::read()?;
            let arrow = match code(&last) {
                Some(KeyCode::Char('A')) => Some(KeyCode::Up),
                Some(KeyCode::Char('B')) => Some(KeyCode::Down),
                Some(KeyCode::Char('C')) => Some(KeyCode::Right),
                Some(KeyCode::Char('D')) => Some(KeyCode::Left),
                _ => None,
            };
            match arrow {
                Some(arrow) => return Ok(vec![Event::Key(KeyEvent::from(arrow).into())]),
                None => raw.push(last),
            }
        }
    }
    Ok(raw.into_iter().filter_map(translate).collect())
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
    use crossterm::event::{KeyEventKind, KeyModifiers};

    use super::*;

    #[test]
    fn a_repeat_is_a_key_and_a_release_is_not() {
        let key = |kind| KeyEvent::new_with_kind(KeyCode::Up, KeyModifiers::NONE, kind);
        assert!(translate(input::Event::Key(key(KeyEventKind::Repeat))).is_some());
        assert!(translate(input::Event::Key(key(KeyEventKind::Release))).is_none());
    }
}

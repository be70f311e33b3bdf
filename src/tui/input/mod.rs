//! Reads the keyboard and the mouse on a thread of their own.
//!
//! A Unix terminal sends bytes. They are read here, because crossterm's reader leaves the end of a
//! burst unread and hides Ctrl-C inside an unfinished paste. The Windows console sends key records,
//! which crossterm reads.

#[cfg(unix)]
mod answer;
#[cfg(any(test, not(unix)))]
mod console;
#[cfg(unix)]
mod decoder;
mod paste;
mod translate;
#[cfg(unix)]
mod tty;

use std::sync::mpsc::Sender;
use std::{io, panic, thread};

use super::capabilities::Answer;
use super::event::Event;
use super::inquiry::OpenRounds;
#[cfg(not(unix))]
use console::read;
#[cfg(unix)]
use tty::read;

/// The thread is detached, because nothing but input would wake it.
pub fn listen(events: Sender<Event>, rounds: OpenRounds) {
    thread::spawn(move || {
        let send = |event| {
            if matches!(event, Event::Answer(Answer::Attributes { .. })) {
                rounds.close_one();
            }
            _ = events.send(event);
        };
        // A game that no key could reach would have no way out.
        let ending = panic::catch_unwind(|| read(send));
        let Err(error) = ending.unwrap_or_else(|_| Err(io::Error::other("unreadable input")));
        events.send(Event::TerminalLost(error))
    });
}

/// Events in short, as tests expect them.
#[cfg(test)]
fn describe(events: &[Event]) -> String {
    let words = events.iter().map(|event| match event {
        Event::Key(key) => key.name(),
        Event::Mouse(mouse) => format!("{:?}@{},{}", mouse.kind, mouse.at.x, mouse.at.y),
        Event::Paste(text) => format!("<{text}>"),
        Event::Warning(_) => "warning".to_owned(),
        other => format!("{other:?}"),
    });
    words.collect::<Vec<_>>().join(" ")
}

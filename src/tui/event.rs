//! The one channel: input, signals and word of finished jobs all arrive on it.

use std::collections::VecDeque;
use std::io;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::capabilities::{Answer, Charset};
use super::keymap::Key;

/// Keys pressed before Ctrl-C or a signal are still played, unless they take longer than this.
const LAST_KEYS: Duration = Duration::from_millis(500);
/// More input than this is a runaway program, and must not fill the memory.
const MOST_WAITING: usize = 1 << 20;

#[derive(Debug)]
pub enum Event {
    Key(Key),
    Mouse(MouseEvent),
    Paste(String),
    /// A job ended, or the terminal caught up: look again.
    Wake,
    Resized,
    /// The window has gained the keyboard, or lost it.
    Focus(bool),
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix terminals are asked"))]
    Answer(Answer),
    /// Trouble with the saved progress or a paste, in a sentence for the player.
    Warning(String),
    /// The terminal turns out to show less than all of Unicode.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix terminals are asked"))]
    LimitedTo(Charset),
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
    Signal(Signal),
    TerminalLost(io::Error),
}

#[derive(Clone, Copy, Debug)]
pub struct MouseEvent {
    pub kind: MouseEventKind,
    pub at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseEventKind {
    Down(MouseButton),
    Drag(MouseButton),
    Up(MouseButton),
    ScrollUp,
    ScrollDown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Left,
    Middle,
    Right,
}

#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has signals"))]
pub enum Signal {
    Suspend,
    /// The game was continued after a stop that it could not catch.
    Resume,
    /// The signal to die of, once everything is saved.
    Terminate(i32),
}

/// Hands out events in order, except that no backlog can hold up the end of the game.
pub struct EventQueue {
    channel: Receiver<Event>,
    waiting: VecDeque<Event>,
    /// Once set, the last event waiting ends the game, and at this time it goes first.
    ending_due: Option<Instant>,
}

impl EventQueue {
    pub fn new(channel: Receiver<Event>) -> Self {
        Self {
            channel,
            waiting: VecDeque::new(),
            ending_due: None,
        }
    }

    /// Sleeps until there is an event, or until the time given.
    pub fn wait(&mut self, until: Option<Instant>) {
        if self.waiting.is_empty() {
            let first = match until.map(|at| at.saturating_duration_since(Instant::now())) {
                Some(time) => self.channel.recv_timeout(time).ok(),
                None => self.channel.recv().ok(),
            };
            first.into_iter().for_each(|event| self.push(event));
        }
    }

    pub fn pop(&mut self, now: Instant) -> Option<Event> {
        while self.ending_due.is_none()
            && let Ok(event) = self.channel.try_recv()
        {
            self.push(event);
        }
        match self.ending_due {
            Some(due) if due <= now => self.waiting.pop_back(),
            _ => self.waiting.pop_front(),
        }
    }

    fn push(&mut self, event: Event) {
        match event {
            Event::Key(Key::INTERRUPT)
            | Event::Signal(Signal::Terminate(_))
            | Event::TerminalLost(_) => self.ending_due = Some(Instant::now() + LAST_KEYS),
            Event::Key(_) | Event::Mouse(_) if self.waiting.len() >= MOST_WAITING => return,
            _ => {}
        }
        self.waiting.push_back(event);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn ctrl_c_waits_its_turn_but_not_for_long() {
        let (sender, channel) = mpsc::channel();
        for name in ["a", "b", "c", "ctrl-c", "d"] {
            sender.send(Event::Key(name.parse().unwrap())).unwrap();
        }
        let (mut queue, start) = (EventQueue::new(channel), Instant::now());
        let mut pop = |now| match queue.pop(now) {
            Some(Event::Key(key)) => key.name(),
            other => panic!("{other:?}"),
        };
        assert_eq!([pop(start), pop(start)], ["a", "b"]);
        assert_eq!(pop(Instant::now() + LAST_KEYS), "ctrl-c");
    }
}

//! Writes to the terminal on a thread of its own, so that one that stops reading cannot stop the
//! game from saving and ending.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use super::event::Event;

/// The most that one write takes, and so the most that [`Output::discard`] cannot call back.
const CHUNK_BYTES: usize = 4096;

#[derive(Clone, Default)]
pub struct Output {
    state: Arc<Mutex<OutputState>>,
    changed: Arc<Condvar>,
}

#[derive(Default)]
struct OutputState {
    queue: VecDeque<u8>,
    is_writing: bool,
    owes_wake: bool,
}

impl Output {
    pub fn start(events: Sender<Event>) -> Self {
        let output = Self::default();
        let writer = output.clone();
        thread::spawn(move || {
            loop {
                let chunk = writer.next_chunk(&events);
                let mut stdout = io::stdout();
                if let Err(error) = stdout.write_all(&chunk).and_then(|()| stdout.flush()) {
                    _ = events.send(Event::TerminalLost(error));
                }
            }
        });
        output
    }

    fn lock(&self) -> MutexGuard<'_, OutputState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn next_chunk(&self, events: &Sender<Event>) -> Vec<u8> {
        let mut state = self.lock();
        state.is_writing = false;
        if state.queue.is_empty() && std::mem::take(&mut state.owes_wake) {
            _ = events.send(Event::Wake);
        }
        self.changed.notify_all();
        let waited = self.changed.wait_while(state, |it| it.queue.is_empty());
        let mut state = waited.unwrap_or_else(PoisonError::into_inner);
        state.is_writing = true;
        let count = state.queue.len().min(CHUNK_BYTES);
        state.queue.drain(..count).collect()
    }

    pub fn send(&self, bytes: &[u8]) {
        self.lock().queue.extend(bytes);
        self.changed.notify_all();
    }

    /// Whether the terminal is behind. If so, [`Event::Wake`] tells when it has caught up.
    pub fn is_behind(&self) -> bool {
        let mut state = self.lock();
        state.owes_wake = state.queue.len() > CHUNK_BYTES;
        state.owes_wake
    }

    /// Waits at most this long for everything to be written, and tells whether it was.
    pub fn drain(&self, time: Duration) -> bool {
        let is_busy = |it: &mut OutputState| it.is_writing || !it.queue.is_empty();
        let waited = self.changed.wait_timeout_while(self.lock(), time, is_busy);
        waited.is_ok_and(|it| !it.1.timed_out())
    }

    /// Drops what the terminal has not read, to make room for something that matters more.
    pub fn discard(&self) {
        self.lock().queue.clear();
        // SAFETY: the call takes no pointers.
        #[cfg(unix)]
        unsafe {
            libc::tcflush(libc::STDOUT_FILENO, libc::TCOFLUSH);
        }
    }
}

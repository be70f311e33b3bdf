//! Reads every byte that a Unix terminal sends, and sleeps in between.

use std::convert::Infallible;
use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::os::fd::{AsFd, AsRawFd};
use std::time::Instant;

use filedescriptor::{POLLIN, pollfd};

use super::decoder::Decoder;
use crate::tui::event::Event;

pub fn read(send: impl Fn(Event)) -> io::Result<Infallible> {
    // When a level was piped in, the keys still come from the terminal.
    let mut tty = match io::stdin().is_terminal() {
        true => io::stdin().as_fd().try_clone_to_owned()?.into(),
        false => File::open("/dev/tty")?,
    };
    let mut decoder = Decoder::default();
    let mut bytes = [0; 1 << 14];
    loop {
        let events = match read_until(&mut tty, &mut bytes, decoder.deadline()) {
            Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
            Ok(count) => decoder.feed(&bytes[..count], Instant::now()),
            Err(error) => match error.kind() {
                ErrorKind::TimedOut => decoder.give_up(),
                ErrorKind::Interrupted | ErrorKind::WouldBlock => continue,
                _ => return Err(error),
            },
        };
        events.into_iter().for_each(&send);
    }
}

fn read_until(tty: &mut File, bytes: &mut [u8], deadline: Option<Instant>) -> io::Result<usize> {
    let mut watched = [pollfd {
        fd: tty.as_raw_fd(),
        events: POLLIN,
        revents: 0,
    }];
    let time = deadline.map(|at| at.saturating_duration_since(Instant::now()));
    // Unlike the system's `poll`, this one can watch /dev/tty on macOS.
    match filedescriptor::poll(&mut watched, time) {
        Ok(0) => Err(ErrorKind::TimedOut.into()),
        Ok(_) => tty.read(bytes),
        Err(filedescriptor::Error::Poll(error) | filedescriptor::Error::Io(error)) => Err(error),
        Err(error) => Err(io::Error::other(error)),
    }
}

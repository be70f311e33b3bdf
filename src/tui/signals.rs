//! Signals and job control. Windows has neither.

#[cfg(not(unix))]
pub use elsewhere::*;
#[cfg(unix)]
pub use unix::*;

#[cfg(unix)]
mod unix {
    use std::sync::mpsc::Sender;
    use std::{io, mem, thread};

    use libc::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};

    use crate::tui::event::{Event, Signal};

    const CAUGHT: [i32; 7] = [SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH];

    pub fn listen(events: Sender<Event>) -> io::Result<()> {
        let mut signals = signal_hook::iterator::Signals::new(CAUGHT)?;
        thread::Builder::new().spawn(move || {
            signals.forever().try_for_each(|signal| {
                events.send(match signal {
                    SIGWINCH => Event::Resized,
                    SIGTSTP => Event::Signal(Signal::Suspend),
                    SIGCONT => Event::Signal(Signal::Resume),
                    other => Event::Signal(Signal::Terminate(other)),
                })
            })
        })?;
        Ok(())
    }

    /// Does what the signal would have done had it not been caught.
    pub fn die_of(signal: i32) {
        _ = signal_hook::low_level::emulate_default_handler(signal);
    }

    /// Stops as Ctrl-Z does outside raw mode, and returns once the game is in the foreground again.
    /// No signal is caught meanwhile, so that `kill` works: save and restore the terminal first.
    ///
    /// The whole process group stops, or a script that started the game would keep the shell
    /// waiting. SIGTSTP, unlike SIGSTOP, is discarded where no shell could continue the game.
    pub fn suspend() {
        // SAFETY: all zeroes is a valid `sigaction`, every pointer is null or to a live value, and
        // each handler that is taken out is put back unchanged.
        unsafe {
            let mut uncaught: libc::sigaction = mem::zeroed();
            uncaught.sa_sigaction = libc::SIG_DFL;
            let handlers = CAUGHT.map(|signal| {
                let mut handler = uncaught;
                libc::sigaction(signal, &uncaught, &mut handler);
                (signal, handler)
            });
            libc::kill(0, SIGTSTP);
            // After `bg`, this stops the game again until `fg`.
            libc::tcdrain(libc::STDOUT_FILENO);
            for (signal, handler) in handlers {
                libc::sigaction(signal, &handler, std::ptr::null_mut());
            }
        }
    }
}

#[cfg(not(unix))]
mod elsewhere {
    use std::io;
    use std::sync::mpsc::Sender;

    use crate::tui::event::Event;

    pub fn listen(_: Sender<Event>) -> io::Result<()> {
        Ok(())
    }

    pub fn die_of(_: i32) {}

    pub fn suspend() {}
}

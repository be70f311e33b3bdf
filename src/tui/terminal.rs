//! Takes the terminal over, and gives it back as it was on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::time::Duration;
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue, terminal};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::capabilities::{PROBE, PROBE_ROW};
use super::event::Event;
use super::frame;
use super::output::Output;

/// Presses, drags and the wheel. crossterm would also ask for every movement.
const REPORT_MOUSE: &str = "\x1b[?1000h\x1b[?1002h\x1b[?1015h\x1b[?1006h";
const CLEAR: &str = "\x1b[0m\x1b[2J\x1b[H";
const REPORT_CURSOR: &str = "\x1b[6n";
/// How long the game waits, on its way out, for a terminal that is not reading.
const STALL: Duration = Duration::from_millis(400);

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    output: Output,
    /// What the terminal shows once it has read everything, if that is known.
    shown: Option<Buffer>,
    mouse: bool,
}

impl Terminal {
    pub fn take(events: Sender<Event>) -> Result<Self> {
        const INSTEAD: &str = "`flingoban --help` lists the commands that work without";
        ensure!(
            io::stdout().is_terminal(),
            "the game needs a terminal, and standard output is not one; {INSTEAD}"
        );
        ensure!(
            env::var_os("TERM").is_none_or(|name| name != "dumb"),
            "the game needs a terminal that can move its cursor, and TERM is \"dumb\"; {INSTEAD}"
        );
        #[cfg(windows)]
        ensure!(
            crossterm::ansi_support::supports_ansi(),
            "the game needs a terminal that knows escape codes, unlike the legacy console; {INSTEAD}"
        );
        let terminal = Self {
            output: Output::start(events),
            shown: None,
            mouse: false,
        };
        watch_for_panics(terminal.output.clone());
        terminal.enter().context("cannot take over the terminal")?;
        Ok(terminal)
    }

    fn send(&self, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
        let mut codes = Vec::new();
        write(&mut codes)?;
        self.output.send(&codes);
        Ok(())
    }

    fn enter(&self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        TAKEN.store(true, Ordering::SeqCst);
        self.send(|codes| {
            queue!(codes, EnterAlternateScreen, cursor::Hide)?;
            match cfg!(unix) {
                true => queue!(codes, EnableBracketedPaste),
                false => Ok(()),
            }
        })
    }

    /// Asks, before the first frame, how wide the probe comes out. The answer comes as input, and
    /// nothing waits for it, since some terminals give none.
    pub fn probe_width(&mut self) -> io::Result<()> {
        let start = cursor::MoveTo(0, PROBE_ROW);
        self.send(|codes| queue!(codes, start, Print(PROBE), Print(REPORT_CURSOR)))
    }

    /// A terminal that is behind misses the frame, and gets a newer one when it has caught up.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        let mut wanted = Buffer::empty(Rect::new(0, 0, columns, rows));
        paint(&mut wanted);
        if self.output.is_behind() {
            self.shown.take_if(|shown| shown.area != wanted.area);
            return Ok(());
        }
        let shown = self.shown.take().filter(|it| it.area == wanted.area);
        self.send(|codes| {
            if shown.is_none() {
                queue!(codes, Print(CLEAR))?;
            }
            let shown = shown.unwrap_or_else(|| Buffer::empty(wanted.area));
            frame::write_changes(&shown, &wanted, codes)?;
            queue!(codes, cursor::Hide)
        })?;
        self.shown = Some(wanted);
        Ok(())
    }

    /// Undoes frames that the terminal could not read. It may have taken their bytes for codes that
    /// open a string, or that protect cells from being cleared, so every cell is written over.
    pub fn recover(&mut self) -> io::Result<()> {
        const END_STRING_AND_PROTECTION: &str = "\x1b\\\x1bW";
        if let Some(shown) = &mut self.shown {
            *shown = Buffer::filled(shown.area, Cell::new("\u{fffd}"));
        }
        self.send(|codes| queue!(codes, Print(END_STRING_AND_PROTECTION)))
    }

    pub fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) if cfg!(windows) => self.send(|codes| queue!(codes, EnableMouseCapture)),
            (false, true) => self.send(|codes| codes.write_all(REPORT_MOUSE.as_bytes())),
            (true, false) => self.send(|codes| queue!(codes, DisableMouseCapture)),
            _ => Ok(()),
        }
    }

    /// Asks the terminal to set the clipboard. It never says whether it did.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        self.send(|codes| queue!(codes, CopyToClipboard::to_clipboard_from(text)))
    }

    /// Hands the terminal back, until [`Self::retake`], and tells whether it is still reading.
    pub fn release(&mut self) -> bool {
        leave(&self.output)
    }

    /// Sets every mode again and repaints, since a shell may have had the terminal meanwhile.
    pub fn retake(&mut self) -> io::Result<()> {
        self.release();
        (self.shown, self.mouse) = (None, false);
        self.enter()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.release();
    }
}

/// Failures are ignored: they mean that the terminal is gone, and with it anyone to tell.
fn leave(output: &Output) -> bool {
    if !TAKEN.swap(false, Ordering::SeqCst) {
        return true;
    }
    let mut codes = Vec::new();
    _ = queue!(codes, DisableMouseCapture);
    _ = queue!(codes, DisableBracketedPaste);
    _ = queue!(codes, ResetColor, LeaveAlternateScreen, cursor::Show);
    // Where there is no alternate screen, the prompt would otherwise land in the picture.
    output.send(CLEAR.as_bytes());
    output.send(&codes);
    if !output.drain(STALL) {
        // With the old frames gone the system can hold these codes until the terminal reads again.
        output.discard();
        output.send(&codes);
    }
    _ = terminal::disable_raw_mode();
    output.drain(STALL)
}

/// A panic on this thread restores the terminal before it is printed. One on a worker stays off
/// the screen, and its job reports it.
fn watch_for_panics(output: Output) {
    let (owner, report) = (thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if thread::current().id() == owner {
            leave(&output);
        }
        if !TAKEN.load(Ordering::SeqCst) {
            report(info);
        }
    }));
}

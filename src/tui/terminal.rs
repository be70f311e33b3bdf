//! Takes the terminal over, and gives it back as it was on every way out.

use std::io::{self, BufWriter, IsTerminal, Stdout};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};
use std::{panic, thread};

use anyhow::{Context, Result, ensure};
use crossterm::clipboard::CopyToClipboard;
use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, style, terminal};
use ratatui::backend::CrosstermBackend;
use ratatui::buffer::Buffer;

/// Enough for a whole frame to leave in one write.
const FRAME_BYTES: usize = 1 << 18;

static TAKEN: AtomicBool = AtomicBool::new(false);

pub struct Terminal {
    /// Never dropped: ratatui would report a dead terminal with `eprintln!`, which panics there.
    screen: ManuallyDrop<ratatui::Terminal<CrosstermBackend<BufWriter<Stdout>>>>,
    mouse: bool,
}

impl Terminal {
    pub fn take() -> Result<Self> {
        ensure!(
            io::stdout().is_terminal(),
            "the game needs a terminal, and standard output is not one; \
             `flingoban --help` lists the commands that work without"
        );
        // The theme answers NO_COLOR itself. Crossterm's answer would erase bold and reverse.
        style::force_color_output(true);
        let output = BufWriter::with_capacity(FRAME_BYTES, io::stdout());
        let screen = ratatui::Terminal::new(CrosstermBackend::new(output))?;
        let terminal = Self {
            screen: ManuallyDrop::new(screen),
            mouse: false,
        };
        watch_for_panics();
        enter().context("cannot take over the terminal")?;
        Ok(terminal)
    }

    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        self.screen.draw(|frame| paint(frame.buffer_mut()))?;
        Ok(())
    }

    pub fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match (std::mem::replace(&mut self.mouse, wanted), wanted) {
            (false, true) => execute!(io::stdout(), EnableMouseCapture),
            (true, false) => execute!(io::stdout(), DisableMouseCapture),
            _ => Ok(()),
        }
    }

    /// Asks the terminal to set the clipboard. It never says whether it did.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
    }

    /// Hands the terminal back, until [`Self::retake`].
    pub fn release(&mut self) {
        leave();
    }

    /// Sets every mode again and repaints, since a shell may have had the terminal meanwhile.
    pub fn retake(&mut self) -> io::Result<()> {
        leave();
        enter()?;
        self.mouse = false;
        // `clear` would ask where the cursor is, and the input thread would eat the answer.
        let size = self.screen.size()?;
        self.screen.resize(size.into())
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        leave();
    }
}

fn enter() -> io::Result<()> {
    terminal::enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
    // The old Windows console has no bracketed paste, and plays well enough without.
    _ = execute!(io::stdout(), EnableBracketedPaste);
    Ok(())
}

/// Failures are ignored: they mean that the terminal is gone, and with it anyone to tell.
fn leave() {
    if TAKEN.swap(false, Ordering::SeqCst) {
        let mut output = io::stdout();
        _ = execute!(output, DisableMouseCapture);
        _ = execute!(output, DisableBracketedPaste);
        _ = execute!(
            output,
            style::ResetColor,
            LeaveAlternateScreen,
            cursor::Show
        );
        _ = terminal::disable_raw_mode();
    }
}

/// A panic on this thread restores the terminal before it is printed. One on a worker stays off
/// the screen, and its job reports it.
fn watch_for_panics() {
    let (owner, report) = (thread::current().id(), panic::take_hook());
    panic::set_hook(Box::new(move |info| {
        if thread::current().id() == owner {
            leave();
        }
        if !TAKEN.load(Ordering::SeqCst) {
            report(info);
        }
    }));
}

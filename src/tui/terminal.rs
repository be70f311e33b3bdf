//! Takes the terminal over, and gives it back as it was on every way out.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, panic, thread};

use anyhow::{Context, Result, ensure};
use crossterm::clipboard::CopyToClipboard;
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, queue, terminal};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::capabilities::ImageSupport;
use super::event::Event;
use super::frame::{self, UNKNOWN_CELL};
use super::image::{DELETE_KITTY_IMAGES, Images, Painter, Protocol};
use super::inquiry::{Inquiry, WindowSize};
use super::output::Output;

/// The terminal's modes that report presses, drags and the wheel, but not every movement.
const MOUSE_MODES: [u16; 4] = [1000, 1002, 1015, 1006];
/// The modes that mark the ends of a paste, and report the focus.
const PASTE_AND_FOCUS_MODES: [u16; 2] = [2004, 1004];
const CLEAR: &str = "\x1b[0m\x1b[2J\x1b[H";
/// Between these two a terminal shows nothing new, so that a frame appears whole.
const SYNCHRONIZE: [&str; 2] = ["\x1b[?2026h", "\x1b[?2026l"];
const END_STRING: &str = "\x1b\\";
/// How long the game waits, on its way out, for a terminal that is not reading.
const STALL: Duration = Duration::from_millis(400);

static TAKEN: AtomicBool = AtomicBool::new(false);
/// The protocol of the images that may be on the screen. The panic hook must know it too.
static IMAGES: Mutex<Option<Protocol>> = Mutex::new(None);

pub struct Terminal {
    pub inquiry: Inquiry,
    output: Output,
    /// What the terminal shows once it has read everything, if that is known.
    shown: Option<Buffer>,
    painter: Option<Painter>,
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
            inquiry: Inquiry::default(),
            shown: None,
            painter: None,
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
            set_modes(&PASTE_AND_FOCUS_MODES, true, codes)
        })
    }

    /// Asks, before the first frame, how wide the probe comes out.
    pub fn ask_width(&mut self) {
        self.output.send(self.inquiry.ask_width().as_bytes());
    }

    /// What is known of the terminal's images. This asks for whatever is not.
    pub fn image_support(&mut self) -> io::Result<ImageSupport> {
        let questions = match self.inquiry.has_asked_about_images() {
            true => self.inquiry.follow(window_size()?),
            false => {
                self.shown = None;
                self.inquiry.ask_about_images(window_size()?)
            }
        };
        self.output.send(questions.as_bytes());
        Ok(self.inquiry.support)
    }

    /// A terminal that is behind misses the frame, and gets a newer one when it has caught up.
    pub fn draw(&mut self, paint: impl FnOnce(&mut Buffer) -> Option<Images>) -> io::Result<()> {
        let (columns, rows) = terminal::size()?;
        let mut wanted = Buffer::empty(Rect::new(0, 0, columns, rows));
        let images = paint(&mut wanted);
        let pointed = frame::take_cursor(&mut wanted).unwrap_or_default();
        let is_outdated =
            |painter: &Painter| images.as_ref().is_none_or(|it| !painter.can_paint(it));
        self.shown.take_if(|shown| {
            shown.area != wanted.area || self.painter.as_ref().is_some_and(is_outdated)
        });
        if self.output.is_behind() {
            return Ok(());
        }

        let [begin, end] = SYNCHRONIZE.map(|it| if images.is_some() { it } else { "" });
        let mut codes = Vec::from(begin);
        let mut shown = self.shown.take().unwrap_or_else(|| {
            self.painter = None;
            codes.extend(delete_images().bytes().chain(CLEAR.bytes()));
            Buffer::empty(wanted.area)
        });
        let mut pixels = Vec::new();
        if let Some(images) = &images {
            *images_shown() = Some(images.graphics.protocol);
            let painter = self.painter.get_or_insert_with(|| Painter::new(images));
            pixels = painter.paint(images, &mut shown, &wanted)?;
        }
        frame::write_changes(&shown, &wanted, &mut codes)?;
        codes.append(&mut pixels);
        // Screen readers and braille displays follow the cursor, even while it is hidden.
        queue!(
            codes,
            cursor::MoveTo(pointed.x, pointed.y),
            Print(end),
            cursor::Hide
        )?;
        self.output.send(&codes);
        self.shown = Some(wanted);
        Ok(())
    }

    /// Sends the images again, since a terminal may drop them when its window changes or is hidden.
    pub fn refresh_images(&mut self) {
        self.shown.take_if(|_| self.painter.is_some());
    }

    /// Undoes frames that the terminal could not read. It may have taken their bytes for codes that
    /// open a string, or that protect cells from being cleared, so every cell is written over.
    pub fn recover(&mut self) -> io::Result<()> {
        const END_PROTECTION: &str = "\x1bW";
        if let Some(shown) = &mut self.shown {
            *shown = Buffer::filled(shown.area, UNKNOWN_CELL);
        }
        self.send(|codes| queue!(codes, Print(END_STRING), Print(END_PROTECTION)))
    }

    pub fn capture_mouse(&mut self, wanted: bool) -> io::Result<()> {
        match std::mem::replace(&mut self.mouse, wanted) == wanted {
            true => Ok(()),
            false => self.send(|codes| report_mouse(wanted, codes)),
        }
    }

    /// Asks the terminal to set the clipboard. It never says whether it did.
    pub fn copy(&mut self, text: &str) -> io::Result<()> {
        self.send(|codes| queue!(codes, CopyToClipboard::to_clipboard_from(text)))
    }

    /// Hands the terminal back, until [`Self::retake`], and tells whether it is still reading.
    pub fn release(&mut self) -> bool {
        self.inquiry.finish();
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

/// The Windows console would hand these modes' reports over as keys, so it is sent none.
fn set_modes(modes: &[u16], is_on: bool, codes: &mut Vec<u8>) -> io::Result<()> {
    let ending = if is_on { 'h' } else { 'l' };
    let mut modes = modes.iter().filter(|_| cfg!(unix));
    modes.try_for_each(|mode| write!(codes, "\x1b[?{mode}{ending}"))
}

fn report_mouse(is_on: bool, codes: &mut Vec<u8>) -> io::Result<()> {
    #[cfg(windows)]
    match is_on {
        true => queue!(codes, crossterm::event::EnableMouseCapture)?,
        false => queue!(codes, crossterm::event::DisableMouseCapture)?,
    }
    set_modes(&MOUSE_MODES, is_on, codes)
}

fn window_size() -> io::Result<WindowSize> {
    let (columns, rows) = terminal::size()?;
    let pixels = terminal::window_size().map_or((0, 0), |it| (it.width, it.height));
    Ok([columns, rows, pixels.0, pixels.1])
}

fn images_shown() -> MutexGuard<'static, Option<Protocol>> {
    IMAGES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The codes that remove any images that clearing the screen would leave.
fn delete_images() -> &'static str {
    match images_shown().take() {
        Some(Protocol::Kitty) => DELETE_KITTY_IMAGES,
        Some(Protocol::Sixel(_)) | None => "",
    }
}

/// Failures are ignored: they mean that the terminal is gone, and with it anyone to tell.
fn leave(output: &Output) -> bool {
    if !TAKEN.swap(false, Ordering::SeqCst) {
        return true;
    }
    let mut codes = Vec::new();
    if images_shown().is_some() {
        // If frames are discarded below, the terminal may be left in the middle of an image.
        _ = queue!(
            codes,
            Print(END_STRING),
            Print(SYNCHRONIZE[1]),
            Print(delete_images())
        );
    }
    _ = report_mouse(false, &mut codes);
    _ = set_modes(&PASTE_AND_FOCUS_MODES, false, &mut codes);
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

//! The game in a terminal, and the only user of ratatui.
//!
//! A key becomes an action through the keymap, the screen on top turns the action into a move, and
//! only a move changes the position. The loop sleeps whenever nothing is due.

mod alarm;
mod app;
mod art;
mod background_search;
mod board;
mod capabilities;
mod context;
mod event;
mod fallback;
mod frame;
mod game;
mod image;
mod input;
mod inquiry;
mod job;
mod keymap;
mod output;
mod own_art;
mod screen;
mod signals;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widget;

use std::io::{self, Write};
use std::sync::mpsc;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};

use crate::collection::Collection;
use crate::store::Progress;
use crate::store::settings::SettingsFile;
use app::App;
use capabilities::Detected;
use context::Context;
use event::{Event, EventQueue, Signal};
pub use keymap::ACTIONS;
use keymap::Key;
use screen::Route;
pub use screen::{EditorFile, draft_originals};
use terminal::Terminal;

/// Waiting input is taken before drawing, but a flood of it must not freeze the picture.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

pub enum Start {
    Home,
    /// `level` is an index, from 0.
    Collection {
        collection: Box<Collection>,
        level: Option<usize>,
    },
    Editor {
        file: Box<EditorFile>,
        level: Option<usize>,
    },
}

/// Plays until the player quits. Everything is saved, and the terminal restored, on every way out.
pub fn run(start: Start) -> Result<()> {
    let (sender, events) = mpsc::channel();
    // Before the terminal changes, so that no signal can find it unguarded.
    signals::listen(sender.clone())?;
    let mut terminal = Terminal::take(sender.clone())?;
    input::listen(sender.clone(), terminal.inquiry.open_rounds.clone());
    let detected = Detected::from_environment();
    if detected.needs_probe() {
        terminal.ask_width();
    }

    let warnings = sender.clone();
    let progress = Progress::open(move |text| _ = warnings.send(Event::Warning(text)));
    let context = Context::new(SettingsFile::locate(), progress, detected, sender);
    let routes = match start {
        Start::Home => Vec::new(),
        Start::Editor { file, level } => vec![Route::Editor(file, level)],
        Start::Collection { collection, level } => vec![Route::Collection(collection, level)],
    };
    let mut app = App::new(routes, context);

    let ending = serve(&mut app, &mut terminal, EventQueue::new(events));
    app.hide();
    let saved = app.close();
    let is_reading = terminal.release();
    if let Some(signal) = ending.context("the terminal failed")? {
        signals::die_of(signal);
    }
    if !saved && is_reading {
        _ = writeln!(io::stderr(), "flingoban: some progress could not be saved");
    }
    Ok(())
}

/// The event loop. It returns the signal that ended it, if one did.
fn serve(
    app: &mut App,
    terminal: &mut Terminal,
    mut events: EventQueue,
) -> io::Result<Option<i32>> {
    loop {
        app.update();
        terminal.capture_mouse(app.context.settings.mouse)?;
        if app.context.wants_images() {
            app.context.adapt_to(terminal.image_support()?);
        }
        terminal.draw(|buffer| app.draw(buffer))?;
        if let Some(text) = app.context.clipboard.take() {
            terminal.copy(&text)?;
        }

        events.wait(app.wake_at());
        let batch_ends = Instant::now() + LONGEST_BATCH;
        while let Some(event) = events.pop(Instant::now()) {
            match event {
                Event::Key(Key::INTERRUPT) => return Ok(None),
                Event::Key(Key::SUSPEND) | Event::Signal(Signal::Suspend) if cfg!(unix) => {
                    app.hide();
                    app.context.progress.flush();
                    terminal.release();
                    signals::suspend();
                    terminal.retake()?;
                    app.show();
                }
                Event::Signal(Signal::Resume) => terminal.retake()?,
                Event::Signal(Signal::Terminate(signal)) => return Ok(Some(signal)),
                Event::TerminalLost(error) => return Err(error),
                Event::Answer(answer) => terminal.inquiry.support.hear(answer),
                Event::Resized => terminal.refresh_images(),
                Event::LimitedTo(charset) => {
                    app.charset = charset;
                    terminal.recover()?;
                }
                event => {
                    if matches!(event, Event::Focus(true)) {
                        terminal.refresh_images();
                    }
                    if app.handle(event).is_break() {
                        return Ok(None);
                    }
                }
            }
            if Instant::now() > batch_ends {
                break;
            }
        }
    }
}

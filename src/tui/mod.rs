//! The game in a terminal, and the only user of ratatui.
//!
//! A key becomes an action through the keymap, the screen on top turns the action into a move, and
//! only a move changes the position. The loop sleeps whenever nothing is due.

mod app;
mod background_search;
mod board;
mod context;
mod event;
mod game;
mod job;
mod keymap;
mod screen;
mod signals;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod widget;

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};

use crate::collection::Collection;
use crate::store::Progress;
use crate::store::settings::SettingsFile;
use app::App;
use context::Context;
use event::Event;
use keymap::Key;
pub use screen::EditorMenu;
use terminal::Terminal;
use theme::Detected;

/// Waiting input is taken before drawing, but a flood of it must not freeze the picture.
const LONGEST_BATCH: Duration = Duration::from_millis(30);

pub enum Start {
    Home,
    /// `level` is an index, from 0.
    Collection {
        collection: Collection,
        level: Option<usize>,
    },
    Editor {
        menu: EditorMenu,
        level: Option<usize>,
    },
}

/// Plays until the player quits. Everything is saved, and the terminal restored, on every way out.
pub fn run(start: Start) -> Result<()> {
    let (sender, events) = mpsc::channel();
    // Before the terminal changes, so that no signal can find it unguarded.
    signals::listen(sender.clone())?;
    let mut terminal = Terminal::take()?;
    event::listen_for_input(sender.clone());

    let warnings = sender.clone();
    let progress = Progress::open(move |text| _ = warnings.send(Event::Warning(text)));
    let detected = Detected::from_environment();
    let mut context = Context::new(SettingsFile::locate(), progress, detected, sender);
    let screens = match start {
        Start::Home => Vec::new(),
        Start::Editor { menu, level } => menu.open(level, &mut context),
        Start::Collection { collection, level } => {
            screen::open_collection(collection, level, &mut context)
        }
    };
    let mut app = App::new(screens, context);

    let ending = serve(&mut app, &mut terminal, &events);
    app.hide();
    let saved = app.close();
    drop(terminal);
    if let Some(signal) = ending.context("the terminal failed")? {
        signals::die_of(signal);
    }
    if !saved {
        _ = writeln!(io::stderr(), "flingoban: some progress could not be saved");
    }
    Ok(())
}

/// The event loop. It returns the signal that ended it, if one did.
fn serve(
    app: &mut App,
    terminal: &mut Terminal,
    events: &Receiver<Event>,
) -> io::Result<Option<i32>> {
    loop {
        app.update();
        terminal.capture_mouse(app.context.settings.mouse)?;
        terminal.draw(|buffer| app.draw(buffer))?;
        if let Some(text) = app.context.clipboard.take() {
            terminal.copy(&text)?;
        }

        let first = match app.wake_at() {
            Some(at) => events
                .recv_timeout(at.saturating_duration_since(Instant::now()))
                .ok(),
            None => events.recv().ok(),
        };
        let batch_ends = Instant::now() + LONGEST_BATCH;
        for event in first.into_iter().chain(events.try_iter()) {
            match event {
                Event::Key(Key::INTERRUPT) => return Ok(None),
                Event::Key(Key::SUSPEND) | Event::Suspend if cfg!(unix) => {
                    app.hide();
                    app.context.progress.flush();
                    terminal.release();
                    signals::suspend();
                    terminal.retake()?;
                    app.show();
                }
                Event::Resume => terminal.retake()?,
                Event::Terminate(signal) => return Ok(Some(signal)),
                Event::InputLost(error) => return Err(error),
                event => {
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

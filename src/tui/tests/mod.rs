//! The whole game short of the terminal, driven as a player drives it. `tests/terminal` has the
//! tests that need a terminal.

mod authoring;
mod coach;
#[cfg(unix)]
mod crashes;
mod editor;
mod library;
mod lines;
mod look;
mod menus;
mod modes;
mod opening;
mod playing;
mod reverse;
mod review;
mod saving;
mod screens;
mod view;

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::app::App;
use super::capabilities::Detected;
use super::context::Context;
use super::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use super::widget::BEFORE_SIGN;
use crate::collection::Collection;
use crate::store::Progress;
use crate::store::settings::SettingsFile;
use crate::tui::screen::Route;

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);

/// In these `|` stands for a new line.
const ROOM: &str = "#######|#     #|#@$  .#|#     #|#######";
const TWO_BOXES: &str = "########|#      #|#@$  . #|#  $ . #|#      #|########";
const BALLS: &str = "XXXXXXXX|XXXXOXXX|XXXXXXXX|XXXXXXXX|XOXXXOXX|XXXXXXXX|XXXXXXXX";

/// Characters tell the squares apart in this look, and every move is shown at once.
const PLAIN: &str = "theme = 'mono'\nanimations = false\n";

pub struct Driver {
    pub app: App,
    events: Receiver<Event>,
    pub home: TempDir,
    /// Unless a test is about a slow save, a busy machine must not change what the next key meets.
    pub waits_for_saves: bool,
}

impl Driver {
    /// The home screen of a new player with these settings.
    pub fn home(settings: &str) -> Self {
        Self::start(settings, |_| Route::Stack(Vec::new()))
    }

    /// A file with this text, opened as the command line would.
    pub fn open(levels: &str, settings: &str) -> Self {
        Self::start(settings, |_| {
            let collection = Collection::from_text("Sample", &levels.replace('|', "\n"));
            Route::Collection(Box::new(collection.unwrap()), None)
        })
    }

    pub fn start(settings: &str, route: impl FnOnce(&mut Context) -> Route) -> Self {
        Self::start_in(tempfile::tempdir().unwrap(), settings, route)
    }

    pub fn start_in(
        home: TempDir,
        settings: &str,
        route: impl FnOnce(&mut Context) -> Route,
    ) -> Self {
        fs::write(home.path().join("config.toml"), settings).unwrap();
        let (sender, events) = mpsc::channel();
        let warnings = sender.clone();
        let warn = move |text| _ = warnings.send(Event::Warning(text));
        let mut context = Context::new(
            SettingsFile::within(Some(home.path().into())),
            Progress::at(Some(home.path().join("data")), warn),
            Detected::with("COLORTERM=truecolor"),
            sender,
        );
        let app = App::new(vec![route(&mut context)], context);
        Self {
            app,
            events,
            home,
            waits_for_saves: true,
        }
    }

    pub fn draw(&mut self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.app.update();
        self.app.draw(&mut buffer);
        buffer
    }

    /// The screen at 80 × 24, without the signs that follow words for marks.
    pub fn text(&mut self) -> String {
        let buffer = self.draw(80, 24);
        let rows = buffer.content.chunks(80).map(|cells| {
            let mut row = String::new();
            for (column, cell) in cells.iter().enumerate() {
                // A wide character covers the next cell.
                if row.width() == column {
                    row += cell.symbol();
                }
            }
            while let Some(at) = row.find(BEFORE_SIGN) {
                let signs = row[at..].chars().take(2).map(char::len_utf8);
                row.replace_range(at..at + signs.sum::<usize>(), "");
            }
            row.trim_end().to_owned() + "\n"
        });
        rows.collect()
    }

    /// The screen's words, however they are laid out. Notes come twice: the second time without the
    /// board that stands between their rows.
    pub fn words(&mut self) -> String {
        let text = self.text();
        let notes = text
            .lines()
            .filter_map(|row| Some(row.rsplit_once("▌ ")?.1));
        let words = text
            .lines()
            .chain(notes)
            .flat_map(str::split_whitespace)
            .filter(|word| !["▌", "|"].contains(word));
        words.collect::<Vec<_>>().join(" ")
    }

    pub fn send(&mut self, event: Event) -> &mut Self {
        assert!(self.app.handle(event).is_continue(), "the game quit");
        let deadline = Instant::now() + PATIENCE;
        while self.text().contains("Saving") && self.waits_for_saves {
            assert!(Instant::now() < deadline, "a save has not ended");
            thread::sleep(Duration::from_millis(5));
        }
        self
    }

    /// Presses keys, named as the settings name them.
    pub fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.send(Event::Key(name.parse().unwrap()));
        }
        self
    }

    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.send(Event::Paste(text.replace('|', "\r")))
    }

    pub fn mouse(&mut self, kind: MouseEventKind, at: (u16, u16)) -> &mut Self {
        let at = at.into();
        self.send(Event::Mouse(MouseEvent { kind, at }))
    }

    pub fn drag(&mut self, from: (u16, u16), to: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(MouseButton::Left), from);
        self.mouse(MouseEventKind::Up(MouseButton::Left), to)
    }

    /// The column and row where this text first appears.
    #[track_caller]
    pub fn find(&mut self, wanted: &str) -> (u16, u16) {
        let text = self.text();
        let place =
            |(row, line): (u16, &str)| Some((line[..line.find(wanted)?].width() as u16, row));
        let found = (0..).zip(text.lines()).find_map(place);
        found.unwrap_or_else(|| panic!("no {wanted:?} in:\n{text}"))
    }

    #[track_caller]
    pub fn click(&mut self, text: &str) -> &mut Self {
        let place = self.find(text);
        self.drag(place, place)
    }

    /// Lets time pass and jobs finish until the screen has these words.
    #[track_caller]
    pub fn sees(&mut self, words: &str) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !self.words().contains(words) {
            assert!(
                Instant::now() < deadline,
                "no {words:?} in:\n{}",
                self.text()
            );
            if let Ok(event) = self.events.recv_timeout(Duration::from_millis(5)) {
                self.send(event);
            }
        }
        self
    }

    #[track_caller]
    pub fn lacks(&mut self, words: &str) -> &mut Self {
        assert!(
            !self.words().contains(words),
            "{words:?} in:\n{}",
            self.text()
        );
        self
    }
}

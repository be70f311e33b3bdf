//! The screens. They form a stack: the top one is drawn and gets the input, and Esc pops it.

mod background_save;
mod browser;
mod calendar;
mod editor;
mod endless;
mod figure;
mod form;
mod generator_job;
mod home;
mod level_cursor;
mod library;
mod lines;
mod milestone;
mod onward;
mod open;
mod page;
mod phone;
mod play;
mod preview;
mod replay;
mod review;
mod save;
mod scorecard;
mod settings;
mod stage_map;
mod statistics;
mod timed;
mod waiting;
mod win;

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

pub use browser::open_collection;
pub use editor::EditorMenu;
pub use home::Home;
#[cfg(test)]
pub use library::with_data_folders as library_with_data_folders;
pub use page::Page;
pub use settings::SettingsScreen;
#[cfg(test)]
pub use timed::TimedScreen;

use super::context::Context;
use super::keymap::{Action, Command, Key};
use crate::tui::event::MouseEvent;

pub trait Screen {
    /// Draws everything but the footer. The area may be of any size, even empty.
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context);

    /// What the screen offers just now. Back, Settings, Help and Quit are added to these; a screen
    /// that lists one of them itself takes it over.
    fn commands(&self) -> Vec<Command>;

    /// Carries out one of the actions in [`Self::commands`].
    fn act(&mut self, action: Action, context: &mut Context) -> Flow;

    /// What the help says above the keys.
    fn guide(&self) -> &'static str {
        ""
    }

    /// Whether a text field is taking the keys that type.
    fn is_typing(&self) -> bool {
        false
    }

    /// Sees each key before the keymap does, and returns whether it used it.
    fn intercept(&mut self, _: Key, _: &mut Context) -> bool {
        false
    }

    fn mouse(&mut self, _: MouseEvent, _: &mut Context) -> Flow {
        Flow::Stay
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        open::pasted(text, context)
    }

    /// Collects finished jobs and follows the clock. It runs before each event and each frame.
    fn update(&mut self, _: &mut Context) -> Flow {
        Flow::Stay
    }

    /// When to update and draw again if nothing happens. `None` lets the game sleep.
    fn wake_at(&self) -> Option<Instant> {
        None
    }

    /// The screen has come to the top.
    fn show(&mut self, _: &mut Context) {}

    /// The terminal's window has gained or lost the keyboard.
    fn focus(&mut self, _is_focused: bool, _: &mut Context) {}

    /// The screen is being covered or closed, or the game is stopping: save now.
    fn hide(&mut self, _: &mut Context) {}
}

/// What happens to the stack. Of several screens, the last ends on top.
#[must_use]
pub enum Flow {
    Stay,
    Push(Vec<Box<dyn Screen>>),
    Replace(Vec<Box<dyn Screen>>),
    /// Closes everything above the home screen first.
    FromHome(Vec<Box<dyn Screen>>),
    Back,
}

impl Flow {
    pub fn push(screen: impl Screen + 'static) -> Self {
        Self::Push(vec![Box::new(screen)])
    }
}

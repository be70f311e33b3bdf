//! What a screen can do, and what it can ask of the stack of screens.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::route::Route;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::widget::TextField;

pub trait Screen {
    /// Draws everything but the footer. The area may be of any size, even empty. If the picture
    /// will change with time, this sets the context's alarm.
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

    /// The field that is being typed in. Keys that type and pasted text go there.
    fn field(&mut self) -> Option<&mut TextField> {
        None
    }

    /// The text of that field has changed.
    fn edited(&mut self, _: &mut Context) {}

    /// Whether the keys that type are kept from the keymap.
    fn is_typing(&mut self) -> bool {
        self.field().is_some()
    }

    /// Sees each key before the keymap does, and returns whether it used it.
    fn intercept(&mut self, key: Key, context: &mut Context) -> bool {
        let is_edited = self.field().is_some_and(|field| field.edit(key));
        if is_edited {
            self.edited(context);
        }
        is_edited
    }

    fn mouse(&mut self, _: MouseEvent, _: &mut Context) -> Flow {
        Flow::Stay
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        let Some(field) = self.field() else {
            return Flow::Push(Route::Pasted(text));
        };
        field.insert(&text);
        self.edited(context);
        Flow::Stay
    }

    /// Collects finished jobs and follows the clock. It runs before each event and each frame.
    fn update(&mut self, _: &mut Context) -> Flow {
        Flow::Stay
    }

    /// The screen has come to the top.
    fn show(&mut self, _: &mut Context) {}

    /// The terminal's window has gained or lost the keyboard.
    fn focus(&mut self, _is_focused: bool, _: &mut Context) {}

    /// The screen is being covered or closed, or the game is stopping: save now.
    fn hide(&mut self, _: &mut Context) {}
}

/// What happens to the stack.
#[must_use]
pub enum Flow {
    Stay,
    Push(Route),
    Replace(Route),
    /// Closes this screen and the one that it was opened from first.
    ReplaceBoth(Route),
    /// Closes everything above the home screen first.
    FromHome(Route),
    Back,
}

//! From a library's keys and clicks to the game's. termina reads them on Unix and crossterm on
//! Windows, and the two name them almost alike.

#[cfg(not(unix))]
use crossterm::event::{
    self as library,
    KeyCode::{Esc as Escape, F as Function},
};
use ratatui::layout::Position;
#[cfg(unix)]
use termina::event::{
    self as library,
    KeyCode::{Escape, Function},
};

use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::keymap::{Key, KeyCode, Modifiers};

/// Converts the variants that are named, which the library spells as the game does.
macro_rules! alike {
    ($value:expr, $kind:ident: $($name:ident)+, $($others:tt)*) => {
        match $value { $(library::$kind::$name => $kind::$name,)+ $($others)* }
    };
}

/// Drops releases, and keys or modifiers that the game has no name for.
pub fn key(key: library::KeyEvent) -> Option<Key> {
    if key.kind == library::KeyEventKind::Release {
        return None;
    }
    let held = key.modifiers.iter_names();
    let mut modifiers: Modifiers = held.filter_map(|it| Modifiers::from_name(it.0)).collect();
    let code = alike!(key.code, KeyCode: Up Down Left Right Enter Tab Backspace
        Delete Insert Home End PageUp PageDown,
        library::KeyCode::Char(sign) => KeyCode::Char(sign),
        library::KeyCode::BackTab => {
            modifiers |= Modifiers::SHIFT;
            KeyCode::Tab
        }
        Function(number) => KeyCode::Function(number),
        Escape => KeyCode::Esc,
        _ => return None,
    );
    Some(Key::new(code, modifiers))
}

/// Drops sideways scrolling, and movement with no button down.
pub fn mouse(mouse: library::MouseEvent) -> Option<MouseEvent> {
    let button = |button| alike!(button, MouseButton: Left Right Middle,);
    let kind = alike!(mouse.kind, MouseEventKind: ScrollUp ScrollDown,
        library::MouseEventKind::Down(it) => MouseEventKind::Down(button(it)),
        library::MouseEventKind::Up(it) => MouseEventKind::Up(button(it)),
        library::MouseEventKind::Drag(it) => MouseEventKind::Drag(button(it)),
        _ => return None,
    );
    let at = Position::new(mouse.column, mouse.row);
    Some(MouseEvent { kind, at })
}

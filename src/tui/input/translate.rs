//! From termina's events to the game's, whose keys and clicks are crossterm's on every system.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use termina::escape::csi::{Csi, Cursor};
use termina::event as parsed;

use crate::tui::capabilities::{Charset, PROBE_ROW};
use crate::tui::event::Event;

/// Drops what no screen wants, such as the mouse moving with no button down.
pub fn translate(event: termina::Event) -> Option<Event> {
    /// Converts the named variants, which the two libraries spell alike.
    macro_rules! alike {
        ($value:expr, $kind:ident: $($name:ident)+, $($others:tt)*) => {
            match $value { $(parsed::$kind::$name => $kind::$name,)+ $($others)* }
        };
    }
    let button = |button| alike!(button, MouseButton: Left Right Middle,);
    let modifiers = |held: parsed::Modifiers| {
        let names = held.iter_names();
        names
            .filter_map(|it| KeyModifiers::from_name(it.0))
            .collect()
    };
    match event {
        termina::Event::Key(key) if key.kind != parsed::KeyEventKind::Release => {
            let code = alike!(key.code, KeyCode: Up Down Left Right Enter Tab BackTab Backspace
                Delete Insert Home End PageUp PageDown,
                parsed::KeyCode::Char(sign) => KeyCode::Char(sign),
                parsed::KeyCode::Function(number) => KeyCode::F(number),
                parsed::KeyCode::Escape => KeyCode::Esc,
                _ => return None,
            );
            let key = KeyEvent::new(code, modifiers(key.modifiers));
            Some(Event::Key(key.into()))
        }
        termina::Event::Mouse(mouse) => Some(Event::Mouse(MouseEvent {
            kind: alike!(mouse.kind, MouseEventKind: ScrollUp ScrollDown ScrollLeft ScrollRight,
                parsed::MouseEventKind::Down(it) => MouseEventKind::Down(button(it)),
                parsed::MouseEventKind::Up(it) => MouseEventKind::Up(button(it)),
                parsed::MouseEventKind::Drag(it) => MouseEventKind::Drag(button(it)),
                parsed::MouseEventKind::Moved => return None,
            ),
            column: mouse.column,
            row: mouse.row,
            modifiers: modifiers(mouse.modifiers),
        })),
        termina::Event::FocusIn => Some(Event::Focus(true)),
        termina::Event::FocusOut => Some(Event::Focus(false)),
        termina::Event::Csi(Csi::Cursor(Cursor::ActivePositionReport { line, col })) => {
            let charset = Charset::measured(col.get_zero_based());
            let is_limited = line.get_zero_based() == PROBE_ROW && charset != Charset::Unicode;
            is_limited.then_some(Event::LimitedTo(charset))
        }
        _ => None,
    }
}

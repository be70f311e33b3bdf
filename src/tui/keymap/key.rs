//! One key with its modifiers, and the name that it has in the settings and on the screen.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    modifiers: Modifiers,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyCode {
    Char(char),
    Function(u8),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Modifiers: u8 {
        const CONTROL = 1;
        const ALT = 1 << 1;
        const SHIFT = 1 << 2;
    }
}

/// Each key's name in the settings, and its label on the screen.
const NAMED: [(KeyCode, &str, &str); 15] = [
    (KeyCode::Up, "up", "↑"),
    (KeyCode::Down, "down", "↓"),
    (KeyCode::Left, "left", "←"),
    (KeyCode::Right, "right", "→"),
    (KeyCode::Char(' '), "space", "Space"),
    (KeyCode::Enter, "enter", "Enter"),
    (KeyCode::Esc, "esc", "Esc"),
    (KeyCode::Tab, "tab", "Tab"),
    (KeyCode::Backspace, "backspace", "Backspace"),
    (KeyCode::Delete, "delete", "Del"),
    (KeyCode::Insert, "insert", "Ins"),
    (KeyCode::Home, "home", "Home"),
    (KeyCode::End, "end", "End"),
    (KeyCode::PageUp, "pageup", "PgUp"),
    (KeyCode::PageDown, "pagedown", "PgDn"),
];

const MODIFIERS: [(Modifiers, &str, &str); 3] = [
    (Modifiers::CONTROL, "ctrl-", "Ctrl-"),
    (Modifiers::ALT, "alt-", "Alt-"),
    (Modifiers::SHIFT, "shift-", "Shift-"),
];

impl Key {
    /// Raw mode delivers these two as keys, and they keep their meaning whatever the keymap says.
    pub const INTERRUPT: Self = Self::control('c');
    pub const SUSPEND: Self = Self::control('z');

    pub const BACKSPACE: Self = Self {
        code: KeyCode::Backspace,
        modifiers: Modifiers::empty(),
    };

    pub const fn control(letter: char) -> Self {
        Self {
            code: KeyCode::Char(letter),
            modifiers: Modifiers::CONTROL,
        }
    }

    /// Terminals differ on whether a capital comes with Shift, so a character never keeps it.
    pub fn new(code: KeyCode, mut modifiers: Modifiers) -> Self {
        let shifted = modifiers.contains(Modifiers::SHIFT);
        let code = match code {
            KeyCode::Char(letter) => {
                modifiers.remove(Modifiers::SHIFT);
                // Windows reports AltGr as Ctrl and Alt, along with the sign that it types.
                let alt_gr = Modifiers::CONTROL | Modifiers::ALT;
                if modifiers.contains(alt_gr) && !letter.is_ascii_alphanumeric() && letter != ' ' {
                    modifiers.remove(alt_gr);
                }
                KeyCode::Char(match (modifiers.contains(Modifiers::CONTROL), shifted) {
                    (true, _) => letter.to_ascii_lowercase(),
                    (false, true) => letter.to_ascii_uppercase(),
                    (false, false) => letter,
                })
            }
            other => other,
        };
        Self { code, modifiers }
    }

    /// The character that this key types into a text field.
    pub fn typed(self) -> Option<char> {
        match self.code {
            KeyCode::Char(sign) if self.modifiers.is_empty() => Some(sign),
            _ => None,
        }
    }

    /// The name that the settings use.
    pub fn name(self) -> String {
        self.spell(|name, _| name)
    }

    fn spell(self, choose: fn(&'static str, &'static str) -> &'static str) -> String {
        let held = MODIFIERS.iter().filter(|it| self.modifiers.contains(it.0));
        let prefix: String = held.map(|it| choose(it.1, it.2)).collect();
        match (NAMED.iter().find(|it| it.0 == self.code), self.code) {
            (Some(it), _) => prefix + choose(it.1, it.2),
            (None, KeyCode::Function(number)) => format!("{prefix}{}{number}", choose("f", "F")),
            (None, KeyCode::Char(sign)) => format!("{prefix}{sign}"),
            (None, code) => unreachable!("{code:?} has no name"),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.spell(|_, label| label))
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut rest, mut modifiers) = (text, Modifiers::empty());
        while let Some((first, after)) = rest.split_once(['-', '+'])
            && let Some(modifier) = MODIFIERS
                .iter()
                .find(|it| it.1.trim_end_matches('-').eq_ignore_ascii_case(first))
        {
            modifiers |= modifier.0;
            rest = after;
        }
        let named = NAMED.iter().find(|it| it.1.eq_ignore_ascii_case(rest));
        let character = rest.parse().ok().filter(|sign: &char| !sign.is_control());
        let function = || rest.strip_prefix(['f', 'F'])?.parse().ok();
        let code = (named.map(|it| it.0))
            .or(character.map(KeyCode::Char))
            .or_else(|| function().map(KeyCode::Function));
        code.map(|code| Self::new(code, modifiers))
            .ok_or_else(|| format!("there is no key named {text:?}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_typed_with_alt_gr_is_that_sign() {
        let held = Modifiers::CONTROL | Modifiers::ALT;
        let key = |sign| Key::new(KeyCode::Char(sign), held);
        for sign in ['@', '#', '\\', 'ł'] {
            assert_eq!(key(sign).name(), sign.to_string());
            assert_eq!(key(sign).typed(), Some(sign));
        }
        assert_eq!(key('x').name(), "ctrl-alt-x");
    }

    #[test]
    fn names_read_back_however_they_are_typed() {
        for (typed, name) in [
            ("Ctrl+R", "ctrl-r"),
            ("shift-u", "U"),
            ("Shift-Left", "shift-left"),
            (" ", "space"),
            ("F5", "f5"),
            ("f", "f"),
            ("-", "-"),
            ("alt--", "alt--"),
            ("é", "é"),
        ] {
            let key: Key = typed.parse().unwrap();
            assert_eq!(key.name(), name);
            assert_eq!(name.parse(), Ok(key));
        }
        for wrong in ["", "ctrl-", "hyper-x", "ab", "\u{1b}"] {
            assert!(wrong.parse::<Key>().is_err(), "{wrong:?}");
        }
    }
}

//! What the terminal can show, as far as the environment tells.

use std::env;

use crate::store::settings::{Colors, Look};

/// Printed to see how wide it comes out. Unicode leaves the width of `·` open, and a terminal that
/// is not UTF-8 takes each sign for two harmless letters.
pub const PROBE: &str = "·£";
/// From 0. An answer about the first row could not be told from F3 with a modifier.
pub const PROBE_ROW: u16 = 1;

/// Words in `TERM` that mean 24-bit colour. SSH passes `TERM` on, but not `COLORTERM`.
const TRUE_COLOR_NAMES: &str =
    "24bit alacritty contour direct foot ghostty iterm2 kitty rio truecolor wezterm";
/// Words in `TERM` that mean no colour.
const MONO_NAMES: &str = "m mono vt100 vt102 vt220 vt320 vt420";

/// The characters that come out as they should.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Charset {
    Ascii,
    /// Also those that are two columns wide everywhere, as in Chinese and Japanese.
    AsciiAndWide,
    Unicode,
}

impl Charset {
    /// What the width of [`PROBE`] tells.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix terminals are asked"))]
    pub fn measured(columns: u16) -> Self {
        match columns {
            ..=2 => Self::Unicode,
            3 => Self::AsciiAndWide,
            _ => Self::Ascii,
        }
    }
}

/// What `auto` means on this terminal, and what no setting can make it show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Detected {
    pub look: Look,
    pub colors: Colors,
    pub charset: Charset,
    /// It has only eight backgrounds, and its usual fonts have no half blocks.
    pub is_linux_console: bool,
}

impl Detected {
    pub fn from_environment() -> Self {
        let detected = Self::from_variables(|name| env::var(name).unwrap_or_default());
        match cfg!(windows) {
            // The console takes every colour and character, whatever the variables say.
            true => Self {
                colors: Colors::Truecolor,
                charset: Charset::Unicode,
                ..detected
            },
            false => detected,
        }
    }

    /// `variable` gives an empty text for one that is not set.
    pub fn from_variables(variable: impl Fn(&str) -> String) -> Self {
        let is_set = |name| !variable(name).is_empty();
        let term = variable("TERM").to_lowercase();
        let term_has = |names: &str| {
            let is_named = |word| names.split(' ').any(|name| name == word);
            term.split(['-', '.']).any(is_named)
        };
        let is_linux_console = term_has("linux");
        // GNU screen passes COLORTERM on, but garbles the colours. tmux borrows its TERM.
        let is_screen = is_set("STY") || term_has("screen") && !is_set("TMUX");
        let colorterm = variable("COLORTERM");
        let claims_true_color = colorterm.contains("truecolor") || colorterm.contains("24bit");

        let colors = if is_linux_console {
            Colors::Basic
        } else if !is_screen && (claims_true_color || term_has(TRUE_COLOR_NAMES)) {
            Colors::Truecolor
        } else if term.contains("256") || colorterm.contains("256") || term_has(TRUE_COLOR_NAMES) {
            Colors::Indexed
        } else {
            Colors::Basic
        };
        let background = variable("COLORFGBG");
        let look = if is_set("NO_COLOR") || term_has(MONO_NAMES) && colors == Colors::Basic {
            Look::Mono
        } else if background.ends_with(";15") || background.ends_with(";7") {
            Look::Light
        } else {
            Look::Dark
        };
        // Containers often name no locale at all, in a terminal that is UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find(|&it| is_set(it));
        let is_utf8 = |name| {
            variable(name)
                .to_lowercase()
                .replace('-', "")
                .contains("utf8")
        };
        let charset = match locale.is_none_or(is_utf8) {
            true => Charset::Unicode,
            false => Charset::Ascii,
        };
        Self {
            look,
            colors,
            charset,
            is_linux_console,
        }
    }

    /// Whether the game would draw signs whose width only the terminal knows.
    pub fn needs_probe(self) -> bool {
        cfg!(unix) && self.charset == Charset::Unicode && !self.is_linux_console
    }
}

#[cfg(test)]
impl Detected {
    /// The terminal with these variables, as in `TERM=xterm LANG=C`.
    pub fn with(variables: &str) -> Self {
        Self::from_variables(|wanted| {
            let mut pairs = variables.split(' ').filter_map(|it| it.split_once('='));
            let found = pairs.find(|it| it.0 == wanted);
            found.map_or("", |it| it.1).to_owned()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_depth_is_what_the_innermost_terminal_can_show() {
        use Colors::{Basic, Indexed, Truecolor};
        for (variables, colors) in [
            ("TERM=xterm", Basic),
            ("TERM=xterm-256color COLORTERM=gnome-terminal", Indexed),
            ("TERM=xterm-256color COLORTERM=24bit", Truecolor),
            ("TERM=xterm-kitty", Truecolor),
            ("TERM=alacritty", Truecolor),
            ("TERM=foot-extra", Truecolor),
            ("TERM=xterm-ghostty", Truecolor),
            ("TERM=xterm-direct", Truecolor),
            ("TERM=screen COLORTERM=truecolor", Basic),
            ("TERM=screen.xterm-256color COLORTERM=truecolor", Indexed),
            ("TERM=xterm-256color STY=1 COLORTERM=truecolor", Indexed),
            ("TERM=screen.xterm-kitty STY=1 TMUX=1", Indexed),
            ("TERM=screen-256color TMUX=1 COLORTERM=truecolor", Truecolor),
            ("TERM=linux COLORTERM=truecolor", Basic),
        ] {
            assert_eq!(Detected::with(variables).colors, colors, "{variables}");
        }
        assert!(Detected::with("TERM=screen.linux").is_linux_console);
        assert_eq!(Detected::with("TERM=vt100").look, Look::Mono);
    }

    #[test]
    fn the_first_locale_variable_that_is_set_decides_the_characters() {
        for (variables, charset) in [
            ("", Charset::Unicode),
            ("LC_ALL= LANG=de_DE.utf8@euro", Charset::Unicode),
            ("LC_CTYPE=UTF-8 LANG=C", Charset::Unicode),
            ("LC_ALL=C LC_CTYPE=UTF-8", Charset::Ascii),
            ("LC_CTYPE=ja_JP.eucJP LANG=C.UTF-8", Charset::Ascii),
            ("LANG=en_US", Charset::Ascii),
        ] {
            assert_eq!(Detected::with(variables).charset, charset, "{variables}");
        }
    }
}

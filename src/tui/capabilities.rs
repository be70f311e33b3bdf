//! What the terminal can show, as the environment and its own answers tell.

use std::env;
use std::ops::RangeInclusive;

use super::image::{Graphics, Protocol};
use crate::store::settings::{Colors, ImageMode, Look};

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

/// How the names begin of the terminals that have all that the game uses of kitty's protocol: many
/// overlapping placements of one image, with offsets, cropping and deletion one by one. Others accept
/// its query too, and then garble the board or run out of memory.
const FULL_KITTY_NAMES: [&str; 4] = ["kitty", "ghostty", "konsole", "iterm2"];

/// The pixels that a cell's side can really have.
const CELL_SIDES: RangeInclusive<u16> = 3..=200;
/// The cell of a VT340, which Windows Terminal also pretends to have.
const USUAL_CELL: (u16, u16) = (10, 20);
/// The colours that sixel has today, in a terminal that does not say.
const USUAL_SIXEL_COLORS: u16 = 256;
/// With fewer than these, half blocks are clearer.
const FEWEST_SIXEL_COLORS: u16 = 16;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix terminals are asked"))]
pub enum Answer {
    /// It has at least some of kitty's graphics protocol.
    Kitty,
    Name {
        has_full_kitty: bool,
    },
    Attributes {
        has_sixel: bool,
    },
    SixelColors(u16),
    /// A cell's width and height, in pixels.
    Cell(u16, u16),
}

impl Answer {
    /// What a terminal's name and version tell, as in `kitty(0.35.2)`.
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix terminals are asked"))]
    pub fn name(name: &str) -> Self {
        let name = name.to_lowercase();
        let has_full_kitty = FULL_KITTY_NAMES.iter().any(|it| name.starts_with(it));
        Self::Name { has_full_kitty }
    }
}

/// What the terminal has said about images so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ImageSupport {
    pub has_kitty: bool,
    has_full_kitty: bool,
    pub has_sixel: bool,
    sixel_colors: Option<u16>,
    pub cell: Option<(u16, u16)>,
}

impl ImageSupport {
    pub fn hear(&mut self, answer: Answer) {
        match answer {
            Answer::Kitty => self.has_kitty = true,
            Answer::Name { has_full_kitty } => self.has_full_kitty = has_full_kitty,
            Answer::Attributes { has_sixel } => self.has_sixel = has_sixel,
            Answer::SixelColors(colors) => self.sixel_colors = Some(colors),
            Answer::Cell(width, height) => {
                let is_real = CELL_SIDES.contains(&width) && CELL_SIDES.contains(&height);
                self.cell = is_real.then_some((width, height)).or(self.cell);
            }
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
    /// tmux and its like draw the screen themselves, and lose or misplace images.
    pub is_multiplexed: bool,
    pub images: ImageSupport,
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
            is_multiplexed: term_has("screen tmux")
                || ["TMUX", "STY", "ZELLIJ"].into_iter().any(is_set),
            images: ImageSupport::default(),
        }
    }

    /// How to show images under this setting, if at all.
    pub fn graphics(self, mode: ImageMode) -> Option<Graphics> {
        let images = self.images;
        let colors = images.sixel_colors.unwrap_or(USUAL_SIXEL_COLORS);
        let sixel = Protocol::Sixel(colors.max(FEWEST_SIXEL_COLORS));
        let assumed = images.cell.unwrap_or(USUAL_CELL);
        let (protocol, cell) = match mode {
            _ if !self.may_have_images() => return None,
            ImageMode::Kitty => (Protocol::Kitty, assumed),
            ImageMode::Sixel => (sixel, assumed),
            ImageMode::Auto if images.has_kitty && images.has_full_kitty => {
                (Protocol::Kitty, images.cell?)
            }
            ImageMode::Auto if images.has_sixel && colors >= FEWEST_SIXEL_COLORS => {
                (sixel, images.cell?)
            }
            ImageMode::Auto | ImageMode::Blocks => return None,
        };
        Some(Graphics { protocol, cell })
    }

    pub fn may_have_images(self) -> bool {
        !self.is_multiplexed && !self.is_linux_console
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
    fn images_need_a_yes_and_a_cell_unless_the_settings_insist() {
        use Answer::{Cell, Kitty, SixelColors};
        use ImageMode::{Auto, Blocks};
        let sixel = Answer::Attributes { has_sixel: true };
        for (variables, answers, mode, protocol) in [
            ("", &[Cell(9, 18)][..], Auto, None),
            ("", &[Cell(0, 0), Kitty, sixel], Auto, None),
            ("", &[Cell(9, 18), Kitty, sixel], Blocks, None),
            (
                "",
                &[Cell(9, 18), SixelColors(16), sixel],
                Auto,
                Some(Protocol::Sixel(16)),
            ),
            ("", &[Cell(9, 18), SixelColors(4), sixel], Auto, None),
            ("", &[], ImageMode::Sixel, Some(Protocol::Sixel(256))),
            ("TMUX=1", &[Cell(9, 18), sixel], Auto, None),
            ("TERM=screen", &[], ImageMode::Kitty, None),
        ] {
            let mut detected = Detected::with(variables);
            answers.iter().for_each(|&it| detected.images.hear(it));
            assert_eq!(
                detected.graphics(mode).map(|it| it.protocol),
                protocol,
                "{answers:?}"
            );
        }
    }

    #[test]
    fn kittys_protocol_is_only_for_terminals_known_to_have_enough_of_it() {
        let (kitty, sixel) = (Some(Protocol::Kitty), Some(Protocol::Sixel(256)));
        for (name, has_sixel, protocol) in [
            (Some("kitty(0.35.2)"), false, kitty),
            (Some("ghostty 1.1.3"), false, kitty),
            (Some("Konsole 24.08.1"), true, kitty),
            (Some("WezTerm 20240203"), true, sixel),
            (Some("xterm.js(6.1.0)"), true, sixel),
            (Some("Warp(0.2025)"), false, None),
            (None, true, sixel),
            (None, false, None),
        ] {
            let mut detected = Detected::with("TERM=xterm-kitty");
            let others = [
                Answer::Cell(9, 18),
                Answer::Kitty,
                Answer::Attributes { has_sixel },
            ];
            let answers = name.map(Answer::name).into_iter().chain(others);
            answers.for_each(|it| detected.images.hear(it));
            let graphics = detected.graphics(ImageMode::Auto);
            assert_eq!(graphics.map(|it| it.protocol), protocol, "{name:?}");
        }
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

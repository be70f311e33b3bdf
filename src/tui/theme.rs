//! The colours in force: a look from `assets/themes`, at the depth that the terminal can show.
//!
//! A look with colour paints its own page, so it reads the same on any terminal background.

use std::collections::BTreeMap;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use serde::Deserialize;

use super::capabilities::Charset;
pub use super::capabilities::Detected;
use super::fallback;
use crate::store::settings::{Colors, Look, Settings};

const DARK: &str = include_str!("../../assets/themes/dark.toml");
const LIGHT: &str = include_str!("../../assets/themes/light.toml");
const COLORBLIND: &str = include_str!("../../assets/themes/colorblind.toml");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Paper,
    Text,
    Accent,
    Good,
    Danger,
    Hint,
    Cursor,
    Chosen,
    Floor,
    Dead,
    Wall,
    Box,
    Placed,
    Goal,
    Player,
    Face,
    Ball1,
    Ball2,
    Ball3,
    Ball4,
    Ball5,
    Ball6,
    Ball7,
}

impl Ink {
    pub const BALLS: [Self; 7] = [
        Self::Ball1,
        Self::Ball2,
        Self::Ball3,
        Self::Ball4,
        Self::Ball5,
        Self::Ball6,
        Self::Ball7,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shade {
    Dark,
    Middle,
    Light,
}

#[derive(Deserialize)]
struct ThemeFile {
    rgb: BTreeMap<Ink, [String; 3]>,
    ansi: BTreeMap<Ink, [u8; 3]>,
}

pub struct Theme {
    /// Indexed by ink, and empty for a look without colour.
    inks: Vec<[Color; 3]>,
    /// The look in the settings, which may be `auto`.
    chosen: Look,
    charset: Charset,
    is_linux_console: bool,
    has_bright_backgrounds: bool,
}

impl Theme {
    pub fn new(settings: &Settings, detected: Detected) -> Self {
        let look = match settings.theme {
            Look::Auto => detected.look,
            chosen => chosen,
        };
        let colors = match settings.colors {
            Colors::Auto => detected.colors,
            chosen => chosen,
        };
        let has_bright_backgrounds = !detected.is_linux_console || colors != Colors::Basic;
        let file = match look {
            Look::Light if has_bright_backgrounds => Some(LIGHT),
            Look::Auto | Look::Dark | Look::Light => Some(DARK),
            Look::Colorblind => Some(COLORBLIND),
            Look::Mono | Look::Ascii => None,
        };
        let mut theme = Self {
            inks: file.map_or_else(Vec::new, |file| inks(file, colors)),
            chosen: settings.theme,
            charset: Charset::Unicode,
            is_linux_console: detected.is_linux_console,
            has_bright_backgrounds,
        };
        theme.keep_to(detected.charset);
        theme
    }

    /// Draws nothing beyond these characters. Short of Unicode, `auto` is the ASCII look, and a look
    /// that the player chose keeps its colours.
    pub fn keep_to(&mut self, charset: Charset) {
        self.charset = self.charset.min(charset);
        if self.charset != Charset::Unicode && self.chosen == Look::Auto {
            self.inks.clear();
        }
    }

    /// Whether a board is a picture in colour. If not, it is drawn in characters, coloured or not.
    pub fn has_color(&self) -> bool {
        !self.inks.is_empty() && !self.is_ascii()
    }

    /// Whether the floor's two shades differ, so that they show where the squares are.
    pub fn has_chequers(&self) -> bool {
        self.color(Ink::Floor, Shade::Middle) != self.color(Ink::Floor, Shade::Light)
    }

    /// Whether the game's own signs are drawn in ASCII.
    pub fn is_ascii(&self) -> bool {
        self.chosen == Look::Ascii || self.charset != Charset::Unicode || self.is_linux_console
    }

    pub fn color(&self, ink: Ink, shade: Shade) -> Color {
        let shades = self.inks.get(ink as usize);
        shades.map_or(Color::Reset, |shades| shades[shade as usize])
    }

    /// Text in this ink.
    pub fn ink(&self, ink: Ink) -> Style {
        Style::new().fg(self.color(ink, Shade::Middle))
    }

    pub fn page(&self) -> Style {
        self.ink(Ink::Text)
            .bg(self.color(Ink::Paper, Shade::Middle))
    }

    pub fn panel(&self) -> Style {
        self.ink(Ink::Text).bg(self.color(Ink::Paper, Shade::Dark))
    }

    pub fn faint(&self) -> Style {
        Style::new().fg(self.color(Ink::Text, Shade::Dark))
    }

    pub fn strong(&self) -> Style {
        Style::new().fg(self.color(Ink::Text, Shade::Light)).bold()
    }

    /// A key's name, or a heading.
    pub fn accent(&self) -> Style {
        self.ink(Ink::Accent).bold()
    }

    /// The chosen row of a list.
    pub fn selected(&self) -> Style {
        if self.inks.is_empty() {
            Style::new().reversed()
        } else {
            self.strong().bg(self.color(Ink::Paper, Shade::Light))
        }
    }

    /// Text on a bar of this ink.
    pub fn banner(&self, ink: Ink) -> Style {
        let paper = self.color(Ink::Paper, Shade::Middle);
        self.ink(ink).bg(paper).reversed()
    }

    /// The last step of drawing, which replaces whatever the look or the terminal lacks.
    pub fn finish(&self, buffer: &mut Buffer) {
        if self.is_ascii() {
            fallback::replace_characters(buffer, self.charset);
        }
        if !self.has_bright_backgrounds && !self.inks.is_empty() {
            let cells = buffer.content.iter_mut();
            cells.for_each(fallback::fit_linux_console);
        }
    }
}

fn inks(text: &str, colors: Colors) -> Vec<[Color; 3]> {
    let file: ThemeFile = toml::from_str(text).expect("a built-in theme");
    if colors == Colors::Basic {
        let indexed = |shades: [u8; 3]| shades.map(Color::Indexed);
        return file.ansi.into_values().map(indexed).collect();
    }
    let color = |name: String| match name.parse().expect("a built-in colour") {
        Color::Rgb(red, green, blue) if colors == Colors::Indexed => nearest([red, green, blue]),
        color => color,
    };
    file.rgb.into_values().map(|rgb| rgb.map(color)).collect()
}

/// The nearest of the 256 colours: the 6 × 6 × 6 cube from 16, or the 24 greys from 232. The first
/// 16 are left out, because each terminal has its own.
fn nearest(rgb: [u8; 3]) -> Color {
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let distance = |&index: &u8| -> u32 {
        let entry = match index.checked_sub(232) {
            Some(grey) => [8 + 10 * grey; 3],
            None => [36, 6, 1].map(|place| CUBE[usize::from((index - 16) / place % 6)]),
        };
        let gaps = rgb.into_iter().zip(entry).map(|(a, b)| a.abs_diff(b));
        gaps.map(|gap| u32::from(gap).pow(2)).sum()
    };
    Color::Indexed((16..=255).min_by_key(distance).unwrap_or_default())
}

#[cfg(test)]
impl Theme {
    /// Every look on every kind of terminal.
    pub fn all() -> impl Iterator<Item = Self> {
        use Look::{Ascii, Colorblind, Dark, Light, Mono};
        let terminals = [
            "TERM=foot",
            "TERM=xterm-256color",
            "TERM=xterm",
            "TERM=linux",
            "LANG=C",
        ];
        let looks = [Dark, Light, Colorblind, Mono, Ascii].into_iter();
        looks.flat_map(move |theme| {
            let settings = Settings {
                theme,
                ..Settings::default()
            };
            terminals.map(|variables| Self::new(&settings, Detected::with(variables)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_theme_has_every_ink() {
        for theme in Theme::all().filter(Theme::has_color) {
            assert_eq!(theme.inks.len(), Ink::Ball7 as usize + 1);
        }
    }

    #[test]
    fn text_stands_out_from_the_page() {
        let luminance = |color| {
            let Color::Rgb(red, green, blue) = color else {
                return None;
            };
            let linear = |value: u8| (f64::from(value) / 255.0).powf(2.2);
            Some(0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05)
        };
        for theme in Theme::all().filter(Theme::has_color) {
            let inks = [Ink::Text, Ink::Accent, Ink::Good, Ink::Danger, Ink::Hint];
            let texts = inks.map(|ink| theme.color(ink, Shade::Middle));
            for text in texts.into_iter().chain(theme.faint().fg) {
                for paper in [Shade::Dark, Shade::Middle].map(|it| theme.color(Ink::Paper, it)) {
                    assert_ne!(text, paper);
                    if let (Some(a), Some(b)) = (luminance(text), luminance(paper)) {
                        assert!(a.max(b) / a.min(b) > 4.0, "{text} on {paper}");
                    }
                }
            }
        }
    }

    #[test]
    fn colours_of_the_256_map_to_themselves() {
        assert_eq!(nearest([255, 135, 0]), Color::Indexed(208));
        assert_eq!(nearest([38, 38, 38]), Color::Indexed(235));
    }
}

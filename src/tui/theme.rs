//! The look in force: its colours at the depth that the terminal can show, its sprites, and whether
//! boards are images.
//!
//! A look with colour paints its own page, so it reads the same on any terminal background.

use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};

use super::art::{Art, Base, Palette, Rgb, Sprite, Tileset};
pub use super::art::{Ink, Shade};
use super::capabilities::{Charset, Detected};
use super::fallback;
use super::frame;
use super::image::{Graphics, Images, Pictures};
use super::own_art::OwnArt;
use crate::store::settings::{Choice, Colors, Look, Settings};

pub struct Theme {
    /// The boards that have been drawn as images in this frame.
    pub pictures: Pictures,
    art: Rc<Art>,
    graphics: Option<Graphics>,
    /// Indexed by ink and shade, and empty for a look without colour.
    inks: Vec<[Color; 3]>,
    /// The built-in look in the settings, which may be `auto`. With a player's own it is `dark`.
    chosen: Look,
    charset: Charset,
    is_linux_console: bool,
    has_bright_backgrounds: bool,
}

impl Theme {
    pub fn new(settings: &Settings, own: &OwnArt, detected: Detected) -> Self {
        let chosen = match (&settings.theme, &own.palette) {
            (&Choice::BuiltIn(look), _) => look,
            (Choice::Own(_), Some(_)) => Look::Dark,
            (Choice::Own(_), None) => Look::Auto,
        };
        let look = if chosen == Look::Auto {
            detected.look
        } else {
            chosen
        };
        let graphics = detected.graphics(settings.graphics);
        let colors = match settings.colors {
            // Whatever its variables say, a terminal with images has every colour.
            Colors::Auto if graphics.is_some() => Colors::Truecolor,
            Colors::Auto => detected.colors,
            chosen => chosen,
        };
        let has_bright_backgrounds = !detected.is_linux_console || colors != Colors::Basic;
        let palette = own.palette.clone().unwrap_or_else(|| {
            Palette::built_in(match look {
                Look::Light => Base::Light,
                Look::Colorblind => Base::Colorblind,
                _ => Base::Dark,
            })
        });
        let palette = match palette.is_light() && !has_bright_backgrounds {
            true => Palette::built_in(Base::Dark),
            false => palette,
        };
        let tiles = Rc::clone(&own.tiles);
        let mut theme = Self {
            pictures: Pictures::default(),
            inks: match look {
                Look::Mono | Look::Ascii => Vec::new(),
                _ => inks(&palette, colors),
            },
            art: Rc::new(Art { palette, tiles }),
            graphics,
            chosen,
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

    pub fn has_colors(&self) -> bool {
        !self.inks.is_empty()
    }

    /// Whether a board is drawn in coloured pixels. If not, it is in characters, coloured or not.
    pub fn draws_pixels(&self) -> bool {
        self.has_colors() && !self.is_ascii()
    }

    /// How to show boards as images, if they are.
    pub fn graphics(&self) -> Option<Graphics> {
        self.graphics.filter(|_| self.draws_pixels())
    }

    /// Whether pieces move by the pixel.
    pub fn can_slide(&self) -> bool {
        self.graphics().is_some_and(Graphics::can_slide)
    }

    pub fn tiles(&self) -> &Tileset {
        &self.art.tiles
    }

    /// The one character that stands for a sprite, on a small tile and in a sentence.
    pub fn sign(&self, sprite: Sprite) -> Option<char> {
        let [.., characters] = &self.tiles().glyphs;
        Some(characters.get(sprite)?[0][0])
    }

    /// Whether the two shades of Fling's ground differ, so that they show its squares.
    pub fn has_chequers(&self) -> bool {
        self.color(Ink::Table, Shade::Middle) != self.color(Ink::Table, Shade::Light)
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

    /// Brings the terminal's own cursor to the first cell that has it, and changes nothing to see.
    pub fn cursor(&self) -> Style {
        Style::new().add_modifier(frame::CHOICE)
    }

    /// The place where typing goes. It takes the terminal's cursor from anything else.
    pub fn caret(&self) -> Style {
        self.strong().reversed().add_modifier(frame::CARET)
    }

    /// The chosen row of a list, which also has the terminal's cursor.
    pub fn selected(&self) -> Style {
        self.cursor().patch(match self.has_colors() {
            true => self.strong().bg(self.color(Ink::Paper, Shade::Light)),
            false => Style::new().reversed(),
        })
    }

    /// Text on a bar of this ink.
    pub fn banner(&self, ink: Ink) -> Style {
        let paper = self.color(Ink::Paper, Shade::Middle);
        self.ink(ink).bg(paper).reversed()
    }

    /// The last step of drawing, which replaces whatever the look or the terminal lacks.
    /// It returns the images that go with the text.
    pub fn finish(&self, buffer: &mut Buffer) -> Option<Images> {
        let pictures = self.pictures.take(buffer);
        if self.is_ascii() {
            fallback::replace_characters(buffer, self.charset);
        }
        if !self.has_bright_backgrounds && !self.inks.is_empty() {
            let cells = buffer.content.iter_mut();
            cells.for_each(fallback::fit_linux_console);
        }
        buffer.content.iter_mut().for_each(fallback::keep_black);
        Some(Images {
            graphics: self.graphics()?,
            art: Rc::clone(&self.art),
            page: match self.color(Ink::Paper, Shade::Middle) {
                Color::Indexed(index) => indexed(index),
                _ => self.art.palette.rgb(Ink::Paper, Shade::Middle),
            },
            pictures,
        })
    }
}

fn inks(palette: &Palette, colors: Colors) -> Vec<[Color; 3]> {
    let color = |ink, shade| match (colors, palette.rgb(ink, shade)) {
        (Colors::Basic, _) => Color::Indexed(palette.ansi(ink, shade)),
        (Colors::Indexed, rgb) => nearest(rgb),
        (_, [red, green, blue]) => Color::Rgb(red, green, blue),
    };
    let shades = [Shade::Dark, Shade::Middle, Shade::Light];
    palette
        .inks()
        .map(|ink| shades.map(|shade| color(ink, shade)))
        .collect()
}

/// One of the 256 colours: the 6 × 6 × 6 cube from 16, or the 24 greys from 232. Each terminal has
/// its own first 16, of which a page is black or white.
pub fn indexed(index: u8) -> Rgb {
    const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
    match index {
        7 | 15 => [u8::MAX; 3],
        ..16 => [0; 3],
        16..232 => [36, 6, 1].map(|place| CUBE[usize::from((index - 16) / place % 6)]),
        232.. => [8 + 10 * (index - 232); 3],
    }
}

fn nearest(rgb: Rgb) -> Color {
    let distance = |&index: &u8| -> u32 {
        let gaps = rgb
            .into_iter()
            .zip(indexed(index))
            .map(|(a, b)| a.abs_diff(b));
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
                theme: Choice::BuiltIn(theme),
                ..Settings::default()
            };
            terminals.map(|variables| {
                Self::new(&settings, &OwnArt::default(), Detected::with(variables))
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stands_out_from_the_page() {
        let luminance = |color| {
            let Color::Rgb(red, green, blue) = color else {
                return None;
            };
            let linear = |value: u8| (f64::from(value) / 255.0).powf(2.2);
            Some(0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05)
        };
        for theme in Theme::all().filter(Theme::has_colors) {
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
    fn black_text_is_never_bold() {
        for theme in Theme::all() {
            let mut buffer = Buffer::with_lines([ratatui::text::Span::styled("a", theme.strong())]);
            theme.finish(&mut buffer);
            let cell = &buffer[(0, 0)];
            assert_eq!(cell.modifier.is_empty(), cell.fg == Color::Indexed(0));
        }
    }

    #[test]
    fn colours_of_the_256_map_to_themselves() {
        assert_eq!(nearest([255, 135, 0]), Color::Indexed(208));
        assert_eq!(nearest([38, 38, 38]), Color::Indexed(235));
    }
}

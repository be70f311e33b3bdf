//! A theme file: three shades of each ink, in true colour and in the 16 basic colours.

use std::collections::BTreeMap;

use ratatui::style::Color;
use serde::Deserialize;

use super::ink::{Ink, Shade};
use crate::text::Fault;

pub type Rgb = [u8; 3];

/// A built-in theme, which supplies whatever a player's own leaves out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Base {
    #[default]
    Dark,
    Light,
    Colorblind,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
struct Hex(Rgb);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse() {
            Ok(Color::Rgb(red, green, blue)) => Ok(Self([red, green, blue])),
            _ => Err(format!("expected a colour like \"#ff8800\", not {text:?}")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "i64")]
struct Basic(u8);

impl TryFrom<i64> for Basic {
    type Error = String;

    fn try_from(number: i64) -> Result<Self, String> {
        match number {
            0..16 => Ok(Self(number as u8)),
            _ => Err(format!("expected a colour from 0 to 15, not {number}")),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Palette {
    base: Base,
    rgb: BTreeMap<Ink, [Hex; 3]>,
    ansi: BTreeMap<Ink, [Basic; 3]>,
}

impl Palette {
    pub fn built_in(base: Base) -> Self {
        let text = match base {
            Base::Dark => include_str!("../../../assets/themes/dark.toml"),
            Base::Light => include_str!("../../../assets/themes/light.toml"),
            Base::Colorblind => include_str!("../../../assets/themes/colorblind.toml"),
        };
        toml::from_str(text).expect("a built-in theme")
    }

    pub fn parse(text: &str) -> Result<Self, Fault> {
        let own: Self = toml::from_str(text).map_err(|error| {
            let before = text.bytes().take(error.span().unwrap_or_default().start);
            let line = before.filter(|&byte| byte == b'\n').count() + 1;
            Fault::new(line, error.message().replace("variant", "name"))
        })?;
        let mut palette = Self::built_in(own.base);
        palette.rgb.extend(own.rgb);
        palette.ansi.extend(own.ansi);
        Ok(palette)
    }

    pub fn inks(&self) -> impl Iterator<Item = Ink> {
        self.rgb.keys().copied()
    }

    pub fn rgb(&self, ink: Ink, shade: Shade) -> Rgb {
        self.rgb[&ink][shade as usize].0
    }

    pub fn ansi(&self, ink: Ink, shade: Shade) -> u8 {
        self.ansi[&ink][shade as usize].0
    }

    /// Whether the page is white or light grey in the 16 colours.
    pub fn is_light(&self) -> bool {
        matches!(self.ansi(Ink::Paper, Shade::Middle), 7 | 15)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_theme_has_every_ink() {
        for palette in [Base::Dark, Base::Light, Base::Colorblind].map(Palette::built_in) {
            let inks = Ink::Ball7 as usize + 1;
            assert_eq!((palette.rgb.len(), palette.ansi.len()), (inks, inks));
        }
    }

    #[test]
    fn a_theme_takes_what_it_leaves_out_from_its_base() {
        let text = "base = 'light'\r\n[rgb]\r\nbox = ['#000000', '#0A0b0c', '#ffffff']\r\n";
        let (own, light) = (
            Palette::parse(text).unwrap(),
            Palette::built_in(Base::Light),
        );
        assert_eq!(own.rgb(Ink::Box, Shade::Middle), [10, 11, 12]);
        assert_eq!(
            (own.rgb[&Ink::Wall], own.ansi),
            (light.rgb[&Ink::Wall], light.ansi)
        );
    }

    #[test]
    fn a_fault_has_its_line_and_cause() {
        for (text, line, cause) in [
            (
                "[rgb]\nbox = ['#000000', 'red', '#ffffff']",
                2,
                "not \"red\"",
            ),
            ("[rgb]\n\nbox = ['#000000']", 3, "length 3"),
            ("[rgb]\ncrate = []", 2, "`crate`"),
            ("[ansi]\nbox = [1, 2, 16]", 2, "0 to 15"),
            ("\nbase = 'mono'", 2, "`dark`"),
            ("\n[colors]", 2, "`colors`"),
            ("\n\n[rgb", 3, "`]`"),
        ] {
            let fault = Palette::parse(text).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{fault}");
        }
    }
}

//! The sprite sheets, which draw a tile in half blocks or in characters. `assets/sprites/README.md`
//! has the format.

use std::cell::OnceCell;
use std::collections::HashMap;

use unicode_width::UnicodeWidthChar;

use super::ink::{Ink, Shade};
use super::sprite::Sprite;
use crate::text::{Fault, Lines};

/// A sprite's signs.
pub type SpriteRows = Vec<Vec<char>>;

const PIXEL_SIGNS: &str = ".123ksw";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Half blocks, two pixels to a character cell.
    Pixels,
    Glyphs,
}

/// Every sprite at one size.
#[derive(Debug)]
pub struct Sheet {
    pub medium: Medium,
    /// A tile's width in columns.
    pub width: u16,
    source: &'static str,
    /// Read from `source` when first drawn.
    built_in: OnceCell<HashMap<Sprite, SpriteRows>>,
    own: HashMap<Sprite, SpriteRows>,
}

impl Sheet {
    pub(super) fn new(medium: Medium, width: u16, source: &'static str) -> Self {
        Self {
            medium,
            width,
            source,
            built_in: OnceCell::new(),
            own: HashMap::new(),
        }
    }

    pub(super) fn file_name(&self) -> String {
        match self.medium {
            Medium::Pixels => format!("pixels-{}.txt", self.width),
            Medium::Glyphs => format!("glyphs-{}.txt", self.width),
        }
    }

    /// A tile's height in half rows. A cell is about twice as tall as it is wide.
    pub fn height(&self) -> u16 {
        match self.medium {
            Medium::Pixels => self.width,
            Medium::Glyphs => self.width.max(2),
        }
    }

    pub fn get(&self, sprite: Sprite) -> Option<&SpriteRows> {
        let read = || self.parse(self.source).expect("a built-in sheet");
        let own = self.own.get(&sprite);
        own.or_else(|| self.built_in.get_or_init(read).get(&sprite))
    }

    /// The colour of a pixel's sign, in a sprite that is drawn in this ink.
    pub fn pixel(sign: char, ink: Ink) -> Option<(Ink, Shade)> {
        Some(match sign {
            '1' => (ink, Shade::Dark),
            '2' => (ink, Shade::Middle),
            '3' => (ink, Shade::Light),
            'k' => (Ink::Face, Shade::Dark),
            's' => (Ink::Face, Shade::Middle),
            'w' => (Ink::Face, Shade::Light),
            _ => return None,
        })
    }

    /// Puts the sprites of this text in place of the built-in ones.
    pub(super) fn replace(&mut self, text: &str) -> Result<(), Fault> {
        self.own = self.parse(text)?;
        Ok(())
    }

    fn parse(&self, text: &str) -> Result<HashMap<Sprite, SpriteRows>, Fault> {
        let mut sprites = HashMap::new();
        for (line, name, rows) in read_blocks(text)? {
            let sprite = Sprite::ALL.iter().find(|it| it.name() == name);
            let unknown = || Fault::new(line, format!("there is no sprite named {name:?}"));
            let sprite = *sprite.ok_or_else(unknown)?;
            for (row, line) in rows.iter().zip(line + 1..) {
                let checked = self.check(row);
                checked.map_err(|cause| Fault::new(line, format!("{name} {cause}")))?;
            }
            let height = match self.medium {
                Medium::Pixels => self.height(),
                Medium::Glyphs => self.height() / 2,
            };
            if rows.len() != usize::from(height) {
                let cause = format!("{name} should be {height} high, not {}", rows.len());
                return Err(Fault::new(line, cause));
            }
            sprites.insert(sprite, rows);
        }
        Ok(sprites)
    }

    fn check(&self, row: &[char]) -> Result<(), String> {
        let is_wrong = |sign: &&char| match self.medium {
            Medium::Pixels => !PIXEL_SIGNS.contains(**sign),
            Medium::Glyphs => sign.width() != Some(1),
        };
        match (row.iter().find(is_wrong), self.medium) {
            (Some(sign), Medium::Pixels) => {
                Err(format!("has {sign:?}, which is not one of {PIXEL_SIGNS}"))
            }
            (Some(sign), Medium::Glyphs) => {
                Err(format!("has {sign:?}, which is not one column wide"))
            }
            _ if row.len() != usize::from(self.width) => {
                Err(format!("should be {} wide, not {}", self.width, row.len()))
            }
            _ => Ok(()),
        }
    }
}

/// Each sprite of a sheet: the line that names it, its name and its rows.
pub fn read_blocks(text: &str) -> Result<Vec<(usize, &str, SpriteRows)>, Fault> {
    let mut sprites: Vec<(usize, &str, SpriteRows)> = Vec::new();
    let mut block = 0;
    for line in Lines::new(text, 1) {
        let text = line.text.trim();
        if let Some(rows) = text.strip_prefix('|') {
            let rows: Vec<_> = rows.split_terminator('|').collect();
            let (found, named) = (rows.len(), sprites.len() - block);
            if found != named {
                let cause = format!(
                    "this row has {found} between its bars, and the names above it are {named}"
                );
                return Err(Fault::new(line.number, cause));
            }
            for (sprite, row) in sprites[block..].iter_mut().zip(rows) {
                sprite.2.push(row.chars().collect());
            }
        } else if !text.is_empty() && !text.starts_with(';') {
            block = sprites.len();
            let names = text.split_whitespace();
            sprites.extend(names.map(|name| (line.number, name, SpriteRows::new())));
        }
    }
    Ok(sprites)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fault_has_its_line_and_cause() {
        for (medium, text, line, cause) in [
            (Medium::Pixels, "; a\ncrate\n|22|\n|22|", 2, "\"crate\""),
            (Medium::Pixels, "box\n|22|\n|2|", 3, "2 wide, not 1"),
            (Medium::Pixels, "\nbox\n|22|", 2, "2 high, not 1"),
            (Medium::Pixels, "box\n|2x|\n|22|", 2, "'x'"),
            (Medium::Pixels, "box wall\n|22|", 2, "has 1"),
            (Medium::Pixels, "|22|", 1, "has 1"),
            (Medium::Glyphs, "box\n|箱 |", 2, "one column"),
            (Medium::Glyphs, "box\n|\x1b[|", 2, "one column"),
        ] {
            let fault = Sheet::new(medium, 2, "").replace(text).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{fault}");
        }
    }

    #[test]
    fn a_players_sprite_replaces_only_its_namesake() {
        let mut sheet = Sheet::new(Medium::Glyphs, 2, "box wall\n|[]|##|");
        sheet.replace("box \r\n|{}|  \r\n").unwrap();
        let rows =
            [Sprite::Box, Sprite::Wall].map(|it| String::from_iter(&sheet.get(it).unwrap()[0]));
        assert_eq!(rows, ["{}", "##"]);
    }
}

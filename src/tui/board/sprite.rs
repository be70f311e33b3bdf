//! The sprite sheets in `assets/sprites`, whose README has the format.

use std::collections::HashMap;
use std::sync::OnceLock;

/// Rows of signs.
pub type Sprite = Vec<Vec<char>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// Half blocks, two pixels to a character cell.
    Pixels,
    Glyphs,
}

/// Every sprite at one size. It is parsed when first drawn.
#[derive(Debug)]
pub struct Sheet {
    pub medium: Medium,
    /// A tile's width in columns.
    pub width: u16,
    source: &'static str,
    sprites: OnceLock<HashMap<&'static str, Sprite>>,
}

macro_rules! sheets {
    ($medium:ident, $stem:literal, $($width:literal),+) => {
        [$(Sheet {
            medium: Medium::$medium,
            width: $width,
            source: include_str!(concat!("../../../assets/sprites/", $stem, $width, ".txt")),
            sprites: OnceLock::new(),
        }),+]
    };
}

/// Largest first.
pub static PIXELS: [Sheet; 10] = sheets!(Pixels, "pixels-", 16, 12, 10, 8, 6, 5, 4, 3, 2, 1);
pub static GLYPHS: [Sheet; 5] = sheets!(Glyphs, "glyphs-", 8, 6, 4, 2, 1);

impl Sheet {
    /// A tile's height in half rows. A cell is about twice as tall as it is wide.
    pub fn height(&self) -> u16 {
        match self.medium {
            Medium::Pixels => self.width,
            Medium::Glyphs => self.width.max(2),
        }
    }

    pub fn get(&self, name: &str) -> Option<&Sprite> {
        self.sprites.get_or_init(|| parse(self.source)).get(name)
    }
}

pub fn parse(source: &'static str) -> HashMap<&'static str, Sprite> {
    let mut sprites = HashMap::<_, Sprite>::new();
    let mut names = "";
    for line in source.lines() {
        let Some(rows) = line.strip_prefix('|') else {
            names = line;
            continue;
        };
        for (name, row) in names.split(' ').zip(rows.split('|')) {
            sprites.entry(name).or_default().push(row.chars().collect());
        }
    }
    sprites
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sprite_fills_its_tile() {
        for sheet in PIXELS.iter().chain(&GLYPHS) {
            let rows = match sheet.medium {
                Medium::Pixels => sheet.height(),
                Medium::Glyphs => sheet.height() / 2,
            };
            for (name, sprite) in parse(sheet.source) {
                let widths: Vec<_> = sprite.iter().map(Vec::len).collect();
                let expected = vec![usize::from(sheet.width); usize::from(rows)];
                assert_eq!(widths, expected, "{name} at {}", sheet.width);
            }
        }
    }
}

//! A folder of sprites: the built-in one, with any of its files replaced by a player's.

use std::borrow::Cow;
use std::collections::HashMap;

use super::drawing;
use super::sheet::{Medium, Sheet};
use crate::text::Fault;

macro_rules! sheets {
    ($medium:ident, $stem:literal, $($width:literal),+) => {
        [$(Sheet::new(
            Medium::$medium,
            $width,
            include_str!(concat!("../../../assets/sprites/", $stem, $width, ".txt")),
        )),+]
    };
}

macro_rules! drawings {
    ($($name:ident)+) => {
        [$((
            stringify!($name),
            include_str!(concat!("../../../assets/sprites/", stringify!($name), ".svg")).into(),
        )),+]
    };
}

pub struct Tileset {
    /// Largest first.
    pub pixels: [Sheet; 10],
    pub glyphs: [Sheet; 5],
    drawings: HashMap<&'static str, Cow<'static, str>>,
}

impl Default for Tileset {
    fn default() -> Self {
        Self {
            pixels: sheets!(Pixels, "pixels-", 16, 12, 10, 8, 6, 5, 4, 3, 2, 1),
            glyphs: sheets!(Glyphs, "glyphs-", 8, 6, 4, 2, 1),
            drawings: HashMap::from(drawings!(
                floor table shadow dead wall wall_top wall_foot wall_side
                goal goal_under box box_on_goal ghost player_up player_side player_down
                ball face_calm face_grin face_wink face_shy face_eager face_dizzy face_sad
                arrow push wash shade dot dead_end cross star spark frame cursor
                ghost_ball hinted blamed held target
            )),
        }
    }
}

impl Tileset {
    pub(super) fn drawing(&self, name: &str) -> Option<&str> {
        self.drawings.get(name).map(AsRef::as_ref)
    }

    /// The names of the files that it is made of.
    pub fn file_names(&self) -> Vec<String> {
        let sheets = self.pixels.iter().chain(&self.glyphs).map(Sheet::file_name);
        let drawings = self.drawings.keys().map(|name| format!("{name}.svg"));
        let mut names: Vec<_> = sheets.chain(drawings).collect();
        names.sort();
        names
    }

    /// Takes this text for the file of that name. A faulty text changes nothing.
    pub fn replace(&mut self, file_name: &str, text: String) -> Result<(), Fault> {
        let mut sheets = self.pixels.iter_mut().chain(&mut self.glyphs);
        if let Some(sheet) = sheets.find(|it| it.file_name() == file_name) {
            sheet.replace(&text)?;
        } else if let Some(drawing) = self.drawings.get_mut(file_name.trim_end_matches(".svg")) {
            drawing::check(&text)?;
            *drawing = text.into();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::Sprite;
    use super::*;

    #[test]
    fn every_sheet_reads_and_has_the_pieces() {
        let tiles = Tileset::default();
        for sheet in tiles.pixels.iter().chain(&tiles.glyphs) {
            let pieces = [Sprite::Wall, Sprite::Goal, Sprite::Box, Sprite::Ball];
            assert!(pieces.iter().all(|&it| sheet.get(it).is_some()));
        }
    }
}

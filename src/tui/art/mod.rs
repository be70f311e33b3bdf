//! The colours and the sprites: those in `assets`, and a player's own in the same formats.

#[cfg(test)]
mod contrast_tests;
mod drawing;
mod ink;
mod limits;
mod palette;
mod sheet;
mod sprite;
mod tileset;

use std::rc::Rc;

pub use drawing::{Raster, RasterKey};
pub use ink::{Ink, Shade};
pub use palette::{Base, Palette, Rgb};
pub use sheet::{Medium, Sheet, SpriteRows, read_blocks};
pub use sprite::Sprite;
pub use tileset::Tileset;

pub struct Art {
    pub palette: Palette,
    pub tiles: Rc<Tileset>,
}

impl Art {
    /// The sprite in pixels, or `None` if nothing of it would show.
    pub fn rasterize(&self, key: RasterKey) -> Option<Raster> {
        let (name, pose) = key.sprite.drawing()?;
        drawing::rasterize(self.tiles.drawing(name)?, pose, key, &self.palette)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_drawing_shows_at_any_size_and_stays_in_its_tile() {
        let art = Art {
            palette: Palette::built_in(Base::Dark),
            tiles: Rc::default(),
        };
        for &sprite in Sprite::ALL.iter().filter(|it| it.drawing().is_some()) {
            for side in [9, 40] {
                let key = RasterKey::plain(sprite, Ink::Box, side);
                let raster = art.rasterize(key).unwrap_or_else(|| panic!("{sprite:?}"));
                let right = raster.left + raster.pixmap.width() as i32;
                let bottom = raster.top + raster.pixmap.height() as i32;
                assert!(right.max(bottom) <= side.into(), "{sprite:?}");
            }
        }
    }
}

//! Keeps the terminal's images in step with the frames.

use std::io;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use resvg::tiny_skia::IntRect;
use rustc_hash::{FxHashMap, FxHashSet};

use super::area::{Placement, in_pixels};
use super::kitty::Kitty;
use super::picture::Picture;
use super::sixel::Sixel;
use super::{Graphics, Protocol};
use crate::tui::art::{Art, Raster, RasterKey, Rgb};

/// Each size of tile needs sprites of its own, in the terminal's memory as in ours. A frame uses
/// far fewer than this, so starting afresh is rare.
const MOST_RASTERS: usize = 600;

/// The images of one frame.
pub struct Images {
    pub graphics: Graphics,
    pub art: Rc<Art>,
    /// The colour of the cells behind them.
    pub page: Rgb,
    pub pictures: Vec<Picture>,
}

/// It starts on a screen that has no images.
pub struct Painter {
    graphics: Graphics,
    art: Rc<Art>,
    rasters: FxHashMap<RasterKey, Option<Raster>>,
    shown: FxHashSet<Placement>,
    kitty: Kitty,
}

impl Painter {
    pub fn new(images: &Images) -> Self {
        Self {
            graphics: images.graphics,
            art: Rc::clone(&images.art),
            rasters: FxHashMap::default(),
            shown: FxHashSet::default(),
            kitty: Kitty::default(),
        }
    }

    /// If not, the screen must be cleared and a new painter take over.
    pub fn can_paint(&self, images: &Images) -> bool {
        self.graphics == images.graphics
            && Rc::ptr_eq(&self.art, &images.art)
            && self.rasters.len() <= MOST_RASTERS
    }

    /// The codes to send after those that turn the text from `shown` to `wanted`. It spoils the
    /// cells of `shown` that must be written again to wipe an image.
    pub fn paint(
        &mut self,
        images: &Images,
        shown: &mut Buffer,
        wanted: &Buffer,
    ) -> io::Result<Vec<u8>> {
        let placements = self.place(&images.pictures);
        let now: FxHashSet<_> = placements.iter().copied().collect();
        let added = placements.iter().filter(|it| !self.shown.contains(it));
        let removed = self.shown.difference(&now);
        let raster = |key| self.rasters.get(&key)?.as_ref();
        let (cell, mut codes) = (self.graphics.cell, Vec::new());
        match self.graphics.protocol {
            Protocol::Kitty => {
                // In this order, a piece that moves is never missing.
                for &placement in added {
                    self.kitty
                        .add(placement, raster(placement.key), cell, &mut codes)?;
                }
                for placement in removed {
                    self.kitty.remove(placement, &mut codes)?;
                }
            }
            Protocol::Sixel(colors) => {
                let sixel = Sixel {
                    cell,
                    colors,
                    page: images.page,
                    placements: &placements,
                    raster: &raster,
                };
                sixel.paint(added.chain(removed), shown, wanted, &mut codes)?;
            }
        }
        self.shown = now;
        Ok(codes)
    }

    /// Cuts each sprite to the windows of its picture. The lowest come first.
    fn place(&mut self, pictures: &[Picture]) -> Vec<Placement> {
        let mut placements = Vec::new();
        for picture in pictures {
            let windows = picture.windows.iter();
            let windows: Vec<_> = windows
                .filter_map(|&it| in_pixels(it, self.graphics.cell))
                .collect();
            for stamp in &picture.stamps {
                let raster = self.rasters.entry(stamp.key);
                let Some(raster) = raster.or_insert_with(|| self.art.rasterize(stamp.key)) else {
                    continue;
                };
                let (left, top) = (stamp.corner.0 + raster.left, stamp.corner.1 + raster.top);
                let whole =
                    IntRect::from_xywh(left, top, raster.pixmap.width(), raster.pixmap.height());
                let clip = |&window| Placement::clipped(stamp.key, stamp.depth, whole?, window);
                placements.extend(windows.iter().filter_map(clip));
            }
        }
        placements
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use sixel_image::{SixelColor, SixelImage};

    use super::super::Stamp;
    use super::*;
    use crate::tui::art::{Base, Ink, Palette, Sprite};

    const CELL: (u16, u16) = (7, 15);
    const AREA: Rect = Rect::new(0, 0, 12, 4);

    /// Lays the sixel of a frame with a box at this place over a screen, which holds each pixel's
    /// red in percent.
    fn paint(corner: (i32, i32), art: &Rc<Art>, painter: &mut Option<Painter>, screen: &mut [u8]) {
        let stamp = |sprite, ink, side, corner| Stamp {
            key: RasterKey::plain(sprite, ink, side),
            corner,
            depth: 0,
        };
        let images = Images {
            graphics: Graphics {
                protocol: Protocol::Sixel(256),
                cell: CELL,
            },
            art: Rc::clone(art),
            page: [0; 3],
            pictures: vec![Picture {
                windows: vec![AREA],
                stamps: vec![
                    stamp(Sprite::Floor, Ink::Floor, 100, (-5, -5)),
                    stamp(Sprite::Box, Ink::Box, 25, corner),
                ],
            }],
        };
        let painter = painter.get_or_insert_with(|| Painter::new(&images));
        let codes = painter.paint(&images, &mut Buffer::empty(AREA), &Buffer::empty(AREA));
        for patch in String::from_utf8(codes.unwrap())
            .unwrap()
            .split("\x1b[")
            .skip(1)
        {
            let (place, sixel) = patch.split_once('H').unwrap();
            let (row, column) = place.split_once(';').unwrap();
            let [top, left] = [(row, CELL.1), (column, CELL.0)]
                .map(|(place, side)| (place.parse::<usize>().unwrap() - 1) * usize::from(side));
            let image = SixelImage::new(sixel.as_bytes()).unwrap();
            for (row, y) in image.pixels.iter().zip(top..) {
                for (pixel, x) in row.iter().zip(left..).filter(|it| it.0.on) {
                    let SixelColor::Rgb(red, ..) = image.color_registers[&pixel.color] else {
                        panic!("a colour that is not RGB");
                    };
                    screen[y * usize::from(AREA.width * CELL.0) + x] = red;
                }
            }
        }
    }

    #[test]
    fn sixel_patches_add_up_to_the_picture_that_would_be_sent_whole() {
        let art = Rc::new(Art {
            palette: Palette::built_in(Base::Dark),
            tiles: Rc::default(),
        });
        let blank = vec![0; AREA.area() as usize * usize::from(CELL.0 * CELL.1)];
        let (mut painter, mut patched) = (None, blank.clone());
        for corner in [(3, 4), (28, 4), (30, 29), (70, 50), (-10, -10)] {
            let mut whole = blank.clone();
            paint(corner, &art, &mut None, &mut whole);
            paint(corner, &art, &mut painter, &mut patched);
            // Each patch has a palette of its own. The box is far redder than the floor.
            let gaps = whole.iter().zip(&patched).map(|(a, b)| a.abs_diff(*b));
            assert!(
                gaps.max() < Some(30) && whole.iter().max() > Some(&78),
                "{corner:?}"
            );
        }
    }
}

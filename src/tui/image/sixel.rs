//! Sixel. The terminal keeps no sprites, so each cell that changes is composed here and sent as
//! pixels. Text that is written to a cell wipes its pixels.

use std::cmp::Reverse;
use std::io::{self, Write};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use resvg::tiny_skia::IntRect;
use rustc_hash::FxHashMap;
use sixel_image::{Pixel, SixelColor, SixelImage};

use super::area::{Placement, in_pixels, rectangles};
use crate::tui::art::{Raster, RasterKey, Rgb};
use crate::tui::frame::UNKNOWN_CELL;

/// The longest side of one image, in pixels. xterm cuts off any beyond 1000, and a smaller image
/// has fewer colours to choose between.
const LONGEST_SIDE: u16 = 640;
/// A colour on more than one in this many pixels is a flat part of the art, and is kept exactly,
/// or the patches of one floor would not match.
const FLAT_SHARE: usize = 150;
/// Any other colour is kept only if it is further than this from those that are. Each colour is one
/// more pass over the rows that have it, so this weighs smooth edges against bytes.
const COLOR_GAP: u32 = 36;

type Rgba = [u8; 4];

/// One frame.
pub struct Sixel<'a> {
    pub cell: (u16, u16),
    pub colors: u16,
    pub page: Rgb,
    /// The lowest first.
    pub placements: &'a [Placement],
    pub raster: &'a dyn Fn(RasterKey) -> Option<&'a Raster>,
}

impl Sixel<'_> {
    pub fn paint<'b>(
        &self,
        changed: impl Iterator<Item = &'b Placement>,
        shown: &mut Buffer,
        wanted: &Buffer,
        codes: &mut Vec<u8>,
    ) -> io::Result<()> {
        let is_changed = self.cells_under(changed, wanted);
        let is_covered = self.cells_under(self.placements.iter(), wanted);
        for (index, cell) in shown.content.iter_mut().enumerate() {
            if is_changed[index] && !is_covered[index] {
                *cell = UNKNOWN_CELL;
            }
        }
        let stale = rectangles(wanted.area, |at| {
            let index = wanted.index_of(at.x, at.y);
            is_covered[index] && (is_changed[index] || shown[at] != wanted[at])
        });
        let mut patches = stale.into_iter().flat_map(|cells| self.split(cells));
        patches.try_for_each(|cells| self.send(cells, codes))
    }

    /// For each cell of the screen, whether one of these touches it.
    fn cells_under<'b>(
        &self,
        placements: impl Iterator<Item = &'b Placement>,
        screen: &Buffer,
    ) -> Vec<bool> {
        let mut is_under = vec![false; screen.content.len()];
        for row in placements.flat_map(|it| it.cells(self.cell).rows()) {
            is_under[screen.index_of(row.x, row.y)..][..row.width.into()].fill(true);
        }
        is_under
    }

    fn split(&self, cells: Rect) -> impl Iterator<Item = Rect> + use<> {
        let [columns, rows] = [self.cell.0, self.cell.1].map(|side| (LONGEST_SIDE / side).max(1));
        let tops = (cells.top()..cells.bottom()).step_by(rows.into());
        tops.flat_map(move |y| {
            let lefts = (cells.left()..cells.right()).step_by(columns.into());
            lefts.map(move |x| Rect::new(x, y, columns, rows).intersection(cells))
        })
    }

    fn send(&self, cells: Rect, codes: &mut Vec<u8>) -> io::Result<()> {
        let Some(patch) = in_pixels(cells, self.cell) else {
            return Ok(());
        };
        let pixels = self.compose(patch);
        let palette = palette(&pixels, self.colors.into());
        let image = encode(&pixels, patch, &palette).map_err(io::Error::other)?;
        write!(codes, "\x1b[{};{}H{image}", cells.y + 1, cells.x + 1)
    }

    fn compose(&self, patch: IntRect) -> Vec<Rgba> {
        let [red, green, blue] = self.page;
        let width = patch.width() as usize;
        let mut pixels = vec![[red, green, blue, u8::MAX]; width * patch.height() as usize];
        for placement in self.placements {
            let part = placement.pixels().and_then(|it| it.intersect(&patch));
            let Some((part, raster)) =
                part.and_then(|it| Some((it, (self.raster)(placement.key)?)))
            else {
                continue;
            };
            let sprite = raster.pixmap.data().as_chunks().0;
            let from_x = placement.source.0 + part.x() as u32 - placement.screen[0];
            let from_y = placement.source.1 + part.y() as u32 - placement.screen[1];
            let (to_x, to_y) = (part.x() - patch.x(), part.y() - patch.y());
            for row in 0..part.height() {
                let from = &sprite[((from_y + row) * raster.pixmap.width() + from_x) as usize..];
                let to = &mut pixels[(to_y as usize + row as usize) * width + to_x as usize..];
                let pairs = to.iter_mut().zip(from).take(part.width() as usize);
                pairs.for_each(|(below, &above)| blend(below, above));
            }
        }
        pixels
    }
}

/// `above` is premultiplied by its opacity.
fn blend(below: &mut Rgba, above: Rgba) {
    let clear = u16::from(u8::MAX - above[3]);
    for (below, above) in below.iter_mut().zip(above) {
        *below = above + (u16::from(*below) * clear / 255) as u8;
    }
}

/// The image's codes, with each pixel in the nearest colour of the palette.
fn encode(pixels: &[Rgba], patch: IntRect, palette: &[Rgba]) -> Result<String, &'static str> {
    // The library takes an image's header only by reading one: square pixels, and this size.
    let header = format!("\x1bP9;1q\"1;1;{};{}?\x1b\\", patch.width(), patch.height());
    let mut image = SixelImage::new(header.as_bytes())?;
    let percent = |value: u8| ((u16::from(value) * 100 + 127) / 255) as u8;
    let colors = palette.iter().map(|color| color.map(percent));
    let colors = colors.map(|[red, green, blue, _]| SixelColor::Rgb(red, green, blue));
    image.color_registers = (0..).zip(colors).collect();

    let mut registers = FxHashMap::default();
    let mut pixel = |color: &Rgba| {
        let nearest = || (0..palette.len()).min_by_key(|&it| squared_gap(palette[it], *color));
        let color = registers.entry(*color).or_insert_with(nearest).unwrap_or(0) as u16;
        Pixel { on: true, color }
    };
    let rows = pixels.chunks(patch.width() as usize);
    image.pixels = Vec::from_iter(rows.map(|row| row.iter().map(&mut pixel).collect()));
    Ok(image.serialize())
}

fn squared_gap(a: Rgba, b: Rgba) -> u32 {
    let gaps = a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)));
    gaps.map(|gap| gap * gap).sum()
}

/// The commonest colours, less those that another can stand in for.
fn palette(pixels: &[Rgba], most: usize) -> Vec<Rgba> {
    let mut counts = FxHashMap::<Rgba, usize>::default();
    for run in pixels.chunk_by(|a, b| a == b) {
        *counts.entry(run[0]).or_default() += run.len();
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_unstable_by_key(|&(color, count)| (Reverse(count), color));
    let mut gap = COLOR_GAP;
    loop {
        let mut kept: Vec<Rgba> = Vec::new();
        for &(color, count) in &counts {
            let is_far = |&other: &Rgba| squared_gap(color, other) > gap * gap;
            let is_flat = count * FLAT_SHARE > pixels.len() && kept.len() < most / 2;
            if is_flat || kept.iter().all(is_far) {
                kept.push(color);
            }
        }
        if kept.len() <= most {
            return kept;
        }
        gap += gap / 4;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flat_colours_stay_exact_and_a_rare_one_that_stands_out_is_kept() {
        let mut pixels = [[[40, 45, 66, 255]; 900], [[42, 47, 68, 255]; 900]].concat();
        pixels.extend((0..100).map(|step| [44 + step, 50, 70, 255]));
        pixels.push([255; 4]);
        for most in [4, 16, 255] {
            let kept = palette(&pixels, most);
            assert!(kept.len() <= most.min(8));
            assert_eq!(kept[..2], [[40, 45, 66, 255], [42, 47, 68, 255]]);
            assert!(kept.contains(&[255; 4]));
        }
    }
}

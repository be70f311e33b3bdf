//! Kitty's graphics protocol. A sprite is sent once, and then placed for a few bytes.
//!
//! Every command but the query has `q=2`, so that the terminal does not answer it.

use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use rustc_hash::FxHashMap;

use super::area::Placement;
use crate::tui::art::{Raster, RasterKey};

/// Offers an image of one pixel, which the terminal checks but does not keep.
pub const QUERY: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
/// Deletes the images on this screen, and frees their memory.
pub const DELETE_ALL: &str = "\x1b_Ga=d,d=A,q=2\x1b\\";
/// Far from the small numbers that other programs give their images.
const FIRST_IMAGE: usize = 0x46_4c00;
/// The protocol's limit for one command.
const CHUNK_BYTES: usize = 4096;

/// The numbers by which the terminal knows the images and their placements.
#[derive(Default)]
pub struct Kitty {
    images: FxHashMap<RasterKey, usize>,
    placements: FxHashMap<Placement, u32>,
    last_placement: u32,
}

impl Kitty {
    pub fn add(
        &mut self,
        placement: Placement,
        raster: Option<&Raster>,
        cell: (u16, u16),
        codes: &mut Vec<u8>,
    ) -> io::Result<()> {
        let Some(raster) = raster.filter(|_| !self.placements.contains_key(&placement)) else {
            return Ok(());
        };
        let fresh = FIRST_IMAGE + self.images.len();
        let image = *self.images.entry(placement.key).or_insert(fresh);
        if image == fresh {
            upload(image, raster, codes)?;
        }
        let number = self.last_placement.checked_add(1).unwrap_or(1);
        self.last_placement = number;
        self.placements.insert(placement, number);

        let [left, top, width, height] = placement.screen;
        let (across, down) = (u32::from(cell.0), u32::from(cell.1));
        write!(codes, "\x1b[{};{}H", top / down + 1, left / across + 1)?;
        write!(
            codes,
            "\x1b_Ga=p,i={image},p={number},z={}",
            placement.depth
        )?;
        write!(codes, ",X={},Y={}", left % across, top % down)?;
        if (width, height) != (raster.pixmap.width(), raster.pixmap.height()) {
            let (x, y) = placement.source;
            write!(codes, ",x={x},y={y},w={width},h={height}")?;
        }
        // `C=1` leaves the cursor where it is, so nothing can scroll.
        write!(codes, ",C=1,q=2\x1b\\")
    }

    pub fn remove(&mut self, placement: &Placement, codes: &mut Vec<u8>) -> io::Result<()> {
        match self
            .images
            .get(&placement.key)
            .zip(self.placements.remove(placement))
        {
            Some((image, number)) => write!(codes, "\x1b_Ga=d,d=i,i={image},p={number},q=2\x1b\\"),
            None => Ok(()),
        }
    }
}

fn upload(image: usize, raster: &Raster, codes: &mut Vec<u8>) -> io::Result<()> {
    let text = BASE64.encode(raster.pixmap.encode_png().map_err(io::Error::other)?);
    let mut chunks = text.as_bytes().chunks(CHUNK_BYTES).peekable();
    let mut keys = format!("a=t,f=100,i={image},");
    while let Some(chunk) = chunks.next() {
        write!(
            codes,
            "\x1b_G{keys}q=2,m={};",
            u8::from(chunks.peek().is_some())
        )?;
        codes.write_all(chunk)?;
        codes.write_all(b"\x1b\\")?;
        keys.clear();
    }
    Ok(())
}

//! Real images, by kitty's graphics protocol or by sixel.
//!
//! A board that is drawn as an image leaves a [`Picture`] and fills its cells with a placeholder.
//! Whatever is then written over those cells hides the picture there, so a pop-up needs to know
//! nothing of images. The [`Painter`] sends what has changed since the last frame.

mod area;
mod kitty;
mod painter;
mod picture;
mod sixel;

pub use kitty::{DELETE_ALL as DELETE_KITTY_IMAGES, QUERY as KITTY_QUERY};
pub use painter::{Images, Painter};
pub use picture::{Pictures, Stamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Protocol {
    Kitty,
    /// With this many colours to an image.
    Sixel(u16),
}

/// How a terminal shows images.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Graphics {
    pub protocol: Protocol,
    /// A character cell's width and height, in pixels.
    pub cell: (u16, u16),
}

impl Graphics {
    /// Whether a sprite can move without its pixels being sent again.
    pub fn can_slide(self) -> bool {
        self.protocol == Protocol::Kitty
    }
}

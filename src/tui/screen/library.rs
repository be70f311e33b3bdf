//! Every collection that the player has, with their progress in it.

use super::Screen;
use super::open::Open;
use crate::tui::context::Context;

pub fn open(context: &Context) -> Box<dyn Screen> {
    Box::new(Open::new(context))
}

//! A level's picture at whatever size there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::collection::{AnyLevel, with_level};
use crate::play::History;
use crate::tui::board::Viewport;
use crate::tui::context::Context;
use crate::tui::game::{Moment, Playable};

/// Draws the level as the player would find it: with their game in progress, if there is one.
pub fn preview(level: &AnyLevel, area: Rect, buffer: &mut Buffer, context: &Context) {
    with_level!(level, |level| draw(level, area, buffer, context));
}

fn draw<G: Playable>(level: &G, area: Rect, buffer: &mut Buffer, context: &Context) {
    let saved = context.progress.game(level);
    let history = saved.unwrap_or_else(|| History::new(level.clone()));
    let moment = Moment {
        level,
        position: history.position(),
        played: history.played(),
        moving: None,
        marks: Vec::new(),
        pointer: None,
        dead_squares: None,
        has_ghosts: false,
    };
    Viewport::preview().draw(&G::scene(moment), area, buffer, &context.theme);
}

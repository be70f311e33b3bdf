//! A level's picture at whatever size there is room for.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use crate::collection::{AnyLevel, with_level};
use crate::play::History;
use crate::tui::context::Context;
use crate::tui::game::{BoardView, Playable};
use crate::tui::widget::{self, fit, take_bottom, take_top};

/// A blank row, and four of words.
const CAPTION_ROWS: u16 = 5;

/// Draws the level as the player would find it: with their game in progress, if there is one.
pub fn preview(level: &AnyLevel, area: Rect, buffer: &mut Buffer, context: &Context) {
    with_level!(level, |level| draw(level, area, buffer, context));
}

/// The same, with centred lines below it that are cut to fit.
pub fn captioned(
    level: Option<&AnyLevel>,
    caption: impl Iterator<Item = (String, Style)>,
    mut area: Rect,
    buffer: &mut Buffer,
    context: &Context,
) {
    let mut foot = take_bottom(&mut area, CAPTION_ROWS);
    take_top(&mut foot, 1);
    if let Some(level) = level {
        preview(level, area, buffer, context);
    }
    let cut = |text: String| fit(&text, area.width.into()).trim_end().to_owned();
    let lines = caption.map(|(text, style)| Line::styled(cut(text), style).centered());
    widget::write(lines, foot, buffer);
}

fn draw<G: Playable>(level: &G, area: Rect, buffer: &mut Buffer, context: &Context) {
    let saved = context.progress.game(level);
    let history = saved.unwrap_or_else(|| History::new(level.clone()));
    BoardView::new(level).draw_preview(&history, area, buffer, &context.theme);
}

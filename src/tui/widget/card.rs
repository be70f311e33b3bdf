//! A large word and a few sentences, on a panel laid over whatever is there.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::{Banner, Note, centered, clear, wrap, write};
use crate::tui::theme::Theme;

/// A comfortable measure for centred text.
const WIDEST: u16 = 56;
const PADDING: Margin = Margin::new(3, 1);

/// The contents of a card that is at most this wide.
pub fn lines(banner: Banner, notes: &[Note], width: u16, theme: &Theme) -> Vec<Line<'static>> {
    let width = width.saturating_sub(2 * PADDING.horizontal).min(WIDEST);
    let mut lines = banner.lines(width, theme);
    for note in notes {
        let paragraph = wrap(&note.text, width, theme.ink(note.ink));
        lines.extend(paragraph.into_iter().map(Line::centered));
    }
    lines
}

/// Draws a card in the middle of the area.
pub fn draw(lines: Vec<Line>, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    let height = lines.len() as u16 + 2 * PADDING.vertical;
    let place = centered(area, width + 2 * PADDING.horizontal, height);
    clear(place, buffer, theme.panel());
    let border = Block::bordered().border_type(BorderType::Rounded);
    border.border_style(theme.faint()).render(place, buffer);
    write(lines, place.inner(PADDING), buffer);
}

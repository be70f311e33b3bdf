//! A figure with its name, as one line.

use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use crate::tui::theme::Theme;
use crate::tui::widget::fit;

/// The name at the left of this many columns, and the value at the right.
pub fn labelled(name: &str, value: String, width: u16, theme: &Theme) -> Line<'static> {
    let room = usize::from(width).saturating_sub(value.width());
    Line::from_iter([
        Span::styled(fit(name, room), theme.faint()),
        Span::styled(value, theme.strong()),
    ])
}

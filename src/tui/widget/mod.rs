//! The parts that screens are built from.

mod banner;
pub mod card;
mod field;
mod footer;
mod hud;
mod list;
mod note;
mod notices;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

pub use banner::Banner;
pub use field::TextField;
pub use footer::Footer;
pub use hud::{Gauge, Hud};
pub use list::{Click, List};
#[cfg(test)]
pub use note::BEFORE_SIGN;
pub use note::Note;
pub use notices::Notices;

use super::theme::Theme;

/// Cuts rows off the top of an area.
pub fn take_top(area: &mut Rect, rows: u16) -> Rect {
    let height = rows.min(area.height);
    let taken = Rect { height, ..*area };
    area.y += height;
    area.height -= height;
    taken
}

pub fn take_bottom(area: &mut Rect, rows: u16) -> Rect {
    let mut taken = *area;
    *area = take_top(&mut taken, area.height.saturating_sub(rows));
    taken
}

pub fn take_left(area: &mut Rect, columns: u16) -> Rect {
    let width = columns.min(area.width);
    let taken = Rect { width, ..*area };
    area.x += width;
    area.width -= width;
    taken
}

/// The middle of an area, at most this large.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let x = area.x + (area.width - width) / 2;
    Rect::new(x, area.y + (area.height - height) / 2, width, height)
}

/// Paints over whatever is in the area.
pub fn clear(area: Rect, buffer: &mut Buffer, style: Style) {
    for position in area.positions() {
        buffer[position].reset();
    }
    buffer.set_style(area, style);
}

/// Writes lines from the top of an area, as many as fit.
pub fn write<'a>(lines: impl IntoIterator<Item = Line<'a>>, area: Rect, buffer: &mut Buffer) {
    for (row, line) in area.rows().zip(lines) {
        line.render(row, buffer);
    }
}

pub fn wrap(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    let lines = textwrap::wrap(text, usize::from(width.max(1)));
    let styled = |line| Line::from(Span::styled(String::from(line), style));
    lines.into_iter().map(styled).collect()
}

/// The text in exactly this many columns: padded, or cut with an ellipsis.
pub fn fit(text: &str, width: usize) -> String {
    let mut fitted = String::new();
    if text.width() <= width {
        fitted += text;
    } else if width > 0 {
        let span = Span::raw(text);
        let mut room = width - 1;
        fitted.extend(span.styled_graphemes(Style::new()).map_while(|sign| {
            room = room.checked_sub(sign.symbol.width())?;
            Some(sign.symbol)
        }));
        fitted.push('…');
    }
    let padding = width.saturating_sub(fitted.width());
    fitted + &" ".repeat(padding)
}

/// The name at the left of this many columns, and the value at the right.
pub fn spread<'a>(name: Span, value: impl Into<Line<'a>>, width: usize) -> Line<'a> {
    let mut line = value.into();
    let fitted = fit(&name.content, width.saturating_sub(line.width()));
    line.spans.insert(0, Span::styled(fitted, name.style));
    line
}

/// A figure with its name.
pub fn labelled(name: &str, value: String, width: u16, theme: &Theme) -> Line<'static> {
    let value = Span::styled(value, theme.strong());
    spread(Span::styled(name, theme.faint()), value, width.into())
}

/// Draws the bar that says where the player is, as in `Tutorial › First push`, and takes its row
/// from the area. The last name is cut last. The aside is faint, unless it has a colour of its own.
pub fn header<'a>(
    path: &[&str],
    aside: impl Into<Line<'a>>,
    area: &mut Rect,
    buffer: &mut Buffer,
    theme: &Theme,
) {
    let aside = aside.into().style(theme.faint());
    let mut bar = take_top(area, 1);
    buffer.set_style(bar, theme.panel());
    take_left(&mut bar, 1);
    let aside_width = aside.width() as u16 + 1;
    let names = take_left(&mut { bar }, bar.width.saturating_sub(aside_width + 1));
    take_left(&mut bar, names.width + 1);
    aside.render(bar, buffer);

    let Some((last, earlier)) = path.split_last() else {
        return;
    };
    let room = usize::from(names.width);
    let trail: String = earlier.iter().flat_map(|&name| [name, " › "]).collect();
    let spare = room.saturating_sub(last.width()).min(trail.width());
    let trail = match spare {
        _ if spare == trail.width() => trail,
        0..8 => String::new(),
        _ => fit(&trail, spare - 3) + " › ",
    };
    let last = fit(last, room - trail.width().min(room));
    let spans = [
        Span::styled(trail, theme.faint()),
        Span::styled(last, theme.strong()),
    ];
    Line::from_iter(spans).render(names, buffer);
}

pub fn capitalized(text: &str) -> String {
    let mut signs = text.chars();
    let initial = signs.next().into_iter().flat_map(char::to_uppercase);
    initial.chain(signs).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitted_text_has_its_width_in_any_script() {
        for text in ["plain title", "推箱子的第一关", "🧩 puzzle 👩‍👩‍👧 ❤️❤️❤️", ""]
        {
            for width in 0..20 {
                assert_eq!(fit(text, width).width(), width, "{text} in {width}");
            }
        }
    }
}

//! The codes that turn one screenful into the next.
//!
//! ratatui's backend would send even the 16 basic colours in the form of the 256, which a terminal
//! that has only the 16 may not know.

use std::io::{self, Write};

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};

/// Stands for a cell that may show anything, so that the next frame writes it.
pub const UNKNOWN_CELL: Cell = Cell::new("\u{fffd}");

/// Nothing in the game blinks, so these two are free to say which cell should have the terminal's
/// cursor. As part of a cell's style, they go wherever it is drawn and vanish if it is covered.
pub const CARET: Modifier = Modifier::RAPID_BLINK;
pub const CHOICE: Modifier = Modifier::SLOW_BLINK;

const MODIFIERS: [(Modifier, u8); 5] = [
    (Modifier::BOLD, 1),
    (Modifier::DIM, 2),
    (Modifier::ITALIC, 3),
    (Modifier::UNDERLINED, 4),
    (Modifier::REVERSED, 7),
];
const FOREGROUND: u8 = 30;
const BACKGROUND: u8 = 40;

/// Where the frame wants the terminal's cursor. This removes the requests from its cells.
pub fn take_cursor(frame: &mut Buffer) -> Option<Position> {
    let first = |request| {
        frame
            .content
            .iter()
            .position(|it| it.modifier.contains(request))
    };
    let index = first(CARET).or_else(|| first(CHOICE));
    frame
        .content
        .iter_mut()
        .for_each(|it| it.modifier -= CARET | CHOICE);
    index.map(|it| frame.pos_of(it).into())
}

/// Starts from the terminal's default style, and returns to it.
pub fn write_changes(shown: &Buffer, wanted: &Buffer, codes: &mut impl Write) -> io::Result<()> {
    let (mut style, mut cursor) = (&Cell::EMPTY, None);
    for (column, row, cell) in shown.diff_iter(wanted) {
        if cursor != Some((column, row)) {
            write!(codes, "\x1b[{};{}H", row + 1, column + 1)?;
        }
        // After a wide character the next cell is two further on, so the cursor is placed afresh.
        cursor = Some((column + 1, row));
        write_style(style, cell, codes)?;
        style = cell;
        codes.write_all(cell.symbol().as_bytes())?;
    }
    write_style(style, &Cell::EMPTY, codes)
}

fn write_style(from: &Cell, to: &Cell, codes: &mut impl Write) -> io::Result<()> {
    // The Linux console makes a bright colour by turning bold on, and only a reset turns it off.
    let leaves_bright = from.fg != to.fg && matches!(from.fg, Color::Indexed(8..16));
    let resets = from.modifier != to.modifier || leaves_bright;
    if resets {
        write!(codes, "\x1b[0")?;
        for (_, code) in MODIFIERS.iter().filter(|it| to.modifier.contains(it.0)) {
            write!(codes, ";{code}")?;
        }
        write!(codes, "m")?;
    }
    // The colours have a code of their own. Two take ten parameters, and mlterm misreads any more.
    let mut separator = "\x1b[";
    let from = if resets { &Cell::EMPTY } else { from };
    for (base, old, new) in [(FOREGROUND, from.fg, to.fg), (BACKGROUND, from.bg, to.bg)] {
        if old != new {
            codes.write_all(separator.as_bytes())?;
            write_color(base, new, codes)?;
            separator = ";";
        }
    }
    match separator {
        ";" => codes.write_all(b"m"),
        _ => Ok(()),
    }
}

fn write_color(base: u8, color: Color, codes: &mut impl Write) -> io::Result<()> {
    match color {
        Color::Indexed(index @ ..8) => write!(codes, "{}", base + index),
        Color::Indexed(index @ ..16) => write!(codes, "{}", base + 60 + index - 8),
        Color::Indexed(index) => write!(codes, "{};5;{index}", base + 8),
        Color::Rgb(red, green, blue) => write!(codes, "{};2;{red};{green};{blue}", base + 8),
        // Themes name no other colour but the terminal's default.
        _ => write!(codes, "{}", base + 9),
    }
}

#[cfg(test)]
mod tests {
    use ratatui::layout::Rect;
    use ratatui::style::Style;

    use super::*;

    #[test]
    fn only_changes_are_sent_and_each_colour_in_its_simplest_form() {
        let blank = Buffer::empty(Rect::new(0, 0, 8, 2));
        let mut wanted = blank.clone();
        let colors = |fg, bg| Style::new().fg(Color::Indexed(fg)).bg(Color::Indexed(bg));
        wanted.set_string(1, 0, "ab", colors(11, 4));
        wanted.set_string(3, 0, "c", colors(3, 4));
        wanted.set_string(4, 0, "d", colors(208, 8));
        wanted.set_string(0, 1, "箱e", Style::new().fg(Color::Rgb(1, 2, 3)).bold());
        let codes = |shown| {
            let mut codes = Vec::new();
            write_changes(shown, &wanted, &mut codes).unwrap();
            String::from_utf8(codes).unwrap().replace("\x1b[", "~")
        };
        assert_eq!(
            codes(&blank),
            "~1;2H~93;44mab~0m~33;44mc~38;5;208;100md~2;1H~0;1m~38;2;1;2;3m箱~2;3He~0m"
        );
        assert_eq!(codes(&wanted), "");
    }

    #[test]
    fn no_code_has_more_than_ten_parameters() {
        let blank = Buffer::empty(Rect::new(0, 0, 1, 1));
        let (mut wanted, mut codes) = (blank.clone(), Vec::new());
        let style = Style::new().fg(Color::Rgb(1, 2, 3)).bg(Color::Rgb(4, 5, 6));
        wanted.set_string(0, 0, "a", style.add_modifier(Modifier::all()));
        write_changes(&blank, &wanted, &mut codes).unwrap();
        let codes = String::from_utf8(codes).unwrap();
        assert_eq!(
            codes.split('\x1b').map(|it| it.split(';').count()).max(),
            Some(10)
        );
    }

    #[test]
    fn the_cursor_goes_to_a_caret_before_a_choice() {
        let mut frame = Buffer::empty(Rect::new(0, 0, 4, 3));
        frame.set_style(Rect::new(1, 1, 3, 1), CHOICE);
        assert_eq!(take_cursor(&mut frame.clone()), Some(Position::new(1, 1)));
        frame[(2, 2)].set_style(CARET);
        assert_eq!(take_cursor(&mut frame), Some(Position::new(2, 2)));
        assert_eq!(frame, Buffer::empty(frame.area));
    }
}

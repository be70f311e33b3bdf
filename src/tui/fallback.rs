//! Stand-ins for the characters and colours that a terminal cannot show.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::capabilities::Charset;

/// The game's own signs. Each line of the file has a stand-in, a space, and the signs that it is for.
static PLAIN_SIGNS: LazyLock<BTreeMap<char, char>> = LazyLock::new(|| {
    let lines = include_str!("../../assets/themes/ascii.txt").lines();
    let pairs = lines.flat_map(|line| {
        let plain = char::from(line.as_bytes()[0]);
        line.chars().skip(2).map(move |sign| (sign, plain))
    });
    pairs.collect()
});

const BLACK: Color = Color::Indexed(0);
const BLUE: Color = Color::Indexed(4);
const WHITE: Color = Color::Indexed(15);

/// Puts ASCII in place of the game's signs, and of any text from a file that is beyond `charset`.
/// Everything keeps its width, so nothing moves.
pub fn replace_characters(buffer: &mut Buffer, charset: Charset) {
    let columns = usize::from(buffer.area.width).max(1);
    for row in buffer.content.chunks_mut(columns) {
        for column in 0..row.len() {
            let symbol = row[column].symbol();
            if symbol.is_ascii() {
                continue;
            }
            let (sign, width) = (symbol.chars().next().unwrap_or_default(), symbol.width());
            let plain = match (PLAIN_SIGNS.get(&sign), charset, width) {
                (Some(&plain), _, 1) => plain,
                (.., 1) if sign.is_whitespace() => ' ',
                (_, Charset::Unicode, _) | (_, Charset::AsciiAndWide, 2) => continue,
                (.., 1) => nearest_letter(sign),
                _ => '?',
            };
            let cell = row[column].set_char(plain).clone();
            let covered = row[column..].iter_mut().take(width);
            covered.for_each(|it| it.clone_from(&cell));
        }
    }
}

/// As `e` for `é`, and `b` for `б`.
fn nearest_letter(sign: char) -> char {
    let spelling = deunicode::deunicode_char(sign).unwrap_or_default();
    let first = spelling.chars().find(|it| !it.is_ascii_control());
    first.unwrap_or('?')
}

/// Keeps a cell in the 16 colours readable on the Linux console, where a background is never
/// bright, bold brightens the text, and an underline is a colour in place of the text's own.
pub fn fit_linux_console(cell: &mut Cell) {
    if cell.modifier.contains(Modifier::REVERSED) {
        (cell.fg, cell.bg) = (cell.bg, cell.fg);
    }
    cell.modifier -= Modifier::REVERSED | Modifier::UNDERLINED | Modifier::DIM | Modifier::ITALIC;
    cell.bg = match cell.bg {
        // Dimmed, this grey would be the black of the page.
        Color::Indexed(8) => BLUE,
        Color::Indexed(index) => Color::Indexed(index % 8),
        other => other,
    };
    if cell.fg == cell.bg {
        cell.fg = WHITE;
    }
}

/// Many terminals brighten bold text in the 16 colours, which would turn black to grey.
pub fn keep_black(cell: &mut Cell) {
    if cell.fg == BLACK {
        cell.modifier -= Modifier::BOLD;
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    fn shown(text: &str, charset: Charset) -> Buffer {
        let mut buffer = Buffer::with_lines([text]);
        replace_characters(&mut buffer, charset);
        buffer
    }

    #[test]
    fn a_title_keeps_its_width_and_what_the_terminal_can_show() {
        for (charset, text) in [
            (Charset::Unicode, "> Café e\u{301} Дом 箱🧩!"),
            (Charset::AsciiAndWide, "> Cafe e Dom 箱🧩!"),
            (Charset::Ascii, "> Cafe e Dom ????!"),
        ] {
            let title = shown("› Café e\u{301} Дом 箱🧩!", charset);
            assert_eq!(title, Buffer::with_lines([text]));
        }
    }

    #[test]
    fn the_browsers_marks_stay_apart() {
        assert_eq!(
            shown("★✓+!·", Charset::Ascii),
            Buffer::with_lines(["*v+!."])
        );
    }

    #[test]
    fn on_the_linux_console_any_text_differs_from_its_background() {
        for (fg, bg) in (0..16).flat_map(|fg| (0..16).map(move |bg| (fg, bg))) {
            let style = Style::new().fg(Color::Indexed(fg)).bg(Color::Indexed(bg));
            for style in [style, style.reversed().underlined()] {
                let mut cell = Cell::EMPTY;
                fit_linux_console(cell.set_style(style));
                assert!(matches!(cell.bg, Color::Indexed(..8)) && cell.fg != cell.bg);
                assert!(cell.modifier.is_empty());
            }
        }
    }
}

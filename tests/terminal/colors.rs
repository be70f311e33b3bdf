//! The game sends only the colours that the terminal has.

use vt100::Color;

use crate::{Home, ROOM};

/// The colours of every cell on the first screen, and whether any is bold.
fn colors(variables: &[(&str, &str)]) -> (Vec<Color>, bool) {
    let home = Home::new(ROOM);
    let game = home.play_with(variables);
    let places = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let cells = places.filter_map(|(row, column)| game.screen().cell(row, column));
    let colors = cells
        .clone()
        .flat_map(|cell| [cell.fgcolor(), cell.bgcolor()]);
    (colors.collect(), { cells }.any(vt100::Cell::bold))
}

#[test]
fn the_depth_follows_the_terminal() {
    let uses = |variable, wanted: fn(&Color) -> bool| {
        let (mut colors, _) = colors(&[variable]);
        colors.retain(|&color| color != Color::Default);
        assert!(
            !colors.is_empty() && colors.iter().all(wanted),
            "{variable:?}"
        );
    };
    uses(("COLORTERM", "truecolor"), |it| {
        matches!(it, Color::Rgb(..))
    });
    uses(("TERM", "xterm-256color"), |it| {
        matches!(it, Color::Idx(16..))
    });
    uses(("TERM", "xterm"), |it| matches!(it, Color::Idx(..16)));
}

#[test]
fn gnu_screen_gets_no_true_colour() {
    let (colors, _) = colors(&[("STY", "1.pts-0.host"), ("COLORTERM", "truecolor")]);
    assert!(colors.iter().all(|it| matches!(it, Color::Idx(16..))));
}

#[test]
fn the_linux_console_gets_plain_codes_and_walls_that_show() {
    let home = Home::new(ROOM);
    let game = home.play_with(&[("TERM", "linux"), ("COLORTERM", "truecolor")]);
    assert!(!game.has_sent("8;5;") && game.transcript.is_ascii());
    let places = (0..24).flat_map(|row| (0..80).map(move |column| (row, column)));
    let cells = places.filter_map(|(row, column)| game.screen().cell(row, column));
    let mut walls = cells.clone().filter(|it| it.contents() == "#").peekable();
    assert!(walls.peek().is_some() && walls.all(|it| it.bgcolor() == Color::Idx(4)));
    assert!({ cells }.all(|it| !matches!(it.bgcolor(), Color::Idx(8..))));
}

#[test]
fn no_color_means_none_but_keeps_bold() {
    let (colors, bold) = colors(&[("NO_COLOR", "1"), ("COLORTERM", "truecolor")]);
    assert!(bold && colors.iter().all(|&color| color == Color::Default));
}

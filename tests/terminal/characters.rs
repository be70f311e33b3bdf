//! The game sends only the characters that the terminal can show.

use std::fs;

use crate::{Home, ROOM};

fn titled_room() -> Home {
    Home::new(&format!("; Café 倉庫||{ROOM}"))
}

#[test]
fn a_locale_without_utf_8_gets_nothing_but_ascii_in_any_theme() {
    let home = titled_room();
    fs::create_dir(home.0.path().join("flingoban")).unwrap();
    for (theme, has_color) in [("auto", false), ("dark", true)] {
        let config = home.0.path().join("flingoban/config.toml");
        fs::write(config, format!("theme = '{theme}'")).unwrap();
        let mut game = home.play_with(&[("LC_ALL", "en_US.ISO-8859-1")]);
        game.expect("Cafe ????").expect("####");
        let corner = game.screen().cell(0, 0).unwrap().bgcolor();
        assert_eq!(corner != vt100::Color::Default, has_color);
        game.send("?").expect("undo").send("\x03").ends_cleanly();
        assert!(game.transcript.is_ascii());
    }
}

#[test]
fn a_terminal_that_draws_signs_wide_gets_the_ascii_look() {
    let home = titled_room();
    let mut game = home.play();
    assert!(game.has_sent("\x1b[2;1H·£\x1b[6n"));
    game.send("\x1b[2;3Rd").expect("Moves 1").expect("▄");
    game.send("\x1b[2;4R").expect("Cafe 倉庫");
    game.until("ASCII", |game| {
        game.screen().contents().replace("倉庫", "").is_ascii()
    });
}

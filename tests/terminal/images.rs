//! Boards are images where the terminal says that it has them, and no image outlives its board.

use std::collections::HashSet;
use std::fs;

use crate::pty::{KITTY_ANSWERS, Pty, SIXEL_ANSWERS};
use crate::{Home, RIGHT, ROOM};

const KITTY_QUERY: &str = "a=q";
/// Stands for the pixels of a sixel image in a cell, since text wipes those as it would a letter.
const PIXELS: &str = "§";

/// How much of the screen has images: kitty's placements, and the cells that hold sixel.
fn pictured(game: &Pty) -> usize {
    let (rows, columns) = game.screen().size();
    let (mut text, mut placements) = (vt100::Parser::new(rows, columns, 0), HashSet::new());
    for part in String::from_utf8_lossy(&game.transcript).split_inclusive("\x1b\\") {
        text.process(part.as_bytes());
        if let Some((_, command)) = part.split_once("\x1b_G") {
            let number = command.split(',').find(|it| it.starts_with("p="));
            match (command.starts_with("a=d"), number.map(str::to_owned)) {
                (true, None) => placements.clear(),
                (true, Some(number)) => assert!(placements.remove(&number)),
                (false, number) => placements.extend(number),
            }
        } else if let Some((_, image)) = part.split_once("q\"1;1;")
            && image.ends_with("\x1b\\")
        {
            let mut sides = image.split([';', '#']).map(|it| it.parse::<u16>().unwrap());
            let [width, height] = [10, 20].map(|cell| sides.next().unwrap().div_ceil(cell));
            let (top, left) = text.screen().cursor_position();
            assert!(
                top + height < rows.get(),
                "an image could scroll the screen"
            );
            for row in top..top + height {
                let cells = PIXELS.repeat(width.into());
                text.process(format!("\x1b[{};{}H{cells}", row + 1, left + 1).as_bytes());
            }
        }
    }
    placements.len() + text.screen().contents().matches(PIXELS).count()
}

#[track_caller]
fn expect_images(game: &mut Pty) -> &mut Pty {
    game.until("images", |it| it.is_between_frames() && pictured(it) > 0);
    assert!(!game.shows("▄"), "half blocks show through");
    game
}

fn has_sent_images(game: &Pty) -> bool {
    game.has_sent("a=t") || game.has_sent("\x1bP")
}

fn with_settings(settings: &str) -> Home {
    let home = Home::new(ROOM);
    fs::create_dir(home.0.path().join("flingoban")).unwrap();
    fs::write(home.0.path().join("flingoban/config.toml"), settings).unwrap();
    home
}

#[test]
fn a_terminal_that_is_silent_or_says_no_plays_in_half_blocks() {
    for answers in [
        "",
        "\x1b[6;20;10t\x1b_Gi=31;ENOTSUPPORTED\x1b\\\x1b[?62;22c",
    ] {
        let home = Home::new(ROOM);
        let mut game = home.play();
        assert!(game.expect("▄").has_sent(KITTY_QUERY));
        game.send(answers).send(RIGHT).expect("Moves 1").expect("▄");
        assert!(game.send("q").ends_cleanly().success());
        assert!(!has_sent_images(&game));
    }
}

#[test]
fn a_terminal_with_only_part_of_kittys_protocol_gets_sixel() {
    let home = Home::new(ROOM);
    let mut game = home.play();
    game.send("\x1bP>|WezTerm 20240203\x1b\\\x1b_Gi=31;OK\x1b\\");
    assert!(!expect_images(game.send(SIXEL_ANSWERS)).has_sent("a=t"));
}

#[test]
fn images_are_sent_again_when_the_window_regains_the_focus() {
    for (answers, image) in [(KITTY_ANSWERS, "a=t"), (SIXEL_ANSWERS, "\x1bP")] {
        let home = Home::new(ROOM);
        let mut game = home.play();
        let whole = pictured(expect_images(game.send(answers)));
        game.transcript.clear();
        game.send("\x1b[O\x1b[I")
            .until("images", |it| it.has_sent(image));
        assert_eq!(pictured(expect_images(&mut game)), whole);
    }
}

#[test]
fn keys_among_the_answers_are_played_and_the_answers_are_not() {
    for answers in [KITTY_ANSWERS, SIXEL_ANSWERS] {
        let home = Home::new(ROOM);
        let mut game = home.play();
        game.send(&format!("w{}s", answers.replace("t\x1b", "ts\x1b")));
        expect_images(game.expect("Moves 3")).expect("Pushes 0");
    }
}

#[test]
fn no_image_outlives_a_page_a_resize_or_the_game() {
    for answers in [KITTY_ANSWERS, SIXEL_ANSWERS] {
        let home = Home::new(ROOM);
        let mut game = home.play();
        let whole = pictured(expect_images(game.send(answers)));
        game.send("?").expect("Help");
        assert_eq!(
            pictured(game.until("frame", |it| it.is_between_frames())),
            0
        );
        assert_eq!(pictured(expect_images(game.send("\x1b"))), whole);

        game.resize((40, 3));
        game.until("an empty window", |it| pictured(it) == 0);
        game.resize((80, 24));
        assert_eq!(pictured(expect_images(&mut game)), whole);

        game.send("q").ends_cleanly();
        assert_eq!(pictured(&game), 0);
    }
}

#[test]
fn ctrl_z_takes_the_images_away_and_fg_brings_them_back() {
    for answers in [KITTY_ANSWERS, SIXEL_ANSWERS] {
        let home = Home::new(ROOM);
        let mut shell = home.shell(&["-mc", "\"$GAME\" level; echo stopped; read line; fg"]);
        let whole = pictured(expect_images(shell.expect("hint").send(answers)));
        assert_eq!(pictured(shell.send("\x1a").expect("stopped")), 0);
        assert_eq!(pictured(expect_images(shell.send("\r"))), whole);
    }
}

#[test]
fn a_move_sends_a_small_part_of_the_board() {
    for answers in [KITTY_ANSWERS, SIXEL_ANSWERS] {
        let home = with_settings("animations = false");
        let mut game = home.play();
        let board = expect_images(game.send(answers)).transcript.len();
        let both = expect_images(game.send(RIGHT).expect("Moves 1"))
            .transcript
            .len();
        assert!((both - board) * 3 < board, "{both} after {board}");
    }
}

#[test]
fn the_setting_overrules_the_terminal() {
    for protocol in ["kitty", "sixel"] {
        let home = with_settings(&format!("graphics = '{protocol}'"));
        let mut game = home.play();
        let is_kitty = expect_images(&mut game).has_sent("a=t");
        assert_eq!(is_kitty, protocol == "kitty");
    }
}

#[test]
fn nothing_is_asked_where_no_image_would_be_drawn() {
    for (settings, variable) in [
        ("graphics = 'blocks'", ("TERM", "xterm-kitty")),
        ("", ("NO_COLOR", "1")),
        ("", ("TMUX", "1")),
        ("graphics = 'kitty'", ("STY", "1")),
    ] {
        let home = with_settings(settings);
        let mut game = home.play_with(&[variable]);
        game.send(KITTY_ANSWERS).send(RIGHT).expect("Moves 1");
        assert!(!game.has_sent(KITTY_QUERY) && !has_sent_images(&game));
    }
}

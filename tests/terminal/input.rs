//! Whatever the terminal sends, and however it arrives, the keys behind it still work.

use crate::{Home, RIGHT, ROOM};

#[test]
fn a_burst_is_read_to_its_end_even_when_the_level_was_piped_in() {
    let burst = "\x1b[<35;20;10M".repeat(2000) + &"ws".repeat(600) + &RIGHT.repeat(5);
    for script in ["exec \"$GAME\" level", "cat level | \"$GAME\" -"] {
        let home = Home::new(ROOM);
        let mut game = home.shell(&["-c", script]);
        game.expect("hint").send(&burst).expect("Solved in 1205");
        assert!(game.send("q").ends_cleanly().success());
    }
}

#[test]
fn the_mouse_reports_drags_but_not_every_movement() {
    let home = Home::new(ROOM);
    let mode = home.play().screen().mouse_protocol_mode();
    assert_eq!(mode, vt100::MouseProtocolMode::ButtonMotion);
}

#[test]
fn backspace_undoes_in_both_its_forms() {
    let home = Home::new(ROOM);
    let mut game = home.play();
    game.send(&RIGHT.repeat(2)).expect("Moves 2");
    game.send("\x7f").expect("Moves 1");
    game.send("\x08").expect("Moves 0");
}

#[test]
fn ctrl_c_ends_the_game_inside_anything_unfinished() {
    let home = Home::new(ROOM);
    for unfinished in ["\x1b[200~no end", "\x1b[<0;1", "\x1b"] {
        let keys = [RIGHT, unfinished, "\x03"].concat();
        assert!(home.play().send(&keys).ends_cleanly().success());
    }
    home.play().expect("Moves 3");
}

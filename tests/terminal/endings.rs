//! Every way out leaves the terminal as it was found, and the game saved.

use std::process::Command;

use crate::pty::Pty;
use crate::{BINARY, Home, RIGHT, ROOM};

pub fn signal(game: &Pty, name: &str) {
    let kill = format!("kill -{name} {}", game.id());
    assert!(
        Command::new("/bin/sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

#[test]
fn quitting_and_signals_save_and_restore() {
    let home = Home::new(ROOM);
    for (moves, ending) in ["q", "\x03", "TERM", "HUP", "INT"].into_iter().enumerate() {
        let mut game = home.play();
        game.expect(&format!("Moves {moves}"))
            .send(["w", "s"][moves % 2]);
        game.expect(&format!("Moves {}", moves + 1));
        assert!(!game.is_restored());
        let is_key = ending.len() == 1;
        match is_key {
            true => _ = game.send(ending),
            false => signal(&game, ending),
        }
        let status = game.ends_cleanly();
        assert_eq!(
            (status.success(), status.signal().is_none()),
            (is_key, is_key)
        );
    }
    home.play().expect("Moves 5");
}

#[test]
fn a_terminal_that_stops_reading_cannot_keep_the_game_from_ending() {
    let home = Home::new(ROOM);
    for by_signal in [false, true] {
        let mut game = home.play();
        game.send("ws");
        game.expect(if by_signal { "Moves 4" } else { "Moves 2" });
        // This frame is more than the system holds for a terminal.
        let drawn = game.transcript.len();
        game.resize((600, 200));
        game.until("redraw", |game| game.transcript.len() > drawn + 1000);
        match by_signal {
            true => signal(&game, "TERM"),
            false => _ = game.send("\x03"),
        }
        assert_eq!(game.stall_until_exit().ends_cleanly().success(), !by_signal);
    }
    home.play().expect("Moves 4");
}

#[test]
fn ctrl_z_hands_the_terminal_back_until_the_game_is_continued() {
    // A shell waits for its own child, so a script that started the game must stop too.
    for launch in ["\"$GAME\" level", "/bin/sh -c '\"$GAME\" level; exit $?'"] {
        let home = Home::new(ROOM);
        let script = format!("{launch}; for n in 1 2; do echo stop $n; read line; fg; done");
        let mut shell = home.shell(&["-mc", &script]);
        shell.expect("hint");
        for (moves, stop) in [("Moves 1", "stop 1"), ("Moves 2", "stop 2")] {
            shell.send(RIGHT).expect(moves);
            shell.send("\x1a").expect(stop);
            assert!(shell.is_restored());
            shell.send("\r").expect(moves);
            assert!(!shell.is_restored());
        }
        shell.send(&RIGHT.repeat(3)).expect("Solved in");
        assert!(shell.send("q").ends_cleanly().success());
    }
}

#[test]
fn with_no_shell_to_return_to_ctrl_z_leaves_the_game_playing() {
    const LEAVE_SCREEN: &str = "\x1b[?1049l";
    let home = Home::new(ROOM);
    let mut game = home.play();
    game.send("\x1a").until("return to the game", |game| {
        game.has_sent(LEAVE_SCREEN) && game.shows("hint")
    });
    game.send(RIGHT).expect("Moves 1");
    assert!(game.send("q").ends_cleanly().success());
}

#[test]
fn a_suspended_game_is_saved_and_can_be_killed() {
    let home = Home::new(ROOM);
    let mut shell = home.shell(&[
        "-mc",
        "\"$GAME\" level; kill %1; bg; wait %1; echo status $?",
    ]);
    shell
        .expect("hint")
        .send(RIGHT)
        .send("\x1a")
        .expect("status 143")
        .ends_cleanly();
    home.play().expect("Moves 1");
}

#[test]
fn an_error_is_one_line_and_leaves_the_terminal_alone() {
    let home = Home::new("no level here");
    let mut game = Pty::spawn(&home.command(BINARY, &["level"]), (200, 24));
    assert_eq!(game.ends_cleanly().exit_code(), 2);
    assert_eq!(game.screen().contents().lines().count(), 1);
}

#[test]
fn without_a_terminal_the_game_says_so() {
    let output = Home::new(ROOM)
        .command(BINARY, &["level"])
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(String::from_utf8_lossy(&output.stderr).contains("needs a terminal"));
}

#[test]
fn a_dumb_terminal_is_told_why_and_sent_no_codes() {
    let home = Home::new(ROOM);
    let mut command = home.command(BINARY, &["level"]);
    let mut game = Pty::spawn(command.env("TERM", "dumb"), (200, 24));
    assert_eq!(game.ends_cleanly().exit_code(), 2);
    assert!(game.shows("TERM is \"dumb\"") && !game.has_sent("\x1b"));
}

#[test]
fn a_closed_terminal_ends_the_game() {
    let home = Home::new(ROOM);
    let pair = portable_pty::native_pty_system()
        .openpty(Default::default())
        .unwrap();
    let mut command = portable_pty::CommandBuilder::new(BINARY);
    command.arg("sokoban-tutorial");
    command.env("XDG_DATA_HOME", home.0.path());
    command.env("XDG_CONFIG_HOME", home.0.path());
    let mut game = pair.slave.spawn_command(command).unwrap();
    pair.master
        .try_clone_reader()
        .unwrap()
        .read_exact(&mut [0])
        .unwrap();
    drop(pair);
    assert!(!game.wait().unwrap().success());
}

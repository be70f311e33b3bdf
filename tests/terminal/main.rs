//! The real game in a pseudo-terminal.
#![cfg(unix)]

mod characters;
mod coach;
mod colors;
mod endings;
mod images;
mod input;
mod pty;
mod saves;

use std::fs;
use std::process::Command;

use pty::Pty;
use tempfile::TempDir;

const BINARY: &str = env!("CARGO_BIN_EXE_flingoban");
const UP: &str = "\x1b[A";
const DOWN: &str = "\x1b[B";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";

/// In these `|` stands for a new line.
const ROOM: &str = "#########|#       #|#@$    .#|#       #|#########";
const BALLS: &str = "XXXXXXXX|XXXXOXXX|XXXXXXXX|XXXXXXXX|XOXXXOXX|XXXXXXXX|XXXXXXXX";

/// A player's home, with one level in the file `level`.
struct Home(TempDir);

impl Home {
    fn new(level: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("level"), level.replace('|', "\n")).unwrap();
        Self(home)
    }

    fn command(&self, program: &str, arguments: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.0);
        command.env("PATH", "/usr/bin:/bin").env("GAME", BINARY);
        for name in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"] {
            command.env(name, self.0.path());
        }
        command
    }

    fn play_with(&self, variables: &[(&str, &str)]) -> Pty {
        let mut command = self.command(BINARY, &["level"]);
        let mut game = Pty::spawn(command.envs(variables.iter().copied()), (80, 24));
        game.expect("hint");
        game
    }

    fn play(&self) -> Pty {
        self.play_with(&[])
    }

    fn shell(&self, arguments: &[&str]) -> Pty {
        Pty::spawn(&self.command("/bin/sh", arguments), (80, 24))
    }

    fn is_solved(&self) -> bool {
        let listed = self
            .command(BINARY, &["list", "level", "--format", "json"])
            .output();
        let listed: serde_json::Value = serde_json::from_slice(&listed.unwrap().stdout).unwrap();
        listed["solved"] == true
    }
}

#[test]
fn both_games_are_won_with_the_arrow_keys() {
    for (level, keys) in [
        (ROOM, RIGHT.repeat(5)),
        (BALLS, [LEFT, " ", RIGHT, " ", UP].concat()),
    ] {
        let home = Home::new(level);
        let mut game = home.play();
        game.send(&keys).expect("Solved in");
        assert!(game.send("q").ends_cleanly().success());
        assert!(home.is_solved());
    }
}

#[test]
fn a_game_resumes_with_its_undo_and_redo() {
    let home = Home::new(ROOM);
    let moves = [RIGHT, RIGHT, DOWN, UP, RIGHT].concat();
    home.play().send(&moves).send("uuyq").ends_cleanly();
    assert!(!home.is_solved());

    let mut game = Pty::spawn(&home.command(BINARY, &[]), (80, 24));
    game.expect("› Continue").send("\r").expect("Moves 4");
    game.send("y")
        .expect("Moves 5")
        .send("uuuuu")
        .expect("Moves 0");
}

#[test]
fn a_truncated_save_is_set_aside_and_reported() {
    let home = Home::new(ROOM);
    home.play().send(RIGHT).send("q").ends_cleanly();
    let games = home.0.path().join("flingoban/games");
    let save = fs::read_dir(games).unwrap().next().unwrap().unwrap().path();
    fs::write(&save, "{\"vers").unwrap();
    home.play()
        .expect("set aside")
        .send(&RIGHT.repeat(5))
        .expect("Solved in");
    assert_eq!(
        fs::read(save.with_extension("damaged-1")).unwrap(),
        b"{\"vers"
    );
}

#[test]
fn a_level_can_be_piped_in() {
    let home = Home::new(ROOM);
    let mut game = home.shell(&["-c", "cat level | \"$GAME\" -"]);
    game.expect("hint")
        .send(&RIGHT.repeat(5))
        .expect("Solved in");
    assert!(game.send("q").ends_cleanly().success());
}

#[test]
fn the_mouse_a_paste_and_the_clipboard_pass_through_the_terminal() {
    let home = Home::new(ROOM);
    let mut game = home.play();
    game.send("\x1b[200~RR\x1b[201~").expect("Moves 2");
    game.send("C")
        .until("clipboard", |game| game.has_sent("\x1b]52;c;UlI="));
    // The mouse moves with no button down, and then the wheel turns.
    game.send("\x1b[<35;9;9M\x1b[<64;9;9M").expect("Moves 0");
}

#[test]
fn any_resize_is_survived() {
    let home = Home::new(ROOM);
    let mut game = home.play();
    for window in [(20, 5), (1, 1), (300, 2), (2, 100), (120, 40)] {
        let drawn = game.transcript.len();
        game.resize(window);
        game.until("redraw", |game| game.transcript.len() > drawn);
    }
    game.send(&RIGHT.repeat(5)).expect("Solved in");
}

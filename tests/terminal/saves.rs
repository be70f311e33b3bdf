//! Progress under the worst that can happen to a running game.

use std::fs;
use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use crate::endings::signal;
use crate::pty::Pty;
use crate::{BALLS, BINARY, Home, LEFT, RIGHT, UP};

const KILLS: usize = 40;
/// Each game is killed once it has shown its first win, with the others under way.
const LEVELS_EACH: usize = 4;

/// Corridors that one push wins, each of another length.
fn corridors(count: usize) -> Home {
    let corridor = |number: usize| {
        let (floor, height) = (number % 20 + 1, number / 20);
        let wall = "#".repeat(floor + 5);
        let shaft = format!("# {}|", "#".repeat(floor + 3)).repeat(height);
        format!("{wall}|#{:floor$}@$.#|{shaft}{wall}||", "")
    };
    Home::new(&(0..count).map(corridor).collect::<String>())
}

fn play(home: &Home, level: usize) -> Pty {
    let command = home.command(BINARY, &["level", "--level", &level.to_string()]);
    let mut game = Pty::spawn(&command, (80, 24));
    game.expect("hint");
    game
}

/// Whether each level is solved. Any complaint about the saves fails the test.
fn solved(home: &Home) -> Vec<bool> {
    let mut list = home.command(BINARY, &["list", "level", "--format", "json"]);
    let listed = list.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&listed.stderr), "");
    let lines = serde_json::Deserializer::from_slice(&listed.stdout).into_iter::<Value>();
    lines.map(|line| line.unwrap()["solved"] == true).collect()
}

fn assert_whole(folder: &Path) {
    for path in fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(!name.contains("damaged"), "{path:?}");
        // A journal entry that was being written at the kill is for a win that was never shown.
        if path.is_dir() && name != "pending" {
            assert_whole(&path);
        } else if name.ends_with(".json") {
            let saved: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
            assert_eq!(saved["version"], 3, "{path:?}");
        }
    }
}

#[test]
fn a_game_killed_during_saves_keeps_every_win_that_it_showed() {
    let home = corridors(KILLS * LEVELS_EACH);
    for round in 0..KILLS {
        let first = round * LEVELS_EACH;
        let mut game = play(&home, first + 1);
        game.send(RIGHT).expect("Solved in");
        // Longer wins and then shorter ones, so that records are both made and replaced.
        let twice = ["n", LEFT, RIGHT, RIGHT, "r", RIGHT].concat();
        game.send(&twice.repeat(LEVELS_EACH - 1));
        std::thread::sleep(Duration::from_micros(round as u64 * 200));
        signal(&game, "KILL");
        drop(game);

        assert_whole(&home.0.path().join("flingoban"));
        let solved = solved(&home);
        assert!((0..=round).all(|round| solved[round * LEVELS_EACH]));
    }
}

#[test]
fn a_kill_keeps_the_stars_and_the_time_that_were_shown() {
    let home = Home::new(BALLS);
    let mut game = home.play();
    game.send(&[LEFT, " ", RIGHT, " ", UP].concat())
        .expect("Perfect!");
    signal(&game, "KILL");
    drop(game);
    home.play().expect("★★★").expect("Best 0:");
}

#[test]
fn two_games_open_at_once_both_keep_their_wins() {
    let home = corridors(3);
    let mut games = [play(&home, 1), play(&home, 2)];
    for game in &mut games {
        game.send(RIGHT).expect("Solved in");
    }
    for game in &mut games {
        assert!(game.send("q").ends_cleanly().success());
    }
    assert_eq!(solved(&home), [true, true, false]);
}

#[test]
fn a_game_with_no_room_to_save_plays_and_leaves_the_records_whole() {
    let home = corridors(2);
    play(&home, 1).send(RIGHT).send("q").ends_cleanly();
    // With this limit every write fails, as on a full disk.
    let mut game = home.shell(&[
        "-c",
        "trap '' XFSZ; ulimit -f 0; exec $GAME level --level 2",
    ]);
    game.expect("Cannot save progress");
    game.send(RIGHT).expect("Solved in");
    game.send("q").ends_cleanly();
    game.expect("some progress could not be saved");
    assert_whole(&home.0.path().join("flingoban"));
    assert_eq!(solved(&home), [true, false]);
}

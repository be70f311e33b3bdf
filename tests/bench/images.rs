//! What images cost in a window of 1920 × 1080 pixels: the time from a key to the last byte of its
//! frame, the bytes of the whole move with its animation, and the bytes of an idle game.

use std::fs;
use std::time::{Duration, Instant};

use crate::pty::{KITTY_ANSWERS, Pty, SIXEL_ANSWERS};
use crate::screen::{WALKING, hall, key_time, launch, runs_of};
use crate::{flingoban, percentile};

/// In cells of 10 × 20 pixels.
const WINDOW: (u16, u16) = (192, 54);
const KEYS: usize = 300;
/// Longer than the time between two frames of an animation.
const QUIET: Duration = Duration::from_millis(40);
const IDLE: Duration = Duration::from_secs(2);
/// It gets the largest tiles. Its last goal is round a bend, so that no walk can win it.
const ROOM: &str = "############\n#          #\n#  $   .   #\n#    @ $   #\n#  .    $  #\n\
                    #       # ##\n#       # .#\n############\n";
/// The next ball, each swipe, and undo.
const FLINGING: [&str; 7] = ["\t", "\t", "W", "A", "S", "D", "u"];

/// Takes in output until there has been none for this long, and returns the transcript's length.
fn settle(game: &mut Pty, quiet: Duration) -> usize {
    loop {
        let (before, started) = (game.transcript.len(), Instant::now());
        game.until("rest", |game| {
            game.is_between_frames() && started.elapsed() > quiet
        });
        if game.transcript.len() == before {
            return before;
        }
    }
}

pub fn run() {
    let boards: [(_, _, &[_], _); 3] = [
        ("Sokoban, 12x8", Some(ROOM.to_owned()), &WALKING, 3),
        ("Sokoban, 80x80", Some(hall()), &WALKING, 16),
        ("Fling", None, &FLINGING, 1),
    ];
    for (protocol, answers) in [("kitty", KITTY_ANSWERS), ("sixel", SIXEL_ANSWERS)] {
        for (board, level, keys, longest_run) in &boards {
            let home = tempfile::tempdir().unwrap();
            let (home, file) = (home.path(), home.path().join("level.xsb"));
            // The clock's tick would be taken for the answer to a key.
            fs::create_dir_all(home.join("config/flingoban")).unwrap();
            fs::write(home.join("config/flingoban/config.toml"), "clock = false").unwrap();
            let mut command = flingoban(home);
            match level {
                Some(level) => fs::write(&file, level)
                    .map(|()| command.arg(&file))
                    .unwrap(),
                None => command.args(["fling-campaign", "--level", "230"]),
            };
            let (mut game, _) = launch(&mut command, WINDOW);
            let started = Instant::now();
            game.send(answers).until("images", |game| {
                game.is_between_frames() && game.has_sent("\x1b[?2026l")
            });
            let first = started.elapsed();
            settle(&mut game, IDLE);

            let press = |key| (key_time(&mut game, key), settle(&mut game, QUIET));
            let (times, bytes): (Vec<_>, Vec<_>) =
                runs_of(keys, *longest_run).take(KEYS).map(press).unzip();
            let [median, slow, slowest] = [0.5, 0.99, 1.0].map(|it| percentile(&times, it));
            let [usual, large, largest] =
                [0.5, 0.99, 1.0].map(|it| percentile(&bytes, it) as f64 / 1e3);
            let idle = settle(&mut game, QUIET).abs_diff(settle(&mut game, IDLE));
            println!(
                "  {protocol}, {board}: whole board {first:.0?}; \
                 key {median:.2?} median, {slow:.2?} at p99, {slowest:.1?} worst; \
                 KB {usual:.1} median, {large:.1} at p99, {largest:.1} most; idle {idle} bytes"
            );
        }
    }
}

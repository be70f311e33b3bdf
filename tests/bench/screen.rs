//! How soon the game answers: from launch to the first frame, from a key to its frame, and what it
//! costs while idle. The times include a terminal emulator's reading of the frame.
//!
//! Keys are timed on a level of 80 × 80 made here, or on the largest in the file `$LEVELS`.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use crate::pty::Pty;
use crate::{flingoban, percentile, timed};

const WINDOWS: [(u16, u16); 3] = [(80, 24), (120, 40), (200, 60)];
const LAUNCHES: usize = 21;
const KEYS: usize = 2000;
const IDLE: Duration = Duration::from_secs(3);

/// A hall of pillars with a box and a goal in each bay, open enough for a walk to scroll the view.
pub fn hall() -> String {
    let cell = |row: usize, column: usize| match (row, column, row % 4, column % 4) {
        (0 | 79, ..) | (_, 0 | 79, ..) | (.., 0, 0) => '#',
        (41, 41, ..) => '@',
        (4..76, 4..76, 2, 2) => '$',
        (4..76, 4..76, 2, 0) => '.',
        _ => ' ',
    };
    let row = |row| (0..80).map(move |column| cell(row, column)).chain(['\n']);
    (0..80).flat_map(row).collect()
}

/// The arguments that open the largest level of a file.
fn largest(file: &Path, home: &Path) -> [String; 3] {
    let (lines, _) = timed(flingoban(home).args(["list", "--format", "json"]).arg(file));
    let levels = lines
        .lines()
        .map(|line| line.parse::<serde_json::Value>().unwrap());
    let area =
        |level: &serde_json::Value| Some(level["width"].as_u64()? * level["height"].as_u64()?);
    let number = levels.max_by_key(area).unwrap()["level"].to_string();
    [file.display().to_string(), "--level".into(), number]
}

pub fn launch(command: &mut Command, window: (u16, u16)) -> (Pty, Duration) {
    let started = Instant::now();
    let mut game = Pty::spawn(command.env("COLORTERM", "truecolor"), window);
    game.until("first frame", |game| {
        game.is_between_frames() && game.shows("help")
    });
    (game, started.elapsed())
}

pub const WALKING: [&str; 5] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "u"];

/// These keys without end, each pressed up to `longest` times running.
pub fn runs_of(keys: &[&'static str], longest: usize) -> impl Iterator<Item = &'static str> {
    let mut state = 1u32;
    let runs = std::iter::repeat_with(move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let key = keys[(state >> 16) as usize % keys.len()];
        vec![key; 1 + (state >> 28) as usize % longest]
    });
    runs.flatten()
}

/// The time from a key to the end of the next frame. The transcript starts afresh with the key.
pub fn key_time(game: &mut Pty, key: &str) -> Duration {
    game.transcript.clear();
    let started = Instant::now();
    game.send(key)
        .until("frame", |game| game.is_between_frames());
    started.elapsed()
}

/// The time that the process has run so far, where the system tells.
fn cpu_time(game: &Pty) -> Option<Duration> {
    let threads = fs::read_dir(format!("/proc/{}/task", game.id())).ok()?;
    let times = threads.map(|thread| {
        let figures = fs::read_to_string(thread.ok()?.path().join("schedstat")).ok()?;
        figures
            .split(' ')
            .next()?
            .parse()
            .ok()
            .map(Duration::from_nanos)
    });
    times.sum()
}

pub fn run() {
    for window in WINDOWS {
        let home = tempfile::tempdir().unwrap();
        let (home, own) = (home.path(), home.path().join("hall.xsb"));
        fs::write(&own, hall()).unwrap();
        let file = env::var_os("LEVELS").map_or(own, |path| fs::canonicalize(path).unwrap());
        let level = largest(&file, home);
        let [menu, board] = [&[][..], &level].map(|arguments| {
            let once = |()| launch(flingoban(home).args(arguments), window).1;
            percentile(&[(); LAUNCHES].map(once), 0.5)
        });

        let (mut game, _) = launch(flingoban(home).args(&level), window);
        // It walks in long straight lines, pushing whatever is in the way, and now and then undoes.
        let keys = runs_of(&WALKING, 16).take(KEYS);
        let times: Vec<_> = keys.map(|key| key_time(&mut game, key)).collect();
        let [median, slow] = [0.5, 0.99].map(|fraction| percentile(&times, fraction));
        // The last move is still to be saved.
        thread::sleep(Duration::from_secs(1));
        let before = cpu_time(&game);
        thread::sleep(IDLE);
        let idle = cpu_time(&game)
            .zip(before)
            .map(|(after, before)| after - before);
        let idle = idle.map_or("unknown".into(), |time| format!("{time:.0?}"));
        let (columns, rows) = window;
        println!(
            "  {columns}x{rows}: first frame {menu:.1?} (home), {board:.1?} (level); \
             key {median:.2?} median, {slow:.2?} at p99; CPU in {IDLE:?} idle {idle}"
        );
    }
}

//! How soon the library opens on Debian's cavepacker-data, which has a thousand files of one level:
//! from the click on the home screen to its first frame, and to the frame with every set counted.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::pty::Pty;
use crate::{flingoban, percentile};

const FOLDER: &str = "/usr/share/games/cavepacker/maps";
const WINDOW: (u16, u16) = (80, 40);
const RUNS: usize = 21;

fn click(game: &mut Pty, word: &str) {
    let screen = game.expect(word).screen().contents();
    let place =
        |(row, line): (usize, &str)| Some((line[..line.find(word)?].chars().count() + 1, row));
    let (column, row) = (1..).zip(screen.lines()).find_map(place).unwrap();
    game.send(&format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"));
}

fn open_library(home: &Path) -> [Duration; 2] {
    let mut game = Pty::spawn(&flingoban(home), WINDOW);
    game.expect("help");
    let started = Instant::now();
    click(&mut game, "Library");
    game.expect("Built in");
    let first_frame = started.elapsed();
    game.until("every set", |game| {
        game.shows("Sasquatch III") && !game.shows("Reading")
    });
    [first_frame, started.elapsed()]
}

pub fn run() {
    if !Path::new(FOLDER).is_dir() {
        return println!("  skipped: it needs the package cavepacker-data");
    }
    let home = tempfile::tempdir().unwrap();
    let report = |player| {
        let times = [(); RUNS].map(|()| open_library(home.path()));
        let [first, whole] = [0, 1].map(|it| percentile(&times.map(|run| run[it]), 0.5));
        println!("  {player}: first frame {first:.1?}, every set counted {whole:.1?}");
    };
    report("nothing solved");
    // Its status is a failure, since one level there is for two players.
    let import = flingoban(home.path()).args(["import", FOLDER]).output();
    assert!(String::from_utf8_lossy(&import.unwrap().stderr).contains("set new records"));
    report("its solutions imported");
}

//! How late the Sokoban solver stops on the largest levels. A time limit and a cancellation are
//! noticed by the same check, so this measures both.

use std::fs;
use std::time::Duration;

use crate::flingoban;

const SIDE: usize = 128;

/// Limits that fall in the preparation, and in the search.
const LIMITS_MS: [u64; 7] = [1, 5, 20, 50, 150, 500, 2000];

/// An open hall, with boxes and goals on alternate rows of a lattice.
fn hall(spacing: usize) -> String {
    let cell = |row: usize, column: usize| match (row, column) {
        (0 | 127, _) | (_, 0 | 127) => '#',
        (1, 1) => '@',
        (4..124, 4..124) if column.is_multiple_of(spacing) => match (row - 4) % (2 * spacing) {
            0 => '$',
            offset if offset == spacing => '.',
            _ => ' ',
        },
        _ => ' ',
    };
    let row = |row| (0..SIDE).map(move |column| cell(row, column)).chain(['\n']);
    (0..SIDE).flat_map(row).collect()
}

pub fn run() {
    let home = tempfile::tempdir().expect("a temporary folder");
    let path = home.path().join("hall.xsb");
    for board in [12, 4, 2].map(hall) {
        fs::write(&path, &board).expect("a level file");
        let lateness = LIMITS_MS.map(|limit| {
            let seconds = Duration::from_millis(limit).as_secs_f64().to_string();
            let mut command = flingoban(home.path());
            command.arg("solve").arg(&path);
            command.args(["--format", "json", "--time", &seconds]);
            let output = command.output().expect("the binary runs");
            let answer: serde_json::Value = serde_json::from_slice(&output.stdout).expect("JSON");
            answer["ms"].as_f64().expect("a time") - limit as f64
        });
        let (boxes, worst) = (
            board.matches('$').count(),
            lateness.into_iter().fold(0.0, f64::max),
        );
        println!("  {SIDE} × {SIDE} with {boxes} boxes: at most {worst:.1} ms late");
    }
}

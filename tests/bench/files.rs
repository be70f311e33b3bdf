//! The cost of a collection is linear in its size: 2,000 levels against 20,000.

use std::fs;

use crate::{flingoban, percentile, timed};

const RUNS: usize = 5;

/// A room of the usual size, different for each number, with its solution.
fn level(number: usize) -> String {
    let pillars = |bit: usize| if number >> bit & 1 == 1 { '#' } else { ' ' };
    let pillars: String = (0..16).map(pillars).collect();
    let (wall, floor) = ("#".repeat(18), format!("#{:16}#\n", "").repeat(6));
    let board = format!("{wall}\n#@$.{:13}#\n{floor}#{pillars}#\n{wall}\n", "");
    format!("; Room {number}\n\n{board}Author: Nobody\n\nSolution\nR\n\n")
}

pub fn run() {
    for count in [2_000, 20_000] {
        let home = tempfile::tempdir().unwrap();
        let file = home.path().join("rooms.sok");
        fs::write(&file, (0..count).map(level).collect::<String>()).unwrap();
        let time = |command| {
            let (lines, time) = timed(
                flingoban(home.path())
                    .args([command, "--format", "json"])
                    .arg(&file),
            );
            assert_eq!(lines.lines().count(), count);
            time
        };
        let list = || percentile(&[(); RUNS].map(|()| time("list")), 0.5);
        let (unsolved, import, solved) = (list(), time("import"), list());
        println!(
            "  {count} levels: list {unsolved:.0?}, import {import:.0?}, list with every level solved {solved:.0?}"
        );
    }
}

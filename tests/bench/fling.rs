//! The Fling solver on random boards, and hints. On boards of 14 balls those must take under 50 ms,
//! and on crowded ones of 24 to 56 under a second.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::{flingoban, percentile, timed};

const SQUARES: usize = 56;

/// A board whose balls lie in its first `rows` rows and `columns` columns.
fn random_board(balls: usize, [rows, columns]: [u32; 2], dice: &mut Pcg32) -> String {
    let mut squares = ['X'; SQUARES];
    while squares.iter().filter(|&&square| square == 'O').count() < balls {
        squares[(8 * (dice.next_u32() % rows) + dice.next_u32() % columns) as usize] = 'O';
    }
    let row = |row: &[char]| String::from_iter(row) + "\n";
    squares.chunks(8).map(row).collect::<String>() + "\n"
}

pub fn solve() {
    let (home, mut dice) = (tempfile::tempdir().unwrap(), Pcg32::new(1, 1));
    let file = home.path().join("boards.txt");
    for (balls, count) in [(12, 2000), (16, 1000), (24, 200)] {
        let boards = (0..count).map(|_| random_board(balls, [7, 8], &mut dice));
        fs::write(&file, boards.collect::<String>()).unwrap();
        let mut command = flingoban(home.path());
        command
            .args(["solve", "--format", "judge", "--threads", "1"])
            .arg(&file);
        // Some boards have no solution, so the exit status is no sign of a fault.
        let started = Instant::now();
        let output = command.output().unwrap().stdout;
        let each = started.elapsed() / count;
        let cases = String::from_utf8_lossy(&output).matches("CASE").count();
        assert_eq!(cases, count as usize);
        println!("  {count} boards of {balls} balls, on one thread: {each:.1?} a board");
    }
}

pub fn hint() {
    let (home, mut dice) = (tempfile::tempdir().unwrap(), Pcg32::new(1, 1));
    let areas = [[7, 8], [7, 8], [6, 6], [5, 7], [4, 8]].into_iter().cycle();
    let random = areas
        .take(500)
        .map(|area| random_board(14, area, &mut dice));
    report("random", random.collect(), home.path());

    // With one solution in 33,000 positions or more, these leave a search the most to do.
    let generate = "generate fling --difficulty 9 --count 60 --format judge".split(' ');
    let (boards, _) = timed(flingoban(home.path()).args(generate));
    let boards = boards.split("\n\n").map(str::to_owned);
    report("hard", boards.collect(), home.path());

    let crowded = (24..=SQUARES)
        .cycle()
        .take(1000)
        .map(|balls| random_board(balls, [7, 8], &mut dice));
    report("crowded", crowded.collect(), home.path());
}

/// Times a hint at the start of each board, and after one fling.
fn report(kind: &str, boards: Vec<String>, home: &Path) {
    let file = home.join("board.txt");
    let mut times: Vec<Duration> = Vec::new();
    for board in boards {
        fs::write(&file, &board).unwrap();
        for moves in [String::new()].into_iter().chain(some_fling(&board)) {
            times.push(timed(flingoban(home).args(["hint", "--moves", &moves]).arg(&file)).1);
        }
    }
    let [median, worst] = [0.5, 1.0].map(|fraction| percentile(&times, fraction));
    let count = times.len();
    println!("  {count} hints on {kind} boards: median {median:.1?}, worst {worst:.1?}");
}

/// The first fling to the right that the board allows.
fn some_fling(board: &str) -> Option<String> {
    board.lines().enumerate().find_map(|(row, line)| {
        let column = line.find("OX").filter(|&at| line[at + 1..].contains('O'))?;
        Some(format!("{row} {column} R"))
    })
}

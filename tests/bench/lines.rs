//! How soon the game answers on a level that has 1,000 lines of play. They come from a file's
//! snapshots, and are saved as the game goes on.

use std::collections::BTreeSet;
use std::fs;
use std::time::Duration;

use crate::screen::{WALKING, key_time, launch, runs_of};
use crate::{flingoban, percentile};

const LINES: usize = 1000;
/// Each line leaves an earlier one at some point, and goes on for this many moves.
const OWN_MOVES: usize = 200;
const WINDOW: (u16, u16) = (120, 40);
const KEYS: usize = 2000;
const OPENINGS: usize = 21;
const SIDE: usize = 20;
const START: usize = SIDE * 9 + 9;

/// An open room, with rows of boxes and of goals.
fn cell(at: usize) -> char {
    match (at / SIDE, at % SIDE) {
        _ if at == START => '@',
        (row, column) if row % (SIDE - 1) == 0 || column % (SIDE - 1) == 0 => '#',
        (4 | 12, column) if column % 3 == 1 => '$',
        (7 | 15, column) if column % 3 == 1 => '.',
        _ => ' ',
    }
}

/// The first `most` of these moves that are legal.
fn legal(moves: impl Iterator<Item = char>, most: usize) -> String {
    let (mut player, mut cells) = (START, Vec::from_iter((0..SIDE * SIDE).map(cell)));
    let make = |&letter: &char| {
        let step = |at| match letter {
            'u' => at - SIDE,
            'd' => at + SIDE,
            'l' => at - 1,
            _ => at + 1,
        };
        let is_free = |at: usize| !"#$".contains(cells[at]);
        let next = step(player);
        if cells[next] == '$' && is_free(step(next)) {
            (cells[next], cells[step(next)]) = (' ', '$');
        } else if !is_free(next) {
            return false;
        }
        player = next;
        true
    };
    moves.filter(make).take(most).collect()
}

/// The level's file, and how many moves its lines have in all.
fn file() -> (String, usize) {
    let mut steps = runs_of(&["u", "d", "l", "r"], 4).flat_map(str::chars);
    let mut lines = vec![String::new()];
    for number in 1..=LINES {
        let parent = &lines[number * 7919 % 1009 % number];
        let opening = &parent[..parent.len() * (1 + number % 9) / 10];
        lines.push(legal(
            opening.chars().chain(&mut steps),
            opening.len() + OWN_MOVES,
        ));
    }
    let row = |row| {
        (0..SIDE)
            .map(move |column| cell(row * SIDE + column))
            .chain(['\n'])
    };
    let mut text: String = (0..SIDE).flat_map(row).collect();
    let lines = BTreeSet::from_iter(&lines[1..]);
    text.extend(lines.iter().map(|line| format!("\nSnapshot\n{line}\n")));
    (text, lines.iter().map(|line| line.len()).sum())
}

fn report(what: &str, times: &[Duration]) {
    let [median, slow] = [0.5, 0.99].map(|fraction| percentile(times, fraction));
    println!("  {what}: {median:.2?} median, {slow:.2?} at p99");
}

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    let (path, (text, moves)) = (home.path().join("lines.sok"), file());
    fs::write(&path, text).unwrap();
    let (mut game, first_frame) = launch(flingoban(home.path()).arg(&path), WINDOW);
    println!("  {LINES} lines of {moves} moves in all: first frame {first_frame:.1?}");

    game.send("b").expect(&format!("{LINES} lines"));
    let choose = |key| key_time(&mut game, key);
    report(
        "a key in the list",
        &Vec::from_iter(runs_of(&WALKING[..4], 8).take(KEYS).map(choose)),
    );
    game.send("\r").expect("Placed");
    for (what, key) in [("opening the list", "b"), ("opening reverse mode", "z")] {
        let there_and_back = |()| [(); 2].map(|()| key_time(&mut game, key))[0];
        report(what, &[(); OPENINGS].map(there_and_back));
    }
    let play = |key| key_time(&mut game, key);
    report(
        "a key in play",
        &Vec::from_iter(runs_of(&WALKING, 16).take(KEYS).map(play)),
    );
}

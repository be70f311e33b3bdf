//! What is written reads back equal, and nothing makes a reader panic.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::*;
use crate::fling::{Board, Shape};
use crate::grid::{Direction, Grid, Square};
use crate::sokoban::{Cell, Step, lurd};

/// A walled room with the player and one box in its top row, and anything else below.
fn sokoban_level() -> impl Strategy<Value = AnyLevel> {
    let filling = select(&[Cell::Floor, Cell::Floor, Cell::Wall, Cell::BoxOnGoal][..]);
    (5..12u8, 3..9u8, prop::collection::vec(filling, 12 * 9)).prop_map(
        |(width, height, filling)| {
            let cells = Grid::from_fn(width, height, |Square { row, column }| {
                match (row, column) {
                    _ if row % (height - 1) == 0 || column % (width - 1) == 0 => Cell::Wall,
                    (1, 1..=3) => [Cell::Player, Cell::Box, Cell::Goal][usize::from(column - 1)],
                    _ => filling[usize::from(row * width + column)],
                }
            });
            AnyLevel::Sokoban(Level::new(cells).unwrap())
        },
    )
}

fn fling_board() -> impl Strategy<Value = AnyLevel> {
    let ball = (0..8u8, 0..8u8).prop_map(|(row, column)| Square::new(row, column));
    (
        select(&[Shape::Wide, Shape::Tall][..]),
        prop::collection::vec(ball, 0..20),
    )
        .prop_map(|(shape, balls)| AnyLevel::Fling(Board::new(shape, balls)))
}

fn entry() -> impl Strategy<Value = Entry> {
    let title = prop_oneof![
        "[a-zA-Z0-9#$@.*;:=|(){}<>倉 -]{1,12}",
        select(
            &[
                "Author: Me",
                "dull",
                "#####",
                "Comment-End",
                "XOXOXOXO",
                "::",
                "1,2,3"
            ][..]
        )
        .prop_map(String::from),
    ];
    let level = prop_oneof![sokoban_level(), fling_board()];
    (
        title,
        level,
        any::<Option<u64>>(),
        any::<bool>(),
        "[lurdLURD]{1,200}",
    )
        .prop_map(|(title, level, seed, assisted, moves)| {
            let text = if level.game() == GameKind::Fling {
                "1 2 D,4 6 L".into()
            } else {
                moves
            };
            let mut entry = Entry::new(
                Some(title.trim())
                    .filter(|title| !title.is_empty())
                    .unwrap_or("A"),
                level,
            );
            entry.seed = seed;
            entry.notes = "#####\n#@$.#\n#####\n\ndull".into();
            entry.with_solutions(vec![MoveList::new(text, assisted)])
        })
}

const SAMPLES: [&str; 7] = [
    "Me=Author: A\\n\n\n; One\n\n ####\n##. #\n#@$$#\n# . #\n#####\nTitle: é\n<#Me#/>\nComment:\nx\nComment-End:\n\nSolution\n2(ul)R*d\n",
    "A:\n> Level: é | R\n> [code]#####\n> #@$.#\n> #####[/code]<h2>é</h2><br>\n>> Solution (1): R\n",
    "## é\nCopyright: (c) é\na = `#####\n#@$.#\n#####`, [soko=5,3]HHHHH\nHa$.H\nHHHHH\nBest\nR\n",
    "-4#|2#.-#|#@2($)#|#-.-#|5#\n",
    "int m[3][5]={\n{1,1,1,1,1},\n{1,2,3,4,1},\n{1,1,1,1,1}};\n",
    "<?xml version='1.0'?>\n<SokobanLevels><Title>&amp;</Title><Level Id='é'><L>#####</L>\n<L>#@$.#</L><L>#####</L></Level></SokobanLevels>",
    "XXXXXXXX\nXOXXOXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\nSolution: 1 1 R\n",
];

fn mutated_sample() -> impl Strategy<Value = String> {
    let insertion = "[#@$.*|()<>&;:=/{},0-9OXé倉\u{a0}\u{1b}\r\n\t -]{0,3}|9{20}";
    let edits = prop::collection::vec((any::<Index>(), 0..4usize, insertion), 1..6);
    (select(&SAMPLES[..]), edits).prop_map(|(sample, edits)| {
        let mut symbols: Vec<char> = sample.chars().collect();
        for (place, cut, insertion) in edits {
            let start = place.index(symbols.len());
            symbols.splice(start..symbols.len().min(start + cut), insertion.chars());
        }
        symbols.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn written_levels_read_back_equal(entries in prop::collection::vec(entry(), 1..4)) {
        let text: String = entries.iter().map(|entry| format!("{entry}\n")).collect();
        let read = Collection::from_text("test", &text).unwrap().entries;
        prop_assert_eq!(read.len(), entries.len());
        for (read, written) in read.iter().zip(&entries) {
            prop_assert_eq!(read.level(), written.level());
            prop_assert_eq!((&read.title, read.seed), (&written.title, written.seed));
            prop_assert_eq!((&read.notes, &read.move_lists), (&written.notes, &written.move_lists));
        }
    }

    #[test]
    fn written_moves_read_back_equal(steps in prop::collection::vec((select(&Direction::ALL[..]), any::<bool>()), 0..50)) {
        let (directions, steps): (Vec<_>, Vec<_>) =
            steps.into_iter().map(|(direction, pushed)| (direction, Step { direction, pushed })).unzip();
        prop_assert_eq!(lurd::parse(&lurd::write(&steps)), Ok(directions));
    }

    #[test]
    fn mutated_files_give_clean_text_and_never_a_panic(text in mutated_sample()) {
        let printed = match Collection::parse(Origin::Text, "test", text) {
            Err(error) => format!("{error:#}"),
            Ok(read) => read.entries.iter().fold(read.heading(), |printed, entry| match entry.level() {
                Ok(level) => {
                    let solutions = with_level!(level, |level| entry.solutions(level).count());
                    format!("{printed}{}{solutions}", entry.with_solutions(Vec::new()))
                }
                Err(broken) => format!("{printed}{}{broken}", entry.with_solutions(Vec::new())),
            }),
        };
        prop_assert!(!printed.contains(|symbol: char| symbol.is_control() && symbol != '\n'), "{printed:?}");
    }
}

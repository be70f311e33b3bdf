//! What saving changes in a file, and what it leaves alone.

use std::fs;

use encoding_rs::UTF_8;

use super::*;
use crate::fling::Board;

const NEW: Slot = Slot::New;

fn edit(bytes: &[u8], level: &AnyLevel, slot: Slot) -> Result<(Vec<u8>, SavedLevel)> {
    put_level(bytes, level, &details_in(slot), slot)
}

fn save(path: &Path, level: &AnyLevel, slot: Slot) -> Result<SavedLevel> {
    save_level(path, level, &details_in(slot), slot)
}

fn details_in(slot: Slot) -> Details {
    match slot {
        Slot::Replace(_, entry) => Details::of_level(entry),
        Slot::New => Details::default(),
    }
}

fn replace(bytes: &[u8], index: usize) -> Vec<u8> {
    let old = entries(&UTF_8.decode(bytes).0);
    edit(bytes, &longer(), Slot::Replace(index, &old[index]))
        .unwrap()
        .0
}

#[test]
fn only_the_board_and_its_par_change() {
    let file = |board: &[u8]| {
        let above = b"Caf\xe9 \x81\r\n\r\n; One\r\n";
        [
            above,
            board,
            b"Author: Zo\xeb\r\nA note\r\n\r\n; Two\r\n5#|#.$@#|5#",
        ]
        .concat()
    };
    let before = file(b"#####\r\n#@$.#\r\n#####\r\nPar: 1\r\n");
    assert_eq!(replace(&before, 0), file(b"######\r\n#@$ .#\r\n######\r\n"));
}

#[test]
fn a_broken_level_is_mended_in_utf_16() {
    let wide = |text: &str| {
        text.encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect::<Vec<_>>()
    };
    let mended = replace(&wide("\u{feff}倉庫\n######\n# $ .#\n######\n"), 0);
    assert_eq!(mended, wide("\u{feff}倉庫\n######\n#@$ .#\n######\n"));
}

/// The text after its level at `index` becomes this board, and how many snapshots that made.
fn redrawn(text: &str, index: usize, board: &str) -> (String, usize) {
    let board = &entries(&board.replace('|', "\n"))[0];
    let slot = Slot::Replace(index, &entries(text)[index]);
    let (bytes, saved) = edit(text.as_bytes(), board.level().unwrap(), slot).unwrap();
    (String::from_utf8(bytes).unwrap(), saved.snapshots)
}

#[test]
fn a_board_keeps_its_style_and_the_lines_around_it_their_endings() {
    for (before, board, after) in [
        (
            "A\n\n###### \r\n#@$.-#  ; go\r\n######\r\nAuthor: Me \nPar: 1\r\nSet: x",
            "######|#@$ .#|######",
            "A\n\n###### \r\n#@$-.#  ; go\r\n######\r\nAuthor: Me \nSet: x",
        ),
        (
            "A\n\n\t#####\r\n\t#@$.#\r\n\t#####",
            "#####|#@$.#|#  ##|#####",
            "A\n\n\t#####\r\n\t#@$.#\r\n\t#  ##\r\n\t#####",
        ),
        (
            "  #####\r  #@$.#\r  #####\r",
            "######|#@$ .#|######",
            "  ######\r  #@$ .#\r  ######\r",
        ),
    ] {
        assert_eq!(redrawn(before, 0, board).0, after);
    }
    let fling = |row: &str, empty: &str| format!("{row}\n{}", format!("{empty}\n").repeat(6));
    let spaced = |row| fling(row, ". . . . . . . .");
    let saved = redrawn(
        &spaced("o . o . . . . ."),
        0,
        &fling("OXXOXXXX", "XXXXXXXX"),
    );
    assert_eq!(saved.0, spaced("o . . o . . . ."));
}

#[test]
fn a_solution_that_no_longer_wins_becomes_a_snapshot() {
    for (before, after, snapshots) in [
        ("\nSolution\nR\n", "\nSnapshot\nR\n", 1),
        ("Solution: R", "Snapshot: R", 1),
        ("Solution (Moves: 1): R", "Snapshot (Moves: 1): R", 1),
        ("Title: R\n\nR\n", "Title: R\n\nSnapshot\nR\n", 1),
        (
            "\nBest solution 3/1\n\nlr\nR\n",
            "\nSnapshot 3/1\n\nlr\nR\n",
            1,
        ),
        (
            "Mine\nhas a solution\nR\n",
            "Mine\nhas a solution\nSnapshot\nR\n",
            1,
        ),
        (
            "\nSolution\nRR\n\nSaved\nl\n\nSolution (assisted)\nR\n\nlrR\n",
            "\nSolution\nRR\n\nSaved\nl\n\nSnapshot (assisted)\nR\n\nSnapshot\nlrR\n",
            2,
        ),
    ] {
        let next = "\n\nNext\n\n5#|#@$.#|5#\n\nSolution\nR\n";
        let file = |row, below| format!("One\n\n#######\n{row}\n#######\n{below}{next}");
        let saved = redrawn(&file("# @$. #", before), 0, "#######|# @$ .#|#######");
        assert_eq!(saved, (file("# @$ .#", after), snapshots));
    }
}

#[test]
fn a_solution_from_another_file_that_stops_winning_is_noticed() {
    let (board, solved) = ("5#|#@$.#|5#\n", "5#|#@$.#|5#\n\nSolution\nR\n");
    let slot = Slot::Replace(0, &entries(solved)[0]);
    for (file, is_elsewhere) in [(board, true), (solved, false)] {
        let (_, saved) = edit(file.as_bytes(), &longer(), slot).unwrap();
        assert_eq!(saved.outdates_another_file, is_elsewhere);
    }
}

#[test]
fn a_fling_solution_becomes_a_snapshot_on_its_own_line() {
    let file = |row, key| format!("{row}\n{}{key}: 0 0 R\n", "XXXXXXXX\n".repeat(6));
    let after = file("OOXXXXXX", "Snapshot");
    let saved = redrawn(&file("OXOXXXXX", "Solution"), 0, &after);
    assert_eq!(saved, (after, 1));
}

#[test]
fn an_slc_file_keeps_its_layout_and_its_sizes_stay_true() {
    let level = |row: &str| {
        let (width, wall) = (row.len(), "#".repeat(row.len()));
        let rows = [&wall, row, &wall]
            .map(|row| format!("\r\n\t<L>{row}</L>"))
            .concat();
        format!("<Level Width='{width}' Id='A &amp; B' Height='3'>{rows}\r\n</Level>")
    };
    let file = |widest: usize, rows: [&str; 2]| {
        let levels = rows.map(level).concat();
        let sizes = format!("MaxWidth = '{widest}' MaxHeight=\"3\"");
        format!(
            "<SokobanLevels><LevelCollection {sizes}>{levels}</LevelCollection></SokobanLevels>"
        )
    };
    let (narrow, wide) = (file(6, ["#@$.#", "#@$. #"]), file(7, ["#@$  .#", "#@$. #"]));
    assert_eq!(redrawn(&narrow, 0, "#######|#@$  .#|#######").0, wide);
    assert_eq!(redrawn(&wide, 0, "#####|#@$.#|#####").0, narrow);

    let tall = AnyLevel::Sokoban(Level::drawn("###|#@#|#$#|#.#|###"));
    let (bytes, saved) = edit(narrow.as_bytes(), &tall, NEW).unwrap();
    assert_eq!(saved.index, 2);
    assert!(
        String::from_utf8(bytes)
            .unwrap()
            .contains("MaxWidth = '6' MaxHeight=\"5\"")
    );
}

#[test]
fn two_editors_saving_at_once_both_keep_their_levels() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared.sok");
    let corridor = |floor: usize| format!("{0}#|#@${floor}-.#|{0}#\n\n", floor + 5);
    let before: String = (1..100).map(corridor).collect();
    fs::write(&path, &before).unwrap();
    let (old, new) = (entries(&before), longer());
    std::thread::scope(|scope| {
        for index in [10, 20, 30] {
            let (path, new, slot) = (&path, &new, Slot::Replace(index, &old[index]));
            scope.spawn(move || assert_eq!(save(path, new, slot).unwrap().index, index));
        }
    });
    let after = Collection::open(&path, None).unwrap().entries;
    let changed = (0..old.len()).filter(|&at| after[at].level() != old[at].level());
    assert_eq!(Vec::from_iter(changed), [10, 20, 30]);
}

#[test]
fn a_new_level_goes_after_the_last_note() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.txt");
    assert_eq!(save(&path, &longer(), NEW).unwrap().index, 0);
    fs::write(&path, fs::read_to_string(&path).unwrap() + "\nA note").unwrap();
    let board = AnyLevel::Fling(Board::drawn("O.O"));
    assert_eq!(save(&path, &board, NEW).unwrap().index, 1);
    let read = Collection::open(&path, None).unwrap();
    assert_eq!(read.entries[0].notes, "A note");
    assert_eq!(read.entries[1].level(), Ok(&board));
}

#[test]
fn a_level_that_has_left_the_file_replaces_no_other() {
    let gone = Entry::new("", AnyLevel::Sokoban(Level::drawn("#####|#.$@#|#####")));
    assert_eq!(
        edit(b"5#|#@$.#|5#", &longer(), Slot::Replace(0, &gone))
            .unwrap()
            .1
            .index,
        1
    );
}

#[test]
fn a_title_that_the_encoding_may_not_hold_is_refused() {
    let add = |file: &[u8], title| put_level(file, &longer(), &Details::new(title, "", ""), NEW);
    assert_eq!(add(b"5#|#@$.#|5#", "Café").unwrap().1.entry.title, "Café");
    assert_eq!(
        add(b"\xe9\n5#|#@$.#|5#", "Hall").unwrap().1.entry.title,
        "Hall"
    );
    assert!(add(b"\xe9\n5#|#@$.#|5#", "Café").is_err());
}

#[test]
fn a_file_of_something_else_is_left_alone() {
    assert!(edit(b"Dear diary", &longer(), NEW).is_err());
    assert!(edit(b"PK\x03\x04\n5#|#@$.#|5#\n", &longer(), NEW).is_err());
}

#[test]
fn a_solution_is_added_once_in_every_layout() {
    for sample in Sample::in_every_layout() {
        let (old, text) = (sample.read().entries, sample.text());
        for (index, entry) in old.iter().enumerate() {
            let list = MoveList::new(["lrR", "lL", "rRR"][index], true);
            let save = || save_solution(&sample.path, index, entry, &list);
            if text.contains("<L>") {
                assert!(save().is_err() && sample.text() == text);
            } else if entry.drawing().is_some() {
                save().expect(&text);
                let lists = [entry.move_lists.clone(), vec![list.clone()]].concat();
                assert_eq!(save().unwrap().move_lists, lists, "{text}");
            }
        }
        let details = |entries: &[Entry]| Vec::from_iter(entries.iter().map(Details::of_level));
        assert_eq!(details(&sample.read().entries), details(&old));
    }
}

#[test]
fn a_par_and_a_solution_are_outdated_wherever_they_stand() {
    for (before, after) in [
        (
            "Title: Oak|Par: 1|Solution: R|@1||Title: Elm|Par: 1|Solution: R|@1|",
            "Title: Oak|Snapshot: R|@3||Title: Elm|Par: 1|Solution: R|@1|",
        ),
        ("Oak|@1|Easy.|Seed: 7||Par: 1|", "Oak|@3|Easy.||"),
        ("Solution|R||Oak|@1|", "Snapshot|R||Oak|@3|"),
        ("@1|Solution: rRR||R|", "@3|Solution: rRR||Snapshot|R|"),
    ] {
        let saved = redrawn(&spelled_out(before), 0, "#######|#@ $ .#|#######");
        assert_eq!(saved.0, spelled_out(after));
    }
}

#[test]
fn a_board_is_not_redrawn_if_its_solution_would_go_to_another() {
    let text = spelled_out("Solution: R||Title: Oak|@1||Solution: lL||Title: Elm|@2|");
    for (index, old) in entries(&text).iter().enumerate() {
        assert_eq!(old.move_lists.len(), 1);
        assert!(edit(text.as_bytes(), &longer(), Slot::Replace(index, old)).is_err());
    }
}

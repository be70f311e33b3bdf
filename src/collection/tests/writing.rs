//! What is written, and how it reads back.

use super::*;
use crate::fling::Board;

#[test]
fn what_is_exported_keeps_its_numbers_titles_and_notes() {
    for text in [
        // A board only by virtue of the line below it, which is written as a note.
        "One\n ####\n##.w #\n#@Me#/>Me=Au$th\n\nTwo\n@C\n",
        "One\n He####\n\t\0. #\n#@$$#\n# . #\n\nTwo\n@C\n",
        "@C\nTitle: First\nTitle  : Second\n",
        "@C\n\nCopyright: Ann\n",
        "Oak\n@C\nLevel: 7\n\nMy first try\nlR\nAuthor  : Bob\n\nSlow.\n\nSolution (watched)\nR\n",
        "@C\nSolution (Moves: 1, Pushs: 1): R\n",
        "@C\nTitle: \"Oak\"\n\nSnapshot \"Plan = L\"\nl\n",
        "Hall #1\n@C\n\nA note\n\n@C\nTitle: L2\n",
        "@C\nComment:\nAuthor  : a friend\nSolution: R\nComment-End:\n",
    ] {
        let facts = |entry: &Entry| {
            let Entry {
                title,
                author,
                notes,
                move_lists,
                ..
            } = entry;
            format!(
                "{title} {author:?} {notes} {move_lists:?} {:?}",
                entry.level().ok()
            )
        };
        let first = read(text).entries;
        let written: String = first.iter().map(|entry| format!("{entry}\n")).collect();
        let facts = |entries: &[Entry]| entries.iter().map(facts).collect::<Vec<_>>();
        assert_eq!(facts(&read(&written).entries), facts(&first), "{written}");
    }
}

#[test]
fn a_title_that_could_be_misread_is_a_key_below_the_board() {
    let written = |text| read(text).entries[0].to_string();
    assert_eq!(
        written("; Hall #1\n@C\n"),
        format!("Hall 1\n\n{CORRIDOR}Title: Hall #1\n")
    );
    assert_eq!(
        written("; dull\n@C\n"),
        format!("Untitled\n\n{CORRIDOR}Title: dull\n")
    );
}

#[test]
fn no_note_is_written_so_that_it_could_be_taken_for_a_credit() {
    let entry = &read("@C\nSubtitle: Oak\n\nR\nauthor : Bob\n").entries[0];
    let written = entry.to_string().to_lowercase();
    for key in ["title:", "author:", "author :"] {
        assert!(!written.contains(key), "{written}");
    }
    assert!(written.contains("subtitle  : oak") && written.contains("author  : bob"));
}

/// Writes the move lists, each with its mark of help, and reads them back.
fn rewritten(level: AnyLevel, lists: &[(&str, bool)]) -> (String, Entry) {
    let list = |&(text, assisted): &(&str, bool)| MoveList::new(text, assisted);
    let entry = Entry::new("Oak", level).with_solutions(lists.iter().map(list).collect());
    let written = entry.to_string();
    let read = read(&written).entries.remove(0);
    assert_eq!((&read.move_lists, &*read.notes), (&entry.move_lists, ""));
    (written, read)
}

#[test]
fn moves_that_do_not_win_are_a_snapshot_and_keep_their_help() {
    let level = Level::drawn("#######|#@ $ .#|#######");
    let lists = [("rR", true), ("rRR", false), ("l", false), ("r", false)];
    let (written, _) = rewritten(level.into(), &lists);
    assert!(written.contains("\nSnapshot (assisted)\nrR\n\nSolution\nrRR\n\nSnapshot\nl\n"));

    let board = Board::drawn("O.O..O");
    let (written, _) = rewritten(board.into(), &[("0 0 R", true)]);
    assert!(written.ends_with("\nSnapshot (assisted): 0 0 R\n"));
}

#[test]
fn headings_of_move_lists_are_no_notes() {
    let text =
        "@C\nThe solution is short.\n\nSnapshot 2/0\nlr\n\nsavegame\nl\n\nBest Solution 1/1\nR\n";
    assert_eq!(read(text).entries[0].notes, "The solution is short.");
}

#[test]
fn a_solution_keeps_its_heading_and_its_notes() {
    let text =
        "Oak\n@C\nEasy.\n\nSolution (first try)\n\n1R\nDate: 2009\n\nBest\nR\n\nFound later.\n";
    let lists = "\nSolution (first try)\nR\n; Date: 2009\n\nBest\nR\n; Found later.\n";
    let written = read(text).entries[0].to_string();
    assert_eq!(written, format!("Oak\n\n{CORRIDOR}; Easy.\n{lists}"));
}

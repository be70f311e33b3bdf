//! Titles, notes and move lists.

use super::*;

#[test]
fn a_title_is_the_key_below_or_the_line_above_or_the_number() {
    for (text, expected) in [
        ("One\n\n@C\n\nTwo\n@C\n", ["One", "Two"]),
        ("; Set\n;\n; 1\n\n@C\n; 2 'Named'\n@C\n", ["1", "2 'Named'"]),
        ("One\n@C\nTITLE:Uno\n\n@C\ntitle: Dos\n", ["Uno", "Dos"]),
        ("Collection: Set\n@C\nAuthor: Me\n\n@C\n", ["1", "2"]),
        (
            "Two lines\nof notes\n@C\nComment:\nText\n\nComment-End:\n@C\n",
            ["1", "2"],
        ),
        (
            "#50 (3)\n@C\n### Level Two ###\n@C\n",
            ["#50 (3)", "Level Two"],
        ),
        ("B\n@C\n\nD\n@C\n", ["B", "D"]),
        ("Act 1: Dawn\n@C\n\nR\n\n@C\n", ["Act 1: Dawn", "2"]),
        (":: One\n@C\n\n-----\n\n@C\n", ["1", "2"]),
        (
            "\u{1b}[31mRed\u{7}\n@C\nComment: never closed\n\nTwo\n@C\n",
            ["Red", "Two"],
        ),
    ] {
        assert_eq!(titles(text), expected, "{text}");
    }
}

#[test]
fn keys_that_rest_on_the_first_two_boards_belong_to_the_board_below() {
    let read = read(
        "Collection: Set\n\nTitle: One\nAuthor: Ann\nEasy.\n@C\nShort.\n\n;Author: Bob\n;Title: Two\n@C\n\nThree\n@C\n",
    );
    let facts = |it: &Entry| format!("{} {:?} {:?}", it.title, it.author, it.notes);
    assert_eq!((read.title.as_str(), &read.author), ("Set", &None));
    assert_eq!(
        read.entries.iter().map(facts).collect::<Vec<_>>(),
        [
            r#"One Some("Ann") "Easy.\nShort.""#,
            r#"Two Some("Bob") """#,
            r#"Three None """#
        ]
    );
    for text in [
        "Title: Set\n\n@C\nTitle: One\n\n@C\n",
        "Title: Set\n@C\n\nTitle: One\n\n@C\n",
        "Title: Set\n\n@C\n\nTitle: One\n@C\n",
    ] {
        assert_eq!(titles(text), ["One", "2"], "{text}");
    }
}

#[test]
fn the_header_describes_the_collection_and_levels_inherit_its_author() {
    let read = read(
        "Title: Set\nauthor: Me\nFree to share.\n\nOne\n@C\nAuthor: You\nTricky.\n\nTwo\n@C\n",
    );
    assert_eq!(
        (read.title.as_str(), read.notes.as_str()),
        ("Set", "Free to share.")
    );
    let authors: Vec<_> = read
        .entries
        .iter()
        .map(|entry| entry.author.as_deref())
        .collect();
    assert_eq!(authors, [Some("You"), Some("Me")]);
    assert_eq!(read.entries[0].notes, "Tricky.");
}

#[test]
fn keys_fill_their_fields_unless_they_are_in_a_comment_or_do_not_fit() {
    let read = read(
        "@C\nComment:\nPar: 9\n\ndull\nComment_end:\npar: 1\nDifficulty: hard\nSeed: 7\nLesson: Push.\n",
    );
    let entry = &read.entries[0];
    assert_eq!(
        (entry.par, entry.difficulty, entry.seed),
        (Some(1), None, Some(7))
    );
    assert_eq!(entry.lesson.as_deref(), Some("Push."));
    assert_eq!(entry.notes, "Par: 9\n\ndull\nDifficulty: hard");
    assert_eq!(entry.move_lists, []);
}

#[test]
fn macros_expand_in_notes() {
    let read = read("Me=Author: Ann\\n<#Terms#/>\n\nTerms=Share freely\n\nOne\n@C\n\n<#Me#/>\n");
    assert_eq!(read.entries[0].author.as_deref(), Some("Ann"));
    assert_eq!(
        (read.notes.as_str(), read.entries[0].notes.as_str()),
        ("", "Share freely")
    );
}

#[test]
fn only_move_lists_that_win_are_solutions() {
    let level = Level::drawn("###############|#@$          .#|###############");
    let lists = "Solution\nl\n\nsavegame\nRR\n\nBest 11/11\nR1\n0R\n\n[]R\n\nSolution: 11rl\n";
    let read = read(&format!("{level}\n{lists}"));
    let lengths: Vec<_> = read.entries[0]
        .solutions(&level)
        .map(|moves| moves.len())
        .collect();
    assert_eq!(lengths, [11, 11]);
}

#[test]
fn a_name_in_quotes_holds_no_moves() {
    let entry = &read("@C\nTitle: \"Oak\"\n\nSnapshot \"Plan = L\"\nr\n").entries[0];
    let MoveList { name, text, .. } = &entry.move_lists[0];
    assert_eq!((name.as_deref(), &**text), (Some("Plan = L"), "r"));
    assert_eq!(entry.title, "\"Oak\"");
}

//! Where whole files keep their titles. In these texts `|` stands for a new line.

use super::*;

#[track_caller]
fn assert_titles(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let text = format!("{text}|").replace('|', "\n");
        assert_eq!(titles(&text).join("|"), *expected, "{text}");
    }
}

fn facts(text: &str) -> Vec<String> {
    let facts = |it: &Entry| format!("{} {:?} {:?}", it.title, it.author, it.notes);
    let read = read(&text.replace('|', "\n"));
    read.entries.iter().map(facts).collect()
}

#[test]
fn titles_may_stand_below_their_boards() {
    assert_titles(&[
        ("@C|; Oak||@C|; Elm||@C|; Ash", "Oak|Elm|Ash"),
        ("; Trees||@C|; Oak||@C|; Elm", "Oak|Elm"),
        ("; Trees|@C|; 7||@C|; 8", "7|8"),
        ("@C|Oak||@C|Elm", "Oak|Elm"),
        ("@C|;Oak|@C|;Elm|@C|;Ash", "Oak|Elm|Ash"),
        ("@C|; Oak", "Oak"),
        ("; Trees||@C|; Oak||@C||@C|; Ash||@C|; Yew", "Oak|2|Ash|Yew"),
        ("@C|; Oak||@C|; Elm||; Part two||@C|; Ash", "Oak|Elm|Ash"),
        ("@C|; Oak|R||@C|; Elm||Solution|R", "Oak|Elm"),
        // As the editor leaves such a file.
        ("; Trees||@C|; Oak||@C|; Elm||Ash||@C", "Oak|Elm|Ash"),
    ]);
    assert_eq!(
        facts("; Trees||@C|; Oak|; Copyright: (c) 2004 by Ann|; Easy.||@C|; Elm|"),
        [
            r#"Oak Some("Ann") "Copyright: (c) 2004 by Ann\nEasy.""#,
            r#"Elm None """#
        ]
    );
}

#[test]
fn remarks_below_titled_boards_stay_remarks() {
    assert_titles(&[
        ("Oak||@C|; Easy", "Oak"),
        ("@C|Easy", "1"),
        ("Oak||@C|; Easy||Elm||@C|; Hard", "Oak|Elm"),
        ("; Oak|@C|; Elm|@C|; Ash|@C|; The end", "Oak|Elm|Ash"),
        ("; Oak||@C|; Elm||@C|; Ash||@C", "Oak|Elm|Ash"),
        ("No 5|@C|by Ann|No 6|@C|by Bob", "No 5|No 6"),
        ("@C|Best 1/1|R||@C|Best 1/1|R", "1|2"),
    ]);
}

#[test]
fn a_heading_of_several_lines_gives_its_number_or_its_name() {
    assert_titles(&[
        (
            ";SIZE 2|;MAP 1|@C|;MAP 2|;COMMENT Like map 1.|@C",
            "MAP 1|MAP 2",
        ),
        ("; 8||@C||; 9|'Elm'||@C", "8|9 'Elm'"),
        (
            "No. 1|; 12/40|\"Oak\"|@C||No. 2|; 13/31|\"Elm\"|@C",
            "No. 1 \"Oak\"|No. 2 \"Elm\"",
        ),
        ("Level 4|; 12/40|'Oak'|@C", "Level 4 'Oak'"),
        (";  41|'Oak v2'||@C", "41 'Oak v2'"),
        ("Maze: 1|Size: 5|@C||Maze: 2|Size: 5|@C", "Maze: 1|Maze: 2"),
        ("; 1|; Oak|@C||; 2|; Elm|@C", "Oak|Elm"),
        ("; Oak|; push right|@C||; Elm|; By Ann|@C", "Oak|Elm"),
        ("; push right|; Oak|@C||; again|; Elm|@C", "Oak|Elm"),
        ("Oak|Author: Ann|@C||Elm|Author: Bob|@C", "Oak|Elm"),
        ("Oak|-----|@C||=====|Elm|=====|@C", "Oak|Elm"),
        ("@C||Some notes|on it||@C||More notes|here||@C", "1|2|3"),
        ("@C|Level: 7|Par: 1||@C|Level: 8|Par: 1||@C", "7|8|3"),
        ("Oak|@C|Level: 7||Elm|@C|Level: 8", "Oak|Elm"),
        ("Oak|Level: 7|@C||Elm|Level: 8|@C", "Oak|Elm"),
        (
            "1. Type the map in, as below|map:|@C||2. Then add one more of them|map:|@C",
            "1|2",
        ),
    ]);
    assert_eq!(
        facts(";LEVEL 1|@C|;LEVEL 2|;COMMENT Longer.|;AUTHOR Ann|@C|"),
        [r#"LEVEL 1 None """#, r#"LEVEL 2 Some("Ann") "Longer.""#]
    );
}

#[test]
fn keys_parted_from_their_boards_lead_only_if_all_do() {
    assert_titles(&[
        (
            "Title: Oak||@C||Title: Elm||@C||Title: Ash||@C",
            "Oak|Elm|Ash",
        ),
        (
            "Title: Set||@C||Title: Oak||@C||Title: Elm||@C||Title: Ash",
            "Oak|Elm|Ash",
        ),
    ]);
}

#[test]
fn a_title_may_be_made_of_move_letters() {
    assert_titles(&[
        ("U1||@C||R||D02||@C", "U1|D02"),
        ("1L||@C||2R||@C", "1L|2R"),
        ("Oak||@C||Dull||@C||Ash||@C", "Oak|Dull|Ash"),
        ("Oak||@C||R||@C||Ash||@C||R", "Oak|2|Ash"),
    ]);
}

#[test]
fn credits_after_a_move_list_are_not_the_levels() {
    assert_eq!(
        facts(
            "Oak|@C|Author: Ann||Solution 1/1|R|Title: Mine|Author: Bob||Elm|@C|Solution: R|Author: Cy|"
        ),
        [r#"Oak Some("Ann") """#, r#"Elm Some("Cy") """#]
    );
}

#[test]
fn older_headers_name_their_game_and_macros_in_any_case() {
    for text in ["GAME = Hexoban\n\n@C\n", "Game=Trioban\nA=b\n\n@C\n<#A#/>"] {
        assert!(boards(text)[0].ends_with("names another game"), "{text}");
    }
    assert_eq!(
        facts("Game=Sokoban|Mine=Author: Ann||Oak|@C|<#MINE#/>"),
        [r#"Oak Some("Ann") """#]
    );
}

#[test]
fn the_editor_can_rename_and_add_in_every_layout() {
    let level = Level::drawn("#####|#.$@#|#####").into();
    for text in [
        "; Trees||@C|; Oak||@C|; Elm|",
        ";MAP 1|@C|;MAP 2|;COMMENT Longer.|@C|",
        "No 1|; 3/1|'Oak'|@C||No 2|; 4/1|'Elm'|@C|",
        "Oak|Author: Ann|@C||Elm|Author: Bob|@C|",
        "Title: Oak|@C||Title: Elm|@C|",
        "Level: Oak||@C||Level: Elm||@C|",
    ] {
        let text = text.replace('|', "\n").replace("@C\n", CORRIDOR);
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("trees.txt");
        std::fs::write(&path, &text).unwrap();
        let old = read(&text).entries;
        let yew = Details {
            title: "Yew".into(),
            ..Details::of_level(&old[1])
        };
        edit_level(&path, 1, &old[1], LevelEdit::Describe(yew)).expect(&text);
        save_level(&path, &level, &Details::new("Ash", "", ""), Slot::New).expect(&text);
        let new = titles(&std::fs::read_to_string(path).unwrap());
        assert_eq!(new, [&old[0].title, "Yew", "Ash"]);
    }
}

#[test]
fn an_author_in_a_paragraph_of_its_own_follows_the_files_pattern() {
    let (ann, bob) = (r#"Oak Some("Ann") """#, r#"Elm Some("Bob") """#);
    for text in [
        "Author: Ann||Title: Oak|@C||Author: Bob||Title: Elm|@C|",
        "Author: Ann||Title: Oak||@C||Author: Bob||Title: Elm||@C|",
        "Author: Cy||Author: Ann||Title: Oak|@C||Author: Bob||Title: Elm|@C|",
        "Author: Cy||Title: Oak|@C||Author: Ann||Title: Elm|@C||Author: Bob|",
        "Author: Bob||Title: Oak|@C|Author: Ann||Title: Elm|@C|",
    ] {
        assert_eq!(facts(text), [ann, bob], "{text}");
    }
}

#[test]
fn a_solution_goes_to_the_board_that_it_solves() {
    let lists = |text: &str| {
        let text = text.replace("@L", "#####|#.$@#|#####").replace('|', "\n");
        let of = |it: &Entry| Vec::from_iter(it.move_lists.iter().map(|it| &*it.text)).join(" ");
        Vec::from_iter(read(&text).entries.iter().map(of)).join("|")
    };
    for (text, expected) in [
        (
            "Solution: R||Title: Oak|@C||Solution: L||Title: Elm|@L|",
            "R|L",
        ),
        (
            "Title: Oak|@C||Solution|R||Solution|L||Title: Elm|@L|",
            "R|L",
        ),
        (
            "Title: Oak|@C||Solution|L||Solution|R||Title: Elm|@L|",
            "R|L",
        ),
        ("Oak||@C|Solution: L||Elm||@L|Solution: R||Ash||@C|", "|L|R"),
        ("Oak||@C|Solution: R||Elm||@C|", "R|"),
        ("Oak||@C|Solution: U||Elm||@L|", "U|"),
        ("Oak||@C||Snapshot|L||Elm||@L|", "L|"),
    ] {
        assert_eq!(lists(text), expected, "{text}");
    }
}

//! Boards as other programs keep them: in strings, between rules, and in other legends.

use super::*;

#[test]
fn rows_may_be_strings_in_any_language() {
    for (start, between, end) in [
        ("[\"", "\",\"", "\"],"),
        ("[\n  '", "', // it's a row\n  '", "',\n],\n"),
        ("map[0] = (\"", "\\n\"\n\"", "\\n\")\n"),
        ("\"", "\\r\\n", "\","),
        ("{{\"", "\"},\n{\"", "\"}},\n"),
        ("rows.add(L\"", "\");\nrows.add(L\"", "\");\n\n"),
        ("- rows:\n  - \"", "\"\n  - \"", "\"\n"),
    ] {
        let quoted = |board: &str| [start, &board.trim_end().replace('\n', between), end].concat();
        let text = quoted(ROOM) + &quoted(CORRIDOR);
        assert_eq!(boards(&text), [ROOM, CORRIDOR], "{text}");
        assert_eq!(boards(&quoted(BALLS)), [BALLS], "{}", quoted(BALLS));
    }
}

#[test]
fn a_name_belongs_to_the_board_within_its_braces() {
    let text = r#"{"title": "Trees", "author": "Ann", "ink": "gold", "all": [
        {"id": "a", "name": "Caf\u00e9\u001b", "rows": ROWS},
        {"rows": ROWS, "id": "b", "author": "Bob"}, {"rows": ROWS}, {rows: ROWS, title: 'Yew'}]}"#;
    let read = read(&text.replace("ROWS", "[\"#####\", \"#@$.#\", \"#####\"]"));
    let facts = |it: &Entry| format!("{} {}", it.title, it.author.as_ref().unwrap());
    let facts: Vec<_> = read.entries.iter().map(facts).collect();
    assert_eq!(read.title, "Trees");
    assert_eq!(facts, ["Café Ann", "b Bob", "3 Ann", "Yew Ann"]);
}

#[test]
fn a_fault_in_a_quoted_row_names_its_line() {
    let refusal = refusal("[\n\"#####\",\n\"#@$x#\",\n\"#####\"\n]");
    assert!(refusal.starts_with("test.sok: line 3: 'x'"), "{refusal}");
}

#[test]
fn a_rule_parts_boards_but_not_a_board_from_its_decoration() {
    for rule in [
        "---", "-", "________", "*****", "- - -", "=====", "---\n---",
    ] {
        let text = format!("{rule}\n@C\n{rule}\n{ROOM}{rule}\n");
        assert_eq!(boards(&text), [CORRIDOR, ROOM], "{rule}");
        let text = format!("{rule}\n{BALLS}{rule}\n{BALLS}");
        assert_eq!(boards(&text), [BALLS; 2], "{rule}");
    }
    assert_eq!(
        boards("@C\n---\n#####\n# $.#\n#####\n---\n@C\n---\n@C\n"),
        [CORRIDOR, "line 5: there is no player", CORRIDOR, CORRIDOR]
    );
    assert_eq!(boards(&"@C\n---\n".repeat(50)), [CORRIDOR; 50]);
    assert_eq!(
        boards(&"####\n#$.#\n####\n---\n".repeat(40))[0],
        "line 1: there is no player"
    );
    // Each is one level, so the levels after it keep the numbers that scripts know them by.
    for decoration in ["#*#\n", "#$#\n", "#####\n# $.#\n#####\n"] {
        for decorated in [
            format!("{CORRIDOR}-\n{decoration}"),
            format!("{decoration}-\n{CORRIDOR}"),
        ] {
            assert_eq!(
                boards(&format!("{decorated}\n@C\n")),
                [&decorated, CORRIDOR]
            );
        }
    }
}

#[test]
fn an_o_is_a_goal_unless_the_board_has_the_usual_one() {
    let wide = "#########\n#@$$$...#\n#########\n";
    for board in [ROOM, wide] {
        assert_eq!(boards(&board.replace('.', "o")), [board]);
    }
    assert!(boards("######\n#@$o.#\n######\n")[0].starts_with("line 2: 'o' is not"));
    assert_eq!(titles("### Room ###\n@C\n"), ["Room"]);
}

#[test]
fn fling_may_be_in_bits_or_underscores() {
    let tall = "XXXXXXX\nOXXXXXO\n".repeat(4);
    for board in [BALLS, &tall] {
        for (gap, ball) in [
            ("0", "1"),
            ("0 ", "1 "),
            ("0,", "1,"),
            ("_", "O"),
            ("_ ", "x "),
            ("_", "1"),
            ("_", "*"),
        ] {
            let text = board.replace('X', gap).replace('O', ball);
            assert_eq!(boards(&text.repeat(2)), [board; 2], "{text}");
            assert_eq!(titles(&format!("Oak\n{text}\nElm\n{text}")), ["Oak", "Elm"]);
        }
    }
    let bits = BALLS.replace('X', "0,").replace('O', "1,");
    let array = format!("[[{}]]", bits.trim_end().replace('\n', "],["));
    assert_eq!(boards(&array), [BALLS]);
    assert!(boards(&bits[17..])[0].starts_with("line 1: the grid of 0 and 1 has 6 rows of 8"));
    let slip = BALLS.replace('X', "_").replace("O___\n", "O_q_\n");
    assert!(boards(&slip)[0].starts_with("line 2: 'q' is not"));
}

#[test]
fn a_digit_legend_in_doubt_is_named() {
    let (one_box, two_boxes) = ("11111\n14321\n11111\n", "1111111\n1432341\n1111111\n");
    assert!(read(one_box).warnings[0].contains("taken as 0 floor, 1 wall, 2 player"));
    assert_eq!(read(&format!("{one_box}\n{two_boxes}")).warnings, [""; 0]);
    for (row, likely) in [
        ("1234321", "2 for a goal and 4 for the player"),
        (
            "1325231",
            "2 and 3 for the boxes and goals, and 5 for the player",
        ),
    ] {
        let refusal = refusal(&format!("1111111\n{row}\n1111111\n"));
        assert!(refusal.ends_with(likely), "{refusal}");
    }
}

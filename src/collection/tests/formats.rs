//! Boards in every format, broken ones, and the limits.

use std::fs;

use super::*;

#[test]
fn every_spelling_of_a_sokoban_board_reads_the_same() {
    for text in [
        "-####\n##.-#\n#pbb#\n#_._#\n#####",
        "\t ####  \r\t##. #\r\t#@$$#\r\t# . #\r\t#####\r",
        ">  ####\n> ##. #\n> #@$$#\n> # . #\n> #####",
        "\u{a0}####\n##.\u{a0}#\n#@$$#\n# . #\n#####",
        " ####  ; top\n##. #\n#@$$#;the start, level 2\n# . #\n#####\t; end",
        "-4#|2#.-#|\n#@2($)#\n#-.-#|5#",
        "*****\n ####\n##. #\n:: hidden\n#@$$#\n# . #\n#####\n-----",
        "int map[5][5]={\n{0,1,1,1,1},\n{1,1,4,0,1}, // goal\n{1,2,3,3,1},\n{1,0,4,0,1},\n{1,1,1,1,1}\n};",
        "m = [[0,1,1,1,1],[1,1,4,0,1],[1,2,3,3,1],[1,0,4,0,1],[1,1,1,1,1]]",
        "0 1 1 1 1\n1 1 4 0 1\n1 2 3 3 1\n1 0 4 0 1\n1 1 1 1 1",
        "```text\n ####\n##. #\n#@$$#\n# . #\n#####\n```",
        "sep=,\n,1,1,1,1\n1,1,4,,1\n1,2,3,3,1\n1,,4,,1,\n1,1,1,1,1\n,,,,",
        "01111\n11401\n12331\n10401\n11111",
        "<?xml version='1.0'?><SokobanLevels><LevelCollection><Level Id=''><L> ####</L>\
         <l>##. #</l><L>&#x23;@$$#</L><L><![CDATA[# . #]]></L><L>#####</L><L/></Level></LevelCollection></SokobanLevels>",
    ] {
        assert_eq!(boards(text), [ROOM], "{text}");
        assert_eq!(titles(text), ["1"], "{text}");
    }
}

#[test]
fn decoration_and_empty_rows_are_part_of_the_board() {
    let board = format!("  *\n-\n-\n{CORRIDOR}");
    assert_eq!(boards(&board), [board.as_str()]);
    assert_eq!(boards("2-*|3-|-|5#|#@$.#|5#"), [board]);
}

#[test]
fn arrays_of_maps_are_split() {
    let text = "int maps[2][3][5] = {{\n{1,1,1,1,1},\n{1,2,3,4,1},\n{1,1,1,1,1}},\n{{1,1,1,1,1},\n{1,2,3,4,1},\n{1,1,1,1,1}}};";
    assert_eq!(boards(text), [CORRIDOR; 2]);
}

#[test]
fn every_spelling_of_a_fling_board_reads_the_same() {
    let spaced = BALLS.replace('X', ". ").replace('O', "O ");
    for text in [BALLS.to_lowercase(), spaced, BALLS.replace('\n', " \r\n  ")] {
        assert_eq!(boards(&text), [BALLS], "{text}");
    }
    assert_eq!(boards(&BALLS.repeat(3)), [BALLS; 3]);
    let tall = "XOXXOXX\n".repeat(8);
    assert_eq!(
        boards(&format!("{tall}\n{CORRIDOR}\n{BALLS}")),
        [&tall, CORRIDOR, BALLS]
    );
}

#[test]
fn a_broken_level_names_its_line_and_cause_and_the_rest_play() {
    let wide = format!("{0}\n#@$.#\n{0}", "#".repeat(129));
    let deep = format!("{}5#|#@$.#|5#{}", "(".repeat(33), ")".repeat(33));
    for (board, fault) in [
        ("#####\n# $.#\n#####", "line 5: there is no player"),
        ("####\n#  #\n####", "line 5: there is no player"),
        (
            "######\n#@$.@#\n######",
            "line 6: there is more than one player",
        ),
        ("#####\n#@$.#\n### #", "line 7: the wall is open"),
        ("#####\n#@$.", "line 6: the wall is open"),
        ("######\n#@$$.#\n######", "line 5: boxes and goals differ"),
        (
            "######\n#@$x.#\n######",
            "line 6: 'x' is not a board symbol",
        ),
        ("##x##\n#@$.#\n#####", "line 5: 'x' is not a board symbol"),
        ("#####\nx@$.#\n#####", "line 6: 'x' is not a board symbol"),
        (
            "#####\n#@$.# here\n#####",
            "line 6: 'h' is not a board symbol",
        ),
        (
            "\t#####\n#@$.#\n#####",
            "line 5: '\\t' is not a board symbol",
        ),
        (
            "#####\n#@$.\u{1b}#\n#####",
            "line 6: '\\u{1b}' is not a board symbol",
        ),
        (&wide, "line 5: the board is larger than 128 × 128"),
        (
            "99999(99999(99999#|))",
            "line 5: the board is larger than 128 × 128",
        ),
        (&deep, "line 5: groups are nested more than 32 deep"),
        (
            "11111\n12541\n11111",
            "line 6: 5 is not in the legend (expected 0 floor",
        ),
        (
            "@C\nGame: Hexoban",
            "line 5: its Game: line names another game",
        ),
        (&BALLS[9..], "line 5: the board has 6 rows of 8"),
        (
            &BALLS.replace("XOX", "X0X"),
            "line 6: '0' is not a board symbol",
        ),
        (
            &BALLS.replace("XOXXO", "XOXO"),
            "line 6: the row has 7 squares",
        ),
    ] {
        let read = boards(&format!("@C\n\n{board}\n\n@C\n"));
        assert!(read[1].starts_with(fault), "{board}: {read:?}");
        assert_eq!([&read[0], &read[2]], [CORRIDOR; 2]);
    }
}

#[test]
fn ornament_is_no_level() {
    let text = "##########\n#        #\n# By Bob. #\n#        #\n##########\n\n*****\n*****\n\n...\n\n1 2 3\n\n@C\n";
    assert_eq!(boards(text), [CORRIDOR]);
}

#[test]
fn another_legend_is_refused_by_name() {
    let walls = refusal("Maze 1\n\nWWWWW\nW@*.W\nWWWWW\n");
    assert!(
        walls.starts_with("test.sok: line 3: the board is in another legend, with 'W' for a wall"),
        "{walls}"
    );
    let digits = refusal("1,1,1,1,1\n1,2,0,4,1\n1,1,1,1,1\n");
    assert!(
        digits.contains("expected 0 floor, 1 wall, 2 player"),
        "{digits}"
    );
}

#[test]
fn a_text_with_no_board_gets_its_cause() {
    for (text, cause) in [
        (" \n", ": it is empty"),
        ("Dear diary", "; expected Sokoban (# wall"),
        ("PK\u{3}\u{4}\0\0", ": it is not plain text"),
        ("#####\n\n#@$.#\n\n#####\n", ": line 3 looks like a row"),
        (
            "1,1,1,1,1\n\n1,2,3,4,1\n\n1,1,1,1,1\n",
            ": line 1 starts no grid",
        ),
    ] {
        let refusal = refusal(text);
        let expected = format!("test.sok: no level found{cause}");
        assert!(refusal.starts_with(&expected), "{refusal}");
    }
}

#[test]
fn joined_files_and_the_dos_end_mark_make_no_difference() {
    let joined = format!("{CORRIDOR}\n\u{feff}{}\u{1a}", ROOM.trim_end());
    assert_eq!(boards(&joined), [CORRIDOR, ROOM]);
}

#[test]
fn a_fling_board_may_come_from_a_spreadsheet() {
    let cells = BALLS.replace('X', "X,").replace('O', "O,");
    assert_eq!(boards(&cells.replace(",\n", "\r\n")), [BALLS]);
}

#[test]
fn a_board_that_is_too_tall_is_one_broken_level() {
    for row in ["#@$.#\n", "12341\n"] {
        let boards = boards(&format!("{}\n@C\n", row.repeat(500)));
        assert!(boards[0].starts_with("line 129: the board is larger"));
        assert_eq!(boards[1..], [CORRIDOR]);
    }
}

#[test]
fn move_lists_past_the_limit_are_left_out_and_the_levels_play() {
    let read = read(&format!("@C\n{}\nTwo\n@C\n", "\n5000000(lr)\n".repeat(100)));
    assert_eq!(
        (read.entries.len(), read.entries[0].move_lists.len()),
        (2, 13)
    );
    assert!(read.warnings[0].ends_with("134217728 moves are left out"));
}

#[test]
fn bombs_are_refused() {
    let many = "128(128#|)\n\n".repeat(20_000);
    assert!(refusal(&many).contains("the boards expand to more than"));
    let deep = format!("<SokobanLevels>{}", "<a>".repeat(32));
    assert!(refusal(&deep).ends_with("line 1: the XML is nested more than 32 deep"));
    let laughs = "<!DOCTYPE a [<!ENTITY a 'ha'><!ENTITY b '&a;&a;'>]>\n<SokobanLevels><Title>&b;</Title>\
                  <Level><L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    assert_eq!(read(laughs).title, "&b;");
    let endless = read(&format!("a={}\n\nOne\n@C\n<#a#/>", "<#a#/>".repeat(1000)));
    assert!(endless.entries[0].notes.len() < 17 << 20);
}

#[test]
fn levels_before_a_fault_in_the_xml_still_play() {
    let read =
        read("<SokobanLevels>\n<Level><L>#####</L><L>#@$.#</L><L>#####</L></Level>\n<Level><L>##");
    assert_eq!(read.entries.len(), 1);
    assert_eq!(
        read.warnings,
        ["test.sok: line 3: bad XML: the file is cut short"]
    );
}

#[test]
fn a_mark_or_a_declaration_or_the_option_gives_the_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let open = |bytes: &[u8], encoding| {
        let path = folder.path().join("levels");
        fs::write(&path, bytes).unwrap();
        let read = Collection::open(&path, encoding).unwrap();
        (read.entries[0].title.clone(), read.warnings.concat())
    };
    let clean = ("Café".to_owned(), String::new());
    let text = format!("\u{feff}Café\n{CORRIDOR}");
    assert_eq!(open(text.as_bytes(), None), clean);
    let wide: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(open(&wide, None), clean);
    let xml = b"<?xml version='1.0' encoding='ISO-8859-1'?><SokobanLevels><Level Id='Caf\xe9'>\
                <L>#####</L><L>#@$.#</L><L>#####</L></Level></SokobanLevels>";
    assert_eq!(open(xml, None), clean);
    let latin = [b"Caf\xe9\n", CORRIDOR.as_bytes()].concat();
    assert_eq!(open(&latin, Encoding::for_label(b"latin1")), clean);
    assert!(open(&latin, None).1.contains("--encoding LABEL"));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let error = Collection::open(file.path(), None).unwrap_err();
    assert!(format!("{error:#}").ends_with("larger than the limit of 64 MiB"));
}

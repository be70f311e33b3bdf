//! What saving changes in a file, and what it leaves alone.

use std::fs;

use super::*;
use crate::fling::Board;
use crate::sokoban::Level;

const NEW: Slot = Slot::New { title: "" };

fn longer() -> AnyLevel {
    AnyLevel::Sokoban(Level::drawn("######|#@$ .#|######"))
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

#[test]
fn an_slc_level_keeps_its_title_and_author() {
    let file = |level: &str| format!("<SokobanLevels><!-- kept -->{level}</SokobanLevels>");
    let before = file(
        "<Level Id='A &amp; \"B\"' Width='5' Copyright='C'><L>#####</L><L>#@$.#</L><L>#####</L></Level>",
    );
    let after = file(
        "<Level Id=\"A &amp; &quot;B&quot;\" Copyright=\"C\" Width=\"6\" Height=\"3\">\n      \
         <L>######</L>\n      <L>#@$ .#</L>\n      <L>######</L>\n    </Level>",
    );
    assert_eq!(
        String::from_utf8(replace(before.as_bytes(), 0)).unwrap(),
        after
    );
    assert_eq!(edit(before.as_bytes(), &longer(), NEW).unwrap().1, 1);
}

#[test]
fn a_new_level_goes_after_the_last_note() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.txt");
    assert_eq!(save_level(&path, &longer(), NEW).unwrap().0, 0);
    fs::write(&path, fs::read_to_string(&path).unwrap() + "\nA note").unwrap();
    let board = AnyLevel::Fling(Board::drawn("O.O"));
    assert_eq!(save_level(&path, &board, NEW).unwrap().0, 1);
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
            .1,
        1
    );
}

#[test]
fn a_title_that_the_encoding_may_not_hold_is_refused() {
    let add = |file: &[u8], title| edit(file, &longer(), Slot::New { title });
    assert_eq!(add(b"5#|#@$.#|5#", "Café").unwrap().2.title, "Café");
    assert_eq!(add(b"\xe9\n5#|#@$.#|5#", "Hall").unwrap().2.title, "Hall");
    assert!(add(b"\xe9\n5#|#@$.#|5#", "Café").is_err());
}

#[test]
fn a_file_of_something_else_is_left_alone() {
    assert!(edit(b"Dear diary", &longer(), NEW).is_err());
}

#[test]
fn a_title_is_changed_where_it_stands() {
    let slc = |tag| format!("<Level {tag}><L>#####</L><L>#@$.#</L><L>#####</L></Level>");
    let (old_slc, new_slc) = (slc("Width='5' Id='Old'"), slc("Id=\"A&amp;B\" Width=\"5\""));
    for (before, title, after) in [
        ("Old\r\n\r\n@C\r\nNote", "New", "New\r\n\r\n@C\r\nNote"),
        ("; Set\n; Old\n@C", "New", "; Set\n; New\n@C"),
        ("Old\n@C", "dull", "; dull\n@C"),
        ("Old\n@C", "Par: 3", "Old\n@C\nTitle: Par: 3\n"),
        ("1\n@C\n;TITLE:Old\n", "New", "1\n@C\n;TITLE: New\n"),
        ("@C\nPar: 1\n", "New", "@C\nTitle: New\nPar: 1\n"),
        (
            "Title: Old\n@C\n\nTitle: Two\n@C",
            "New",
            "Title: New\n@C\n\nTitle: Two\n@C",
        ),
        (&old_slc, "A&B", &new_slc),
    ] {
        let [before, after] = [before, after].map(|text| text.replace("@C", "5#|#@$.#|5#"));
        let renamed = rename(before.as_bytes(), 0, &entries(&before)[0], title).unwrap();
        assert_eq!(String::from_utf8(renamed.0).unwrap(), after);
    }
}

#[test]
fn a_renaming_that_cannot_be_done_right_is_refused() {
    let entry = &entries("5#|#@$.#|5#")[0];
    for (file, title) in [
        (&b"\xe9\n5#|#@$.#|5#"[..], "Café"),
        (b"5#|#.$@#|5#", "Gone"),
        (b"11111\n12341\n11111", "Digits"),
    ] {
        assert!(rename(file, 0, entry, title).is_err(), "{title}");
    }
}

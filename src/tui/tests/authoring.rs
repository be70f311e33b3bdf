//! An author's tools: details, the order of levels, selections, and reshaping a board.

use std::fs;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::editor::{copied, drawing};
use super::saving::{editing, read};
use super::{BALLS, Driver, PLAIN, ROOM};
use crate::collection::Collection;
use crate::tui::screen::EditorFile;
use crate::tui::screen::Route;

const TREES: &str =
    "Collection: Trees\nAuthor: Ann\n\nOak\n\n#####\n#@$.#\n#####\n\nElm\n\n#####\n#.$@#\n#####\n";

/// The collection's title and author, and then each level's.
fn credits(text: &str) -> String {
    let read = Collection::from_text("untitled", text).unwrap();
    let levels = read.entries.iter().map(|it| (&it.title, &it.author));
    let all = [(&read.title, &read.author)].into_iter().chain(levels);
    let credit = |(title, author): (&String, &Option<String>)| {
        format!("{title}/{}", author.as_deref().unwrap_or_default())
    };
    Vec::from_iter(all.map(credit)).join(" ")
}

#[test]
fn a_collection_is_made_from_nothing_and_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap().join("new.sok");
    let menu = Box::new(EditorFile {
        path: Some(path.clone()),
        collection: None,
        encoding: None,
    });
    let mut driver = Driver::start(PLAIN, |_| Route::Editor(menu, None));
    driver.press("ctrl-n").sees("Save a level first");
    driver
        .press("enter @ right $ right . ctrl-s O a k enter")
        .sees("Saved as level 1");
    driver
        .press("esc ctrl-n ctrl-u T r e e s tab A n n enter")
        .sees("Editor › Trees");
    driver
        .press("home enter @ left $ left . ctrl-s E l m")
        .sees("Author: Ann");
    driver.press("enter").sees("Saved as level 2");
    assert_eq!(credits(&read(&path)), "Trees/Ann Oak/Ann Elm/Ann");
}

#[test]
fn the_editor_offers_the_files_that_were_last_used() {
    let (_, path, _folder) = editing(TREES);
    let mut driver = Driver::start(PLAIN, |context| {
        context.progress.add_recent_file(&path);
        Route::Editor(Box::default(), None)
    });
    driver
        .sees("Open mine.sok")
        .press("end delete enter")
        .sees("Editor › Trees");
    driver.lacks("Open mine.sok").press("end [");
    assert_eq!(credits(&read(&path)), "Trees/Ann Elm/Ann Oak/Ann");
}

#[test]
fn a_new_level_is_not_credited_to_the_files_author() {
    let (mut driver, path, _folder) = editing(TREES);
    driver
        .press("esc home enter @ right $ right . ctrl-s")
        .lacks("Ann");
    driver.press("A s h enter").sees("Saved as level 3");
    assert_eq!(
        credits(&read(&path)),
        "Trees/Ann Oak/Ann Elm/Ann Ash/Unknown"
    );
}

#[test]
fn a_paste_keeps_its_details_through_its_draft() {
    let (mut driver, path, _folder) = editing(TREES);
    driver
        .press("esc")
        .paste(&format!("{ROOM}|Title: Ash|Author: Bob|Mind the wall."));
    driver
        .press("esc home enter")
        .sees("Ash *")
        .press("ctrl-s enter")
        .sees("Saved as level 3");
    assert!(credits(&read(&path)).ends_with("Elm/Ann Ash/Bob"));
    assert_eq!(
        Collection::open(&path, None).unwrap().entries[2].notes,
        "Mind the wall."
    );
}

#[test]
fn levels_are_moved_copied_and_deleted_and_undo_restores_the_file() {
    let (mut driver, path, _folder) = editing(TREES);
    driver
        .press("esc ]")
        .sees("1 Elm")
        .press("ctrl-d")
        .sees("3 Oak");
    driver
        .press("up up delete")
        .sees("Deleted level 1")
        .lacks("Elm");
    assert_eq!(credits(&read(&path)), "Trees/Ann Oak/Ann Oak/Ann");
    for step in ["deletion", "copy", "move"] {
        driver.press("u").sees(&format!("Undid the {step}"));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), TREES);
    driver
        .press("u")
        .sees("nothing to undo")
        .press("y")
        .sees("1 Elm");
}

#[test]
fn an_area_is_moved_copied_turned_or_erased_as_one_step() {
    let level = "#######|#@$.  #|#     #|#     #|#######";
    for (keys, inside) in [
        (
            "m right right enter down right enter",
            "#     #|# @$. #|#     #",
        ),
        ("m right right | enter", "#.$@  #|#     #|#     #"),
        ("m right right > enter", "#@    #|#$    #|#.    #"),
        ("right m right ctrl-d down enter", "#@$.  #|# $.  #|#     #"),
    ] {
        let mut driver = drawing(level);
        assert_eq!(
            copied(driver.press(keys)),
            format!("#######|{inside}|#######|")
        );
        assert_eq!(copied(driver.press("u")), format!("{level}|"));
    }
    let mut driver = drawing(level);
    driver.press("m right enter down down esc");
    assert_eq!(copied(&mut driver), format!("{level}|"));
    driver
        .press("m right delete")
        .sees("Boxes 0")
        .sees("Goals 1");
}

#[test]
fn rows_and_columns_come_and_go_and_the_board_turns() {
    let mut driver = drawing("#####|#@$.#|#####");
    for (keys, level) in [
        ("right right }", "######|#@$ .#|######|"),
        (")", "######|#    #|#@$ .#|######|"),
        ("( {", "#####|#@$.#|#####|"),
        ("|", "#####|#.$@#|#####|"),
        (">", "###|#.#|#$#|#@#|###|"),
    ] {
        assert_eq!(copied(driver.press(keys)), level, "{keys}");
    }
}

#[test]
fn a_fling_board_turns_between_its_shapes_and_loses_no_ball_over_the_edge() {
    let mut driver = drawing(BALLS);
    assert_eq!(copied(driver.press(">")).find('|'), Some(7));
    assert_eq!(copied(driver.press("> > >")), format!("{BALLS}|"));
    driver.press(") ) )").sees("over the edge").sees("Balls 3");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 20,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn undo_takes_back_any_reshaping(
        level in select(&[ROOM, BALLS][..]),
        keys in prop::collection::vec(select(Vec::from_iter("m m up down left right W A S D > | ( ) { } ctrl-d delete u".split(' '))), 40),
    ) {
        let mut driver = drawing(level);
        driver.press(&keys.join(" ")).press(&"u ".repeat(keys.len()));
        prop_assert_eq!(copied(&mut driver), format!("{level}|"));
    }
}

//! Saving to the player's files when that is slow, refused, or changes more than a board.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::{Driver, PLAIN, ROOM};
use crate::collection::Collection;
use crate::tui::screen::EditorFile;
use crate::tui::screen::Route;

const BEFORE: &str = "One\n\n######\n#@$. #\n######\n";
const AFTER: &str = "One\n\n######\n#@$ .#\n######\n";
/// Turns the one into the other.
const MOVE_GOAL: &str = "right right - right .";

pub fn editing(text: &str) -> (Driver, PathBuf, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().canonicalize().unwrap().join("mine.sok");
    fs::write(&path, text).unwrap();
    let collection = Collection::open(&path, None).ok();
    let menu = Box::new(EditorFile {
        path: Some(path.clone()),
        collection,
        encoding: None,
    });
    let driver = Driver::start(PLAIN, |_| Route::Editor(menu, Some(0)));
    (driver, path, folder)
}

pub fn read(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

fn locked(path: &Path) -> File {
    let file = File::open(path).unwrap();
    file.lock().unwrap();
    file
}

#[test]
fn a_solution_that_stops_winning_is_mentioned_and_kept() {
    let (mut driver, path, _folder) = editing(&format!("{BEFORE}\nSolution\nR\n"));
    driver.press(MOVE_GOAL).press("ctrl-s");
    driver.sees("no longer wins, and is kept as a snapshot");
    assert_eq!(read(&path), format!("{AFTER}\nSnapshot\nR\n"));
}

#[test]
fn a_level_that_someone_else_has_changed_is_kept_beside_the_edit() {
    let (mut driver, path, _folder) = editing(BEFORE);
    let theirs = BEFORE.replace("@$. ", " @$.");
    fs::write(&path, &theirs).unwrap();
    driver.press(MOVE_GOAL).press("ctrl-s").sees("is added");
    assert_eq!(read(&path), format!("{theirs}\n{AFTER}"));
}

#[test]
fn a_slow_save_shows_progress_and_later_strokes_stay_a_draft() {
    let (mut driver, path, _folder) = editing(BEFORE);
    let lock = locked(&path);
    driver.waits_for_saves = false;
    driver.press(MOVE_GOAL).press("ctrl-s").sees("Saving");
    driver.press("left $");
    drop(lock);
    driver.sees("Saved as level 1").lacks("Saving");
    assert_eq!(read(&path), AFTER);
    driver.press("esc enter").sees("draft").sees("Boxes 2");
}

#[test]
fn a_form_shows_progress_and_leaving_it_lets_the_save_end() {
    let (mut driver, path, _folder) = editing(BEFORE);
    let lock = locked(&path);
    driver.waits_for_saves = false;
    driver.press(MOVE_GOAL).press("ctrl-o T w o enter");
    driver.sees("Saving");
    drop(lock);
    driver.app.hide();
    let added = AFTER.replace("One", "Two");
    assert_eq!(read(&path), format!("{BEFORE}\n{added}"));
    driver.press("esc enter").lacks("draft");
}

#[test]
fn a_refused_save_names_its_cause_and_keeps_the_draft() {
    let (mut driver, path, _folder) = editing(BEFORE);
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    driver.press(MOVE_GOAL).press("ctrl-s").sees("read-only");
    assert_eq!(read(&path), BEFORE);
    driver.press("esc enter").sees("your unsaved draft");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_in_play_and_in_the_editor() {
    for keys in ["ctrl-s ctrl-u", "e ctrl-s tab tab ctrl-u"] {
        let mut driver = Driver::open(ROOM, PLAIN);
        let pipe = driver.home.path().join("pipe");
        let made = std::process::Command::new("mkfifo").arg(&pipe).status();
        assert!(made.unwrap().success());
        driver.press(keys).press("enter").sees("without a file");
        driver.paste(pipe.to_str().unwrap()).press("enter");
        driver.sees("not an ordinary file").sees("File:");
    }
}

#[test]
fn a_game_is_saved_to_a_new_file_only() {
    let mut driver = Driver::open(ROOM, PLAIN);
    let path = driver.home.path().join("room.sok");
    for (keys, reply) in [("right", "Saved"), ("right", "it exists")] {
        driver.press(keys).press("ctrl-s ctrl-u");
        driver.paste(path.to_str().unwrap()).press("enter");
        driver.sees(reply);
        assert!(read(&path).ends_with("\nR\n"));
    }
}

#[test]
fn saving_offers_to_add_the_win_of_a_trial() {
    let (mut driver, path, _folder) = editing(BEFORE);
    driver
        .press(MOVE_GOAL)
        .press("enter right right")
        .sees("Won in 2 pushes");
    driver
        .press("enter ctrl-s")
        .sees("Saved as level 1")
        .sees("again to add your solution");
    assert_eq!(read(&path), AFTER);
    driver.press("ctrl-s").sees("Added your solution");
    driver.press("ctrl-s").lacks("again to add");
    assert_eq!(read(&path), format!("{AFTER}\nSolution\nRR\n"));
}

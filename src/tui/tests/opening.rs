//! Opening files from inside the game.

use super::*;

#[test]
fn a_dropped_path_opens_however_the_terminal_quotes_it() {
    let mut forms: Vec<fn(&str) -> String> = vec![|path| format!("\"{path}\" ")];
    if cfg!(unix) {
        forms.push(|path| path.replace(' ', "\\ ").replace('\'', "\\'") + " ");
        forms.push(|path| format!("'{}' ", path.replace('\'', "'\\''")));
    }
    for form in forms {
        for (before, after) in [("", ""), ("o", "enter")] {
            let mut driver = Driver::home(PLAIN);
            let file = driver.home.path().join("Ann's room.xsb");
            fs::write(&file, ROOM.replace('|', "\n")).unwrap();
            driver.press(before).paste(&form(file.to_str().unwrap()));
            driver.press(after).sees("Ann's room › Level 1");
        }
    }
}

#[test]
fn a_dropped_path_that_names_nothing_says_so() {
    let mut driver = Driver::home(PLAIN);
    let file = driver.home.path().join("gone.xsb");
    driver.paste(file.to_str().unwrap()).sees("no such file");
}

#[test]
fn a_file_can_be_opened_again_in_another_encoding() {
    let mut driver = Driver::home(PLAIN);
    let file = driver.home.path().join("room.xsb");
    let board = ROOM.replace('|', "\n");
    fs::write(&file, [b"Caf\xe9\n", board.as_bytes()].concat()).unwrap();
    driver.paste(file.to_str().unwrap()).sees("Open screen");
    driver.press("o left right right").sees("‹ latin1 ›");
    driver.press("enter").sees("Café");
}

#[test]
fn the_editor_asks_where_to_save_a_level_from_quoted_rows() {
    let mut driver = Driver::home(PLAIN);
    let file = driver.home.path().join("room.json");
    let json = format!("[\"{}\"]", ROOM.replace('|', "\",\""));
    fs::write(&file, &json).unwrap();
    driver.paste(file.to_str().unwrap()).sees("Moves 0");
    driver.press("e ctrl-s").sees("File:");
    assert_eq!(fs::read_to_string(file).unwrap(), json);
}

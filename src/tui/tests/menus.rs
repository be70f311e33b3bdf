//! Finding a level, and changing the settings.

use std::fs;

use super::{Driver, PLAIN, ROOM};

const PACK: &str = "Alpha|#####|#@$.#|#####||Broken|#####|# $.#|#####||Gamma|######|#@$ .#|######";

#[test]
fn esc_never_quits_and_an_idle_game_sleeps() {
    let mut driver = Driver::open(PACK, "");
    for key in ["enter", "?", "esc", "esc", "esc", "esc"] {
        assert_eq!(driver.press(key).app.wake_at(), None, "after {key}");
    }
    driver.sees("Statistics");
}

#[test]
fn a_win_leads_past_a_broken_level_and_is_marked_in_the_browser() {
    let mut driver = Driver::open(PACK, PLAIN);
    driver.press("enter right enter").sees("3/3 Gamma");
    driver.press("n").sees("This is the last level");
    driver.press("esc").sees("1 of 2 solved").sees("! 2 Broken");
    driver.press("up enter").sees("no player").lacks("Moves");
}

#[test]
fn search_finds_a_level_by_title_or_number() {
    let mut driver = Driver::open(PACK, PLAIN);
    driver.press("/ q").sees("Nothing matches");
    driver
        .press("backspace G a m")
        .lacks("Alpha")
        .press("enter")
        .sees("3/3 Gamma");
    driver.press("esc / 1 enter").sees("1/3 Alpha");
}

#[test]
fn the_levels_of_a_folder_are_found_by_their_files() {
    let mut driver = Driver::home(PLAIN);
    let folder = driver.home.path().join("sets");
    fs::create_dir(&folder).unwrap();
    for name in ["easy.xsb", "tiny.xsb"] {
        fs::write(folder.join(name), PACK.replace('|', "\n")).unwrap();
    }
    driver
        .paste(folder.to_str().unwrap())
        .sees("All levels")
        .press("enter")
        .sees("easy: Alpha");
    driver.press("/ t i n").sees("tiny: Gamma").lacks("easy");
    driver.press("space g a").sees("tiny: Gamma").lacks("Alpha");
}

#[test]
fn an_opened_file_is_remembered_and_can_be_continued() {
    let mut driver = Driver::home(PLAIN);
    let file = driver.home.path().join("room.xsb");
    fs::write(&file, ROOM.replace('|', "\n")).unwrap();
    driver
        .press("o")
        .paste(file.to_str().unwrap())
        .press("enter")
        .sees("Moves 0");
    driver.press("right o").sees("recent").sees("room.xsb");
    while !driver.words().contains("Statistics") {
        driver.press("esc");
    }
    driver.click("Continue").sees("Moves 1");
}

#[test]
fn continue_never_reopens_a_solved_level() {
    let mut driver = Driver::home(PLAIN);
    driver.paste(ROOM).sees("Moves 0").press("esc");
    driver.click("Continue").sees("Moves 0");
    driver
        .press("right right right")
        .sees("Solved in")
        .press("enter");
    driver.sees("Statistics").lacks("Continue");

    let file = driver.home.path().join("pack.xsb");
    fs::write(&file, PACK.replace('|', "\n")).unwrap();
    driver.paste(file.to_str().unwrap()).sees("Gamma");
    driver.press("end enter right right esc esc");
    driver.click("Continue").sees("solved the last level");
    driver.press("home enter").sees("1/3 Alpha");

    driver.press("right esc esc");
    fs::remove_file(&file).unwrap();
    driver.click("Continue").sees("has no other level");
    driver.sees("Statistics").lacks("Continue");
}

#[test]
fn settings_that_cannot_be_written_are_not_called_saved() {
    let mut driver = Driver::home("theme = 'mono'\nmouse = \n");
    driver.press(", right").sees("only until you quit");
    driver.sees("line 2 has a mistake").lacks("Saved");
    fs::write(driver.home.path().join("config.toml"), "").unwrap();
    driver.press("down right").sees("Some changes are not in");
    driver.press("up right").sees("Saved in");
}

#[test]
fn every_mistake_in_the_settings_is_shown_or_counted() {
    let mistakes = |count| {
        (1..=count)
            .map(|it| format!("x{it} = 1\n"))
            .collect::<String>()
    };
    let mut driver = Driver::home(&mistakes(6));
    for line in 1..=6 {
        driver.sees(&format!("line {line}:"));
    }
    driver.lacks("more,");
    let words = Driver::home(&mistakes(30)).words();
    let waiting = 30 - words.matches("\"x").count();
    assert!(words.contains(&format!("And {waiting} more")), "{words}");
}

#[test]
fn a_changed_setting_and_a_new_key_apply_at_once_and_are_saved() {
    let mut driver = Driver::open(ROOM, "# mine\ntheme = 'mono'\n");
    driver
        .press(",")
        .click("Warnings")
        .press("right")
        .sees("Warnings ‹ off ›");
    while !driver.words().contains("› Key: undo") {
        driver.press("down");
    }
    driver.press("enter z esc").sees("z undo");
    driver
        .press("right u")
        .sees("Moves 1")
        .press("z")
        .sees("Moves 0");
    let saved = fs::read_to_string(driver.home.path().join("config.toml")).unwrap();
    assert_eq!(
        saved,
        "# mine\ntheme = 'mono'\nwarnings = false\n\n[keys]\nundo = [\"z\"]\n"
    );
}

#[test]
fn a_mistake_in_the_settings_names_its_line_and_the_game_plays() {
    let mut driver = Driver::open(ROOM, "keymap = 'vi'\nanimations = false\ntheme = 'pink'");
    driver
        .sees("line 3")
        .sees("Sample › Level 1")
        .sees("hjkl move")
        .sees("i hint");
    driver.press("l l l").sees("Solved in");
}

#[test]
fn a_game_that_cannot_be_saved_plays_and_says_so() {
    let mut driver = Driver::home(PLAIN);
    fs::write(
        driver.home.path().join("data"),
        "a file where the folder should be",
    )
    .unwrap();
    driver.paste(ROOM).sees("Cannot save progress");
    driver.press("right right right").sees("Solved in");
}

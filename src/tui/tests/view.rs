//! A board that is turned, mirrored or labelled, and a chosen box's destinations.

use super::{BALLS, Driver, PLAIN, ROOM};

/// The keys that lead to each of the eight views, and the way in each that is the level's right.
const VIEWS: [(&str, &str); 8] = [
    ("", "right"),
    (">", "down"),
    ("> >", "left"),
    ("> > >", "up"),
    ("|", "left"),
    ("| >", "up"),
    ("| > >", "right"),
    ("> |", "down"),
];

fn play(level: &str, keys: &str) -> Driver {
    let mut driver = Driver::open(level, PLAIN);
    driver.press(keys);
    driver
}

#[test]
fn keys_and_the_coachs_words_follow_the_view_and_the_moves_do_not() {
    for (view, way) in VIEWS {
        let mut driver = play(ROOM, view);
        assert_eq!(driver.press(way).moves(), "R", "{view}");
        driver.press("h h").sees(&format!("2 squares {way}"));
    }
}

#[test]
fn the_mouse_follows_the_view() {
    for (view, _) in VIEWS {
        let mut driver = play(ROOM, view);
        let (crate_, goal) = (driver.find("┌"), driver.find("<>"));
        assert_eq!(driver.drag(crate_, goal).moves(), "RRR", "{view}");
    }
}

#[test]
fn a_fling_goes_the_way_that_it_is_seen_to() {
    for (view, way) in VIEWS {
        let mut driver = play(BALLS, "left");
        driver.press(view).press(&format!("shift-{way}"));
        assert_eq!(driver.moves(), "4 1 R", "{view}");
    }
}

#[test]
fn a_level_keeps_its_view_in_reverse_and_when_it_is_opened_again() {
    let mut driver = play(&format!("{ROOM}||{BALLS}"), "enter >");
    driver
        .press("z")
        .sees("turned right")
        .press("| z")
        .sees("mirrored");
    driver
        .press("n")
        .lacks("mirrored")
        .press("p")
        .sees("mirrored");
}

#[test]
fn a_turn_is_offered_where_it_would_enlarge_the_tiles() {
    play(ROOM, "F").lacks("Turned,").sees("No turn would");
    let tall = format!("###|#@#|#$#|{}#.#|###", "# #|".repeat(19));
    let mut driver = play(&tall, "");
    driver.sees("Turned, this board would be larger").sees("▼");
    driver.press("F").lacks("would be larger").lacks("▼");
    assert_eq!(driver.press("left").moves(), "D");
}

#[test]
fn coordinates_name_a_square_the_same_in_any_view() {
    let mut driver = play(ROOM, "");
    driver.lacks("A B C").press("ctrl-g").sees("A B C D E F G");
    driver
        .press("|")
        .sees("G F E D C B A")
        .press("| >")
        .sees("5 4 3 2 1");
}

#[test]
fn dead_destinations_look_unlike_the_others_unless_warnings_are_off() {
    let chosen = |settings: &str| {
        let mut driver = Driver::open(ROOM, &format!("{PLAIN}{settings}"));
        driver.press("tab space").text()
    };
    let (warned, unwarned) = (chosen(""), chosen("warnings = false"));
    let dots = |text: &str| text.matches('•').count();
    assert!(0 < dots(&warned) && dots(&warned) < dots(&unwarned));
}

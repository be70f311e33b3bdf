//! What one Fling win earns.

use super::{Driver, PLAIN, after_quitting};
use crate::tui::event::Event;
use crate::tui::tests::ROOM;

/// A fling to the right and then one to the left win it.
const BOARD: &str = "XOOXXXOX|XXXXXXXX|XXXXXXXX|XXXXXXXX|XXXXXXXX|XXXXXXXX|XXXXXXXX|Par: 2|Seed: 7";

#[test]
fn a_hint_leaves_one_star_an_undo_two_and_the_best_is_kept() {
    let mut driver = Driver::open(BOARD, PLAIN);
    driver
        .lacks("Par")
        .lacks("Seed")
        .press("h h")
        .sees("assisted");
    driver.press("D A").sees("For two stars").lacks("Best");
    driver.press("r").sees("★☆☆");
    driver.press("D u D A").sees("★★☆").sees("For three stars");
    driver.press("r D r tab tab D A").sees("For three stars");
    driver.press("r D A").sees("Perfect!").lacks("par");
    driver.press("r D u D A").sees("For three stars");
    driver.sees("★★★").sees("Best 0:");
}

#[test]
fn a_sokoban_level_with_a_par_has_stars_too() {
    let mut driver = Driver::open(&format!("{ROOM}|Par: 3"), PLAIN);
    driver
        .press("right h")
        .sees("assisted")
        .press("right right");
    driver.sees("★☆☆ Recorded as assisted");
    driver
        .press("r right right right")
        .sees("right on par. ★★★");
    let mut without = Driver::open(ROOM, PLAIN);
    without
        .press("right right right")
        .sees("✓ solved")
        .lacks("★");
}

#[test]
fn redoing_a_win_is_not_perfect() {
    let mut driver = Driver::open(BOARD, PLAIN);
    driver
        .press("tab D u D A home end")
        .sees("Solved.")
        .lacks("★★★");
}

#[test]
fn an_undo_and_the_clock_outlast_the_game() {
    let mut driver = Driver::open(BOARD, PLAIN);
    driver.press("tab D u");
    let mut later = after_quitting(driver);
    later.click("Continue").sees("Time 0:");
    later
        .press("tab D A")
        .sees("Solved in 0:")
        .sees("For three stars");
}

#[test]
fn the_clock_can_be_hidden_and_sleeps_on_other_screens() {
    let mut driver = Driver::open(BOARD, PLAIN);
    assert!(driver.sees("Time 0:").app.wake_at().is_some());
    assert_eq!(driver.send(Event::Focus(false)).app.wake_at(), None);
    assert!(driver.send(Event::Focus(true)).app.wake_at().is_some());
    assert_eq!(driver.press("?").app.wake_at(), None);
    let mut hidden = Driver::open(BOARD, &format!("{PLAIN}clock = false"));
    assert_eq!(hidden.lacks("Time").app.wake_at(), None);
    hidden.press("tab D A").sees("Solved.").lacks("0:");
}

#[test]
fn watching_the_solution_solves_nothing_until_the_player_wins() {
    let mut driver = Driver::home(PLAIN);
    driver
        .click("Fling")
        .click("Campaign")
        .press("enter H")
        .sees("Win it yourself");
    driver
        .press("u y")
        .sees("Win it yourself")
        .press("esc")
        .sees("0 of 280 solved");
    let mut later = after_quitting(driver);
    later
        .click("Fling")
        .sees("0/280")
        .click("Campaign")
        .press("enter h h")
        .sees("assisted");
    later.press("D A esc").sees("1 of 280 solved");
}

#[test]
fn a_lesson_names_the_players_own_keys() {
    let settings = format!("{PLAIN}[keys]\nselect = 'j'");
    let mut driver = Driver::home(&settings);
    driver
        .press("enter enter")
        .sees("Press j to")
        .sees("j pick up");
}

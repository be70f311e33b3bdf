//! The map of stages, the moment that ends one, and skipping ahead.

use std::ops::Range;

use super::{Driver, PLAIN, win_by_hand};
use crate::collection::{AnyLevel, Notation, Pack, with_level};
use crate::fling::Board;
use crate::play::Game;
use crate::play::achievement::Award;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Outcome};
use crate::store::today;
use crate::tui::screen::Route;

/// Gives these levels of a pack every star, behind the screen's back.
pub fn solve(driver: &Driver, pack: &str, levels: Range<usize>) {
    let progress = &driver.app.context.progress;
    for entry in &Pack::named(pack).unwrap().open().entries[levels] {
        with_level!(entry.level().unwrap(), |level| {
            let mut search = level.search(&level.start(), Aim::FewestPushes);
            let Outcome::Solved(solution) = search.run(&Budget::unlimited()) else {
                panic!("{} has no solution", entry.title);
            };
            progress.record_win(level, &level.winning_part(&solution.moves).unwrap(), false);
            let award = Award {
                solved_on: Some(today()),
                perfect: true,
                ..Award::default()
            };
            progress.add_award(level.id(), award);
        });
    }
}

fn board(pack: &str, index: usize) -> Board {
    match Pack::named(pack).unwrap().open().entries[index].level() {
        Ok(&AnyLevel::Fling(board)) => board,
        _ => panic!("no Fling board"),
    }
}

#[test]
fn the_map_shows_every_stage_and_leads_to_levels_and_the_list() {
    let mut driver = Driver::home(PLAIN);
    solve(&driver, "fling-campaign", 0..10);
    driver
        .click("Fling")
        .click("Campaign")
        .sees("Stage 35")
        .sees("★ 24/24 ☆ 6/24");
    driver
        .sees("Stage 2, board 3")
        .press("right n")
        .sees("Stage 3, board 2");
    driver.press("down").sees("Stage 12, board 1");
    driver.click("Stage 30").click("Stage 30").sees("233/280");
    driver
        .press("esc / 9 enter")
        .sees("9/280")
        .press("esc esc")
        .sees("Stage 35");
}

#[test]
fn the_map_reopens_at_the_level_after_the_last_win() {
    let mut driver = Driver::home(PLAIN);
    solve(&driver, "fling-campaign", 70..71);
    driver
        .click("Fling")
        .click("Campaign")
        .press("home enter tab D A esc esc");
    driver.click("2/280").sees("Stage 1, board 2");
}

#[test]
fn the_last_win_of_a_stage_has_its_moment_once_and_leads_to_the_next() {
    let mut driver = Driver::home(PLAIN);
    solve(&driver, "fling-campaign", 1..8);
    driver
        .click("Fling")
        .click("Campaign")
        .press("home enter tab D u D A");
    driver.sees("That clears Stage 1!").press("enter");
    driver
        .sees("You have cleared Stage 1.")
        .sees("23 of 24 stars");
    driver.press("enter").sees("Stage 2, board 1");
    driver
        .press("esc home enter tab D A enter")
        .sees("Stage 1, board 2");
}

#[test]
fn the_tutorial_leads_to_the_campaign() {
    let mut driver = Driver::home(PLAIN);
    solve(&driver, "fling-tutorial", 0..7);
    driver.press("enter enter").sees("8/8 One Way");
    win_by_hand(&mut driver, board("fling-tutorial", 7)).press("enter");
    driver
        .sees("Perfect: all 24 stars")
        .sees("Next: Fling Campaign");
    driver
        .press("enter")
        .sees("Stage 1, board 1")
        .press("esc esc")
        .click("Fling")
        .sees("✓ 8/8");
}

#[test]
fn the_sokoban_tutorial_leads_to_the_journeys() {
    let mut driver = Driver::start(PLAIN, |_| {
        Route::Collection(
            Box::new(Pack::named("sokoban-tutorial").unwrap().open()),
            Some(0),
        )
    });
    solve(&driver, "sokoban-tutorial", 1..8);
    driver
        .press("right right right")
        .sees("That clears Sokoban Tutorial!");
    driver.press("enter").sees("Next: Sokoban Journeys");
    driver.press("enter").sees("Sokoban Journeys › 1/");
    driver.press("esc").sees("n p level");
}

#[test]
fn three_perfect_boards_in_a_row_offer_a_skip() {
    let mut driver = Driver::home(PLAIN);
    driver.click("Fling").click("Campaign");
    for index in 0..3 {
        driver.lacks("Too easy").press("enter");
        win_by_hand(&mut driver, board("fling-campaign", index)).sees("Perfect!");
    }
    driver
        .sees("Too easy")
        .press("tab")
        .sees("Stage 5, board 1")
        .sees("Balls 5");
}

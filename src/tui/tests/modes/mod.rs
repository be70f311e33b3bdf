//! Stars, campaigns, the generated modes, and the other screens that the home screen leads to.

mod campaigns;
mod generated;
mod home;
mod phone;
mod stars;
mod timed;

use super::{Driver, PLAIN};
use crate::fling::{Board, Flung};
use crate::grid::Square;
use crate::puzzle::Puzzle;
use crate::store::Progress;

/// Wins a board that has just been opened, with Tab and Shift-arrows alone.
fn win_by_hand(driver: &mut Driver, mut board: Board) -> &mut Driver {
    let mut last_flung = None;
    for fling in board.brute_force().unwrap() {
        let balls: Vec<_> = board.balls().collect();
        let near: Square = last_flung.unwrap_or_default();
        let may_rest_on = |ball| last_flung.is_none() || board.flings().any(|it| it.ball == ball);
        let cursor = (0..balls.len())
            .filter(|&at| may_rest_on(balls[at]))
            .min_by_key(|&at| near.manhattan_distance(balls[at]))
            .unwrap();
        let tabs = balls
            .iter()
            .cycle()
            .skip(cursor)
            .take_while(|&&it| it != fling.ball);
        driver.press(&"tab ".repeat(tabs.count()));
        driver.press(&format!("shift-{}", fling.direction));
        let flung: Flung = { board }.apply(&mut board, fling).unwrap();
        last_flung = flung.rolls()[0].to;
    }
    driver
}

/// The home screen of a later game, with this one's progress.
fn after_quitting(mut driver: Driver) -> Driver {
    driver.app.hide();
    assert!(driver.app.close());
    let data = driver.home.keep().join("data");
    let mut later = Driver::home(PLAIN);
    let moved = later.home.path().join("moved");
    std::fs::rename(&data, &moved).unwrap();
    std::fs::remove_dir_all(data.parent().unwrap()).unwrap();
    later.app.context.progress = Progress::at(Some(moved), |warning| panic!("{warning}"));
    later.app.show();
    later
}

#[test]
fn the_statistics_count_each_game_apart() {
    let mut driver = Driver::home(PLAIN);
    campaigns::solve(&driver, "fling-campaign", 0..3);
    campaigns::solve(&driver, "sokoban-tutorial", 0..2);
    driver.click("Statistics");
    driver
        .sees("Solved 3 Solved 2")
        .sees("With no hint 3 With no hint 2");
    driver.sees("3 today").sees("Campaign 3 of 280");
    assert_eq!(driver.app.wake_at(), None);
}

#[test]
fn every_screen_draws_at_any_size() {
    let screens = [
        ("Fling", "down enter down"),
        ("Against", "enter enter esc r"),
        ("Daily", "enter esc"),
        ("Fling", "end enter o x o"),
        ("Statistics", ""),
    ];
    for (label, keys) in screens {
        let mut driver = Driver::home(PLAIN);
        driver.click(label).press(keys).lacks("Library");
        for width in [0, 1, 2, 5, 12, 34, 60, 200] {
            for height in [0, 1, 2, 3, 7, 15, 60] {
                driver.draw(width, height);
            }
        }
    }
}

//! Endless and the daily puzzles.

use super::{Driver, PLAIN, after_quitting, win_by_hand};
use crate::collection::GameKind;
use crate::fling::generate::generate;
use crate::play::PuzzleRequest;
use crate::recipe::Recipe;
use crate::store::today;

#[test]
fn endless_plays_a_friends_seed_and_goes_on_from_it() {
    let mut driver = Driver::home(PLAIN);
    driver
        .click("Fling")
        .click("Endless")
        .press("left left 4 2 7 backspace enter");
    win_by_hand(driver.sees("seed 42"), generate(Recipe::of(1, 42)));
    driver
        .sees("Wins 1")
        .press("esc esc")
        .sees("1 win")
        .press("esc");
    driver.click("Continue").sees("difficulty 1, seed 43");
    driver.press("H").sees("Solved by").sees("Wins 1");
    driver
        .press("enter")
        .sees("seed 44")
        .press("p")
        .sees("seed 43");
}

#[test]
fn endless_can_follow_the_players_level() {
    let mut driver = Driver::home(PLAIN);
    driver
        .click("Fling")
        .click("Endless")
        .press("left left space")
        .sees("Follow my level on")
        .press("5 enter");
    win_by_hand(driver.sees("seed 5"), generate(Recipe::of(1, 5))).press("enter");
    win_by_hand(driver.sees("seed 6"), generate(Recipe::of(1, 6))).sees("Next comes");
    driver.press("enter").sees("difficulty 2, seed 7");
    driver
        .press("H")
        .sees("Next comes")
        .press("enter")
        .sees("difficulty 1, seed 8");
}

#[test]
fn a_daily_win_leaves_a_tick_a_streak_and_a_result_but_a_past_day_no_streak() {
    let board = |day| generate(PuzzleRequest::daily(GameKind::Fling, day).recipe);
    let (today, yesterday) = (today(), today().plus(-1));
    let mut driver = Driver::home(PLAIN);
    driver
        .click("Daily")
        .press("enter")
        .sees("Daily › Fling")
        .lacks("Seed");
    win_by_hand(&mut driver, board(today))
        .sees("streak is 1 day")
        .press("enter c");
    let copied = driver.app.context.clipboard.take().unwrap();
    assert!(
        copied.starts_with(&format!("flingoban daily Fling {today}\n★★★ ")),
        "{copied}"
    );

    let mut later = after_quitting(driver);
    later
        .sees("Daily puzzle 1/2")
        .click("Daily")
        .sees("Fling ✓ 1 day")
        .sees("› Sokoban")
        .click("Fling")
        .press("right")
        .sees(&today.to_string());
    later.press("left enter").sees(&yesterday.to_string());
    win_by_hand(&mut later, board(yesterday)).press("enter");
    later.sees("Streak 1 day").sees("Solved 2");
}

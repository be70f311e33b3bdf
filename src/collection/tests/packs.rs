//! The built-in packs keep their promises.

use std::collections::HashSet;

use crate::collection::{AnyLevel, Entry, Notation, PACKS, Pack, with_level};
use crate::curate::CanonicalBoard;
use crate::play::Game;
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Outcome};
use crate::sokoban::forecast::Forecast;
use crate::sokoban::generate::Rating;

fn entries(name: &str) -> Vec<Entry> {
    Pack::named(name).unwrap().open().entries
}

/// By the solver and the plain rules, which have no part in making a level.
fn fewest_pushes<P: Game + Notation>(level: &P) -> Option<usize> {
    let mut search = level.search(&level.start(), Aim::FewestPushes);
    let Outcome::Solved(solution) = search.run(&Budget::unlimited()) else {
        return None;
    };
    Some(P::pushes(&level.winning_part(&solution.moves)?))
}

#[test]
fn every_level_is_distinct_and_can_be_won_in_par_and_no_less() {
    let mut seen = HashSet::new();
    for pack in PACKS {
        let collection = pack.open();
        assert_eq!(collection.warnings, [""; 0]);
        let is_marked = collection.notes.contains("model-written")
            || collection.entries.last().unwrap().recipe().is_some();
        assert!(is_marked, "{}", pack.name);
        for entry in collection.entries {
            let level = entry.level().unwrap();
            assert!(
                level.game() == pack.game && seen.insert(CanonicalBoard::of(level)),
                "{entry}"
            );
            let fewest = with_level!(level, |level| fewest_pushes(level));
            assert!(fewest.is_some() && fewest == entry.par, "{entry}");
        }
    }
}

#[test]
fn every_tutorial_level_has_a_lesson() {
    for entry in [entries("fling-tutorial"), entries("sokoban-tutorial")].concat() {
        assert!(entry.lesson.is_some(), "{entry}");
    }
}

#[test]
fn only_a_built_in_lesson_makes_hints_free() {
    for pack in ["fling-tutorial", "sokoban-tutorial"] {
        let free = Vec::from_iter(entries(pack).into_iter().filter(|it| it.has_free_hints));
        assert!(free.len() == 2 && free.iter().all(|it| it.notes.is_empty()));
    }
    let copy = super::read("@C\nLesson: Ask for a hint.\nHints: free\n");
    assert!(!copy.entries[0].has_free_hints);
}

#[test]
fn the_fling_campaign_has_unique_solutions_and_follows_the_phone_games_curve() {
    let positions = |entry: &Entry| {
        let Ok(AnyLevel::Fling(board)) = entry.level() else {
            panic!("{entry}");
        };
        assert_eq!(board.solution_count(), 1, "{entry}");
        board.reachable(usize::MAX).unwrap()
    };
    let positions: Vec<_> = entries("fling-campaign").iter().map(positions).collect();
    assert!(positions.len() == 35 * 8 && positions.is_sorted());
    for (stage, phone) in [
        (10, 50),
        (14, 170),
        (18, 500),
        (22, 5_000),
        (26, 20_000),
        (35, 50_000),
    ] {
        let middle = positions[8 * stage - 4];
        assert!(
            middle.abs_diff(phone) < phone / 5,
            "stage {stage}: {middle}"
        );
    }
}

#[test]
fn the_sokoban_packs_rise_in_difficulty() {
    let scores = |name, size: Option<(u8, u8)>| {
        let score = |entry: &Entry| {
            let Ok(AnyLevel::Sokoban(level)) = entry.level() else {
                panic!("{entry}");
            };
            assert!(size.is_none_or(|size| size == (level.width(), level.height())));
            let rating = Rating::of(level).unwrap();
            let claimed = entry.recipe().map(|recipe| recipe.difficulty);
            assert!(
                claimed.is_none_or(|claimed| claimed == rating.difficulty()),
                "{entry}"
            );
            rating.score()
        };
        Vec::from_iter(entries(name).iter().map(score))
    };
    let (campaign, classic) = (
        scores("sokoban-campaign", None),
        scores("sokoban-8x8", Some((8, 8))),
    );
    assert!(
        campaign.len() == 100 && campaign.is_sorted(),
        "{campaign:?}"
    );
    assert!(classic.len() == 50 && classic.is_sorted(), "{classic:?}");
}

#[test]
fn the_journeys_are_long_grow_large_and_rise_in_difficulty() {
    let (mut pushes_a_box, mut large, mut failure_rates) = (Vec::new(), 0, Vec::new());
    for entry in entries("sokoban-journeys") {
        let Ok(any @ AnyLevel::Sokoban(level)) = entry.level() else {
            panic!("{entry}");
        };
        let budget = Budget::unlimited();
        let Outcome::Solved(solution) = level.search(&level.start(), Aim::Advice).run(&budget)
        else {
            panic!("{entry}");
        };
        let forecast = Forecast::of(level, &solution.moves, &budget).unwrap();
        failure_rates.push(forecast.failure_rate);
        pushes_a_box.push(entry.par.unwrap() / any.pieces());
        large += usize::from(
            level
                .cells()
                .squares()
                .filter(|&at| level.is_inside(at))
                .count()
                >= 150,
        );
    }
    pushes_a_box.sort_unstable();
    assert!(
        pushes_a_box[pushes_a_box.len() / 2] >= 9 && large >= 10,
        "{large} {pushes_a_box:?}"
    );
    // A large level's forecast moves a little with the solution found, so whole stages are compared.
    let stages = failure_rates
        .chunks(10)
        .map(|stage| stage.iter().sum::<f64>());
    assert!(stages.is_sorted(), "{failure_rates:?}");
}

/// Friends share seeds, so this must hold in every release: change the generator, never the packs.
/// The levels are one or two of each difficulty.
#[test]
fn a_seed_still_gives_the_level_that_was_shipped() {
    for (name, numbers) in [
        (
            "fling-campaign",
            &[1, 20, 40, 80, 110, 140, 160, 180, 200, 250][..],
        ),
        ("sokoban-campaign", &[1, 5, 11, 19, 29, 41, 53, 69, 85, 96]),
        ("sokoban-8x8", &[3, 11]),
    ] {
        let entries = entries(name);
        for entry in numbers.iter().map(|number| &entries[number - 1]) {
            let (level, recipe) = (entry.level().unwrap(), entry.recipe().unwrap());
            let made = Entry::generate(level.game(), recipe, &Budget::unlimited()).unwrap();
            assert_eq!(
                made.level().unwrap().to_string(),
                level.to_string(),
                "{entry}"
            );
        }
    }
}

//! Each part of a proof alone, against exhaustive search.

use std::sync::Arc;
use std::time::Duration;

use super::*;
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;
use crate::search::{Aim, Outcome};
use crate::sokoban::bitboard::LevelAnalysis;
use crate::sokoban::generate::generate;
use crate::sokoban::solver::bounds::Bounds;
use crate::sokoban::solver::route;
use crate::sokoban::solver::strategy::{StepResult, Strategy};
use crate::sokoban::solver::tests::reference::{Truth, roomy_levels, small_levels};
use crate::sokoban::solver::tests::{set_up, unlimited};
use crate::sokoban::{Level, solver};

/// Enough for any level that the generator makes.
const WORDS: usize = 4;

/// Solvable levels with their fewest pushes. Random ones seldom need any waste, so most are from the
/// generator, which seeks it out, and which proves its pars by mapping every position.
fn solvable_levels(seed: u64) -> impl Iterator<Item = (Level, usize)> {
    let generated = (0..80).map(move |count| {
        let recipe = Recipe::of(2 + count as usize % 4, 100 * seed + count);
        let design = generate(recipe, &unlimited(1)).unwrap();
        (design.level, design.rating.pushes as usize)
    });
    let random = small_levels(seed, 150).filter_map(|level| {
        let (fewest, floor) = (
            Truth::of(&level).fewest_pushes[0]?,
            set_up::<WORDS>(&level).0.floor,
        );
        (floor.starts != floor.goals).then_some((level, fewest))
    });
    generated.chain(random)
}

/// Runs a strategy to its end, with no solution to beat.
fn alone<S: Strategy<WORDS>>(
    level: &Level,
    make: impl Fn(&LevelAnalysis<WORDS>, Potentials<WORDS>, Arc<Bounds>) -> S,
) -> Arc<Bounds> {
    let (analysis, mut data) = set_up(level);
    let no_pushes =
        route::push_list(&analysis.floor, &mut data.movegen, &[], &mut data.meter).unwrap();
    let bounds = Arc::new(Bounds::without_solution(no_pushes));
    let potentials = Potentials::new(&analysis, &mut data.meter).unwrap();
    let mut strategy = make(&analysis, potentials, bounds.clone());
    while let StepResult::Searching = strategy.step(&analysis, &mut data).unwrap() {}
    bounds
}

fn pushes(level: &Level, moves: &[Direction]) -> usize {
    let mut end = level.start();
    level.replay(&mut end, moves).unwrap();
    assert!(level.is_won(&end), "{level}");
    end.pushes()
}

#[test]
fn the_relaxed_bound_is_never_too_high_and_often_beats_the_matching() {
    let (mut exact, mut raised) = (0, 0);
    for (level, fewest) in solvable_levels(20) {
        let bound = alone(&level, RelaxedSearch::new).lower();
        assert!(bound <= fewest, "{bound} > {fewest} in\n{level}");
        let (analysis, mut data) = set_up::<WORDS>(&level);
        let matching = Potentials::new(&analysis, &mut data.meter).unwrap();
        exact += usize::from(bound == fewest);
        raised += usize::from(bound > matching.least_pushes);
    }
    assert!(exact > 100 && raised > 20, "{exact} {raised}");
}

#[test]
fn the_low_waste_search_finds_wins_with_the_parity_of_the_best() {
    let mut best = 0;
    for (level, fewest) in solvable_levels(21) {
        let bounds = alone(&level, |analysis, potentials, bounds| {
            LowWasteSearch::new(&analysis.floor, potentials, bounds)
        });
        let moves = bounds.best().moves();
        if !moves.is_empty() {
            let found = pushes(&level, &moves);
            assert!(
                found >= fewest && (found - fewest).is_multiple_of(2),
                "{level}"
            );
            best += usize::from(found == fewest);
        }
    }
    assert!(best > 100, "{best}");
}

#[test]
fn a_proof_cut_short_again_and_again_on_two_threads_has_the_same_count() {
    let mut proved = 0;
    for level in roomy_levels(22, 25) {
        let start = || solver::search(&level, &level.start(), Aim::FewestPushes);
        let Outcome::Solved(whole) = start().run(&unlimited(1)) else {
            continue;
        };
        let mut search = start();
        let resumed = (0..).find_map(|turn| {
            match search.run(&unlimited(2).at_most(Duration::from_micros(100 * turn))) {
                Outcome::Solved(solution) => Some(solution).filter(|it| it.optimal),
                _ => None,
            }
        });
        let counts = [whole, resumed.unwrap()].map(|it| pushes(&level, &it.moves));
        assert_eq!(counts[0], counts[1], "{level}");
        proved += 1;
    }
    assert!(proved > 10, "{proved}");
}

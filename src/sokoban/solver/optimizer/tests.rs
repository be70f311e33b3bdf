//! The optimizer's searches against exhaustive search under the plain rules.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Challenger;
use super::potentials::LonePotentials;
use super::sweep::Sweep;
use super::tuning::Tuning;
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::recipe::Dice;
use crate::search::{Aim, Budget, Limits, Outcome};
use crate::sokoban::bitboard::Mode;
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::{self, Cost, Metric, PushList};
use crate::sokoban::solver::bounds::{Bounds, ProofWanted};
use crate::sokoban::solver::strategy::{Coverage, Strategy};
use crate::sokoban::solver::tests::reference::small_levels;
use crate::sokoban::solver::tests::{set_up, unlimited};
use crate::sokoban::{Level, lurd, solver};

const METRICS: [Metric; 2] = [Metric::Moves, Metric::Pushes];

/// Dijkstra's search, one footstep at a time.
fn least_cost(level: &Level, metric: Metric) -> Cost {
    let (mut positions, mut seen) = (vec![level.start()], FxHashSet::default());
    let mut queue = BinaryHeap::from([Reverse((0, 0))]);
    while let Some(Reverse((cost, index))) = queue.pop() {
        let position = positions[index].clone();
        if level.is_won(&position) {
            return cost;
        }
        if seen.insert((Vec::from_iter(position.boxes()), position.player())) {
            for direction in Direction::ALL {
                let mut next = position.clone();
                if let Ok(step) = level.apply(&mut next, direction) {
                    let cost = cost + metric.cost(1, step.pushed.into());
                    queue.push(Reverse((cost, positions.len())));
                    positions.push(next);
                }
            }
        }
    }
    panic!("no solution to\n{level}")
}

/// The moves must win.
fn cost(level: &Level, moves: &[Direction], metric: Metric) -> Cost {
    let mut end = level.start();
    level.replay(&mut end, moves).unwrap();
    assert!(level.is_won(&end), "{level}");
    metric.cost(moves.len() as u32, end.pushes() as u32)
}

fn list_of(level: &Level, moves: &[Direction]) -> PushList {
    PushList::of_moves(level, &level.start(), moves, &mut Meter::new(&unlimited(1))).unwrap()
}

/// Levels, each with a solution that begins with random moves.
fn rambling_solutions(seed: u64, count: usize) -> Vec<(Level, Vec<Direction>)> {
    let mut dice = Dice::new(seed);
    let solved = small_levels(seed, count).filter_map(|level| {
        let mut position = level.start();
        let steps = (0..dice.below(40)).map(|_| Direction::ALL[dice.below(4)]);
        let detour = Vec::from_iter(steps.filter(|&it| level.apply(&mut position, it).is_ok()));
        match solver::search(&level, &position, Aim::Verdict).run(&unlimited(1)) {
            Outcome::Solved(rest) => Some((level, [detour, rest.moves].concat())),
            _ => None,
        }
    });
    let solved = Vec::from_iter(solved);
    assert!(solved.len() > count / 6, "{}", solved.len());
    solved
}

#[test]
fn a_sweep_never_lengthens_and_is_the_best_whenever_it_says_so() {
    let (mut dice, mut endings) = (Dice::new(1), [0; 2]);
    // With no room for matching, the potentials are the distances to the nearest target.
    let cramped = Budget::start(Limits {
        time: None,
        memory_bytes: 0,
        ..Limits::default()
    });
    for (level, moves) in rambling_solutions(10, 400) {
        let ((analysis, _), list) = (set_up::<2>(&level), list_of(&level, &moves));
        for metric in METRICS {
            let least = least_cost(&level, metric);
            for mode in [Mode::Push, Mode::Pull] {
                let meter = &mut Meter::new(&[cramped.clone(), unlimited(1)][dice.below(2)]);
                let beam = dice.choose([1, 4, 30, 100_000]);
                let tuning = Tuning::draw(&mut dice, metric, mode, beam);
                let potentials = LonePotentials::new(&analysis, mode, meter).unwrap();
                let mut sweep = Sweep::new(&analysis.floor, &list, metric, tuning, potentials);
                let mut steps = std::iter::repeat_with(|| sweep.step(&analysis, meter).unwrap());
                let is_complete = steps.find_map(|it| it) == Some(Coverage::Complete);
                let found = sweep.best(&analysis.floor, meter).unwrap().moves();
                let found = cost(&level, &found, metric);
                assert!(found <= cost(&level, &moves, metric), "{level}");
                assert!(found == least || !is_complete, "{tuning:?}\n{level}");
                endings[usize::from(is_complete)] += 1;
            }
        }
    }
    assert!(endings.iter().all(|&count| count > 50), "{endings:?}");
}

#[test]
fn shortening_a_small_level_ends_with_both_counts_proved() {
    for ((level, moves), threads) in rambling_solutions(11, 200).into_iter().zip(0..) {
        for metric in METRICS {
            let best = solver::shorten(&level, &moves, metric, &unlimited(1 + threads % 3));
            let found = (cost(&level, &best.moves, metric), best.optimal);
            assert_eq!(found, (least_cost(&level, metric), true), "{level}");
        }
    }
}

#[test]
fn a_challenger_alone_usually_reaches_the_best() {
    let (solutions, mut best) = (rambling_solutions(12, 100), 0);
    for ((level, moves), &metric) in solutions.iter().zip(METRICS.iter().cycle()) {
        let (analysis, mut data) = set_up::<2>(level);
        let bounds = Arc::new(Bounds::new(
            list_of(level, moves),
            metric,
            ProofWanted::BothCounts,
        ));
        let mut challenger = Challenger::new(bounds.clone(), 1);
        for _ in 0..500 {
            challenger.step(&analysis, &mut data).unwrap();
        }
        let found = cost(level, &bounds.best().moves(), metric);
        assert!(found <= cost(level, moves, metric), "{level}");
        best += usize::from(found == least_cost(level, metric));
    }
    assert!(best * 4 > solutions.len() * 3, "{best}");
}

#[test]
fn splicing_takes_the_better_half_of_each_solution() {
    let level = Level::drawn("########|#      #|#@$ .  #|#      #|# $ .  #|#      #|########");
    let list = |moves| list_of(&level, &lurd::parse(moves).unwrap());
    let (mut first, second) = (list("RRRurrdLdlllldRR"), list("RRdlldRRRurrdL"));
    let meter = &mut Meter::new(&unlimited(1));
    optimize::splice(&mut first, &second, Metric::Pushes, meter).unwrap();
    assert_eq!(first.pushes(), list("RRdlldRR").pushes());
}

#[test]
fn a_cancelled_search_gives_back_a_solution() {
    let (level, budget) = (Level::drawn("######|#@$ .#|######"), unlimited(1));
    let moves = lurd::parse("RlrR").unwrap();
    budget.cancel();
    let kept = solver::shorten(&level, &moves, Metric::Moves, &budget);
    assert_eq!((kept.moves, kept.optimal), (moves, false));
}

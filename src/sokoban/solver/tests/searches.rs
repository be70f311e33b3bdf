//! Whole searches: their verdicts, their claims to be optimal, and their limits.

use std::time::Duration;

use super::reference::{Truth, random_level, roomy_levels, small_levels};
use super::{WORDS, set_up, unlimited};
use crate::grid::{Direction, Grid};
use crate::puzzle::Puzzle;
use crate::recipe::Dice;
use crate::search::{Aim, Budget, GaveUp, Limits, Outcome, Solution};
use crate::sokoban::bitboard::{Mode, with_floor};
use crate::sokoban::meter::Meter;
use crate::sokoban::optimize::Metric;
use crate::sokoban::solver::best_first::{BestFirst, Priority};
use crate::sokoban::solver::driver::may_prove_briefly;
use crate::sokoban::solver::lineup::{LINEUP, Variant};
use crate::sokoban::solver::route;
use crate::sokoban::solver::strategy::{Seed, StepResult};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::Tree;
use crate::sokoban::{Cell, Level, MAX_SIDE, solver};

fn solve(level: &Level, aim: Aim, threads: usize) -> Option<Solution<Direction>> {
    match solver::search(level, &level.start(), aim).run(&unlimited(threads)) {
        Outcome::Solved(solution) => Some(solution),
        Outcome::Unsolvable => None,
        Outcome::Unknown(why) => panic!("gave up on\n{level}{why:?}"),
    }
}

/// The moves and pushes of a solution, which must win.
fn length(level: &Level, moves: &[Direction]) -> (usize, usize) {
    let mut end = level.start();
    level.replay(&mut end, moves).unwrap();
    assert!(level.is_won(&end), "{level}");
    (moves.len(), end.pushes())
}

#[test]
fn each_variant_alone_agrees_with_exhaustive_search() {
    let mut verdicts = [0; 2];
    for level in small_levels(6, 400) {
        let solvable = Truth::of(&level).fewest_pushes[0].is_some();
        verdicts[usize::from(solvable)] += 1;
        let (analysis, mut data) = set_up::<WORDS>(&level);
        for (entry, seed) in LINEUP
            .iter()
            .flat_map(|it| [(it, Seed::PLAIN), (it, Seed(7))])
        {
            let mut strategy = entry.variant.start(&analysis, seed);
            // A repair proves nothing, and so would never end. It has a test of its own.
            if matches!(entry.variant, Variant::LocalRepair) {
                continue;
            }
            let found = loop {
                match strategy.step(&analysis, &mut data).unwrap() {
                    StepResult::Searching => {}
                    StepResult::Solved(trips) => break Some(trips),
                    StepResult::Unsolvable(_) if solvable => panic!("a false proof of\n{level}"),
                    StepResult::Unsolvable(_) => break None,
                    StepResult::Inconclusive if matches!(entry.variant, Variant::DirectPacking) => {
                        break None;
                    }
                    StepResult::Inconclusive => panic!("no proof of\n{level}"),
                }
            };
            if let Some(trips) = found {
                let mut list =
                    route::push_list(&analysis.floor, &mut data.movegen, &trips, &mut data.meter)
                        .unwrap();
                assert_eq!(length(&level, &list.moves()).1, list.cost(Metric::Pushes));
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 80), "{verdicts:?}");
}

#[test]
fn local_repair_finds_real_solutions_and_claims_no_proof() {
    let (mut solvable, mut solved) = (0, 0);
    for level in small_levels(16, 300) {
        solvable += usize::from(Truth::of(&level).fewest_pushes[0].is_some());
        let (analysis, mut data) = set_up::<WORDS>(&level);
        let mut strategy = Variant::LocalRepair.start(&analysis, Seed::PLAIN);
        let mut steps = (0..300).map(|_| strategy.step(&analysis, &mut data).unwrap());
        match steps.find(|step| !matches!(step, StepResult::Searching)) {
            Some(StepResult::Solved(trips)) => {
                let list =
                    route::push_list(&analysis.floor, &mut data.movegen, &trips, &mut data.meter);
                length(&level, &list.unwrap().moves());
                solved += 1;
            }
            Some(StepResult::Unsolvable(_)) => panic!("a proof of\n{level}"),
            _ => {}
        }
    }
    assert!(
        solvable > 50 && solved * 10 > solvable * 8,
        "{solved} of {solvable}"
    );
}

/// The searches here are long enough to publish their positions, and each has its own thread's data.
#[test]
fn searches_that_meet_in_the_shared_table_make_real_solutions() {
    let (mut dice, mut shared_wins) = (Dice::new(14), 0);
    for level in (0..40).map(|_| random_level(&mut dice, 9, 9, 9)) {
        let (analysis, first) = set_up::<WORDS>(&level);
        let meter = Meter::new(&unlimited(1));
        let second = ThreadData::new(&analysis, first.shared.clone(), meter);
        let (mut data, mut verdicts) = ([first, second], Vec::new());
        for (entry, turn) in LINEUP.iter().rev().zip(0..) {
            let (mut strategy, data) = (
                entry.variant.start(&analysis, Seed::PLAIN),
                &mut data[turn % 2],
            );
            data.exchange(&analysis, usize::MAX);
            let mut steps = (0..3000).map(|_| strategy.step(&analysis, data).unwrap());
            match steps.find(|step| !matches!(step, StepResult::Searching)) {
                Some(StepResult::Solved(trips)) => {
                    length(
                        &level,
                        &route::push_list(
                            &analysis.floor,
                            &mut data.movegen,
                            &trips,
                            &mut data.meter,
                        )
                        .unwrap()
                        .moves(),
                    );
                    shared_wins += usize::from(data.shared.meeting.bytes() > 0);
                    verdicts.push(true);
                }
                Some(StepResult::Unsolvable(_)) => verdicts.push(false),
                _ => {}
            }
            data.exchange(&analysis, usize::MAX);
        }
        verdicts.dedup();
        assert!(verdicts.len() <= 1, "{level}");
    }
    assert!(shared_wins > 10, "{shared_wins}");
}

#[test]
fn optimal_solutions_are_as_short_as_exhaustive_search_finds() {
    for level in small_levels(7, 400) {
        let truth = Truth::of(&level);
        let proved = |aim| {
            solve(&level, aim, 1).map(|solution| {
                assert!(solution.optimal, "{level}");
                length(&level, &solution.moves)
            })
        };
        assert_eq!(
            proved(Aim::FewestMoves).map(|length| length.0),
            truth.fewest_moves[0],
            "{level}"
        );
        assert_eq!(
            proved(Aim::FewestPushes).map(|length| length.1),
            truth.fewest_pushes[0],
            "{level}"
        );
        assert_eq!(
            proved(Aim::Advice).map(|length| length.1),
            truth.fewest_pushes[0],
            "{level}"
        );
    }
}

#[test]
fn a_position_first_reached_the_long_way_does_not_spoil_the_proof() {
    let level = Level::drawn(
        "  #######|  #. $  #| ##  $  #|##  # ###|# . .  #|#   @$##|#  #.  #|#### $##|   #  #|   ####",
    );
    let solution = solve(&level, Aim::FewestPushes, 1).unwrap();
    assert_eq!(
        (length(&level, &solution.moves).1, solution.optimal),
        (45, true)
    );
}

/// Tidying often makes a solution the cheapest before the proof begins. Here A* has no such help,
/// and the boards are large enough to have passages, where its bound is least even.
#[test]
fn exact_searches_alone_find_the_cheapest_solution() {
    let mut dice = Dice::new(12);
    for level in (0..150).map(|_| random_level(&mut dice, 7, 6, 3)) {
        let (truth, (analysis, mut data)) = (Truth::of(&level), set_up::<WORDS>(&level));
        for (mode, order, cheapest) in [
            (Mode::Push, Priority::FewestPushes, truth.fewest_pushes[0]),
            (Mode::Pull, Priority::FewestPushes, truth.fewest_pushes[0]),
            (Mode::Push, Priority::FewestMoves, truth.fewest_moves[0]),
        ] {
            let far_end = Tree::with_roots(&analysis.floor, mode.reversed());
            let mut search = BestFirst::new(&analysis, mode, order, &mut data.meter).unwrap();
            let found = loop {
                match search.step(&analysis, &mut data, &far_end).unwrap() {
                    StepResult::Searching => {}
                    StepResult::Solved(_) => break Some(search.lower_bound()),
                    StepResult::Unsolvable(_) => break None,
                    StepResult::Inconclusive => panic!("no proof of\n{level}"),
                }
            };
            assert_eq!(found, cheapest, "{mode:?} {order:?}\n{level}");
        }
    }
}

#[test]
fn one_thread_repeats_itself_and_two_agree_with_it() {
    for level in roomy_levels(8, 60) {
        let first = solve(&level, Aim::Quick, 1);
        assert_eq!(solve(&level, Aim::Quick, 1), first, "{level}");
        assert_eq!(
            solve(&level, Aim::Quick, 2).is_some(),
            first.is_some(),
            "{level}"
        );
    }
}

#[test]
fn a_search_cut_short_again_and_again_reaches_the_same_verdict() {
    for level in roomy_levels(9, 60) {
        let mut search = solver::search(&level, &level.start(), Aim::Verdict);
        let mut outcomes =
            (0..).map(|turn| search.run(&unlimited(1).at_most(Duration::from_micros(20 * turn))));
        let verdict = outcomes.find(|outcome| *outcome != Outcome::Unknown(GaveUp::OutOfTime));
        assert_eq!(
            verdict == Some(Outcome::Unsolvable),
            solve(&level, Aim::Verdict, 1).is_none(),
            "{level}"
        );
    }
}

#[test]
fn a_packing_search_tells_how_far_it_has_got_and_the_order_of_its_goals() {
    let level = Level::drawn(
        "##########|#        ######|# $ $ $    ...#|#        ######|#@       #|##########",
    );
    let (analysis, mut data) = set_up::<WORDS>(&level);
    let (floor, variant) = (&analysis.floor, LINEUP[1].variant);
    let mut strategy = variant.start(&analysis, Seed::PLAIN);
    let packing = loop {
        strategy.step(&analysis, &mut data).unwrap();
        if let Some(packing) = strategy.partial_packing(floor).filter(|it| it.packed == 2) {
            break packing;
        }
    };
    let column = |&goal| floor.numbering.square(goal).column;
    assert_eq!(
        Vec::from_iter(packing.goal_order.iter().map(column)),
        [13, 12, 11]
    );
    let mut list = route::tidied(floor, &mut data, &packing.trips, Metric::Pushes).unwrap();
    let mut end = level.start();
    level.replay(&mut end, &list.moves()).unwrap();
    assert_eq!(end.boxes_off_goal(), 1);
}

/// The largest board, with boxes and goals on alternate rows of a lattice.
fn huge_level(spacing: u8) -> Level {
    let cells = Grid::from_fn(MAX_SIDE, MAX_SIDE, |at| match (at.row, at.column) {
        (0 | 127, _) | (_, 0 | 127) => Cell::Wall,
        (1, 1) => Cell::Player,
        (4..124, 4..124) if at.column % spacing == 0 && at.row % (2 * spacing) == 0 => Cell::Box,
        (4..124, 4..124) if at.column % spacing == 0 && at.row % (2 * spacing) == spacing => {
            Cell::Goal
        }
        _ => Cell::Floor,
    });
    Level::new(cells).unwrap()
}

#[test]
fn a_hint_tries_no_proof_whose_tables_would_take_all_its_time() {
    let tries =
        |level: Level| with_floor!(&level, &level.start(), |floor| may_prove_briefly(&floor, 0));
    assert!(tries(Level::drawn("#####|#@$.#|#####")));
    assert!(!tries(huge_level(4)));
}

#[test]
fn a_huge_level_stops_when_cancelled_or_out_of_time_or_memory() {
    let level = huge_level(4);
    let mut search = solver::search(&level, &level.start(), Aim::Quick);
    let cancelled = unlimited(2);
    cancelled.cancel();
    assert_eq!(search.run(&cancelled), Outcome::Unknown(GaveUp::Cancelled));
    assert_eq!(
        search.run(&unlimited(2).at_most(Duration::from_millis(5))),
        Outcome::Unknown(GaveUp::OutOfTime)
    );
    let cramped = Budget::start(Limits {
        time: None,
        memory_bytes: 1,
        ..Limits::default()
    });
    assert_eq!(search.run(&cramped), Outcome::Unknown(GaveUp::OutOfMemory));
}

#[test]
fn a_level_that_starts_solved_is_won_only_by_pushing() {
    assert_eq!(
        solve(&Level::drawn("#####|#@* #|#####"), Aim::Advice, 1),
        None
    );
    let level = Level::drawn("#######|#     #|# @*  #|#######");
    assert_eq!(
        length(&level, &solve(&level, Aim::FewestMoves, 1).unwrap().moves),
        (6, 2)
    );
}

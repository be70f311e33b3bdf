//! Undo, redo, branching and help, by example and against a plain record of what was typed.

use std::collections::BTreeSet;

use super::*;
use crate::collection::Notation;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::play::{Coach, HintSearch};
use crate::recipe::Dice;
use crate::search::Budget;
use crate::sokoban::{Level, lurd};

fn room() -> Level {
    Level::drawn("#########|#@ $  . #|#       #|#########")
}

fn play(history: &mut History<Level>, moves: &str) {
    for way in lurd::parse(moves).unwrap() {
        history.play(way).unwrap();
    }
}

fn after(moves: &str) -> History<Level> {
    let mut history = History::new(room());
    play(&mut history, moves);
    history
}

fn line(moves: &str, is_own: bool) -> PlayLine<Direction> {
    PlayLine::new(lurd::parse(moves).unwrap(), is_own)
}

/// The lines in the order of the panel.
fn lines(history: &History<Level>) -> Vec<String> {
    let write =
        |it: LineSummary<_>| Level::write_moves(History::after(&room(), &it.line.moves).played());
    history.summaries().into_iter().map(write).collect()
}

#[test]
fn a_restart_can_be_undone_even_after_other_moves() {
    let mut history = after("rr");
    assert!(history.restart() && !history.restart());
    play(&mut history, "d");
    assert!(history.undo() && history.undo());
    assert_eq!(history.moves(), [Right, Right]);
    assert!(history.redo() && history.redo() && !history.redo());
    assert_eq!(history.moves(), [Down]);
}

#[test]
fn several_moves_can_be_one_step_and_stop_at_a_win() {
    let mut history = after("r");
    assert_eq!(history.play_all(&[Right, Up]).unwrap_err().number, 2);
    history.play_all(&[Right; 4]).unwrap();
    assert!(history.is_won() && history.undo());
    assert_eq!(history.moves(), [Right]);
    assert!(history.redo() && history.is_won());
}

#[test]
fn whole_pushes_take_their_walks_with_them() {
    let mut history = after("rrdurl");
    let mut lengths = Vec::new();
    while history.undo_push() {
        lengths.push(history.played().len());
    }
    while history.redo_push() {
        lengths.push(history.played().len());
    }
    assert_eq!(lengths, [4, 1, 0, 2, 5, 6]);
}

#[test]
fn a_move_after_an_undo_starts_a_variation_and_a_repeated_one_does_not() {
    let mut history = after("rrr");
    history.rewind(1);
    play(&mut history, "r");
    assert_eq!(lines(&history), ["rRR"]);
    play(&mut history, "d");
    assert!(!history.redo());
    assert_eq!(lines(&history), ["rRd", "rRR"]);
    history.rewind(0);
    play(&mut history, "rrrd");
    assert_eq!(lines(&history), ["rRRd", "rRd"]);
}

#[test]
fn a_step_that_went_astray_is_kept_but_listed_last() {
    let mut history = after("rrr");
    history.restart();
    play(&mut history, "d");
    history.undo();
    play(&mut history, "rd");
    assert_eq!(lines(&history), ["rd", "rRR", "d"]);
    assert_eq!(history.lines_tried().len(), 2);
}

#[test]
fn deleting_the_present_line_goes_back_to_where_it_branched() {
    let mut history = after("rrr");
    history.undo();
    play(&mut history, "dl");
    history.delete_line(2);
    assert_eq!(
        (history.moves(), lines(&history)),
        (vec![Right; 2], vec!["rRR".into()])
    );
    history.delete_line(1);
    assert!(!history.can_undo() && !history.redo() && !history.timeline().is_begun());
}

#[test]
fn a_restart_is_clean_until_the_helped_moves_are_redone() {
    let mut history = after("r");
    history.mark_assisted();
    history.play_all(&[Right; 3]).unwrap();
    assert!(history.restart() && !history.is_assisted());
    let (mut undone, mut redone) = (history.clone(), history.clone());
    assert!(undone.undo() && undone.is_won() && undone.is_assisted());
    play(&mut redone, "rr");
    assert!(!redone.is_assisted() && redone.redo() && redone.is_assisted());
    play(&mut history, "rrrr");
    assert!(history.is_won() && !history.is_assisted());
}

#[test]
fn taking_over_is_unaided_only_from_the_players_own_moves() {
    for (is_own, moves, is_assisted) in [
        (true, 3, false),
        (false, 0, false),
        (false, 1, false),
        (false, 2, true),
    ] {
        let mut history = after("rd");
        history.mark_assisted();
        history.take_over(line("rrrr", is_own), moves);
        assert_eq!(history.is_assisted(), is_assisted, "{is_own} {moves}");
        assert!(history.redo_all() && history.is_won() && history.is_assisted() != is_own);
    }
}

#[test]
fn a_files_lines_join_the_tree_unless_it_has_them() {
    let mut history = after("rr");
    history.add_lines([line("r", false), line("rrr", false), line("d", false)]);
    assert_eq!(lines(&history), ["rR", "rRR", "d"]);
    assert!(!history.redo() && !history.is_assisted());
    let mut unplayed = History::new(room());
    unplayed.add_lines([line("d", false), line("rr", false)]);
    assert!(!unplayed.timeline().is_under_way());
    assert!(unplayed.redo_all() && unplayed.is_assisted() && unplayed.moves() == [Right; 2]);
}

#[test]
fn a_hints_verdict_stays_with_the_lines_that_it_is_true_of() {
    let mut history = after("rrd");
    history.undo();
    play(&mut history, "drrrulllld");
    history.undo();
    play(&mut history, "r");
    let hint = HintSearch::new(&Coach::new(&room()), &history.moves()).run(&Budget::unlimited());
    history.keep_verdict(&hint);
    history.rewind(2);
    play(&mut history, "l");
    let verdict = |it: LineSummary<_>| history.verdict(&it.line, &Coach::new(&room()), false);
    let verdicts = Vec::from_iter(history.summaries().into_iter().map(verdict));
    let [lost, winnable] = [LineVerdict::Lost, LineVerdict::Winnable].map(Some);
    assert_eq!(verdicts, [winnable, lost, lost]);
}

/// A different walk for each count below 4096, which ends where it began.
fn stroll(count: usize) -> Vec<Direction> {
    let detours = (0..12).flat_map(|bit| [[Right, Left], [Down, Up]][count >> bit & 1]);
    [Right, Left].into_iter().chain(detours).collect()
}

fn numbers(history: &History<Level>) -> Vec<usize> {
    let numbers = history.timeline().tree.lines().iter().map(|it| it.number);
    BTreeSet::from_iter(numbers).into_iter().collect()
}

#[test]
fn the_oldest_lines_are_shed_but_never_a_win_or_a_named_one() {
    let mut history = after("d");
    history.rename_line(1, Some("Keep".into()));
    history.rewind(0);
    play(&mut history, "rrrr");
    for count in 0..MAX_LINES + 10 {
        history.rewind(0);
        history.play_all(&stroll(count)).unwrap();
    }
    let numbers = numbers(&history);
    assert_eq!(
        (numbers.len(), &numbers[..3]),
        (MAX_LINES + 2, &[1, 2, 13][..])
    );
}

#[test]
fn a_files_lines_never_displace_the_players() {
    for name in [None, Some("From the file".to_owned())] {
        let mut history = after("rrrr");
        history.restart();
        play(&mut history, "dr");
        history.add_lines((0..MAX_LINES + 100).map(|count| PlayLine {
            name: name.clone(),
            ..PlayLine::new(stroll(count), false)
        }));
        history.restart();
        play(&mut history, "rd");
        assert_eq!(numbers(&history), Vec::from_iter(1..=MAX_LINES + 3));
    }
}

/// Does anything at all to the history, and tells whether it was to make moves.
fn meddle(history: &mut History<Level>, dice: &mut Dice) -> bool {
    let ways = [(); 3].map(|()| [Right, Right, Left, Up, Down][dice.below(5)]);
    let (number, moves) = (dice.below(12), dice.below(8));
    let foreign = line(["rrrr", "drurrr", "rrdurr"][dice.below(3)], false);
    match dice.below(24) {
        0 | 1 => _ = history.undo(),
        2 | 3 => _ = history.redo(),
        4 => _ = history.undo_push(),
        5 => _ = history.redo_push(),
        6 | 7 => _ = history.restart(),
        8 => _ = history.go_to(moves),
        9 | 10 => history.switch_to(number, moves),
        11 => history.take_over(foreign, moves),
        12 => history.add_lines([foreign]),
        13 => history.delete_line(number),
        14 => history.mark_assisted(),
        15 => _ = history.match_help(moves == 0),
        kind => {
            return history
                .play_all(&ways[..if kind < 18 { 3 } else { 1 }])
                .is_ok();
        }
    }
    false
}

#[test]
fn an_unaided_position_is_always_one_that_the_player_has_played_to_unaided() {
    let mut dice = Dice::new(1);
    for _ in 0..200 {
        let (mut history, mut earned) = (after(""), BTreeSet::from([Vec::new()]));
        for _ in 0..100 {
            let (before, has_moved) = (history.played().len(), meddle(&mut history, &mut dice));
            let moves = history.moves();
            if has_moved && !history.is_assisted() {
                earned.extend((before + 1..=moves.len()).map(|end| moves[..end].to_vec()));
            }
            assert!(history.is_assisted() || earned.contains(&moves));

            let timeline = history.timeline().clone();
            let lines = timeline.tree.lines().iter().map(|it| (**it).clone());
            assert!(timeline.is_consistent() && timeline.tree.walk(&room(), |_, _, _| {}));
            assert_eq!(LineTree::from_iter(lines.rev()), timeline.tree);
            let resumed = History::resume(room(), timeline);
            assert_eq!(
                (resumed.position(), resumed.timeline()),
                (history.position(), history.timeline())
            );
        }
    }
}

#[test]
fn a_merge_keeps_what_either_side_added_and_invents_no_unaided_move() {
    let mut dice = Dice::new(4);
    for round in 0..400 {
        let mut start = after("");
        (0..round % 4 * 10).for_each(|_| _ = meddle(&mut start, &mut dice));
        let base = start.timeline();
        let sides = [(); 2].map(|()| {
            let mut side = start.clone();
            (0..dice.below(20)).for_each(|_| _ = meddle(&mut side, &mut dice));
            side.timeline().clone()
        });
        let merged = sides[0].merged(base, &sides[1]);
        assert!(merged.is_consistent() && merged.tree.walk(&room(), |_, _, _| {}));
        let lines = || sides.iter().flat_map(|side| side.tree.lines());
        for line in lines().filter(|it| base.tree.through(&it.moves).is_empty()) {
            assert!(!merged.tree.through(&line.moves).is_empty());
        }
        for line in merged.tree.lines() {
            let own = &line.moves[..line.own];
            assert!(lines().any(|it| it.moves[..it.own].starts_with(own)));
        }
        // As from another computer, where a second merge must change nothing.
        let once = sides[0].merged(&Timeline::default(), &sides[1]);
        assert!(lines().all(|it| !once.tree.through(&it.moves).is_empty()));
        assert_eq!(sides[0].merged(&Timeline::default(), &once), once);
    }
}

#[test]
fn no_move_is_ever_lost() {
    let (mut history, mut dice, mut reached) = (after(""), Dice::new(2), BTreeSet::new());
    for _ in 0..1500 {
        match dice.below(8) {
            0 => _ = history.restart(),
            1 | 2 => _ = history.undo(),
            _ => _ = history.play_all(&[Direction::ALL[dice.below(4)]]),
        }
        reached.insert(history.moves());
    }
    let tree = &history.timeline().tree;
    assert!(reached.iter().all(|moves| !tree.through(moves).is_empty()));
    assert!(
        tree.lines()
            .iter()
            .all(|line| tree.through(&line.moves).len() == 1)
    );
}

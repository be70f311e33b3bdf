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
    history.note_help();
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
        history.note_help();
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
    history.note_verdict(&hint);
    history.rewind(2);
    play(&mut history, "l");
    let verdict = |it: LineSummary<_>| history.verdict(&it.line, &Coach::new(&room()), false);
    let verdicts = Vec::from_iter(history.summaries().into_iter().map(verdict));
    let [lost, winnable] = [LineVerdict::Lost, LineVerdict::Winnable].map(Some);
    assert_eq!(verdicts, [winnable, lost, lost]);
}

#[test]
fn the_oldest_unnamed_lines_are_shed_first() {
    let mut history = after("d");
    history.rename_line(1, Some("Keep".into()));
    for count in 0..MAX_LINES + 10 {
        history.rewind(0);
        let detours = (0..11).map(|bit| [[Right, Left], [Down, Up]][count >> bit & 1]);
        let moves = Vec::from_iter([Right, Left].into_iter().chain(detours.flatten()));
        history.play_all(&moves).unwrap();
    }
    let numbers = BTreeSet::from_iter(history.timeline().tree.lines().iter().map(|it| it.number));
    assert_eq!(numbers.len(), MAX_LINES);
    assert_eq!(Vec::from_iter(numbers.into_iter().take(2)), [1, 13]);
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
        14 => history.note_help(),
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
            let lines = timeline
                .tree
                .lines()
                .iter()
                .map(|it| (**it).clone())
                .collect();
            assert!(timeline.is_consistent() && LineTree::checked(&room(), lines).is_some());
            let resumed = History::resume(room(), timeline);
            assert_eq!(
                (resumed.position(), resumed.timeline()),
                (history.position(), history.timeline())
            );
        }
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

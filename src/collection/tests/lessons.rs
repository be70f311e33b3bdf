//! Each tutorial level needs what it teaches. Every line of play is tried, by the plain rules.

use std::collections::{HashSet, VecDeque};

use crate::collection::{AnyLevel, Pack};
use crate::fling::{Board, Flung, Roll};
use crate::grid::{Direction, Square};
use crate::puzzle::Puzzle;
use crate::sokoban::{Level, Position};

/// A lesson's title, and what must be true of its level.
type Lesson<P> = (&'static str, fn(&P) -> bool);

const FLING: [Lesson<Board>; 8] = [
    ("First Fling", |board| {
        every_win(*board, |win| win.len() == 1)
    }),
    ("Stopping Short", |board| {
        every_win(*board, |win| {
            let (stop, next) = (win[0].rolls()[0].to, win[1].rolls());
            let is_alone = |roll: &Roll| board.flings().all(|it| it.ball != roll.from);
            next.iter().any(|it| Some(it.from) == stop) && next.iter().any(is_alone)
        })
    }),
    ("Too Close", |board| {
        let ends = lines(*board).into_iter().map(|(_, end)| end);
        let is_lost_by_it = ends.filter(|it| it.ball_count() == 2).any(has_neighbours);
        let parts_them = |win: &[Flung]| !has_neighbours(win[1].before);
        has_neighbours(*board) && is_lost_by_it && every_win(*board, parts_them)
    }),
    ("Pass It On", |board| {
        every_win(*board, |win| {
            struck(win).any(|it| it.to.is_some_and(|to| to != it.from))
        })
    }),
    ("Shoulder to Shoulder", |board| {
        every_win(*board, |win| struck(win).any(|it| it.to == Some(it.from)))
    }),
    ("Nobody Left Behind", |board| {
        let (outer, partner) = (Square::new(1, 1), Square::new(5, 1));
        let moves = |flung: &Flung, ball| flung.rolls().iter().any(|it| it.from == ball);
        let fetches_it_first = |win: &[Flung]| {
            let first = win.iter().find(|it| moves(it, partner));
            first.is_some_and(|it| moves(it, outer))
        };
        let can_be_left = board
            .successors()
            .any(|(_, next)| next.cut_off() == [outer]);
        can_be_left && every_win(*board, fetches_it_first)
    }),
    ("Not Yet", |board| {
        let losing = board
            .successors()
            .filter(|(_, next)| next.brute_force().is_none());
        let too_soon = Vec::from_iter(losing.map(|(fling, _)| fling));
        every_win(*board, |win| {
            win.iter().any(|it| too_soon.contains(&it.fling))
        })
    }),
    ("One Way", |board| board.solution_count() == 1),
];

const SOKOBAN: [Lesson<Level>; 8] = [
    ("First Push", |level| needs(level, |_, _| true)),
    ("Round the Back", |level| {
        needs(level, |last, push| {
            last.is_some_and(|it| it.direction != push.direction)
        })
    }),
    ("Corners Are Forever", |level| {
        the_nearest_push_loses(level, |to, _| {
            let is_wall = |way| !level.is_inside(to.step(way));
            (is_wall(Direction::Up) || is_wall(Direction::Down))
                && (is_wall(Direction::Left) || is_wall(Direction::Right))
        })
    }),
    ("Far Goal First", |level| {
        let (near, far) = (Square::new(2, 7), Square::new(2, 8));
        let meets_two_in_a_row = level
            .replay(&mut level.start(), &[Direction::Right; 2])
            .is_err();
        level.is_goal(near)
            && meets_two_in_a_row
            && needs(level, |_, it| (it.from, it.to()) == (near, far))
    }),
    ("Side by Side", |level| {
        the_nearest_push_loses(level, |to, after| {
            let is_at_wall = |at: Square| !level.is_inside(at.step(Direction::Up));
            let beside = to.step(Direction::Left);
            after.has_box(beside) && is_at_wall(to) && is_at_wall(beside)
        })
    }),
    ("The Long Way", |level| {
        let goals = || level.cells().squares().filter(|&at| level.is_goal(at));
        let distance = |at: Square| goals().map(|goal| goal.manhattan_distance(at)).min();
        needs(level, |_, push| distance(push.to()) > distance(push.from))
    }),
    ("Make Way", |level| {
        let start = level.start();
        needs(level, |_, push| {
            level.is_goal(push.from) && start.has_box(push.from)
        })
    }),
    ("Parking", |level| {
        needs(level, |last, push| {
            last.is_some_and(|it| it.to() != push.from && !level.is_goal(it.to()))
        })
    }),
];

#[test]
fn each_lesson_needs_what_it_teaches() {
    let entries = |name| Pack::named(name).unwrap().open().entries;
    let mut unneeded = Vec::new();
    for entry in [entries("fling-tutorial"), entries("sokoban-tutorial")].concat() {
        let is_needed = match entry.level().unwrap() {
            AnyLevel::Fling(board) => holds(&FLING, &entry.title, board),
            AnyLevel::Sokoban(level) => holds(&SOKOBAN, &entry.title, level),
        };
        unneeded.extend((!is_needed).then_some(entry.title));
    }
    assert_eq!(unneeded, [""; 0]);
}

#[test]
fn a_level_that_only_allows_what_it_teaches_is_caught() {
    let no_parking = Level::drawn(" #######| #     #|## # # #|#  $@$ #|# ..#  #|########");
    assert!(!holds(&SOKOBAN, "Parking", &no_parking));
    assert!(!holds(
        &FLING,
        "Pass It On",
        &Board::drawn("||O..O...O|||.....O")
    ));
}

fn holds<P>(lessons: &[Lesson<P>], title: &str, level: &P) -> bool {
    lessons.iter().any(|it| it.0 == title && it.1(level))
}

/// Every way to play until no fling is left, with the board at its end.
fn lines(board: Board) -> Vec<(Vec<Flung>, Board)> {
    let onwards = board.successors().flat_map(|(fling, next)| {
        let first = [Flung {
            fling,
            before: board,
        }];
        lines(next)
            .into_iter()
            .map(move |(rest, end)| ([&first, &rest[..]].concat(), end))
    });
    let all = Vec::from_iter(onwards);
    if all.is_empty() {
        vec![(Vec::new(), board)]
    } else {
        all
    }
}

fn every_win(board: Board, is_so: impl Fn(&[Flung]) -> bool) -> bool {
    let mut wins = lines(board).into_iter().filter(|(_, end)| end.is_won(end));
    board.brute_force().is_some() && wins.all(|(win, _)| is_so(&win))
}

/// The rolls of the balls that were hit.
fn struck(win: &[Flung]) -> impl Iterator<Item = Roll> {
    win.iter().flat_map(|it| it.rolls().split_off(1))
}

fn has_neighbours(board: Board) -> bool {
    board.balls().any(|one| {
        board
            .balls()
            .any(|other| one.manhattan_distance(other) == 1)
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BoxPush {
    from: Square,
    direction: Direction,
}

impl BoxPush {
    fn to(self) -> Square {
        self.from.step(self.direction)
    }
}

/// `is_barred` sees the push before, and the one to be made.
fn can_win(
    level: &Level,
    from: Position,
    is_barred: impl Fn(Option<BoxPush>, BoxPush) -> bool,
) -> bool {
    let (mut waiting, mut seen) = (VecDeque::from([(from, None)]), HashSet::new());
    while let Some((position, last)) = waiting.pop_front() {
        if level.is_won(&position) {
            return true;
        }
        if !seen.insert((position.player(), Vec::from_iter(position.boxes()), last)) {
            continue;
        }
        for direction in Direction::ALL {
            let mut next = position.clone();
            let Ok(step) = level.apply(&mut next, direction) else {
                continue;
            };
            let from = next.player();
            let push = step.pushed.then_some(BoxPush { from, direction });
            if !push.is_some_and(|push| is_barred(last, push)) {
                waiting.push_back((next, push.or(last)));
            }
        }
    }
    false
}

/// Whether the level can be won, but not without such a push.
fn needs(level: &Level, is_such: impl Fn(Option<BoxPush>, BoxPush) -> bool) -> bool {
    can_win(level, level.start(), |_, _| false) && !can_win(level, level.start(), is_such)
}

/// Whether a push that needs no step first puts its box in the trap, and so loses.
fn the_nearest_push_loses(level: &Level, is_trap: impl Fn(Square, &Position) -> bool) -> bool {
    let start = level.start();
    let at_once = Direction::ALL.into_iter().filter_map(|direction| {
        let mut next = start.clone();
        let step = level.apply(&mut next, direction).ok()?;
        step.pushed.then(|| (next.player().step(direction), next))
    });
    let mut traps = at_once.filter(|(to, after)| is_trap(*to, after));
    traps.any(|(_, after)| !can_win(level, after, |_, _| false))
}

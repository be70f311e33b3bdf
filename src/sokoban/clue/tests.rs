//! Clues against exhaustive search under the plain rules.

use std::collections::{BTreeMap, HashSet};

use super::proof::LandmarkProver;
use super::search::SearchVerdict;
use super::*;
use crate::clue::{Example, Fact, Gain, SquareKind};
use crate::grid::Square;
use crate::needed::{Obstacle, Upset};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Outcome};
use crate::sokoban::bitboard::Numbering;
use crate::sokoban::cost::Work;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};
use crate::sokoban::solver::tests::unlimited;
use crate::sokoban::{explain, path, solver};

fn solution(level: &Level, position: &Position) -> Option<Vec<Direction>> {
    match solver::search(level, position, Aim::Quick).run(&unlimited(1)) {
        Outcome::Solved(solution) => Some(solution.moves),
        _ => None,
    }
}

/// Whether the push between two positions meets the fact.
fn meets(level: &Level, before: &Position, after: &Position, fact: &Fact) -> bool {
    let from = after.player();
    let way = Direction::ALL
        .into_iter()
        .find(|&way| before.player().step(way) == from);
    let to = from.step(way.unwrap());
    match *fact {
        Fact::BoxOn { square, .. } => to == square,
        Fact::Push {
            from: square,
            direction,
        } => (from, way) == (square, Some(direction)),
        Fact::LeavesGoal(goal) => from == goal,
        Fact::LastGoal { goal, .. } => to == goal && level.is_won(after),
        Fact::BoxesOn { ref squares, .. } => squares.iter().all(|&square| after.has_box(square)),
        _ => panic!("{fact:?} is not about Sokoban"),
    }
}

/// Each level's solvable position that is farthest from a win, by its index in the truth. A random
/// start seldom has a trick, and these often do.
fn deep_positions(seed: u64, count: usize) -> impl Iterator<Item = (Level, Truth, usize)> {
    small_levels(seed, count).filter_map(|level| {
        let truth = Truth::of(&level);
        let at = (0..truth.positions.len()).max_by_key(|&at| truth.fewest_pushes[at])?;
        let is_usable =
            truth.fewest_pushes[at].is_some() && truth.positions[at].boxes_off_goal() > 0;
        is_usable.then_some((level, truth, at))
    })
}

fn is_in_every_win(level: &Level, truth: &Truth, start: usize, fact: &Fact) -> bool {
    let (mut pending, mut seen) = (vec![start], vec![false; truth.positions.len()]);
    while let Some(at) = pending.pop() {
        let before = &truth.positions[at];
        if level.is_won(before) {
            return false;
        }
        for &(next, is_push) in &truth.moves[at] {
            let is_met = is_push && meets(level, before, &truth.positions[next], fact);
            if !is_met && !std::mem::replace(&mut seen[next], true) {
                pending.push(next);
            }
        }
    }
    true
}

#[test]
fn every_landmark_is_proved_just_when_every_win_has_it() {
    let (mut tally, mut by_groups) = (BTreeMap::<_, usize>::new(), 0);
    for (level, truth, at) in deep_positions(7, 600) {
        let position = &truth.positions[at];
        let moves = solution(&level, position).unwrap();
        let floor = Floor::<2>::new(&level, position, Numbering::new(&level));
        let (analysis, meter) = (LevelAnalysis::new(floor), &mut Meter::new(&unlimited(1)));
        let floor = &analysis.floor;
        let win = KnownWin::new(floor, &moves);
        let landmarks = landmark::ranked(&analysis, &win, meter).unwrap();
        let prover = LandmarkProver::new(floor, &win, &landmarks);
        let facts = Vec::from_iter(landmarks.iter().map(|it| it.fact(floor)));
        let truths = Vec::from_iter(
            facts
                .iter()
                .map(|it| is_in_every_win(&level, &truth, at, it)),
        );
        for (index, (fact, &is_true)) in facts.iter().zip(&truths).enumerate() {
            let case = format!("{fact:?} in {level:?} from {position:?}");
            assert!(is_true || !landmarks[index].is_lone_need, "{case}");
            let mut search = |boxes| prover.search(index, boxes, Work::MAX / 2, meter).unwrap();
            match search(level.box_count()) {
                SearchVerdict::NoWin => assert!(is_true, "{case}"),
                SearchVerdict::Win(met) => {
                    assert!(!is_true, "{case}");
                    let mut struck_off = (0..facts.len()).filter(|other| met >> other & 1 == 0);
                    assert!(struck_off.all(|other| !truths[other]), "{case}");
                }
                SearchVerdict::Undecided => panic!("{case}"),
            }
            for boxes in 1..level.box_count() {
                let is_proved = matches!(search(boxes), SearchVerdict::NoWin);
                assert!(is_true || !is_proved, "{boxes} boxes: {case}");
                by_groups += usize::from(is_proved);
            }
            *tally.entry((fact.kind(), is_true)).or_default() += 1;
        }
    }
    assert!(
        tally.len() == 10 && by_groups > 50,
        "{tally:?}, {by_groups}"
    );
}

/// One push of a solution. Its box is named by the square that it began on.
struct NamedPush {
    piece: Square,
    direction: Direction,
    stand: Square,
    before: Position,
    after: Position,
}

impl NamedPush {
    fn from(&self) -> Square {
        self.after.player()
    }

    fn to(&self) -> Square {
        self.from().step(self.direction)
    }
}

fn named_pushes(level: &Level, start: &Position, moves: &[Direction]) -> Vec<NamedPush> {
    let (mut after, mut pushes) = (start.clone(), Vec::<NamedPush>::new());
    for &direction in moves {
        let before = after.clone();
        if level.apply(&mut after, direction).unwrap().pushed {
            let earlier = pushes.iter().rfind(|it| it.to() == after.player());
            pushes.push(NamedPush {
                piece: earlier.map_or(after.player(), |it| it.piece),
                direction,
                stand: before.player(),
                before,
                after: after.clone(),
            });
        }
    }
    pushes
}

/// Whether the box meets the fact in these moves, and its trip then gains what the example says.
fn is_true_of(
    level: &Level,
    start: &Position,
    moves: &[Direction],
    fact: &Fact,
    example: &Example,
) -> bool {
    let &Example::Box {
        piece,
        is_later,
        gain,
    } = example
    else {
        return false;
    };
    let pushes = named_pushes(level, start, moves);
    if let Fact::LastGoal { goal, .. } = *fact {
        return pushes.iter().any(|it| match gain {
            Gain::LetsThrough(other) => it.piece == other && it.to() == goal,
            _ => gain == Gain::LetsPush(it.piece, it.direction) && it.stand == goal,
        });
    }
    let holds_at = |index: usize| {
        let (earlier, later) = pushes.split_at(index);
        let own = later.iter().take_while(|it| it.piece == piece).count();
        let first = earlier
            .iter()
            .rposition(|it| it.piece != piece)
            .map_or(0, |it| it + 1);
        let (trip, rest) = later.split_at(own);
        let meanwhile = &rest[..rest.iter().take_while(|it| it.piece != piece).count()];
        let last_of = |piece| pushes.iter().rposition(|it| it.piece == piece).unwrap();
        let (could_reach, vacated) = (
            path::reach(level, &pushes[first].before),
            pushes[first].from(),
        );
        let has_gain = match gain {
            Gain::Turns(way) => {
                trip[1..].iter().any(|it| it.direction == way) && way != trip[0].direction
            }
            Gain::HeadsFor(goal) => pushes[last_of(piece)].to() == goal,
            Gain::LetsThrough(other) => meanwhile
                .iter()
                .any(|it| it.piece == other && it.to() == vacated),
            Gain::LeavesGoalTo(other) => pushes[last_of(other)].to() == vacated,
            Gain::LetsPush(other, way) => meanwhile
                .iter()
                .any(|it| (it.piece, it.direction) == (other, way) && !could_reach[it.stand]),
            Gain::Waits { other, is_packed } => {
                let resumed = index + own + meanwhile.len();
                resumed < pushes.len()
                    && meanwhile.iter().any(|it| it.piece == other)
                    && (!is_packed || last_of(other) < resumed)
            }
            Gain::Stays => last_of(piece) == index + own - 1,
        };
        let is_first_square =
            !matches!(fact, Fact::BoxesOn { .. }) || trip[0].to() == fact.squares()[0];
        has_gain && is_first_square && is_later == (first > 0)
    };
    let is_meeting =
        |it: &NamedPush| it.piece == piece && meets(level, &it.before, &it.after, fact);
    (0..pushes.len()).any(|index| is_meeting(&pushes[index]) && holds_at(index))
}

#[test]
fn a_certain_clue_is_in_every_win_and_any_clue_is_in_the_known_one() {
    let mut tally = [0; 2];
    for (level, truth, at) in deep_positions(8, 600) {
        let mut position = truth.positions[at].clone();
        let moves = solution(&level, &position).unwrap();
        let Some(clue) = clue(&level, &position, &moves, &unlimited(1)) else {
            continue;
        };
        if let Some(example) = &clue.example {
            let is_true = is_true_of(&level, &position, &moves, &clue.fact, example);
            assert!(is_true, "{clue:?} in {level:?} from {position:?}");
        }
        let is_met = moves.iter().any(|&way| {
            let before = position.clone();
            let step = level.apply(&mut position, way).unwrap();
            step.pushed && meets(&level, &before, &position, &clue.fact)
        });
        assert!(is_met, "{clue:?} in {level:?}");
        assert!(!clue.is_certain || is_in_every_win(&level, &truth, at, &clue.fact));
        tally[usize::from(clue.is_certain)] += 1;
    }
    assert!(tally.iter().all(|&clues| clues > 3), "{tally:?}");
}

#[test]
fn what_a_losing_push_gave_up_is_in_every_win_and_in_no_play_after_it() {
    let (mut tally, budget) = (BTreeMap::<_, usize>::new(), unlimited(1));
    let mut obstacles = HashSet::new();
    for level in small_levels(9, 300) {
        let (truth, inspector) = (Truth::of(&level), explain::inspector(&level));
        let is_safe = |at: usize| inspector.obvious(&truth.positions[at]).is_none();
        let can_win = |at: usize| truth.fewest_pushes[at].is_some_and(|pushes| pushes > 0);
        let exits = |at: usize| truth.moves[at].iter().map(move |&(next, _)| (at, next));
        let losing = (0..truth.positions.len())
            .filter(|&at| can_win(at) && truth.positions[at].boxes_off_goal() > 0)
            .flat_map(exits)
            .filter(|&(_, next)| truth.fewest_pushes[next].is_none() && is_safe(next));
        for (at, lost) in losing.step_by(7).take(4) {
            let (before, after) = (&truth.positions[at], &truth.positions[lost]);
            let moves = solution(&level, before).unwrap();
            let Some(needed) = needed(&level, before, &moves, after, &budget) else {
                continue;
            };
            let (fact, obstacle) = (needed.clue.fact, needed.obstacle);
            let case = format!("{fact:?} in {level:?} from {after:?}");
            assert!(is_in_every_win(&level, &truth, at, &fact), "{case}");
            let (mut pending, mut seen) = (vec![(at, lost)], vec![false; truth.positions.len()]);
            let (mut can_meet, mut safe) = (false, Vec::new());
            while let Some((from, to)) = pending.pop() {
                let [before, after] = [from, to].map(|it| &truth.positions[it]);
                let counts = is_safe(to);
                let is_push = after.boxes().ne(before.boxes());
                let is_met = is_push && meets(&level, before, after, &fact);
                assert!(!(counts && is_met), "{case}");
                can_meet |= is_met;
                if counts {
                    safe.push(after);
                }
                if counts && !std::mem::replace(&mut seen[to], true) {
                    pending.extend(exits(to));
                }
            }
            let is_true = match &obstacle {
                Some(Obstacle::Sticks) => {
                    let (moves, mut end) = (needed.attempt.unwrap(), after.clone());
                    level.replay(&mut end, &moves).unwrap();
                    can_meet && inspector.obvious(&end).is_some()
                }
                Some(Obstacle::CutOff { floor }) => {
                    !can_meet && safe.iter().all(|it| !floor.contains(&it.player()))
                }
                Some(Obstacle::OneTooMany) => fact.squares().iter().all(|spare| {
                    let fills = |it: &&Position| {
                        fact.squares()
                            .iter()
                            .all(|at| at == spare || it.has_box(*at))
                    };
                    safe.iter().any(fills)
                }),
                Some(_) => !can_meet,
                None => true,
            };
            assert!(is_true, "{obstacle:?} for {case}");
            obstacles.extend(obstacle.as_ref().map(std::mem::discriminant));
            *tally.entry(fact.kind()).or_default() += 1;
        }
    }
    assert_eq!((tally.len(), obstacles.len()), (3, 4), "{tally:?}");
}

#[test]
fn what_a_losing_push_upsets_is_true_of_the_known_win() {
    let mut kinds = HashSet::new();
    for level in small_levels(10, 150) {
        let truth = Truth::of(&level);
        let can_win = |&at: &usize| truth.fewest_pushes[at].is_some_and(|pushes| pushes > 0);
        for at in (0..truth.positions.len())
            .filter(can_win)
            .step_by(11)
            .take(8)
        {
            let before = &truth.positions[at];
            let moves = solution(&level, before).unwrap();
            let win = named_pushes(&level, before, &moves);
            for way in Direction::ALL {
                let Some(losing) = level
                    .apply(&mut before.clone(), way)
                    .ok()
                    .filter(|it| it.pushed)
                else {
                    continue;
                };
                let losing = named_pushes(&level, before, &[losing.direction]).remove(0);
                let Some(upset) = upset(&level, before, &moves, way) else {
                    continue;
                };
                let earlier = win.iter().take_while(|it| it.piece != losing.piece).count();
                // The win's pushes that can still be made, in order.
                let mut position = losing.after.clone();
                let can_make = |push: &&NamedPush| {
                    let moves = path::walk(&level, &position, push.stand)
                        .map(|walk| [walk, vec![push.direction]].concat());
                    moves.is_some_and(|moves| level.replay(&mut position, &moves).is_ok())
                };
                let failed = &win[win[..earlier].iter().take_while(can_make).count()];
                let is_true = match upset {
                    Upset::BlocksBox(other) => failed.piece == other && failed.to() == losing.to(),
                    Upset::BlocksPlayer(square) => {
                        let is_shut = |it: &&Position| !path::reach(&level, it)[square];
                        failed.stand == square && [&position, &losing.after].iter().all(is_shut)
                    }
                    Upset::TooEarly(other) => {
                        (failed.piece, failed.to()) == (losing.piece, losing.to())
                            && win[0].piece == other
                    }
                    Upset::GoesElsewhere(square) => {
                        failed.piece == losing.piece
                            && failed.to() == square
                            && square != losing.to()
                    }
                };
                assert!(
                    is_true,
                    "{upset:?} after {way:?} in {level:?} from {before:?}"
                );
                kinds.insert(std::mem::discriminant(&upset));
            }
        }
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn the_clue_is_the_far_end_of_a_detour() {
    let level = Level::drawn("  ######|###    #|#.@$   #|###    #|  ######");
    let moves = solution(&level, &level.start()).unwrap();
    let (square, place) = (Square::new(2, 4), SquareKind::Floor);
    let example = Example::Box {
        piece: Square::new(2, 3),
        is_later: false,
        gain: Gain::Turns(Direction::Left),
    };
    assert_eq!(
        clue(&level, &level.start(), &moves, &unlimited(1)),
        Some(Clue {
            example: Some(example),
            ..Clue::certain(Fact::BoxOn { square, place })
        })
    );
}

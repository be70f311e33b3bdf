//! What a losing push gets in the way of: a known win is played on after it, until it fails.

use crate::grid::{Direction, Square};
use crate::needed::Upset;
use crate::puzzle::Puzzle;
use crate::sokoban::{Level, Position, path};

/// A win that is upset no sooner than this many pushes on explains nothing, and is slow to follow.
const MOST_PUSHES: usize = 60;

/// `solution` wins from `before`, and the player there makes the `losing` push instead.
pub fn upset(
    level: &Level,
    before: &Position,
    solution: &[Direction],
    losing: Direction,
) -> Option<Upset> {
    let (mut planned, mut actual) = (before.clone(), before.clone());
    level.apply(&mut actual, losing).ok()?;
    let (origin, pushed) = (actual.player(), actual.player().step(losing));
    let reach = path::reach(level, &actual);
    // Where each other box that has moved is now, and where the player sees it.
    let mut moved: Vec<(Square, Square)> = Vec::new();
    for &direction in solution {
        let stand = planned.player();
        if !level.apply(&mut planned, direction).ok()?.pushed {
            continue;
        }
        let (from, to) = (planned.player(), planned.player().step(direction));
        if from == origin {
            return match to == pushed {
                true => moved.first().map(|it| Upset::TooEarly(it.1)),
                false => Some(Upset::GoesElsewhere(to)),
            };
        }
        let seen = moved
            .iter()
            .rfind(|it| it.0 == from)
            .map_or(from, |it| it.1);
        if to == pushed {
            return Some(Upset::BlocksBox(seen));
        }
        let Some(walk) = path::walk(level, &actual, stand) else {
            // A square that is only shut off later would look like no obstacle at all.
            return (!reach[stand]).then_some(Upset::BlocksPlayer(stand));
        };
        level
            .replay(&mut actual, &[walk, vec![direction]].concat())
            .ok()?;
        moved.push((to, seen));
        if moved.len() == MOST_PUSHES {
            break;
        }
    }
    None
}

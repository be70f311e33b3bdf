//! The way back onto a known solution. On a hard level that is far easier to find than a new one.
//!
//! It is itself a level: the boxes stand where the player has them, and the goals are where the
//! solution has them at some point.

use std::cmp::Reverse;

use super::driver;
use crate::grid::{Direction, Grid};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Budget, Outcome};
use crate::sokoban::{Level, Position, path};

/// How many points of the solution are tried, the most similar first.
const MOST_JUNCTIONS: usize = 12;

/// A win from `position`, by way of the solution that `moves` make from `known`.
pub fn rejoin(
    level: &Level,
    position: &Position,
    known: &Position,
    moves: &[Direction],
    budget: &Budget,
) -> Option<Vec<Direction>> {
    junctions(level, position, known, moves)
        .into_iter()
        .find_map(|skipped| {
            budget.check().ok()?;
            let mut junction = known.clone();
            level.replay(&mut junction, &moves[..skipped]).ok()?;
            let level_between = level_between(level, position, &junction)?;
            let Outcome::Solved(link) =
                driver::search(&level_between, &level_between.start(), Aim::Quick).run(budget)
            else {
                return None;
            };
            let mut arrival = position.clone();
            level.replay(&mut arrival, &link.moves).ok()?;
            let walk = path::walk(level, &arrival, junction.player())?;
            Some([&link.moves, &walk, &moves[skipped..]].concat())
        })
}

/// The numbers of moves after which the solution's boxes differ least from the position's. Only
/// the ends of trips count, since the points along one are much alike.
fn junctions(
    level: &Level,
    position: &Position,
    known: &Position,
    moves: &[Direction],
) -> Vec<usize> {
    let mut at = known.clone();
    let mut differing = at.boxes().filter(|&it| !position.has_box(it)).count();
    let (mut found, mut last_pushed) = (Vec::new(), None);
    for (made, &direction) in moves.iter().enumerate() {
        if level.apply(&mut at, direction).is_ok_and(|it| it.pushed) {
            let (from, to) = (at.player(), at.player().step(direction));
            if last_pushed.replace(to) != Some(from) {
                found.push((differing, Reverse(made)));
            }
            differing += usize::from(!position.has_box(to));
            differing -= usize::from(!position.has_box(from));
        }
    }
    found.sort_unstable();
    found.truncate(MOST_JUNCTIONS);
    found.into_iter().map(|(_, made)| made.0).collect()
}

fn level_between(level: &Level, position: &Position, junction: &Position) -> Option<Level> {
    let cells = Grid::from_fn(level.width(), level.height(), |at| {
        level.cell(position, at).with_goal(junction.has_box(at))
    });
    Level::new(cells).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::lurd;

    /// The pushes of the way to win after a detour, if one is found.
    fn pushes_after(detour: &str) -> Option<usize> {
        let level = Level::drawn("########|#      #|#@$   .#|# $   .#|#      #|########");
        let (mut position, plan) = (level.start(), lurd::parse("RRRRlllldRRRR").unwrap());
        level
            .replay(&mut position, &lurd::parse(detour).unwrap())
            .unwrap();
        let moves = rejoin(
            &level,
            &position,
            &level.start(),
            &plan,
            &Budget::unlimited(),
        )?;
        let before = position.pushes();
        level.replay(&mut position, &moves).unwrap();
        assert!(level.is_won(&position));
        Some(position.pushes() - before)
    }

    #[test]
    fn a_detour_is_taken_back_or_joins_the_solution_further_on() {
        assert_eq!(pushes_after("RRR"), Some(5));
        assert!(pushes_after("dR").is_some_and(|pushes| pushes <= 9));
    }

    #[test]
    fn there_is_no_way_back_from_a_lost_position() {
        assert_eq!(pushes_after("RdrU"), None);
    }
}

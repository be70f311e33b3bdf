//! Random levels, and the whole truth about each by exhaustive search under the plain rules.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::grid::{Direction, Grid, Square};
use crate::puzzle::Puzzle;
use crate::recipe::Dice;
use crate::sokoban::{Cell, Level, Position};

fn take<T>(dice: &mut Dice, items: &mut Vec<T>) -> T {
    items.swap_remove(dice.below(items.len()))
}

/// A walled rectangle with scattered walls. Most scattered boxes could never be moved, so boxes start
/// on the goals and are usually pulled away; one may then be dropped anywhere, which often spoils it.
pub fn random_level(dice: &mut Dice, width: u8, height: u8, boxes: usize) -> Level {
    loop {
        let is_edge =
            |at: Square| at.row.is_multiple_of(height + 1) || at.column.is_multiple_of(width + 1);
        let wall_share = 3 + dice.below(5);
        let walls = Grid::from_fn(width + 2, height + 2, |at| {
            is_edge(at) || dice.below(wall_share) == 0
        });
        let mut free: Vec<Square> = walls.squares().filter(|&at| !walls[at]).collect();
        if free.len() < boxes + 4 {
            continue;
        }
        let goals: Vec<Square> = (0..boxes).map(|_| take(dice, &mut free)).collect();
        let (mut placed, mut player) = (goals.clone(), take(dice, &mut free));
        for _ in 0..dice.below(400) {
            let direction = Direction::ALL[dice.below(4)];
            let (ahead, behind) = (player.step(direction), player.step(direction.opposite()));
            if !walls[ahead] && !placed.contains(&ahead) {
                placed
                    .iter_mut()
                    .filter(|at| **at == behind)
                    .for_each(|at| *at = player);
                player = ahead;
            }
        }
        let stray = take(dice, &mut free);
        if dice.below(3) == 0 && stray != player && !placed.contains(&stray) {
            placed[0] = stray;
        }
        let cells = Grid::from_fn(width + 2, height + 2, |at| {
            let piece = match () {
                () if walls[at] => Cell::Wall,
                () if placed.contains(&at) => Cell::Box,
                () if player == at => Cell::Player,
                () => Cell::Floor,
            };
            piece.with_goal(goals.contains(&at))
        });
        if let Ok(level) = Level::new(cells) {
            return level;
        }
    }
}

/// Levels small enough to search exhaustively, and crowded enough to be full of deadlocks.
pub fn small_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut dice = Dice::new(seed);
    (0..count).map(move |_| {
        let (width, height, boxes) = [
            (4, 4, 3),
            (5, 4, 4),
            (5, 5, 3),
            (6, 4, 4),
            (7, 3, 2),
            (4, 5, 5),
        ][dice.below(6)];
        random_level(&mut dice, width, height, boxes)
    })
}

/// Too large to search exhaustively, but quickly solved.
pub fn roomy_levels(seed: u64, count: usize) -> impl Iterator<Item = Level> {
    let mut dice = Dice::new(seed);
    (0..count).map(move |_| random_level(&mut dice, 8, 7, 6))
}

/// Every position that can be reached from the start, which comes first.
pub struct Truth {
    pub positions: Vec<Position>,
    /// Each position's moves: where they lead, and whether they push.
    pub moves: Vec<Vec<(usize, bool)>>,
    pub fewest_pushes: Vec<Option<usize>>,
    pub fewest_moves: Vec<Option<usize>>,
}

impl Truth {
    pub fn of(level: &Level) -> Self {
        let key = |position: &Position| {
            (
                position.player(),
                position.boxes().collect::<Vec<_>>(),
                level.is_won(position),
            )
        };
        let (mut positions, mut moves) = (vec![level.start()], Vec::new());
        let mut index = FxHashMap::from_iter([(key(&positions[0]), 0)]);
        while let Some(mut position) = positions.get(moves.len()).cloned() {
            let mut exits = Vec::new();
            for direction in Direction::ALL {
                let Ok(step) = level.apply(&mut position, direction) else {
                    continue;
                };
                let next = *index.entry(key(&position)).or_insert_with(|| {
                    positions.push(position.clone());
                    positions.len() - 1
                });
                exits.push((next, step.pushed));
                level.undo(&mut position, step);
            }
            moves.push(exits);
        }
        let won: Vec<usize> = (0..positions.len())
            .filter(|&at| level.is_won(&positions[at]))
            .collect();
        let [fewest_pushes, fewest_moves] =
            [0, 1].map(|walk_cost| distances(&moves, &won, walk_cost));
        Self {
            positions,
            moves,
            fewest_pushes,
            fewest_moves,
        }
    }
}

fn distances(moves: &[Vec<(usize, bool)>], won: &[usize], walk_cost: usize) -> Vec<Option<usize>> {
    let mut entries = vec![Vec::new(); moves.len()];
    for (from, exits) in moves.iter().enumerate() {
        for &(to, pushed) in exits {
            entries[to].push((from, if pushed { 1 } else { walk_cost }));
        }
    }
    let mut best = vec![None; moves.len()];
    let mut open: VecDeque<_> = won.iter().map(|&at| (at, 0)).collect();
    while let Some((at, distance)) = open.pop_front() {
        if best[at].is_none() {
            best[at] = Some(distance);
            for &(from, cost) in &entries[at] {
                match cost {
                    0 => open.push_front((from, distance)),
                    _ => open.push_back((from, distance + 1)),
                }
            }
        }
    }
    best
}

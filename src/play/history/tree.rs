//! The lines of play on one level.
//!
//! They form a tree with the start as its root. It is held as the sorted list of its lines, each
//! whole from the start: lines that share an opening are then neighbours, a branch is found by
//! binary search, and a copy for saving costs one pointer a line.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::puzzle::Puzzle;

/// Twice what weeks on one hard level leave behind, and still nothing to copy at each key.
pub const MAX_LINES: usize = 2000;
/// The moves of all lines together: 8 MB of Sokoban, which is read in a blink.
pub const MAX_MOVES: usize = 4_000_000;

/// Legal moves from the start of a level, at least one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PlayLine<Move> {
    /// Its identity in the tree, and what it is called until it has a name.
    pub number: usize,
    pub name: Option<String>,
    pub moves: Vec<Move>,
    /// For each move, whether it is undone and redone together with the one before it.
    pub continues: Vec<bool>,
    /// How many of the first moves the player has made with no help. To go further along the line,
    /// other than by making the moves anew, is to be helped.
    pub own: usize,
    /// The coach has proved that the level can be won after this many of the moves.
    pub winnable: Option<usize>,
    /// The coach has proved that it cannot be won after this many.
    pub lost: Option<usize>,
    /// Greater for a line that was played more recently, and 0 for one that never was.
    pub visited: usize,
}

impl<Move> PlayLine<Move> {
    /// Moves that are each an undo step. The line gets its number when it joins a tree.
    pub fn new(moves: Vec<Move>, is_own: bool) -> Self {
        Self {
            number: 0,
            name: None,
            continues: vec![false; moves.len()],
            own: if is_own { moves.len() } else { 0 },
            winnable: None,
            lost: None,
            visited: 0,
            moves,
        }
    }

    pub fn is_assisted(&self) -> bool {
        self.own < self.moves.len()
    }
}

/// How many moves two lines have in common before they part.
pub fn shared_len<Move: Eq>(one: &[Move], other: &[Move]) -> usize {
    one.iter().zip(other).take_while(|(a, b)| a == b).count()
}

/// No two lines have the same moves, or the same number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineTree<Move> {
    lines: Vec<Arc<PlayLine<Move>>>,
}

impl<Move> Default for LineTree<Move> {
    fn default() -> Self {
        Self { lines: Vec::new() }
    }
}

impl<Move: Copy + Ord> LineTree<Move> {
    /// `None` unless the lines are in order, distinct and legal.
    pub fn checked<P: Puzzle<Move = Move>>(level: &P, lines: Vec<PlayLine<Move>>) -> Option<Self> {
        let mut numbers = Vec::from_iter(lines.iter().map(|line| line.number));
        numbers.sort_unstable();
        let is_sound = numbers.is_sorted_by(|a, b| a < b)
            && lines.is_sorted_by(|a, b| a.moves < b.moves)
            && lines.iter().all(|line| !line.moves.is_empty());
        let lines = lines.into_iter().map(Arc::new).collect();
        Some(Self { lines }).filter(|tree| is_sound && tree.walk(level, |_, _, _| {}))
    }

    /// In the order of their moves.
    pub fn lines(&self) -> &[Arc<PlayLine<Move>>] {
        &self.lines
    }

    pub fn get(&self, number: usize) -> Option<&Arc<PlayLine<Move>>> {
        self.lines.iter().find(|line| line.number == number)
    }

    /// The moves may change only by growing, and only while no other line continues them.
    pub(super) fn get_mut(&mut self, number: usize) -> Option<&mut PlayLine<Move>> {
        let line = self.lines.iter_mut().find(|line| line.number == number);
        line.map(Arc::make_mut)
    }

    /// The lines that begin with these moves.
    pub fn through(&self, moves: &[Move]) -> &[Arc<PlayLine<Move>>] {
        let rest = &self.lines[self.place_of(moves)..];
        &rest[..rest.partition_point(|line| line.moves.starts_with(moves))]
    }

    fn place_of(&self, moves: &[Move]) -> usize {
        self.lines.partition_point(|line| *line.moves < *moves)
    }

    /// The line that follows these moves the furthest, and how far.
    pub(super) fn nearest(&self, moves: &[Move]) -> Option<(usize, usize)> {
        let neighbours = self.lines[self.place_of(moves).saturating_sub(1)..].iter();
        let shares = neighbours
            .take(2)
            .map(|line| (line.number, shared_len(&line.moves, moves)));
        shares.max_by_key(|&(_, shared)| shared)
    }

    /// Adds a line, or merges it into the one that has the same moves. Returns its number.
    pub fn add(&mut self, mut line: PlayLine<Move>) -> usize {
        let place = self.place_of(&line.moves);
        if let Some(same) = self
            .lines
            .get_mut(place)
            .filter(|it| it.moves == line.moves)
        {
            let same = Arc::make_mut(same);
            same.own = same.own.max(line.own);
            same.name = same.name.take().or(line.name);
            return same.number;
        }
        let number = self.lines.iter().map(|it| it.number).max().unwrap_or(0) + 1;
        line.number = number;
        self.lines.insert(place, Arc::new(line));
        number
    }

    pub(super) fn remove(&mut self, number: usize) {
        self.lines.retain(|line| line.number != number);
    }

    pub fn last_visit(&self) -> usize {
        self.lines.iter().map(|it| it.visited).max().unwrap_or(0)
    }

    /// Drops lines until the others than `keep` are within the bounds: unnamed ones before named
    /// ones, and of those the longest unplayed. A line that is alone too long goes before any.
    pub(super) fn shed(&mut self, keep: Option<usize>) {
        let mut spare = Vec::from_iter(self.lines.iter().filter(|it| Some(it.number) != keep));
        let mut moves: usize = spare.iter().map(|line| line.moves.len()).sum();
        if spare.len() < MAX_LINES && moves <= MAX_MOVES {
            return;
        }
        spare.sort_by_key(|it| {
            let is_bearable = it.moves.len() <= MAX_MOVES;
            Reverse((is_bearable, it.name.is_some(), it.visited, it.number))
        });
        let mut dropped = Vec::new();
        while (spare.len() >= MAX_LINES || moves > MAX_MOVES)
            && let Some(line) = spare.pop()
        {
            moves -= line.moves.len();
            dropped.push(line.number);
        }
        self.lines.retain(|line| !dropped.contains(&line.number));
    }

    /// Shows `visit` each position of the tree but the start, once: with a line through it, and the
    /// moves that lead to it. A line's own end is shown with that line. Tells whether all were legal.
    pub fn walk<P: Puzzle<Move = Move>>(
        &self,
        level: &P,
        mut visit: impl FnMut(&Arc<PlayLine<Move>>, &P::Position, &[P::Played]),
    ) -> bool {
        let (mut position, mut played) = (level.start(), Vec::new());
        let mut previous: &[Move] = &[];
        for line in &self.lines {
            let shared = shared_len(previous, &line.moves);
            for undone in played.drain(shared..).rev() {
                level.undo(&mut position, undone);
            }
            for &action in &line.moves[shared..] {
                let Ok(made) = level.apply(&mut position, action) else {
                    return false;
                };
                played.push(made);
                visit(line, &position, &played);
            }
            previous = &line.moves;
        }
        true
    }
}

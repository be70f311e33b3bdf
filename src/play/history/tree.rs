//! The lines of play on one level.
//!
//! They form a tree with the start as its root. It is held as the sorted list of its lines, each
//! whole from the start: lines that share an opening are then neighbours, a branch is found by
//! binary search, and a copy for saving costs one pointer a line.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use crate::puzzle::Puzzle;

/// Twice what weeks on one hard level leave behind, and still nothing to copy at each key. Each
/// bound holds once for the lines that the player has played, and once for those from files.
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

    /// Takes on what is proved of a line whose moves this one begins with.
    pub(super) fn take_verdicts(&mut self, opening: &Self) {
        self.winnable = self.winnable.max(opening.winnable);
        self.lost = self.lost.or(opening.lost);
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

impl<Move: Copy + Ord> FromIterator<PlayLine<Move>> for LineTree<Move> {
    fn from_iter<Lines: IntoIterator<Item = PlayLine<Move>>>(lines: Lines) -> Self {
        let mut tree = Self::default();
        lines.into_iter().for_each(|line| _ = tree.add(line));
        tree
    }
}

impl<Move: Copy + Ord> LineTree<Move> {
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

    /// The line that has just these moves.
    pub(super) fn find(&self, moves: &[Move]) -> Option<&Arc<PlayLine<Move>>> {
        let first = self.lines.get(self.place_of(moves));
        first.filter(|line| line.moves == moves)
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

    /// Adds a line, or merges it into the one that has the same moves. Returns its number, which
    /// is a new one if it had none or another line has that.
    pub fn add(&mut self, mut line: PlayLine<Move>) -> usize {
        let place = self.place_of(&line.moves);
        if let Some(same) = self
            .lines
            .get_mut(place)
            .filter(|it| it.moves == line.moves)
        {
            let same = Arc::make_mut(same);
            same.own = same.own.max(line.own);
            same.take_verdicts(&line);
            same.name = same.name.take().or(line.name);
            return same.number;
        }
        if line.number == 0 || self.get(line.number).is_some() {
            line.number = self.lines.iter().map(|it| it.number).max().unwrap_or(0) + 1;
        }
        let number = line.number;
        self.lines.insert(place, Arc::new(line));
        number
    }

    pub fn rename(&mut self, number: usize, name: Option<String>) {
        if let Some(line) = self.get_mut(number) {
            line.name = name;
        }
    }

    pub(super) fn remove(&mut self, number: usize) {
        self.lines.retain(|line| line.number != number);
    }

    pub fn last_visit(&self) -> usize {
        self.lines.iter().map(|it| it.visited).max().unwrap_or(0)
    }

    /// Drops the lines that have gone unplayed the longest, until the rest are within the bounds.
    /// Wins, named lines, a file's lines and `keep` neither count nor go. A line that is alone too
    /// long goes before any other.
    pub(super) fn shed<P: Puzzle<Move = Move>>(&mut self, level: &P, keep: Option<usize>) {
        let is_spare = |it: &&Arc<PlayLine<Move>>| {
            it.name.is_none() && it.visited > 0 && Some(it.number) != keep
        };
        let mut spare = Vec::from_iter(self.lines.iter().filter(is_spare));
        let length = |lines: &[&Arc<PlayLine<Move>>]| lines.iter().map(|it| it.moves.len()).sum();
        let fits = |lines: usize, moves: usize| lines < MAX_LINES && moves <= MAX_MOVES;
        if fits(spare.len(), length(&spare)) {
            return;
        }
        let mut wins = HashSet::new();
        self.walk(level, |line, position, played| {
            if played.len() == line.moves.len() && level.is_won(position) {
                wins.insert(line.number);
            }
        });
        spare.retain(|it| !wins.contains(&it.number));
        spare.sort_by_key(|it| Reverse((it.moves.len() <= MAX_MOVES, it.visited, it.number)));
        let (mut moves, mut dropped) = (length(&spare), HashSet::new());
        while !fits(spare.len(), moves)
            && let Some(line) = spare.pop()
        {
            moves -= line.moves.len();
            dropped.insert(line.number);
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

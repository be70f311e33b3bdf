//! All that needs saving to bring a history back: its lines, and the player's place among them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::tree::{LineTree, PlayLine};
use crate::puzzle::Puzzle;

/// The play between one restart and the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The number of the line that it follows. It has none until its first move.
    pub line: Option<usize>,
    /// How many moves had been made when it was restarted from. The last attempt never was.
    pub restarted_at: usize,
    /// Undo does not clear this flag. Only a restart does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub assisted: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline<Move> {
    pub tree: LineTree<Move>,
    /// Never empty. Undo goes back through the restarts between them, and redo on again.
    pub attempts: Vec<Attempt>,
    /// The index of the one under way, and how many moves of its line have been made.
    pub attempt: usize,
    pub done: usize,
    /// Whether anything has been undone, redone or restarted from since the level was last won.
    pub retraced: bool,
    /// Lines with a later `visited` than this have been played since then.
    pub last_win: usize,
}

impl<Move: Copy + Ord> Default for Timeline<Move> {
    fn default() -> Self {
        Self::before(LineTree::default())
    }
}

impl<Move: Copy + Ord> Timeline<Move> {
    /// At the start, with nothing to undo or redo.
    pub fn before(tree: LineTree<Move>) -> Self {
        Self {
            last_win: tree.last_visit(),
            tree,
            attempts: vec![Attempt::default()],
            attempt: 0,
            done: 0,
            retraced: false,
        }
    }

    /// Whether there is anything to save.
    pub fn is_begun(&self) -> bool {
        !self.tree.lines().is_empty() || self.attempts.iter().any(|it| it.assisted)
    }

    /// Whether a line has been played since the level was last won.
    pub fn is_under_way(&self) -> bool {
        self.tree.last_visit() > self.last_win
    }

    /// Whether every attempt lies along a line of the tree.
    pub fn is_consistent(&self) -> bool {
        let reaches = |attempt: &Attempt, moves: usize| match attempt.line {
            Some(number) => self
                .tree
                .get(number)
                .is_some_and(|it| moves <= it.moves.len()),
            None => moves == 0,
        };
        self.attempts.iter().all(|it| reaches(it, it.restarted_at))
            && (self.attempts.get(self.attempt)).is_some_and(|it| reaches(it, self.done))
    }

    pub(super) fn current(&self) -> Attempt {
        self.attempts[self.attempt]
    }

    pub(super) fn current_mut(&mut self) -> &mut Attempt {
        &mut self.attempts[self.attempt]
    }

    pub(super) fn line(&self) -> Option<&Arc<PlayLine<Move>>> {
        self.tree.get(self.current().line?)
    }

    pub(super) fn line_mut(&mut self) -> Option<&mut PlayLine<Move>> {
        self.tree.get_mut(self.current().line?)
    }

    pub(super) fn can_redo_restart(&self) -> bool {
        self.attempt + 1 < self.attempts.len()
    }

    /// How far redo can go in this attempt.
    pub(super) fn end(&self) -> usize {
        match self.can_redo_restart() {
            true => self.current().restarted_at,
            false => self.line().map_or(0, |line| line.moves.len()),
        }
    }

    /// Gives up the restarts that could be redone. Their lines stay in the tree.
    pub(super) fn forget_later_attempts(&mut self) {
        self.attempts.truncate(self.attempt + 1);
        self.current_mut().restarted_at = 0;
    }

    /// Has the attempt follow this line from now on.
    pub(super) fn enter(&mut self, number: usize) {
        self.current_mut().line = Some(number);
        self.mark_visited();
    }

    pub(super) fn mark_visited(&mut self) {
        let latest = self.tree.last_visit();
        let is_latest =
            |line: &Arc<PlayLine<Move>>| line.visited == latest && latest > self.last_win;
        if !self.line().is_none_or(is_latest) {
            let visited = latest.max(self.last_win) + 1;
            self.line_mut()
                .into_iter()
                .for_each(|it| it.visited = visited);
        }
    }

    /// Drops the other attempts whose lines have left the tree.
    pub(super) fn drop_stray_attempts(&mut self) {
        let is_kept = |it: &Attempt| it.line.is_none_or(|line| self.tree.get(line).is_some());
        self.attempt = self.attempts[..self.attempt]
            .iter()
            .filter(|it| is_kept(it))
            .count();
        self.attempts.retain(is_kept);
    }

    /// Keeps the tree within its bounds.
    pub(super) fn shed<P: Puzzle<Move = Move>>(&mut self, level: &P) {
        let lines = self.tree.lines().len();
        self.tree.shed(level, self.current().line);
        if self.tree.lines().len() < lines {
            self.drop_stray_attempts();
        }
    }
}

//! Everything that the player has done on a level: a tree of lines, with undo and redo along one.
//!
//! Help is tracked twice. An attempt is assisted from its first hint until a restart. A line knows
//! how many of its moves are the player's own, and reaching any later one by redo, a jump or a
//! switch makes the attempt assisted. So the only way to an unaided win is to have made, at some
//! time and with no help, each move from the position that it follows.

mod branches;
mod merge;
#[cfg(test)]
mod tests;
mod timeline;
mod tree;

use std::cell::RefCell;
use std::sync::Arc;

pub use branches::{LineSummary, LineVerdict};
pub use timeline::{Attempt, Timeline};
use tree::MAX_LINES;
pub use tree::{LineTree, MAX_MOVES, PlayLine, shared_len};

use super::Game;
use crate::grid::Square;
use crate::puzzle::IllegalMove;

/// The position is always what the moves done in the timeline's attempt lead to.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    level: G,
    position: G::Position,
    played: Vec<G::Played>,
    timeline: Timeline<G::Move>,
    /// The timeline as it was opened or last saved.
    saved: RefCell<Timeline<G::Move>>,
}

impl<G: Game> History<G> {
    pub fn new(level: G) -> Self {
        Self::resume(level, Timeline::default())
    }

    /// The history of these moves, which must be legal.
    pub fn after(level: &G, moves: &[G::Move]) -> Self {
        let mut history = Self::ahead_of(level, moves);
        history.redo_all();
        history
    }

    /// A history at the start, with these moves to be redone. They must be legal.
    pub fn ahead_of(level: &G, moves: &[G::Move]) -> Self {
        let mut history = Self::new(level.clone());
        history.take_over(PlayLine::new(moves.to_vec(), true), 0);
        history
    }

    /// The timeline must be a consistent one of this level.
    pub fn resume(level: G, timeline: Timeline<G::Move>) -> Self {
        let mut history = Self {
            position: level.start(),
            played: Vec::new(),
            level,
            saved: RefCell::new(timeline.clone()),
            timeline,
        };
        history.replay(history.timeline.done);
        history
    }

    /// Goes back to an earlier state of this history's own timeline.
    pub fn return_to(&mut self, timeline: Timeline<G::Move>) {
        self.timeline = timeline;
        self.replay(self.timeline.done);
    }

    pub fn level(&self) -> &G {
        &self.level
    }

    pub fn position(&self) -> &G::Position {
        &self.position
    }

    /// The moves that lead from the start to the position.
    pub fn played(&self) -> &[G::Played] {
        &self.played
    }

    pub fn moves(&self) -> Vec<G::Move> {
        self.played.iter().copied().map(G::action).collect()
    }

    pub fn timeline(&self) -> &Timeline<G::Move> {
        &self.timeline
    }

    /// The timeline as it was last saved, and as it is to be saved now, if they differ.
    pub fn take_change(&self) -> Option<[Timeline<G::Move>; 2]> {
        let new = match self.is_won() {
            // A level that has been won opens afresh, with its lines.
            true => Timeline::before(self.timeline.tree.clone()),
            false => self.timeline.clone(),
        };
        let base = self.saved.replace(new.clone());
        (base != new).then_some([base, new])
    }

    /// The line that the position is on.
    pub fn line(&self) -> Option<&Arc<PlayLine<G::Move>>> {
        self.timeline.line()
    }

    pub fn is_won(&self) -> bool {
        self.level.is_won(&self.position)
    }

    /// The piece that redoing one move would shift.
    pub fn next_piece(&self) -> Option<Square> {
        let mut after = self.position.clone();
        let played = self.level.apply(&mut after, self.upcoming()?).ok()?;
        Some(G::shifts(&after, played).first()?.from)
    }

    pub fn is_assisted(&self) -> bool {
        self.timeline.current().assisted
    }

    /// Whether a move has been undone, redone or restarted from since the level was last won.
    pub fn has_retraced(&self) -> bool {
        self.timeline.retraced
    }

    /// The coach has said something about this position, or moves are to come from elsewhere.
    pub fn mark_assisted(&mut self) {
        self.timeline.current_mut().assisted = true;
        // Coming back to the end of this line is coming back to the hint.
        let done = self.played.len();
        if let Some(line) = self.timeline.line_mut().filter(|it| it.moves.len() == done) {
            line.own = line.own.min(done - 1);
        }
    }

    /// Makes this attempt as assisted as the one on the level's other side, in reverse mode or out
    /// of it. Tells whether that changed anything.
    pub fn match_help(&mut self, is_assisted: bool) -> bool {
        let differs = self.is_assisted() != is_assisted;
        let is_own = self.line().is_none_or(|it| self.played.len() <= it.own);
        match is_assisted || is_own {
            true => self.timeline.current_mut().assisted = is_assisted,
            false => _ = self.restart(),
        }
        differs
    }

    pub fn can_undo(&self) -> bool {
        !self.played.is_empty() || self.timeline.attempt > 0
    }

    #[cfg(test)]
    pub fn play(&mut self, action: G::Move) -> Result<(), IllegalMove<G::Refusal>> {
        self.play_all(&[action])
    }

    /// Plays the moves as one undo step, stopping at a win. If any is illegal, none is played.
    pub fn play_all(&mut self, moves: &[G::Move]) -> Result<(), IllegalMove<G::Refusal>> {
        self.level.replay(&mut self.position.clone(), moves)?;
        let first = self.played.len();
        for &action in moves {
            self.apply(action);
            if self.is_won() {
                break;
            }
        }
        if !moves.is_empty() {
            self.record(first);
        }
        Ok(())
    }

    /// Begins a clean attempt, as a step that can be undone. Like each method below, it returns
    /// whether there was anything to do.
    pub fn restart(&mut self) -> bool {
        if self.played.is_empty() && !self.is_assisted() {
            return false;
        }
        let (is_won, timeline) = (self.is_won(), &mut self.timeline);
        timeline.forget_later_attempts();
        timeline.current_mut().restarted_at = timeline.done;
        timeline.attempts.push(Attempt::default());
        let excess = timeline.attempts.len().saturating_sub(MAX_LINES);
        timeline.attempts.drain(..excess);
        timeline.attempt = timeline.attempts.len() - 1;
        timeline.retraced = !is_won;
        if is_won {
            timeline.last_win = timeline.tree.last_visit();
        }
        self.replay(0);
        true
    }

    pub fn undo(&mut self) -> bool {
        if let Some(line) = self.line().filter(|_| !self.played.is_empty()) {
            let step = line.continues[..self.played.len()]
                .iter()
                .rposition(|it| !it);
            return self.go_to(step.unwrap_or(0));
        }
        let could = self.can_undo();
        if could {
            self.timeline.attempt -= 1;
            self.timeline.retraced = true;
            self.replay(self.timeline.end());
        }
        could
    }

    pub fn redo(&mut self) -> bool {
        let (next, end) = (self.played.len() + 1, self.timeline.end());
        if let Some(line) = self.line().filter(|_| next <= end) {
            let step = (next..end).find(|&at| !line.continues[at]);
            return self.go_to(step.unwrap_or(end));
        }
        let could = self.timeline.can_redo_restart();
        if could {
            self.timeline.attempt += 1;
            self.replay(0);
        }
        could
    }

    /// Redoes every move up to the next restart.
    pub fn redo_all(&mut self) -> bool {
        self.go_to(self.timeline.end())
    }

    /// Takes back the last push and the steps since.
    pub fn undo_push(&mut self) -> bool {
        let last_push = self.played.iter().rposition(|&played| G::is_push(played));
        self.rewind(last_push.unwrap_or(0)) || self.undo()
    }

    /// Redoes the steps up to the next push, and that push.
    pub fn redo_push(&mut self) -> bool {
        let pushes = self.played.iter().filter(|&&it| G::is_push(it)).count();
        let (after_push, end) = (self.moves_to_push(pushes + 1), self.timeline.end());
        self.go_to(after_push.map_or(end, |moves| moves.min(end))) || self.redo()
    }

    /// Takes back all but the first `keep` moves, which leaves them to be redone.
    pub fn rewind(&mut self, keep: usize) -> bool {
        self.go_to(keep.min(self.played.len()))
    }

    /// Undoes or redoes until this many moves of the line are made, or all that it has.
    pub fn go_to(&mut self, moves: usize) -> bool {
        let moves = moves.min(self.line().map_or(0, |line| line.moves.len()));
        if moves == self.played.len() {
            return false;
        }
        if moves > self.timeline.end() {
            self.timeline.forget_later_attempts();
        }
        self.timeline.retraced = true;
        self.seek(moves);
        true
    }

    /// How many moves of the line it takes to make this many pushes, if it has that many.
    pub fn moves_to_push(&self, pushes: usize) -> Option<usize> {
        let Some(earlier) = pushes.checked_sub(1) else {
            return Some(0);
        };
        let mut position = self.level.start();
        let mut pushes = self.line()?.moves.iter().zip(1..).filter(|&(&action, _)| {
            self.level
                .apply(&mut position, action)
                .is_ok_and(G::is_push)
        });
        pushes.nth(earlier).map(|(_, moves)| moves)
    }

    fn upcoming(&self) -> Option<G::Move> {
        self.line()?.moves[..self.timeline.end()]
            .get(self.played.len())
            .copied()
    }

    fn apply(&mut self, action: G::Move) {
        let played = self.level.apply(&mut self.position, action);
        self.played.push(played.expect("the move was checked"));
    }

    /// Brings the position to this point of the line that it is on.
    fn seek(&mut self, moves: usize) {
        for played in self.played.drain(moves.min(self.played.len())..).rev() {
            self.level.undo(&mut self.position, played);
        }
        if let Some(line) = self.line().cloned() {
            for &action in &line.moves[self.played.len()..moves] {
                self.apply(action);
            }
            self.timeline.current_mut().assisted |= moves > line.own;
        }
        self.timeline.done = moves;
    }

    /// The same, after a change of line.
    fn replay(&mut self, moves: usize) {
        self.position = self.level.start();
        self.played.clear();
        self.seek(moves);
    }
}

//! How a history branches, and what the player can do with its lines.

use std::cmp::Reverse;
use std::sync::Arc;

use super::History;
use super::timeline::Attempt;
use super::tree::{MAX_LINES, MAX_MOVES, PlayLine, shared_len};
use crate::play::plans::Fingerprint;
use crate::play::{Coach, Game, Hint};

/// A review has time for no more lines than this.
const MOST_REVIEWED: usize = 50;

/// What is proved about the end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineVerdict {
    Won,
    Winnable,
    Lost,
}

pub struct LineSummary<Move> {
    pub line: Arc<PlayLine<Move>>,
    pub pushes: usize,
    /// Whether it has no name, and a line that was played later makes all its pushes. Most such
    /// lines are a step that went astray.
    pub is_minor: bool,
}

impl<G: Game> History<G> {
    /// Files the moves from index `first` on, which the player has just made as one step.
    pub(super) fn record(&mut self, first: usize) {
        let (moves, is_own) = (self.moves(), !self.is_assisted());
        let earlier_line = self.timeline.current().line;
        let repeats =
            |line: &Arc<PlayLine<_>>| line.moves[..self.timeline.end()].starts_with(&moves);
        if !self.line().is_some_and(repeats) {
            self.timeline.forget_later_attempts();
            let number = self.line_for(&moves, first);
            self.timeline.current_mut().line = Some(number);
        }
        self.timeline.done = moves.len();
        self.timeline.mark_visited();
        let line = self.timeline.line_mut().expect("the line of these moves");
        line.continues[first..moves.len()].fill(true);
        line.continues[first] = false;
        if is_own {
            line.own = line.own.max(moves.len());
        }
        // The present line does not count towards the bounds, so growing it changes nothing.
        if self.timeline.current().line != earlier_line {
            self.timeline.shed(&self.level);
        }
    }

    /// A line that begins with these moves: one that is there, this one grown, or a variation that
    /// leaves this one after `fork` moves.
    fn line_for(&mut self, moves: &[G::Move], fork: usize) -> usize {
        let (parent, tree) = (self.line().cloned(), &self.timeline.tree);
        if let Some(known) = tree.through(moves).iter().max_by_key(|it| it.visited) {
            return known.number;
        }
        let is_leaf =
            |line: &PlayLine<_>| line.moves.len() == fork && tree.through(&line.moves).len() == 1;
        let mut line = PlayLine::new(moves.to_vec(), false);
        if let Some(parent) = parent {
            line.continues[..fork].copy_from_slice(&parent.continues[..fork]);
            line.own = parent.own.min(fork);
            line.winnable = parent.winnable.map(|moves| moves.min(fork));
            line.lost = parent.lost.filter(|&moves| moves <= fork);
            if is_leaf(&parent) {
                let grown = self.timeline.line_mut().expect("the parent");
                (grown.moves, grown.continues) = (line.moves, line.continues);
                return parent.number;
            }
        }
        self.timeline.tree.add(line)
    }

    /// Goes to a point of a line. On another line, the attempt is as assisted as that line's moves.
    pub fn switch_to(&mut self, number: usize, moves: usize) {
        if self.timeline.current().line != Some(number) && self.timeline.tree.get(number).is_some()
        {
            self.timeline.forget_later_attempts();
            *self.timeline.current_mut() = Attempt::default();
            self.timeline.enter(number);
            self.timeline.retraced = true;
            self.replay(0);
        }
        self.go_to(moves);
    }

    /// Begins a new attempt after this many moves of a legal line from elsewhere, with the rest to
    /// be redone.
    pub fn take_over(&mut self, mut line: PlayLine<G::Move>, moves: usize) {
        self.restart();
        if line.moves.is_empty() {
            return;
        }
        // Wherever it comes from, an opening that the player has played unaided is their own.
        let lines = self.timeline.tree.lines().iter();
        let own = lines.map(|it| shared_len(&it.moves[..it.own], &line.moves));
        line.own = own.fold(line.own, usize::max);
        let number = self.timeline.tree.add(line);
        self.timeline.forget_later_attempts();
        self.timeline.enter(number);
        self.timeline.shed(&self.level);
        self.go_to(moves);
    }

    /// Adds the legal lines that a file holds, but for those that the tree has already, while there
    /// is room for lines that were never played. On a level that has not been played, the last is
    /// there to be redone.
    pub fn add_lines(&mut self, lines: impl IntoIterator<Item = PlayLine<G::Move>>) {
        let (known, is_begun) = (self.timeline.tree.clone(), self.timeline.is_begun());
        let is_new =
            |line: &PlayLine<_>| !line.moves.is_empty() && known.through(&line.moves).is_empty();
        let unplayed = || known.lines().iter().filter(|it| it.visited == 0);
        let room = MAX_LINES.saturating_sub(unplayed().count());
        let mut moves: usize = unplayed().map(|it| it.moves.len()).sum();
        for line in lines.into_iter().filter(is_new).take(room) {
            if moves > MAX_MOVES {
                break;
            }
            moves += line.moves.len();
            let number = self.timeline.tree.add(line);
            if !is_begun {
                self.timeline.current_mut().line = Some(number);
            }
        }
    }

    pub fn rename_line(&mut self, number: usize, name: Option<String>) {
        self.timeline.tree.rename(number, name);
    }

    /// A player who is on the line goes back to where another line leaves it.
    pub fn delete_line(&mut self, number: usize) {
        self.timeline.tree.remove(number);
        if self.timeline.current().line == Some(number) {
            let nearest = self.timeline.tree.nearest(&self.moves());
            self.timeline.forget_later_attempts();
            self.timeline.current_mut().line = nearest.map(|(number, _)| number);
            self.timeline.retraced = true;
            self.replay(nearest.map_or(0, |(_, shared)| shared));
        }
        self.timeline.drop_stray_attempts();
    }

    /// Keeps what a hint about this position has proved, with each line that it is true of.
    pub fn keep_verdict(&mut self, hint: &Hint<G>) {
        let moves = self.moves();
        let (winnable, lost) = match hint {
            Hint::Solvable(_) => (Some(moves.len()), None),
            Hint::Dead(loss) => (loss.keep.map(|it| it.moves), Some(loss.lost.moves)),
            Hint::Won | Hint::Unknown(_) => (hint.rewind().map(|it| it.moves), None),
        };
        for line in self.timeline.tree.lines().to_vec() {
            let shared = shared_len(&line.moves, &moves);
            let winnable = line.winnable.max(winnable.map(|moves| moves.min(shared)));
            let lost = lost.filter(|&moves| moves <= shared).or(line.lost);
            if (winnable, lost) != (line.winnable, line.lost)
                && let Some(line) = self.timeline.tree.get_mut(line.number)
            {
                (line.winnable, line.lost) = (winnable, lost);
            }
        }
    }

    /// What is known about the end of a line without a search. An obvious deadlock counts only if
    /// the player wants to be `warned` of those.
    pub fn verdict(
        &self,
        line: &PlayLine<G::Move>,
        coach: &Coach<G>,
        warned: bool,
    ) -> Option<LineVerdict> {
        let (played, end) = self.play_out(line)?;
        let only_walks = |moves: usize| !played.iter().skip(moves).any(|&it| G::is_push(it));
        if self.level.is_won(&end) {
            Some(LineVerdict::Won)
        } else if line.lost.is_some()
            || G::is_known_dead(coach.inspector(), &end)
            || warned && coach.warning(&end).is_some()
        {
            Some(LineVerdict::Lost)
        } else {
            let is_proved = || coach.proof(&end, Fingerprint::of::<G>(&end)).is_some();
            (line.winnable.is_some_and(only_walks) || is_proved()).then_some(LineVerdict::Winnable)
        }
    }

    /// Every line: the present one, then the others with the latest first and the minor ones last.
    pub fn summaries(&self) -> Vec<LineSummary<G::Move>> {
        let (tree, current) = (&self.timeline.tree, self.timeline.current().line);
        // For each push on the way to the position, the moves up to and including it.
        let (mut summaries, mut pushes) = (Vec::new(), Vec::new());
        tree.walk(&self.level, |line, _, played| {
            pushes.truncate(pushes.partition_point(|&moves| moves < played.len()));
            pushes.extend(
                played
                    .last()
                    .filter(|&&it| G::is_push(it))
                    .map(|_| played.len()),
            );
            if played.len() == line.moves.len() {
                let others = tree.through(&line.moves[..pushes.last().copied().unwrap_or(0)]);
                let is_covered = others.iter().any(|other| other.visited > line.visited);
                summaries.push(LineSummary {
                    line: Arc::clone(line),
                    pushes: pushes.len(),
                    is_minor: is_covered && line.name.is_none() && Some(line.number) != current,
                });
            }
        });
        summaries.sort_by_key(|LineSummary { line, is_minor, .. }| {
            (
                Some(line.number) != current,
                *is_minor,
                Reverse(line.visited),
                line.number,
            )
        });
        summaries
    }

    /// The moves of the line that wins in the fewest, and whether it had help.
    pub fn shortest_win(&self) -> Option<(Vec<G::Played>, bool)> {
        let wins = self.timeline.tree.lines().iter().filter_map(|line| {
            let (played, end) = self.play_out(line)?;
            self.level
                .is_won(&end)
                .then_some((played, line.is_assisted()))
        });
        wins.min_by_key(|(played, _)| played.len())
    }

    /// A line's moves as they are played, and the position at its end.
    fn play_out(&self, line: &PlayLine<G::Move>) -> Option<(Vec<G::Played>, G::Position)> {
        let mut end = self.level.start();
        let played = self.level.replay(&mut end, &line.moves).ok()?;
        Some((played, end))
    }

    /// The lines that have been played since the level was last won, each from the start, with the
    /// latest last.
    pub fn lines_tried(&self) -> Vec<Vec<G::Move>> {
        let is_tried =
            |it: &LineSummary<_>| !it.is_minor && it.line.visited > self.timeline.last_win;
        let tried = self
            .summaries()
            .into_iter()
            .filter(is_tried)
            .take(MOST_REVIEWED);
        let mut lines = Vec::from_iter(tried.map(|it| it.line.moves.clone()));
        lines.reverse();
        lines
    }
}

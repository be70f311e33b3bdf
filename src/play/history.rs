//! Everything that the player has done on a level, with unlimited undo and redo.

use super::Game;
use crate::grid::Square;
use crate::puzzle::IllegalMove;

/// A review has time for no more abandoned lines than this.
const MOST_ABANDONED: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimelineEvent<Move> {
    Move(Move),
    /// A move that is undone and redone together with the one before it.
    Continue(Move),
    Restart,
}

impl<Move: Copy> TimelineEvent<Move> {
    fn action(self) -> Option<Move> {
        match self {
            Self::Move(action) | Self::Continue(action) => Some(action),
            Self::Restart => None,
        }
    }
}

/// Which moves of a timeline the player had help with: a hint that gave something away, or moves
/// from elsewhere. What has been seen is not unseen by undoing or restarting, so only a restart
/// after a win begins unaided.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    None,
    Given,
    /// Only these first events, which end with such a restart. Undoing it brings the help back.
    Before(usize),
}

/// All that needs saving to bring a history back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timeline<Move> {
    pub events: Vec<TimelineEvent<Move>>,
    /// How many of the events have happened. The rest can be redone.
    pub done: usize,
    pub help: Help,
}

/// Every event of the timeline is legal, and the position is always what the events done lead to.
#[derive(Clone, Debug)]
pub struct History<G: Game> {
    level: G,
    position: G::Position,
    /// The moves since the last restart.
    played: Vec<G::Played>,
    timeline: Timeline<G::Move>,
    /// Lines of play that were undone and then left, the latest last. Each runs from the start.
    abandoned: Vec<Vec<G::Move>>,
    /// Whether a push has been undone since the last new move.
    has_undone_push: bool,
    retraced: bool,
}

impl<G: Game> History<G> {
    pub fn new(level: G) -> Self {
        Self {
            position: level.start(),
            level,
            played: Vec::new(),
            abandoned: Vec::new(),
            has_undone_push: false,
            retraced: false,
            timeline: Timeline {
                events: Vec::new(),
                done: 0,
                help: Help::None,
            },
        }
    }

    /// The history of these moves, which must be legal.
    pub fn after(level: &G, moves: &[G::Move]) -> Self {
        let mut history = Self::ahead_of(level, moves, Help::None);
        history.redo_all();
        history
    }

    /// A history at the start, with these moves to be redone. They must be legal.
    pub fn ahead_of(level: &G, moves: &[G::Move], help: Help) -> Self {
        let events = moves.iter().copied().map(TimelineEvent::Move).collect();
        Self {
            timeline: Timeline {
                events,
                done: 0,
                help,
            },
            ..Self::new(level.clone())
        }
    }

    /// `None` if the timeline does not fit the level.
    pub fn resume(level: G, timeline: Timeline<G::Move>) -> Option<Self> {
        let mut position = level.start();
        for event in &timeline.events {
            match event.action() {
                Some(action) => _ = level.apply(&mut position, action).ok()?,
                None => position = level.start(),
            }
        }
        (timeline.done <= timeline.events.len()).then(|| {
            let mut history = Self {
                timeline,
                ..Self::new(level)
            };
            history.replay_attempt();
            history
        })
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

    /// Every line of play that has been tried, each from the start: those that were undone or
    /// restarted from, and the present one.
    pub fn lines_tried(&self) -> Vec<Vec<G::Move>> {
        let mut lines = self.abandoned.clone();
        lines.extend(attempts(&self.timeline.events));
        lines
    }

    pub fn is_won(&self) -> bool {
        self.level.is_won(&self.position)
    }

    /// The piece that redoing one move would shift.
    pub fn next_piece(&self) -> Option<Square> {
        let mut after = self.position.clone();
        let played = self
            .level
            .apply(&mut after, self.upcoming()?.action()?)
            .ok()?;
        Some(G::shifts(&after, played).first()?.from)
    }

    pub fn is_assisted(&self) -> bool {
        self.timeline.help == Help::Given
    }

    /// Whether a move has been undone, redone or restarted from since the level was last won.
    pub fn has_retraced(&self) -> bool {
        self.retraced
    }

    pub fn note_help(&mut self) {
        self.timeline.help = Help::Given;
    }

    pub fn can_undo(&self) -> bool {
        self.timeline.done > 0
    }

    pub fn play(&mut self, action: G::Move) -> Result<G::Played, G::Refusal> {
        let played = self.level.apply(&mut self.position, action)?;
        self.played.push(played);
        self.record(TimelineEvent::Move(action));
        Ok(played)
    }

    /// Plays the moves as one undo step, stopping at a win. If any is illegal, none is played.
    pub fn play_all(&mut self, moves: &[G::Move]) -> Result<(), IllegalMove<G::Refusal>> {
        self.level.replay(&mut self.position.clone(), moves)?;
        for (index, &action) in moves.iter().enumerate() {
            self.apply(action);
            self.record(match index {
                0 => TimelineEvent::Move(action),
                _ => TimelineEvent::Continue(action),
            });
            if self.is_won() {
                break;
            }
        }
        Ok(())
    }

    /// Goes back to the start, as a step that can be undone. Like each method below, it returns
    /// whether there was anything to do.
    pub fn restart(&mut self) -> bool {
        let begun = !self.played.is_empty();
        if begun {
            self.retraced = !self.is_won();
            self.record(TimelineEvent::Restart);
            if self.is_assisted() && self.is_won() {
                self.timeline.help = Help::Before(self.timeline.done);
            }
            self.replay_attempt();
        }
        begun
    }

    pub fn undo(&mut self) -> bool {
        let could = self.can_undo();
        while let Some(TimelineEvent::Continue(_)) = self.step_back() {}
        could
    }

    pub fn redo(&mut self) -> bool {
        let could = self.step_forward().is_some();
        while let Some(TimelineEvent::Continue(_)) = self.upcoming() {
            self.step_forward();
        }
        could
    }

    /// Redoes every move up to the next restart.
    pub fn redo_all(&mut self) -> bool {
        let before = self.timeline.done;
        while self.upcoming().and_then(TimelineEvent::action).is_some() {
            self.step_forward();
        }
        self.timeline.done > before
    }

    /// Takes back the last push and the steps since.
    pub fn undo_push(&mut self) -> bool {
        let last_push = self.played.iter().rposition(|&played| G::is_push(played));
        self.rewind(last_push.unwrap_or(0)) || self.undo()
    }

    /// Redoes the steps up to the next push, and that push.
    pub fn redo_push(&mut self) -> bool {
        let could = self.step_forward().is_some();
        while self.played.last().is_some_and(|&last| !G::is_push(last))
            && self.upcoming().and_then(TimelineEvent::action).is_some()
        {
            self.step_forward();
        }
        could
    }

    /// Takes back all but the first `keep` moves, which leaves them to be redone.
    pub fn rewind(&mut self, keep: usize) -> bool {
        let could = self.played.len() > keep;
        while self.played.len() > keep {
            self.step_back();
        }
        could
    }

    fn upcoming(&self) -> Option<TimelineEvent<G::Move>> {
        self.timeline.events.get(self.timeline.done).copied()
    }

    /// Repeating what redo would have done keeps the rest to be redone.
    fn record(&mut self, event: TimelineEvent<G::Move>) {
        let repeats = self.upcoming().map(TimelineEvent::action) == Some(event.action());
        if !repeats && std::mem::take(&mut self.has_undone_push) {
            let mut earlier = self.timeline.events[..self.timeline.done].iter();
            let attempt_start = earlier
                .rposition(|it| it.action().is_none())
                .map_or(0, |restart| restart + 1);
            self.abandoned
                .extend(attempts(&self.timeline.events[attempt_start..]));
            self.abandoned
                .drain(..self.abandoned.len().saturating_sub(MOST_ABANDONED));
        }
        let Timeline { events, done, .. } = &mut self.timeline;
        if repeats {
            events[*done] = event;
        } else {
            events.truncate(*done);
            events.push(event);
        }
        *done += 1;
    }

    fn apply(&mut self, action: G::Move) {
        let played = self.level.apply(&mut self.position, action);
        self.played.push(played.expect("the move was checked"));
    }

    fn step_forward(&mut self) -> Option<TimelineEvent<G::Move>> {
        let event = self.upcoming()?;
        self.timeline.done += 1;
        match event.action() {
            Some(action) => self.apply(action),
            None => self.replay_attempt(),
        }
        Some(event)
    }

    fn step_back(&mut self) -> Option<TimelineEvent<G::Move>> {
        self.timeline.done = self.timeline.done.checked_sub(1)?;
        self.retraced = true;
        if self.timeline.help == Help::Before(self.timeline.done + 1) {
            self.note_help();
        }
        match self.played.pop() {
            Some(played) => {
                self.has_undone_push |= G::is_push(played);
                self.level.undo(&mut self.position, played);
            }
            None => self.replay_attempt(),
        }
        self.upcoming()
    }

    /// Rebuilds the position from the moves since the last restart.
    fn replay_attempt(&mut self) {
        let latest_first = self.timeline.events[..self.timeline.done].iter().rev();
        let moves: Vec<_> = latest_first.map_while(|event| event.action()).collect();
        self.position = self.level.start();
        self.played.clear();
        for action in moves.into_iter().rev() {
            self.apply(action);
        }
    }
}

/// The moves between each restart and the next.
fn attempts<Move: Copy>(events: &[TimelineEvent<Move>]) -> impl Iterator<Item = Vec<Move>> {
    let attempts = events.split(|event| event.action().is_none());
    attempts.map(|attempt| attempt.iter().filter_map(|event| event.action()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction::{self, Down, Left, Right, Up};
    use crate::recipe::Dice;
    use crate::sokoban::Level;

    fn after(moves: &[Direction]) -> History<Level> {
        let mut history = History::new(Level::drawn("#########|#@ $  . #|#       #|#########"));
        for &way in moves {
            history.play(way).unwrap();
        }
        history
    }

    #[test]
    fn a_restart_can_be_undone_even_after_other_moves() {
        let mut history = after(&[Right, Right]);
        assert!(history.restart() && !history.restart());
        history.play(Down).unwrap();
        assert!(history.undo() && history.undo());
        assert_eq!(history.moves(), [Right, Right]);
        assert!(history.redo() && history.redo() && !history.redo());
        assert_eq!(history.moves(), [Down]);
    }

    #[test]
    fn several_moves_can_be_one_step_and_stop_at_a_win() {
        let mut history = after(&[Right]);
        assert_eq!(history.play_all(&[Right, Up]).unwrap_err().number, 2);
        history.play_all(&[Right; 4]).unwrap();
        assert!(history.is_won() && history.undo());
        assert_eq!(history.moves(), [Right]);
        assert!(history.redo() && history.is_won());
    }

    #[test]
    fn whole_pushes_take_their_walks_with_them() {
        let mut history = after(&[Right, Right, Down, Up, Right, Left]);
        let mut lengths = Vec::new();
        while history.undo_push() {
            lengths.push(history.played().len());
        }
        while history.redo_push() {
            lengths.push(history.played().len());
        }
        assert_eq!(lengths, [4, 1, 0, 2, 5, 6]);
    }

    #[test]
    fn redo_outlasts_a_rewind_and_a_repeated_move_but_not_a_new_one() {
        let mut history = after(&[Right, Right, Down]);
        history.rewind(1);
        history.play(Right).unwrap();
        assert!(history.clone().redo());
        history.play(Left).unwrap();
        assert!(!history.clone().redo());
    }

    #[test]
    fn help_stays_with_the_moves_that_it_touched() {
        let mut history = after(&[Right]);
        history.note_help();
        assert!(history.restart() && history.is_assisted());
        history.play_all(&[Right; 4]).unwrap();
        assert!(history.restart() && !history.is_assisted());
        let mut resumed = History::resume(history.level, history.timeline).unwrap();
        assert!(resumed.undo() && resumed.is_won() && resumed.is_assisted());
    }

    #[test]
    fn any_history_resumes_as_it_was() {
        let (mut history, mut dice) = (after(&[]), Dice::new(1));
        for _ in 0..2000 {
            let ways = [(); 3].map(|()| Direction::ALL[dice.below(4)]);
            match dice.below(12) {
                0 => history.undo(),
                1 => history.redo(),
                2 => history.undo_push(),
                3 => history.redo_push(),
                4 => history.restart(),
                5 | 6 => history.play_all(&ways).is_ok(),
                _ => history.play(ways[0]).is_ok(),
            };
            let resumed = History::resume(history.level.clone(), history.timeline.clone()).unwrap();
            assert_eq!(resumed.position(), history.position());
            assert_eq!(resumed.played(), history.played());
        }
    }

    #[test]
    fn a_timeline_that_does_not_fit_is_refused() {
        for (events, done) in [(vec![TimelineEvent::Move(Up)], 0), (vec![], 1)] {
            assert!(
                History::resume(
                    after(&[]).level,
                    Timeline {
                        events,
                        done,
                        help: Help::None
                    }
                )
                .is_none()
            );
        }
    }
}

//! How long a Fling board has taken so far.
//!
//! An attempt runs from the first sight of a board to its win, through any restarts. The caller
//! passes in the time, so nothing here reads a clock.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A player who touches nothing for this long has gone away, and the clock stops.
const AWAY_AFTER: Duration = Duration::from_secs(120);

/// What made the latest change to a position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ChangeCause {
    /// The player's own move, or a hint that they followed.
    #[default]
    Move,
    /// Undo, redo, a restart, or any other jump through the history.
    Travel,
    /// The solution, playing itself.
    Solution,
    /// A paste of a whole solution, from the start.
    PastedSolution,
}

/// All that needs saving to carry an attempt on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedAttempt {
    /// `None` if some of its moves were made off the clock.
    millis: Option<u64>,
    most_moves: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct TimedAttempt {
    /// The time up to `running_since`.
    counted: Duration,
    /// The player's last sign of life, unless the clock has been stopped.
    running_since: Option<Instant>,
    is_timed: bool,
    /// The most moves that have been on the board. Redoing more means that they are not its own.
    most_moves: usize,
    is_won: bool,
}

impl TimedAttempt {
    /// The attempt at a game that has this many moves. Its clock is stopped.
    pub fn new(saved: Option<SavedAttempt>, moves: usize) -> Self {
        // Nothing can be claimed for moves that were made with nobody counting.
        let SavedAttempt { millis, most_moves } = saved.unwrap_or(SavedAttempt {
            millis: (moves == 0).then_some(0),
            most_moves: moves,
        });
        Self {
            counted: Duration::from_millis(millis.unwrap_or(0)),
            running_since: None,
            is_timed: millis.is_some(),
            most_moves,
            is_won: false,
        }
    }

    /// `None` before the first move and after the win, when there is nothing to carry on.
    pub fn saved(&self, now: Instant) -> Option<SavedAttempt> {
        (self.most_moves > 0 && !self.is_won).then(|| SavedAttempt {
            millis: self.time(now).map(|time| time.as_millis() as u64),
            most_moves: self.most_moves,
        })
    }

    pub fn time(&self, now: Instant) -> Option<Duration> {
        self.is_timed.then(|| self.elapsed(now))
    }

    fn elapsed(&self, now: Instant) -> Duration {
        let running = self.running_since.map(|since| now - since);
        self.counted + running.unwrap_or_default().min(AWAY_AFTER)
    }

    /// When the clock will next show another second, if it is running.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        let is_running = now - self.running_since? < AWAY_AFTER;
        let into_second = Duration::new(0, self.time(now)?.subsec_nanos());
        is_running.then(|| now + Duration::from_secs(1) - into_second)
    }

    /// The player is at the board.
    pub fn resume(&mut self, now: Instant) {
        self.pause(now);
        self.running_since = Some(now).filter(|_| !self.is_won);
    }

    pub fn pause(&mut self, now: Instant) {
        (self.counted, self.running_since) = (self.elapsed(now), None);
    }

    /// Takes note of a change that leaves this many moves on the board.
    pub fn follow(&mut self, cause: ChangeCause, moves: usize, is_won: bool, now: Instant) {
        if self.is_won && moves == 0 {
            *self = Self::new(None, 0);
        } else if cause == ChangeCause::Travel {
            self.is_timed &= moves <= self.most_moves;
        }
        (self.most_moves, self.is_won) = (self.most_moves.max(moves), is_won);
        self.resume(now);
    }
}

/// As in `0:07` and `61:05`.
pub fn clock_text(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

#[cfg(test)]
mod tests {
    use super::ChangeCause::{Move, Travel};
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn begun(now: Instant) -> TimedAttempt {
        let mut attempt = TimedAttempt::new(None, 0);
        attempt.resume(now);
        attempt
    }

    #[test]
    fn the_clock_stops_on_another_screen_when_idle_and_at_the_win() {
        let start = Instant::now();
        let at = |seconds| start + seconds * SECOND;
        let mut attempt = begun(start);
        attempt.pause(at(5));
        assert_eq!(attempt.next_tick(at(6)), None);
        attempt.resume(at(100));
        assert_eq!(attempt.next_tick(at(101)), Some(at(102)));
        assert_eq!(attempt.next_tick(at(100) + AWAY_AFTER), None);
        attempt.follow(Move, 1, false, at(5000));
        attempt.follow(Move, 2, true, at(5002));
        attempt.resume(at(5010));
        assert_eq!(attempt.time(at(5020)), Some(7 * SECOND + AWAY_AFTER));
    }

    #[test]
    fn the_time_is_kept_across_restarts_and_games_until_the_board_is_won_and_restarted() {
        let now = Instant::now();
        let mut attempt = begun(now);
        assert_eq!(attempt.saved(now), None);
        attempt.follow(Move, 1, false, now);
        attempt.follow(Travel, 0, false, now + SECOND);
        let mut later = TimedAttempt::new(attempt.saved(now + SECOND), 0);
        later.follow(Move, 2, true, now);
        assert_eq!(later.saved(now), None);
        assert_eq!(later.time(now), Some(SECOND));
        later.follow(Travel, 0, false, now);

        assert_eq!(later.time(now), Some(Duration::ZERO));
    }

    #[test]
    fn moves_from_another_attempt_earn_no_time() {
        let now = Instant::now();
        let mut redone = begun(now);
        redone.follow(Travel, 3, false, now);
        for attempt in [redone, TimedAttempt::new(None, 3)] {
            assert_eq!(attempt.time(now), None);
        }
    }
}

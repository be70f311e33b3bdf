//! How long a Fling board has taken so far.
//!
//! The clock runs from the first sight of a board to its win, through any restarts. The caller
//! passes in the time, so nothing here reads a clock.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A player who touches nothing for this long has gone away, and the clock stops.
const AWAY_AFTER: Duration = Duration::from_secs(120);

/// All that needs saving to carry the clock on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedClock {
    /// `None` if some of its moves were made off the clock.
    millis: Option<u64>,
    most_moves: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct BoardClock {
    /// The time up to `running_since`.
    counted: Duration,
    /// The player's last sign of life, unless the clock has been stopped.
    running_since: Option<Instant>,
    is_timed: bool,
    /// The most moves that have been on the board. Any that redo adds beyond these were not timed.
    most_moves: usize,
    is_won: bool,
}

impl BoardClock {
    /// The clock of a game that has this many moves. It is stopped.
    pub fn new(saved: Option<SavedClock>, moves: usize) -> Self {
        // Nothing can be claimed for moves that were made with nobody counting.
        let SavedClock { millis, most_moves } = saved.unwrap_or(SavedClock {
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
    pub fn saved(&self, now: Instant) -> Option<SavedClock> {
        (self.most_moves > 0 && !self.is_won).then(|| SavedClock {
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

    /// Follows a change that leaves this many moves on the board. `is_travel` is true if it was a
    /// jump through the history, and not a move.
    pub fn follow(&mut self, is_travel: bool, moves: usize, is_won: bool, now: Instant) {
        if self.is_won && moves == 0 {
            *self = Self::new(None, 0);
        } else if is_travel {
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
    use super::*;

    const MOVE: bool = false;
    const TRAVEL: bool = true;
    const SECOND: Duration = Duration::from_secs(1);

    fn begun(now: Instant) -> BoardClock {
        let mut clock = BoardClock::new(None, 0);
        clock.resume(now);
        clock
    }

    #[test]
    fn the_clock_stops_on_another_screen_when_idle_and_at_the_win() {
        let start = Instant::now();
        let at = |seconds| start + seconds * SECOND;
        let mut clock = begun(start);
        clock.pause(at(5));
        assert_eq!(clock.next_tick(at(6)), None);
        clock.resume(at(100));
        assert_eq!(clock.next_tick(at(101)), Some(at(102)));
        assert_eq!(clock.next_tick(at(100) + AWAY_AFTER), None);
        clock.follow(MOVE, 1, false, at(5000));
        clock.follow(MOVE, 2, true, at(5002));
        clock.resume(at(5010));
        assert_eq!(clock.time(at(5020)), Some(7 * SECOND + AWAY_AFTER));
    }

    #[test]
    fn the_time_is_kept_across_restarts_and_games_until_the_board_is_won_and_restarted() {
        let now = Instant::now();
        let mut clock = begun(now);
        assert_eq!(clock.saved(now), None);
        clock.follow(MOVE, 1, false, now);
        clock.follow(TRAVEL, 0, false, now + SECOND);
        let mut later = BoardClock::new(clock.saved(now + SECOND), 0);
        later.follow(MOVE, 2, true, now);
        assert_eq!(later.saved(now), None);
        assert_eq!(later.time(now), Some(SECOND));
        later.follow(TRAVEL, 0, false, now);

        assert_eq!(later.time(now), Some(Duration::ZERO));
    }

    #[test]
    fn moves_made_off_the_clock_earn_no_time() {
        let now = Instant::now();
        let mut redone = begun(now);
        redone.follow(TRAVEL, 3, false, now);
        for clock in [redone, BoardClock::new(None, 3)] {
            assert_eq!(clock.time(now), None);
        }
    }
}

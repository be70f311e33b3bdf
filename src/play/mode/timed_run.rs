//! One Fling board after another against a clock: Arcade, whose clock each win refills, and
//! Challenge, whose clock and number of boards are fixed.
//!
//! The caller passes in the time, so nothing here reads a clock.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::best_runs::RunResult;
use super::timed_mode::{TimedMode, TimedRules};
use crate::fling::{Board, generate};
use crate::play::achievement::Day;
use crate::recipe::Recipe;

/// An Arcade win earns this for each fling that it took: plenty on the first boards, and less than
/// the later ones need, so that every run ends.
const REFILL_PER_FLING: Duration = Duration::from_secs(4);
/// Speed adds up to as much again.
const POINTS_PER_FLING: usize = 50;
/// The points for speed run out at this pace, at which the clock loses as much as it gains.
const SLOW_PER_FLING: Duration = REFILL_PER_FLING.saturating_mul(2);
/// An Arcade hint is earned with every this many boards.
const BOARDS_PER_HINT: usize = 10;
/// Harder boards are not solved against a clock, and would not be dealt in an instant.
const HARDEST: usize = 7;

/// What one board earned in Arcade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reward {
    pub time: Duration,
    pub points: usize,
    /// The part of the points that was for speed.
    pub for_speed: usize,
}

/// It is saved paused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedRun {
    result: RunResult,
    hints_left: usize,
    /// All the time that it has been given.
    given_millis: u64,
    /// The time used up to `running_since`.
    used_millis: u64,
    #[serde(skip)]
    running_since: Option<Instant>,
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

impl TimedRun {
    /// A run that is paused. The same seed deals the same boards.
    pub fn new(mode: TimedMode, seed: u64, day: Day) -> Self {
        Self {
            result: RunResult {
                mode,
                seed,
                day,
                boards: 0,
                points: 0,
                millis: 0,
            },
            hints_left: mode.rules().hints,
            given_millis: millis(mode.rules().clock),
            used_millis: 0,
            running_since: None,
        }
    }

    /// How it stands so far.
    pub fn result(&self) -> RunResult {
        self.result
    }

    pub fn rules(&self) -> TimedRules {
        self.result.mode.rules()
    }

    /// What the board to solve is made from.
    pub fn recipe(&self) -> Recipe {
        let RunResult { seed, boards, .. } = self.result;
        let difficulty = 1 + boards / self.rules().boards_per_difficulty;
        Recipe::of(difficulty.min(HARDEST), seed.wrapping_add(boards as u64))
    }

    pub fn deal(&self) -> Board {
        generate::generate(self.recipe())
    }

    pub fn hints_left(&self) -> usize {
        self.hints_left
    }

    fn used_millis(&self, now: Instant) -> u64 {
        let running = self.running_since.map_or(0, |since| millis(now - since));
        self.used_millis.saturating_add(running)
    }

    pub fn time_left(&self, now: Instant) -> Duration {
        Duration::from_millis(self.given_millis.saturating_sub(self.used_millis(now)))
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.time_left(now).is_zero() || self.result.is_complete()
    }

    /// While it is paused, the board must be hidden.
    pub fn paused(self, now: Instant) -> Self {
        Self {
            used_millis: self.used_millis(now),
            running_since: None,
            ..self
        }
    }

    pub fn resume(&mut self, now: Instant) {
        self.running_since.get_or_insert(now);
    }

    /// Spends a hint, and returns whether there was one.
    pub fn take_hint(&mut self) -> bool {
        let had_one = self.hints_left > 0;
        self.hints_left -= usize::from(had_one);
        had_one
    }

    /// Scores a board that took this many flings. `None` if it was too late.
    pub fn win(&mut self, flings: usize, now: Instant) -> Option<Reward> {
        if self.is_over(now) {
            return None;
        }
        let used = self.used_millis(now);
        let taken = used.saturating_sub(std::mem::replace(&mut self.result.millis, used));
        self.result.boards += 1;
        if self.result.mode == TimedMode::Challenge {
            return Some(Reward::default());
        }
        let (plain, slow) = (
            POINTS_PER_FLING * flings,
            millis(SLOW_PER_FLING) * flings as u64,
        );
        let for_speed = (plain as u64 * slow.saturating_sub(taken)).div_ceil(slow.max(1)) as usize;
        let reward = Reward {
            time: REFILL_PER_FLING * flings as u32,
            points: plain + for_speed,
            for_speed,
        };
        self.given_millis += millis(reward.time);
        self.result.points += reward.points;
        self.hints_left += usize::from(self.result.boards.is_multiple_of(BOARDS_PER_HINT));
        Some(reward)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    fn running(mode: TimedMode, now: Instant) -> TimedRun {
        let mut run = TimedRun::new(mode, 1, Day::from_number(20270101).unwrap());
        run.resume(now);
        run
    }

    #[test]
    fn a_quick_arcade_win_earns_more_points_and_just_as_much_time() {
        let start = Instant::now();
        for (seconds, points) in [(0, 300), (12, 225), (24, 150), (89, 150)] {
            let (mut run, now) = (running(TimedMode::Arcade, start), start + seconds * SECOND);
            assert_eq!(run.win(3, now).unwrap().points, points);
            assert_eq!(run.time_left(now), (90 + 12 - seconds) * SECOND);
            assert_eq!(run.win(3, now).unwrap().points, 300, "from the last win");
        }
        let mut late = running(TimedMode::Arcade, start);
        assert_eq!(late.win(3, start + 90 * SECOND), None);
        assert_eq!(late.result().boards, 0);
    }

    #[test]
    fn a_challenge_is_never_refilled_and_ends_with_its_last_board() {
        let start = Instant::now();
        let mut run = running(TimedMode::Challenge, start);
        for board in 1..=10 {
            let now = start + 7 * board * SECOND;
            assert!(run.win(5, now).is_some());
            assert_eq!(run.time_left(now), (300 - 7 * board) * SECOND);
            assert_eq!(run.is_over(now), board == 10);
        }
        assert_eq!((run.result().millis, run.hints_left()), (70_000, 1));
    }

    #[test]
    fn a_pause_stops_the_clock() {
        let start = Instant::now();
        let mut run = running(TimedMode::Arcade, start).paused(start + 10 * SECOND);
        assert!(!run.is_over(start + 1000 * SECOND));
        run.resume(start + 1000 * SECOND);
        assert_eq!(run.time_left(start + 1005 * SECOND), 75 * SECOND);
    }

    #[test]
    fn hints_run_out_and_are_earned_as_the_boards_get_harder() {
        let now = Instant::now();
        let mut run = running(TimedMode::Arcade, now);
        assert_eq!([(); 4].map(|()| run.take_hint()), [true, true, true, false]);
        for _ in 0..BOARDS_PER_HINT {
            run.win(2, now);
        }
        assert_eq!((run.hints_left(), run.recipe()), (1, Recipe::of(3, 11)));
    }
}

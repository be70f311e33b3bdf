//! Arcade: as many Fling boards as possible, against a clock that each win refills.
//!
//! The caller passes in the time, so nothing here reads a clock.

use std::time::{Duration, Instant};

use crate::fling::{Board, generate};
use crate::recipe::{Difficulty, Recipe};

/// A win earns this for each fling that it took: plenty on the first boards, and less than the
/// later ones need, so that every run ends.
const REFILL_PER_FLING: Duration = Duration::from_secs(4);
const FIRST_HINTS: usize = 3;
/// A hint is earned with every this many boards.
const BOARDS_PER_HINT: usize = 10;
const BOARDS_PER_DIFFICULTY: usize = 4;
/// Harder boards are not solved against a clock, and would not be dealt in an instant.
const HARDEST: usize = 7;

#[derive(Clone, Debug)]
pub struct Arcade {
    recipe: Recipe,
    board: Board,
    solved: usize,
    hints_left: usize,
    clock: Clock,
}

#[derive(Clone, Copy, Debug)]
enum Clock {
    Running { until: Instant },
    Paused { left: Duration },
}

impl Arcade {
    /// The clock starts with this, and never holds more.
    pub const FULL_CLOCK: Duration = Duration::from_secs(90);

    /// The same seed deals the same boards.
    pub fn start(seed: u64, now: Instant) -> Self {
        let difficulty = difficulty(0);
        let recipe = Recipe { difficulty, seed };
        Self {
            recipe,
            board: generate::generate(recipe),
            solved: 0,
            hints_left: FIRST_HINTS,
            clock: Clock::Running {
                until: now + Self::FULL_CLOCK,
            },
        }
    }

    /// The board to solve, as it was dealt.
    pub fn board(&self) -> Board {
        self.board
    }

    pub fn recipe(&self) -> Recipe {
        self.recipe
    }

    /// The score.
    pub fn solved(&self) -> usize {
        self.solved
    }

    pub fn hints_left(&self) -> usize {
        self.hints_left
    }

    pub fn time_left(&self, now: Instant) -> Duration {
        match self.clock {
            Clock::Running { until } => until.saturating_duration_since(now),
            Clock::Paused { left } => left,
        }
    }

    pub fn is_over(&self, now: Instant) -> bool {
        self.time_left(now).is_zero()
    }

    /// While this holds, the board must be hidden.
    pub fn is_paused(&self) -> bool {
        matches!(self.clock, Clock::Paused { .. })
    }

    pub fn set_paused(&mut self, paused: bool, now: Instant) {
        self.set_clock(paused, self.time_left(now), now);
    }

    /// Spends a hint, and returns whether there was one.
    pub fn take_hint(&mut self) -> bool {
        let had_one = self.hints_left > 0;
        self.hints_left -= usize::from(had_one);
        had_one
    }

    /// Scores the board and deals the next. Returns the time gained, or `None` if it was too late.
    pub fn win(&mut self, now: Instant) -> Option<Duration> {
        let left = Some(self.time_left(now)).filter(|left| !left.is_zero())?;
        let flings = self.board.ball_count() as u32 - 1;
        let gained = (REFILL_PER_FLING * flings).min(Self::FULL_CLOCK.saturating_sub(left));
        self.set_clock(self.is_paused(), left + gained, now);
        self.solved += 1;
        self.hints_left += usize::from(self.solved.is_multiple_of(BOARDS_PER_HINT));
        self.recipe = Recipe {
            difficulty: difficulty(self.solved),
            ..self.recipe.next()
        };
        self.board = generate::generate(self.recipe);
        Some(gained)
    }

    fn set_clock(&mut self, paused: bool, left: Duration, now: Instant) {
        self.clock = match paused {
            true => Clock::Paused { left },
            false => Clock::Running { until: now + left },
        };
    }
}

fn difficulty(solved: usize) -> Difficulty {
    Difficulty::nearest(HARDEST.min(1 + solved / BOARDS_PER_DIFFICULTY))
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_win_refills_the_clock_up_to_full_unless_it_is_too_late() {
        let start = Instant::now();
        let mut arcade = Arcade::start(1, start);
        assert_eq!(arcade.win(start + SECOND), Some(SECOND));
        let refill = REFILL_PER_FLING * (arcade.board().ball_count() as u32 - 1);
        let late = start + Arcade::FULL_CLOCK;
        assert_eq!(arcade.win(late), Some(refill));
        let end = late + SECOND + refill;
        assert!(!arcade.is_over(end - SECOND) && arcade.is_over(end));
        assert_eq!((arcade.win(end), arcade.solved()), (None, 2));
    }

    #[test]
    fn a_pause_stops_the_clock() {
        let start = Instant::now();
        let mut arcade = Arcade::start(1, start);
        arcade.set_paused(true, start + 10 * SECOND);
        assert!(arcade.is_paused() && !arcade.is_over(start + 1000 * SECOND));
        arcade.set_paused(false, start + 1000 * SECOND);
        let left = arcade.time_left(start + 1005 * SECOND);
        assert_eq!(left, Arcade::FULL_CLOCK - 15 * SECOND);
    }

    #[test]
    fn hints_run_out_and_are_earned_as_the_boards_get_harder() {
        let now = Instant::now();
        let mut arcade = Arcade::start(1, now);
        let taken = [(); 4].map(|()| arcade.take_hint());
        assert_eq!(taken, [true, true, true, false]);
        for _ in 0..BOARDS_PER_HINT {
            arcade.win(now);
        }
        assert_eq!(arcade.hints_left(), 1);
        assert_eq!(arcade.recipe(), Recipe::of(3, 11));
    }
}

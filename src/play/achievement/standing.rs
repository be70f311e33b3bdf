//! What "solved", "assisted" and each star mean. Screens and commands all ask here.

use std::sync::Arc;
use std::time::Duration;

use super::award::Award;
use super::day::Day;
use super::record::{Record, Win};
use super::stars::Stars;
use crate::collection::GameKind;

/// All that the player has earned on one level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Shared with the store, since its solutions may be long.
    pub record: Arc<Record>,
    pub award: Award,
}

impl Standing {
    /// A solution that was only watched is kept as an assisted record, but solves nothing.
    pub fn is_solved(&self) -> bool {
        let Record {
            unaided, assisted, ..
        } = &*self.record;
        unaided.is_some() || assisted.is_some() && !self.award.is_only_watched()
    }

    /// Whether it has a win, but none without help.
    pub fn is_assisted(&self) -> bool {
        self.record.is_assisted()
    }

    /// The most that one win has earned. The first two stars follow from the record, so a win that
    /// was imported or saved by an older release has them too.
    pub fn stars(&self, par: Option<usize>) -> Stars {
        let Some(unaided) = &self.record.unaided else {
            return match self.is_solved() {
                true => Stars::Solved,
                false => Stars::None,
            };
        };
        let is_perfect = match self.record.game {
            Some(GameKind::Fling) => self.award.perfect,
            _ => par.is_some_and(|par| unaided.by_pushes.pushes <= par),
        };
        match is_perfect {
            true => Stars::Perfect,
            false => Stars::Unaided,
        }
    }

    pub fn best_time(&self) -> Option<Duration> {
        self.award.best_time()
    }
}

/// How much of a win was the player's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assistance {
    Unaided,
    Assisted,
    /// The solution played itself.
    Watched,
}

/// A win that has just been played, with what its moves do not tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    pub game: GameKind,
    pub win: Win,
    pub assistance: Assistance,
    /// Whether there was an undo or a restart on the way.
    pub retraced: bool,
    /// `None` if it was not timed.
    pub time: Option<Duration>,
    pub day: Day,
}

impl Completion {
    fn is_unaided(&self) -> bool {
        self.assistance == Assistance::Unaided
    }

    /// What this win is worth on its own.
    pub fn stars(&self, par: Option<usize>) -> Stars {
        self.addition_to(&Standing::default()).stars(par)
    }

    /// What to merge into the level's standing.
    pub fn addition_to(&self, before: &Standing) -> Standing {
        let (is_unaided, is_watched) = (self.is_unaided(), self.assistance == Assistance::Watched);
        let time = self.time.filter(|_| is_unaided);
        Standing {
            record: Record::of(self.game, &self.win, !is_unaided).into(),
            award: Award {
                solved_on: (!is_watched && !before.is_solved()).then_some(self.day),
                watched: is_watched && !before.is_solved(),
                perfect: self.game == GameKind::Fling && is_unaided && !self.retraced,
                best_millis: time.map(|time| time.as_millis() as u64),
                ..Award::default()
            },
        }
    }

    /// Whether it sets an unaided record on a level that was solved.
    pub fn is_shorter_than(&self, before: &Standing) -> bool {
        self.is_unaided() && before.is_solved() && before.record.would_gain(&self.win, false)
    }

    /// Whether it is unaided, and beats the best time as the clock shows it.
    pub fn is_quicker_than(&self, before: &Standing) -> bool {
        let times = self.time.zip(before.best_time());
        self.is_unaided() && times.is_some_and(|(new, old)| new.as_secs() < old.as_secs())
    }
}

#[cfg(test)]
mod tests {
    use super::Assistance::{Assisted, Unaided, Watched};
    use super::GameKind::{Fling, Sokoban};
    use super::*;
    use crate::play::achievement::Merge;

    fn win(game: GameKind, assistance: Assistance, pushes: usize, retraced: bool) -> Completion {
        Completion {
            game,
            win: Win {
                moves: pushes,
                pushes,
                solution: String::new(),
            },
            assistance,
            retraced,
            time: Some(Duration::from_secs(pushes as u64)),
            day: Day::from_number(20270101).unwrap(),
        }
    }

    fn add(standing: &mut Standing, win: &Completion) {
        let addition = win.addition_to(standing);
        Arc::make_mut(&mut standing.record).merge(&addition.record);
        standing.award.merge(&addition.award);
    }

    #[test]
    fn each_star_needs_the_ones_before_it() {
        for (win, par, stars) in [
            (win(Sokoban, Watched, 5, false), Some(5), Stars::None),
            (win(Sokoban, Assisted, 5, false), Some(5), Stars::Solved),
            (win(Sokoban, Unaided, 6, false), Some(5), Stars::Unaided),
            (win(Sokoban, Unaided, 5, false), None, Stars::Unaided),
            (win(Sokoban, Unaided, 5, true), Some(5), Stars::Perfect),
            (win(Fling, Assisted, 5, false), None, Stars::Solved),
            (win(Fling, Unaided, 5, true), Some(5), Stars::Unaided),
            (win(Fling, Unaided, 5, false), None, Stars::Perfect),
        ] {
            assert_eq!(win.stars(par), stars, "{win:?}");
        }
    }

    #[test]
    fn a_level_keeps_the_most_that_one_win_has_earned_in_any_order() {
        for game in [Fling, Sokoban] {
            let kinds = [(Watched, 5), (Assisted, 5), (Unaided, 6), (Unaided, 5)];
            let wins = kinds.map(|(help, pushes)| win(game, help, pushes, pushes > 5));
            for order in 0..64 {
                let (mut standing, mut most) = (Standing::default(), Stars::None);
                for win in [0, 2, 4].map(|shift| &wins[order >> shift & 3]) {
                    add(&mut standing, win);
                    most = most.max(win.stars(Some(5)));
                    assert_eq!(standing.stars(Some(5)), most);
                    assert_eq!(standing.is_solved(), most.is_solved());
                    assert_eq!(standing.is_assisted(), most < Stars::Unaided);
                }
            }
        }
    }

    #[test]
    fn only_an_unaided_win_beats_a_record_or_a_time() {
        let mut standing = Standing::default();
        for (assistance, pushes, is_better) in [
            (Unaided, 9, false),
            (Assisted, 5, false),
            (Unaided, 9, false),
            (Unaided, 7, true),
        ] {
            let win = win(Fling, assistance, pushes, false);
            assert_eq!(win.is_shorter_than(&standing), is_better);
            assert_eq!(win.is_quicker_than(&standing), is_better);
            add(&mut standing, &win);
        }
        assert_eq!(standing.best_time(), Some(Duration::from_secs(7)));
    }
}

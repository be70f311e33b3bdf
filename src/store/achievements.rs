//! Records, stars, daily puzzles and Endless wins. These only ever improve, so a merge keeps the
//! better of everything, and each addition is in the journal before it is shown.

use std::sync::Arc;
use std::time::Duration;

use time::OffsetDateTime;

use super::progress::Progress;
use super::saved::Saved;
use crate::collection::{AnyLevel, Collection, GameKind, LevelId, Notation};
use crate::play::achievement::{
    Award, ByGame, Campaign, Completion, Day, Merge, Record, Standing, Stars, Win,
};
use crate::play::mode::{DailyLog, EndlessLog};

pub type DailyLogs = ByGame<DailyLog>;
pub type EndlessLogs = ByGame<EndlessLog>;

macro_rules! keep_the_better {
    ($($saved:ty: $kind:literal),*) => {$(
        impl Saved for $saved {
            const KIND: &str = $kind;

            fn merge(&mut self, _: &Self, new: &Self) {
                Merge::merge(self, new);
            }
        }
    )*};
}
keep_the_better!(Record: "records", Award: "awards", DailyLogs: "daily", EndlessLogs: "endless");

/// The date on the player's calendar.
pub fn today() -> Day {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    Day(now.date())
}

impl Progress {
    pub fn standing(&self, id: LevelId) -> Standing {
        Standing {
            record: self.record(id),
            award: self.award(id),
        }
    }

    pub fn record(&self, id: LevelId) -> Arc<Record> {
        self.cache.get(id)
    }

    pub fn award(&self, id: LevelId) -> Award {
        *self.cache.get(id)
    }

    pub fn is_solved(&self, id: LevelId) -> bool {
        self.standing(id).is_solved()
    }

    pub fn best_time(&self, id: LevelId) -> Option<Duration> {
        self.award(id).best_time()
    }

    pub fn stars(&self, level: &AnyLevel, par: Option<usize>) -> Stars {
        self.standing(level.id()).stars(par)
    }

    /// A built-in pack's stages, with their stars.
    pub fn campaign(&self, pack: &Collection) -> Option<Campaign> {
        Campaign::of(pack, |level, par| self.stars(level, par))
    }

    /// Every level that is solved, from any file. It reads each record.
    pub(super) fn solved_levels(&self) -> Vec<(LevelId, Standing)> {
        let levels = self.cache.levels::<Record>().into_iter().flatten();
        let standings = levels.map(|id| (id, self.standing(id)));
        standings.filter(|(_, it)| it.is_solved()).collect()
    }

    /// Puts all that a win earns on disk before it returns.
    pub fn record_completion(&self, id: LevelId, completion: &Completion) {
        let Standing { record, award } = completion.addition_to(&self.standing(id));
        // The award goes first, so that a kill cannot leave a watched win looking solved.
        self.add_award(id, award);
        self.cache.add(id, &*record);
    }

    /// Keeps the optimiser's win as an assisted record, and tells whether it is one. A level with no
    /// record gets none, since shortening a file's solution does not solve it.
    pub fn keep_shortened<P: Notation>(&self, level: &P, played: &[P::Played]) -> bool {
        self.record(level.id()).bests().is_some() && self.record_win(level, played, true)
    }

    /// Adds only to the record, and tells whether that improved it. `played` wins from the start.
    pub fn record_win<P: Notation>(&self, level: &P, played: &[P::Played], assisted: bool) -> bool {
        let record = Record::of(P::GAME, &Win::new::<P>(played), assisted);
        self.cache.add(level.id(), &record)
    }

    pub fn add_award(&self, id: LevelId, award: Award) {
        self.cache.add(id, &award);
    }

    /// For a level with a win from elsewhere that was not just watched.
    pub(super) fn count_as_solved(&self, id: LevelId) {
        self.cache.edit(id, Award::count_as_solved);
    }

    pub fn daily(&self, game: GameKind) -> DailyLog {
        self.cache.get::<DailyLogs>(None).of(game).clone()
    }

    pub fn add_daily(&self, game: GameKind, log: DailyLog) {
        self.cache.add(None, &DailyLogs::only(game, log));
    }

    pub fn endless(&self, game: GameKind) -> EndlessLog {
        self.cache.get::<EndlessLogs>(None).of(game).clone()
    }

    pub fn add_endless(&self, game: GameKind, log: EndlessLog) {
        self.cache.add(None, &EndlessLogs::only(game, log));
    }
}

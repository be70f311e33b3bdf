//! Everything that the player has done in one game, added up.

use std::collections::{BTreeMap, HashSet};

use super::progress::Progress;
use crate::collection::{GameKind, LevelId};
use crate::play::achievement::{Campaign, Day, Record, main_campaign};
use crate::play::mode::{DailyLog, EndlessLog};

pub struct Statistics {
    pub game: GameKind,
    /// Different levels, from any file or mode.
    pub solved: usize,
    pub unaided: usize,
    /// How many levels were first solved on each day. Imported wins have no day.
    pub by_day: BTreeMap<Day, usize>,
    pub campaign: Campaign,
    pub daily: DailyLog,
    pub endless: EndlessLog,
}

/// Both games' statistics, while the records are being read. There may be very many.
pub struct StatisticsCount {
    pub games: [Statistics; 2],
    unread: Vec<LevelId>,
}

impl StatisticsCount {
    pub fn begin(progress: &Progress) -> Self {
        let games = [GameKind::Fling, GameKind::Sokoban].map(|game| {
            let campaign = progress.campaign(&main_campaign(game).open());
            Statistics {
                game,
                solved: 0,
                unaided: 0,
                by_day: BTreeMap::new(),
                campaign: campaign.expect("a built-in pack"),
                daily: progress.daily(game),
                endless: progress.endless(game),
            }
        });
        let unread = progress
            .cache
            .levels::<Record>()
            .into_iter()
            .flatten()
            .collect();
        Self { games, unread }
    }

    pub fn is_done(&self) -> bool {
        self.unread.is_empty()
    }

    /// Reads at most this many more records.
    pub fn read(&mut self, most: usize, progress: &Progress) {
        let batch = self
            .unread
            .split_off(self.unread.len().saturating_sub(most));
        let standings = batch.into_iter().map(|id| progress.standing(id));
        for standing in standings.filter(|it| it.is_solved()) {
            let mut games = self.games.iter_mut();
            if let Some(game) = games.find(|it| Some(it.game) == standing.record.game) {
                game.solved += 1;
                game.unaided += usize::from(!standing.is_assisted());
                if let Some(day) = standing.award.solved_on {
                    *game.by_day.entry(day).or_default() += 1;
                }
            }
        }
    }
}

impl Statistics {
    /// Fling's and Sokoban's. It reads every record, and there may be very many.
    pub fn read(progress: &Progress) -> [Self; 2] {
        let mut count = StatisticsCount::begin(progress);
        count.read(usize::MAX, progress);
        count.games
    }
}

/// How the player stands in some levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub levels: usize,
    pub solved: usize,
    pub in_progress: usize,
}

impl Progress {
    /// Counts each board once, however often it comes.
    pub fn tally(&self, levels: impl IntoIterator<Item = LevelId>) -> Tally {
        let levels: HashSet<_> = levels.into_iter().collect();
        Tally {
            levels: levels.len(),
            solved: levels.iter().filter(|&&it| self.is_solved(it)).count(),
            in_progress: levels.iter().filter(|&&it| self.is_under_way(it)).count(),
        }
    }
}

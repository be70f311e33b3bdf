//! Everything that the player has done in one game, added up.

use std::collections::{BTreeMap, HashSet};

use super::progress::Progress;
use crate::collection::{GameKind, LevelId};
use crate::play::achievement::{Campaign, Day, main_campaign};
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

impl Statistics {
    /// Fling's and Sokoban's. It reads every record, and there may be very many.
    pub fn read(progress: &Progress) -> [Self; 2] {
        let solved = progress.solved_levels();
        [GameKind::Fling, GameKind::Sokoban].map(|game| {
            let standings = solved.iter().map(|(_, standing)| standing);
            let solved = Vec::from_iter(standings.filter(|it| it.record.game == Some(game)));
            let mut by_day = BTreeMap::new();
            for day in solved.iter().filter_map(|it| it.award.solved_on) {
                *by_day.entry(day).or_default() += 1;
            }
            let campaign = progress.campaign(&main_campaign(game).open());
            Self {
                game,
                solved: solved.len(),
                unaided: solved.iter().filter(|it| !it.is_assisted()).count(),
                by_day,
                campaign: campaign.expect("a built-in pack"),
                daily: progress.daily(game),
                endless: progress.endless(game),
            }
        })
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

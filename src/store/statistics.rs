//! Everything that the player has done in one game, added up.

use std::collections::{BTreeMap, HashSet};
use std::fs;

use super::Progress;
use crate::collection::{GameKind, LevelId, Notation};
use crate::fling::Board;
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
        let unread = progress.levels_with_records().into_iter().collect();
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
        for id in batch.into_iter().filter(|&id| progress.is_solved(id)) {
            let record = progress.record(id);
            // A record does not name its game, but the two write their moves differently.
            let is_fling = |text| Board::read_moves(text).is_ok_and(|it| !it.is_empty());
            let [fling, sokoban] = &mut self.games;
            let game = match record.wins().any(|(win, _)| is_fling(&win.solution)) {
                true => fling,
                false => sokoban,
            };
            game.solved += 1;
            game.unaided += usize::from(!record.is_assisted());
            if let Some(day) = progress.award(id).solved_on {
                *game.by_day.entry(day).or_default() += 1;
            }
        }
    }
}

impl Progress {
    fn levels_with_records(&self) -> HashSet<LevelId> {
        let files =
            (self.disk.folder()).and_then(|it| fs::read_dir(it.join(super::progress::RECORDS)));
        let id = |file: fs::DirEntry| {
            let name = file.file_name().to_str()?.strip_suffix(".json")?.to_owned();
            LevelId::try_from(name).ok()
        };
        let saved = files.into_iter().flatten().flatten().filter_map(id);
        saved.chain(self.levels_read()).collect()
    }
}

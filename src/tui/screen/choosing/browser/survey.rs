//! How the player stands in each level of a collection. There may be very many, so a job reads it.

use crate::collection::{Collection, Entry};
use crate::search::Budget;
use crate::store::places::LevelFilter;
use crate::store::{Progress, Tally};

#[derive(Clone, Copy, Default)]
struct LevelStatus {
    is_playable: bool,
    is_solved: bool,
    is_in_progress: bool,
}

pub struct Survey {
    levels: Vec<LevelStatus>,
    pub tally: Tally,
}

impl Survey {
    pub fn of(collection: &Collection, progress: &Progress, budget: &Budget) -> Self {
        let mut ids = Vec::new();
        let status = |entry: &Entry| {
            let Ok(id) = entry.level().map(|level| level.id()) else {
                return LevelStatus::default();
            };
            ids.push(id);
            LevelStatus {
                is_playable: true,
                is_solved: progress.is_solved(id),
                is_in_progress: progress.is_under_way(id),
            }
        };
        let entries = collection
            .entries
            .iter()
            .take_while(|_| budget.check().is_ok());
        let levels = entries.map(status).collect();
        Self {
            levels,
            tally: progress.tally(ids),
        }
    }

    /// The index of each level that passes the filter.
    pub fn passing(&self, filter: LevelFilter) -> impl Iterator<Item = usize> {
        (0..self.levels.len()).filter(move |&index| {
            let level = self.levels[index];
            match filter {
                LevelFilter::All => true,
                LevelFilter::Unsolved => level.is_playable && !level.is_solved,
                LevelFilter::InProgress => level.is_in_progress,
                LevelFilter::Solved => level.is_solved,
            }
        })
    }
}

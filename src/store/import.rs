//! Solutions from a file, on their way into the player's records.

use super::{Progress, Record, Win};
use crate::collection::{Entry, LevelId, Notation, with_level};

/// A move list that has been replayed, and wins.
#[derive(Clone)]
pub struct FileSolution {
    pub level: LevelId,
    pub win: Win,
    pub assisted: bool,
}

impl FileSolution {
    pub fn all_of(entry: &Entry) -> Vec<Self> {
        fn all<P: Notation>(level: &P, entry: &Entry) -> Vec<FileSolution> {
            let solutions = entry.move_lists.iter().filter_map(|list| {
                Some(FileSolution {
                    win: Win::new::<P>(&level.read_win(&list.text)?),
                    level: level.id(),
                    assisted: list.assisted,
                })
            });
            solutions.collect()
        }
        let level = entry.level();
        level.map_or_else(|_| Vec::new(), |it| with_level!(it, |it| all(it, entry)))
    }

    /// Whether it is shorter, in moves or in pushes, than every win in a record.
    pub fn beats(&self, record: &Record) -> bool {
        let (win, others) = (&self.win, || record.wins().map(|(other, _)| other));
        others().all(|other| (win.moves, win.pushes) < (other.moves, other.pushes))
            || others().all(|other| (win.pushes, win.moves) < (other.pushes, other.moves))
    }

    /// Tells whether it set a record. An assisted win is kept apart from the unaided ones, but it is
    /// no new record unless it beats them.
    pub fn import(self, progress: &Progress) -> bool {
        let is_news = !self.assisted || self.beats(&progress.record(self.level));
        progress.import_win(self.level, self.win, self.assisted) && is_news
    }
}

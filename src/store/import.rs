//! Solutions from a file, on their way into the player's records.

use super::progress::Progress;
use crate::collection::{Entry, GameKind, LevelId, Notation, with_level};
use crate::play::achievement::{Award, Merge, Record, Win};

/// A move list that has been replayed, and wins.
#[derive(Clone)]
pub struct FileSolution {
    pub level: LevelId,
    game: GameKind,
    pub win: Win,
    pub assisted: bool,
    /// Whether `export` marked it as only watched, so that it solves nothing.
    watched: bool,
}

impl FileSolution {
    pub fn all_of(entry: &Entry) -> Vec<Self> {
        fn all<P: Notation>(level: &P, entry: &Entry) -> Vec<FileSolution> {
            let solutions = entry.move_lists.iter().filter_map(|list| {
                Some(FileSolution {
                    win: Win::new::<P>(&level.read_win(&list.text)?),
                    level: level.id(),
                    game: P::GAME,
                    assisted: list.assisted,
                    watched: list.watched,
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
        let before = progress.standing(self.level);
        if !self.watched {
            progress.count_as_solved(self.level);
        } else if !before.is_solved() {
            let award = Award {
                watched: true,
                ..Award::default()
            };
            progress.add_award(self.level, award);
        }
        // The win is safe in its file, so it needs no entry in the journal.
        let record = Record::of(self.game, &self.win, self.assisted);
        let merge = |saved: &mut Record| saved.merge(&record);
        let is_better = progress.cache.edit(self.level, merge);
        let is_first = !self.watched && !before.is_solved();
        is_first || is_better && (!self.assisted || self.beats(&before.record))
    }
}

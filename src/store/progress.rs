//! The player's progress: records, games in progress, and where they left off.
//!
//! Each level has files of its own, named by its board's identity, so the cost of a save does not
//! grow with the number of levels solved. What this game has changed is remembered here, so play
//! goes on the same whether or not the disk takes it. `docs/progress.md` specifies the files.

use std::any::Any;
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::disk::Disk;
use super::drafts::Drafts;
use super::game_slot::Games;
use super::places::Places;
use super::writer::{Urgency, WriteJob, Writer};
use super::{Bookmark, Record, Win};
use crate::collection::{LevelId, Notation};
use crate::play::{Game, History};

pub(super) const RECORDS: &str = "records";
const BOOKMARK: &str = "continue.json";
const RECENT: &str = "recent.json";
const ARCADE: &str = "arcade.json";

/// As many as fit on a small screen.
const RECENT_FILES: usize = 10;

/// A win on its way into a level's record.
#[derive(Clone, Serialize, Deserialize)]
struct PendingWin {
    level: LevelId,
    win: Win,
    assisted: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Recent {
    files: Vec<PathBuf>,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Arcade {
    high_score: usize,
}

/// Dropping it writes whatever is not yet saved.
pub struct Progress {
    pub(super) disk: Arc<Disk>,
    pub(super) writer: Writer,
    pub(super) games: Games,
    pub(super) places: Places,
    pub(super) drafts: Drafts,
    known: RefCell<Known>,
    /// The achievements that have been read or changed so far, by the names of their files.
    pub(super) files: RefCell<HashMap<String, Box<dyn Any + Send>>>,
}

/// What has been read or changed so far.
#[derive(Default)]
struct Known {
    records: HashMap<LevelId, Record>,

    bookmark: Option<Option<Bookmark>>,
    recent: Option<Recent>,
    arcade: Option<Arcade>,
}

fn record_file(id: LevelId) -> String {
    format!("{RECORDS}/{id}.json")
}

impl Progress {
    /// The user's progress. `notify` is told, from any thread, what cannot be saved or read.
    pub fn open(notify: impl Fn(String) + Send + Sync + 'static) -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Self::at(
            folders.map(|folders| folders.data_dir().join("flingoban")),
            notify,
        )
    }

    /// Beyond any pending wins, it reads nothing until something is asked for.
    pub fn at(folder: Option<PathBuf>, notify: impl Fn(String) + Send + Sync + 'static) -> Self {
        let disk = Arc::new(Disk::new(folder, Box::new(notify)));
        let progress = Self {
            writer: Writer::start(Arc::clone(&disk)),
            disk,
            games: Games::default(),
            places: Places::default(),
            drafts: Drafts::default(),
            known: RefCell::default(),
            files: RefCell::default(),
        };
        progress.recover();
        progress.recover_achievements();
        progress
    }

    /// Waits until nothing is left to write, and so no lock is held against another game.
    pub fn flush(&self) {
        self.writer.flush();
    }

    /// Writes whatever is waiting, and tells whether everything has been saved.
    pub fn close(mut self) -> bool {
        self.writer.finish()
    }

    pub fn record(&self, id: LevelId) -> Record {
        self.with_record(id, |record| record.clone())
    }

    /// A solution that was only watched is kept as an assisted record, but solves nothing.
    pub fn is_solved(&self, id: LevelId) -> bool {
        let (is_won, is_assisted) = self.with_record(id, |it| (it.is_solved(), it.is_assisted()));
        is_won && !(is_assisted && self.award(id).is_only_watched())
    }

    /// Every level whose record has been asked for, which covers any win that is not yet on disk.
    pub(super) fn levels_read(&self) -> Vec<LevelId> {
        self.known.borrow().records.keys().copied().collect()
    }

    fn with_record<T>(&self, id: LevelId, work: impl FnOnce(&mut Record) -> T) -> T {
        let read = || self.disk.read(&record_file(id)).unwrap_or_default();
        work(
            self.known
                .borrow_mut()
                .records
                .entry(id)
                .or_insert_with(read),
        )
    }

    /// Puts a win on disk before it returns, and tells whether it set a record. `played` wins from the start.
    pub fn record_win<P: Notation>(&self, level: &P, played: &[P::Played], assisted: bool) -> bool {
        let (level, win) = (level.id(), Win::new::<P>(played));
        let improved = self.with_record(level, |record| record.add(&win, assisted));
        if improved {
            // The writer may be waiting for the disk or for another game, and a kill will not.
            let pending = PendingWin {
                level,
                win,
                assisted,
            };
            let note = self.disk.leave_note(&pending).ok();
            self.write_win(pending, Urgency::Now(note));
        }
        improved
    }

    /// Like `record_win`, for one of many wins that are also safe in a file.
    pub fn import_win(&self, level: LevelId, win: Win, assisted: bool) -> bool {
        let improved = self.with_record(level, |record| record.add(&win, assisted));
        if improved {
            self.write_win(
                PendingWin {
                    level,
                    win,
                    assisted,
                },
                Urgency::Soon,
            );
        }
        improved
    }

    fn write_win(&self, pending: PendingWin, urgency: Urgency) {
        // A record is never merged without the lock. A note keeps the win until the next start.
        let unnoted = (!matches!(urgency, Urgency::Now(Some(_)))).then(|| pending.clone());
        let leave_note = move |disk: &Disk, _: &str| {
            unnoted
                .iter()
                .try_for_each(|it| disk.leave_note(it).map(drop))
        };
        let file = record_file(pending.level);
        let mut job = WriteJob::merging(file, urgency, move |record: &mut Record| {
            record.add(&pending.win, pending.assisted);
        });
        job.if_locked_out = Some(Box::new(leave_note));
        self.writer.send(job);
    }

    /// Takes up the wins that a killed game had no time to merge. Merging one twice does no harm.
    fn recover(&self) {
        for (note, pending) in self.disk.notes::<PendingWin>() {
            self.with_record(pending.level, |record| {
                record.add(&pending.win, pending.assisted)
            });
            self.write_win(pending, Urgency::Now(Some(note)));
        }
    }

    /// The game in progress on a level.
    pub fn game<G: Game + Notation>(&self, level: &G) -> Option<History<G>> {
        self.games.load(&self.disk, level)
    }

    /// Cheap enough to call after every move. A game in which nothing has happened leaves no file.
    pub fn save_game<G: Game + Notation>(&self, history: &History<G>) {
        self.games.save(&self.disk, &self.writer, history);
    }

    pub fn bookmark(&self) -> Option<Bookmark> {
        let bookmark = &mut self.known.borrow_mut().bookmark;
        bookmark
            .get_or_insert_with(|| self.disk.read(BOOKMARK))
            .clone()
    }

    pub fn set_bookmark(&self, bookmark: Option<Bookmark>) {
        self.known.borrow_mut().bookmark = Some(bookmark.clone());
        self.writer
            .send(WriteJob::replacing(BOOKMARK.into(), bookmark));
    }

    /// The latest first.
    pub fn recent_files(&self) -> Vec<PathBuf> {
        let read = || self.disk.read(RECENT).unwrap_or_default();
        self.known
            .borrow_mut()
            .recent
            .get_or_insert_with(read)
            .files
            .clone()
    }

    /// `path` is from an [`Origin::File`](crate::collection::Origin::File).
    pub fn add_recent_file(&self, path: &Path) {
        let path = path.to_owned();
        let promote = move |Recent { files }: &mut Recent| {
            files.retain(|file| *file != path);
            files.insert(0, path.clone());
            files.truncate(RECENT_FILES);
        };
        let files = self.recent_files();
        promote(self.known.borrow_mut().recent.insert(Recent { files }));
        self.writer
            .send(WriteJob::merging(RECENT.into(), Urgency::Soon, promote));
    }

    /// The most boards that an Arcade run has cleared.
    pub fn arcade_high_score(&self) -> usize {
        let read = || self.disk.read(ARCADE).unwrap_or_default();
        self.known
            .borrow_mut()
            .arcade
            .get_or_insert_with(read)
            .high_score
    }

    /// Tells whether it is a new high score.
    pub fn record_arcade_score(&self, score: usize) -> bool {
        let is_best = score > self.arcade_high_score();
        if is_best {
            self.known.borrow_mut().arcade = Some(Arcade { high_score: score });
            let raise = move |saved: &mut Arcade| saved.high_score = saved.high_score.max(score);
            self.writer
                .send(WriteJob::merging(ARCADE.into(), Urgency::Now(None), raise));
        }
        is_best
    }
}

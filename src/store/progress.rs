//! The player's progress: records, games in progress, and where they left off.
//!
//! Each level has files of its own, named by its board's identity, so the cost of a save does not
//! grow with the number of levels solved. What this game has changed is remembered here, so play
//! goes on the same whether or not the disk takes it. `docs/progress.md` specifies the files.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::disk::Disk;
use super::game_slot::GameSlot;
use super::saved_game::SavedGame;
use super::writer::{Urgency, WriteJob, Writer};
use super::{Bookmark, Record, Win};
use crate::collection::{LevelId, Notation};
use crate::play::{Game, History};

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

#[derive(Clone, Serialize, Deserialize)]
struct Draft {
    board: String,
}

/// Dropping it writes whatever is not yet saved.
pub struct Progress {
    pub(super) disk: Arc<Disk>,
    pub(super) writer: Writer,
    known: RefCell<Known>,
}

/// What has been read or changed so far.
#[derive(Default)]
struct Known {
    records: HashMap<LevelId, Record>,
    games: HashMap<LevelId, GameSlot>,
    drafts: HashMap<LevelId, Option<Draft>>,
    bookmark: Option<Option<Bookmark>>,
    recent: Option<Recent>,
    arcade: Option<Arcade>,
}

fn record_file(id: LevelId) -> String {
    format!("records/{id}.json")
}

fn game_file(id: LevelId) -> String {
    format!("games/{id}.json")
}

fn draft_file(id: LevelId) -> String {
    format!("drafts/{id}.json")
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
            known: RefCell::default(),
        };
        progress.recover();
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

    pub fn is_solved(&self, id: LevelId) -> bool {
        self.with_record(id, |record| record.is_solved())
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

    fn with_game<T>(&self, id: LevelId, work: impl FnOnce(&mut GameSlot) -> T) -> T {
        let read = || GameSlot::new(self.disk.read(&game_file(id)));
        work(self.known.borrow_mut().games.entry(id).or_insert_with(read))
    }

    /// The game in progress on a level.
    pub fn game<G: Game + Notation>(&self, level: &G) -> Option<History<G>> {
        let id = level.id();
        self.with_game(id, |slot| {
            let game = slot.game()?.resume(level);
            if game.is_none() {
                *slot = GameSlot::new(None);
                let folder = self.disk.folder();
                _ = folder.and_then(|folder| self.disk.set_aside(&folder.join(game_file(id))));
            }
            game
        })
    }

    /// Cheap enough to call after every move. A game in which nothing has happened leaves no file.
    pub fn save_game<G: Game + Notation>(&self, history: &History<G>) {
        let id = history.level().id();
        let is_begun = history.is_assisted() || !history.timeline().events.is_empty();
        let saved = is_begun.then(|| SavedGame::new(history));
        if let Some(job) = self.with_game(id, |slot| slot.change(saved, game_file(id))) {
            self.writer.send(job);
        }
    }

    /// A board that was drawn in the editor and not saved.
    pub fn draft(&self, id: LevelId) -> Option<String> {
        let drafts = &mut self.known.borrow_mut().drafts;
        let read = || self.disk.read(&draft_file(id));
        let draft = drafts.entry(id).or_insert_with(read).clone();
        draft.map(|draft| draft.board)
    }

    pub fn save_draft(&self, id: LevelId, board: Option<String>) {
        let draft = board.map(|board| Draft { board });
        self.known.borrow_mut().drafts.insert(id, draft.clone());
        self.writer.send(WriteJob::replacing(draft_file(id), draft));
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

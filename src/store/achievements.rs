//! Stars, times, daily puzzles, Endless wins and timed runs, kept under the same promises as
//! records: each addition leaves a note before it is shown, and is then merged under the lock.

use std::any::Any;
use std::path::PathBuf;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use time::OffsetDateTime;

use super::Progress;
use super::disk::Disk;
use super::writer::{Urgency, WriteJob};
use crate::collection::{AnyLevel, Collection, GameKind, LevelId};
use crate::play::achievement::{Award, ByGame, Campaign, Day, Merge, SavedAttempt, Stars};
use crate::play::mode::{DailyLog, EndlessLog};

const DAILY: &str = "daily.json";
const ENDLESS: &str = "endless.json";

fn award_file(id: LevelId) -> String {
    format!("awards/{id}.json")
}

fn attempt_file(id: LevelId) -> String {
    format!("attempts/{id}.json")
}

/// The date on the player's calendar.
pub fn today() -> Day {
    let now = OffsetDateTime::now_local().unwrap_or_else(|_| OffsetDateTime::now_utc());
    Day(now.date())
}

/// What a file can hold.
trait Content: Clone + PartialEq + Send + Serialize + DeserializeOwned + 'static {}
impl<T: Clone + PartialEq + Send + Serialize + DeserializeOwned + 'static> Content for T {}

/// Something on its way into one of the files.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Addition {
    Award(LevelId, Award),
    Daily(ByGame<DailyLog>),
    Endless(ByGame<EndlessLog>),
}

/// The note that stands in for an addition until it is merged.
#[derive(Clone, Serialize, Deserialize)]
struct PendingAddition {
    addition: Addition,
}

impl Progress {
    /// Works on what a file holds, as far as this game knows. It is read only once.
    fn with_file<T: Content, R>(&self, file: &str, work: impl FnOnce(&mut Option<T>) -> R) -> R {
        let files = &mut *self.files.borrow_mut();
        let read = || Box::new(self.disk.read::<T>(file)) as Box<dyn Any + Send>;
        let content = files.entry(file.to_owned()).or_insert_with(read);
        work(content.downcast_mut().expect("one type for each file"))
    }

    fn read_file<T: Content>(&self, file: &str) -> Option<T> {
        self.with_file(file, |content: &mut Option<T>| content.clone())
    }

    /// For something in progress, where only the latest counts.
    fn replace_file<T: Content>(&self, file: String, new: Option<T>) {
        if self.with_file(&file, |old| std::mem::replace(old, new.clone())) != new {
            self.writer.send(WriteJob::replacing(file, new));
        }
    }

    /// `recovered` is the note that a killed game left for it.
    fn add(&self, addition: Addition, recovered: Option<PathBuf>) {
        let pending = PendingAddition {
            addition: addition.clone(),
        };
        match addition {
            Addition::Award(id, award) => self.merge(award_file(id), award, pending, recovered),
            Addition::Daily(log) => self.merge(DAILY.into(), log, pending, recovered),
            Addition::Endless(log) => self.merge(ENDLESS.into(), log, pending, recovered),
        }
    }

    fn merge<T: Content + Merge>(
        &self,
        file: String,
        new: T,
        pending: PendingAddition,
        recovered: Option<PathBuf>,
    ) {
        let is_news = self.with_file(&file, |known: &mut Option<T>| {
            let before = known.clone().unwrap_or_default();
            let known = known.get_or_insert_default();
            known.merge(&new);
            *known != before
        });
        if !is_news && recovered.is_none() {
            return;
        }
        let note = recovered.or_else(|| self.disk.leave_note(&pending).ok());
        // Nothing is merged without the lock. A note keeps it until the next start.
        let unnoted = note.is_none().then_some(pending);
        let leave_note = move |disk: &Disk, _: &str| {
            (unnoted.iter()).try_for_each(|it| disk.leave_note(it).map(drop))
        };
        let merge = move |saved: &mut T| saved.merge(&new);
        let mut job = WriteJob::merging(file, Urgency::Now(note), merge);
        job.if_locked_out = Some(Box::new(leave_note));
        self.writer.send(job);
    }

    /// Takes up the additions that a killed game had no time to merge.
    pub(super) fn recover_achievements(&self) {
        for (note, PendingAddition { addition }) in self.disk.notes() {
            self.add(addition, Some(note));
        }
    }

    pub fn award(&self, id: LevelId) -> Award {
        self.read_file(&award_file(id)).unwrap_or_default()
    }

    pub fn add_award(&self, id: LevelId, award: Award) {
        self.add(Addition::Award(id, award), None);
    }

    pub fn best_time(&self, id: LevelId) -> Option<Duration> {
        self.award(id).best_time()
    }

    /// The most that a level has earned. The first two stars follow from its record, so a win
    /// that was imported or saved by an older release has them too.
    pub fn stars(&self, level: &AnyLevel, par: Option<usize>) -> Stars {
        let id = level.id();
        if !self.is_solved(id) {
            return Stars::None;
        }
        let pushes = self.record(id).unaided.map(|it| it.by_pushes.pushes);
        let is_perfect = match level.game() {
            GameKind::Fling => self.award(id).perfect,
            GameKind::Sokoban => pushes <= par,
        };
        Stars::of_win(pushes.is_none(), is_perfect)
    }

    /// A built-in pack's stages, with their stars.
    pub fn campaign(&self, pack: &Collection) -> Option<Campaign> {
        Campaign::of(pack, |level, par| self.stars(level, par))
    }

    pub fn attempt(&self, id: LevelId) -> Option<SavedAttempt> {
        self.read_file(&attempt_file(id))
    }

    pub fn save_attempt(&self, id: LevelId, attempt: Option<SavedAttempt>) {
        self.replace_file(attempt_file(id), attempt);
    }

    fn log<T: Content + Default>(&self, file: &str, game: GameKind) -> T {
        self.with_file(file, |logs: &mut Option<ByGame<T>>| {
            logs.get_or_insert_default().of(game).clone()
        })
    }

    pub fn daily(&self, game: GameKind) -> DailyLog {
        self.log(DAILY, game)
    }

    pub fn add_daily(&self, game: GameKind, log: DailyLog) {
        self.add(Addition::Daily(ByGame::only(game, log)), None);
    }

    pub fn endless(&self, game: GameKind) -> EndlessLog {
        self.log(ENDLESS, game)
    }

    pub fn add_endless(&self, game: GameKind, log: EndlessLog) {
        self.add(Addition::Endless(ByGame::only(game, log)), None);
    }
}

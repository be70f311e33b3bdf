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
use crate::play::mode::{BestRuns, DailyLog, EndlessLog, RunResult, TimedMode};
use crate::wording::count;

const DAILY: &str = "daily.json";
const BEST_RUNS: &str = "best-runs.json";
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
pub(super) trait Content:
    Clone + PartialEq + Send + Serialize + DeserializeOwned + 'static
{
}
impl<T: Clone + PartialEq + Send + Serialize + DeserializeOwned + 'static> Content for T {}

/// Something on its way into one of the files.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Addition {
    Award(LevelId, Award),
    Daily(ByGame<DailyLog>),
    Endless(ByGame<EndlessLog>),
    Run(BestRuns),
}

/// The note that stands in for an addition until it is merged.
#[derive(Clone, Serialize, Deserialize)]
struct PendingAddition {
    addition: Addition,
}

impl Progress {
    /// Works on what a file holds, as far as this game knows. It is read only once.
    pub(super) fn with_file<T: Content, R>(
        &self,
        file: &str,
        work: impl FnOnce(&mut Option<T>) -> R,
    ) -> R {
        let files = &mut *self.files.borrow_mut();
        let read = || Box::new(self.disk.read::<T>(file)) as Box<dyn Any + Send>;
        let content = files.entry(file.to_owned()).or_insert_with(read);
        work(content.downcast_mut().expect("one type for each file"))
    }

    pub(super) fn read_file<T: Content>(&self, file: &str) -> Option<T> {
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
            Addition::Run(run) => self.merge(BEST_RUNS.into(), run, pending, recovered),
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

    /// The level of a pack to offer, going by where the player left it.
    pub fn next_up(&self, pack: &Collection, campaign: &Campaign) -> usize {
        campaign.next_up(self.place(pack).map(|it| it.index))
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

    pub fn best_runs(&self) -> BestRuns {
        self.read_file(BEST_RUNS).unwrap_or_default()
    }

    pub fn record_run(&self, run: RunResult) {
        self.add(Addition::Run(BestRuns::of(run)), None);
        if run.mode == TimedMode::Arcade {
            self.record_arcade_score(run.boards);
        }
    }

    /// The best run's score, or else the boards of an Arcade run from before there were points.
    pub fn best_score(&self, mode: TimedMode) -> Option<String> {
        let best = self.best_runs().in_mode(mode).next().map(RunResult::score);
        let boards =
            Some(self.arcade_high_score()).filter(|&it| mode == TimedMode::Arcade && it > 0);
        best.or(boards.map(|boards| count(boards, ["board", "boards"])))
    }

    pub fn endless(&self, game: GameKind) -> EndlessLog {
        self.log(ENDLESS, game)
    }

    pub fn add_endless(&self, game: GameKind, log: EndlessLog) {
        self.add(Addition::Endless(ByGame::only(game, log)), None);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::path::Path;

    use super::*;
    use crate::collection::Notation;
    use crate::fling::Board;
    use crate::play::mode::{DailyResult, TimedRun};
    use crate::recipe::Recipe;
    use crate::store::SavedRun;

    const FLING: GameKind = GameKind::Fling;

    fn open(folder: &Path) -> Progress {
        Progress::at(Some(folder.into()), |_| {})
    }

    fn board() -> Board {
        Board::drawn("O.O")
    }

    /// One of each kind of addition, which differ with the number.
    fn achieve(progress: &Progress, number: u64) {
        let day = Day::from_number(20270100 + number).unwrap();
        let award = Award {
            perfect: number == 2,
            best_millis: Some(1000 * number),
            ..Award::default()
        };
        progress.add_award(board().id(), award);
        progress.add_daily(FLING, DailyLog::of(day, DailyResult::default()));
        progress.add_endless(FLING, EndlessLog::of(Recipe::of(1, number), Stars::Solved));
        progress.record_run(TimedRun::new(TimedMode::Challenge, number, day).result());
    }

    #[track_caller]
    fn assert_has_both(progress: &Progress) {
        let award = progress.award(board().id());
        assert_eq!((award.perfect, award.best_millis), (true, Some(1000)));
        assert_eq!(progress.daily(FLING).solved(), 2);
        assert_eq!(progress.endless(FLING).wins().count(), 2);
        assert_eq!(
            progress.best_runs().in_mode(TimedMode::Challenge).count(),
            2
        );
    }

    #[test]
    fn two_games_at_once_lose_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let games = [open(folder.path()), open(folder.path())];
        let run = |seed| TimedRun::new(TimedMode::Arcade, seed, today());
        for (progress, number) in games.iter().zip(1..) {
            achieve(progress, number);
            progress.save_run(SavedRun {
                run: run(number),
                flings: String::new(),
            });
            progress.flush();
        }
        games[1].end_run(run(2).result());
        drop(games);
        let later = open(folder.path());
        assert_has_both(&later);
        assert_eq!(later.unfinished_run(TimedMode::Arcade).unwrap().run, run(1));
    }

    #[test]
    fn what_never_got_the_lock_is_merged_at_the_next_start() {
        let folder = tempfile::tempdir().unwrap();
        let stopped = open(folder.path());
        achieve(&stopped, 1);
        stopped.flush();
        let lock = stopped.disk.lock().unwrap();
        achieve(&open(folder.path()), 2);
        assert_eq!(
            fs::read_dir(folder.path().join("pending")).unwrap().count(),
            4
        );
        drop(lock);
        assert_has_both(&open(folder.path()));
        assert_eq!(
            fs::read_dir(folder.path().join("pending")).unwrap().count(),
            0
        );
        assert_has_both(&open(folder.path()));
    }

    #[test]
    fn a_win_from_an_older_release_has_the_stars_that_its_record_proves() {
        let folder = tempfile::tempdir().unwrap();
        let progress = open(folder.path());
        let played = board().read_win("0 0 R").unwrap();
        for (assisted, stars) in [(true, Stars::Solved), (false, Stars::Unaided)] {
            progress.record_win(&board(), &played, assisted);
            assert_eq!(progress.stars(&board().into(), Some(1)), stars);
        }
    }
}

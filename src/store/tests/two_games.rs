//! Two games that are open at once, and share one folder of progress.

use std::thread;

use super::*;
use crate::collection::LevelId;
use crate::play::PlayLine;
use crate::play::achievement::{Award, Stars};
use crate::play::mode::{DailyLog, DailyResult, EndlessLog, TimedMode, TimedRun};
use crate::puzzle::Puzzle;
use crate::recipe::Recipe;

fn hold_lock(folder: &TempDir) -> fs::File {
    let lock = fs::File::create(folder.path().join("lock")).unwrap();
    lock.lock().unwrap();
    lock
}

fn journal_length(folder: &TempDir) -> usize {
    fs::read_dir(folder.path().join("pending")).unwrap().count()
}

/// A game that has the room open.
struct Window {
    progress: Progress,
    notices: Receiver<String>,
    game: History<Level>,
}

impl Window {
    fn open(folder: &TempDir) -> Self {
        let (progress, notices) = open(folder.path());
        let game = progress.game(&room());
        Self {
            progress,
            notices,
            game: game.unwrap_or_else(|| History::new(room())),
        }
    }

    fn change(&mut self, change: impl FnOnce(&mut History<Level>)) {
        change(&mut self.game);
        self.progress.save_game(&self.game);
        self.progress.flush();
    }

    fn play(&mut self, moves: &str) {
        self.change(|game| game.play_all(&Level::read_moves(moves).unwrap()).unwrap());
    }
}

/// Two windows on a game that has the line `d`, and is at the end of the line `u`.
fn windows(folder: &TempDir) -> [Window; 2] {
    let game = history(room(), &["d", "restart", "u"], 0);
    open(folder.path()).0.save_game(&game);
    [(); 2].map(|()| Window::open(folder))
}

fn names(folder: &TempDir) -> Vec<Option<String>> {
    let lines = Window::open(folder).game.summaries().into_iter();
    lines.map(|it| it.line.name.clone()).collect()
}

/// The lines, the present one first, and whether each had help.
fn lines(progress: &Progress) -> Vec<(String, bool)> {
    let summaries = progress.game(&room()).unwrap().summaries().into_iter();
    let line = |line: &PlayLine<_>| {
        let played = room().replay(&mut room().start(), &line.moves).unwrap();
        (Level::write_moves(&played), line.is_assisted())
    };
    let mut lines = Vec::from_iter(summaries.map(|it| line(&it.line)));
    lines[1..].sort();
    lines
}

#[track_caller]
fn assert_saved(folder: &TempDir, expected: &[(&str, bool)]) {
    let expected = Vec::from_iter(
        expected
            .iter()
            .map(|&(moves, help)| (moves.to_owned(), help)),
    );
    assert_eq!(lines(&open(folder.path()).0), expected);
}

#[test]
fn games_open_at_once_keep_each_others_wins() {
    let folder = tempdir().unwrap();
    let games =
        [("rr", false), ("udrr", false), ("durr", true)].map(|win| (open(folder.path()).0, win));
    assert!(games.iter().all(|(progress, _)| wins(progress).is_empty()));
    thread::scope(|scope| {
        for (progress, (moves, assisted)) in games {
            scope.spawn(move || win(&progress, moves, assisted));
        }
    });
    assert_eq!(
        wins(&open(folder.path()).0),
        [("RR".into(), false), ("duRR".into(), true)]
    );
}

#[test]
fn a_win_is_on_disk_even_while_the_writer_waits() {
    let folder = tempdir().unwrap();
    let lock = hold_lock(&folder);
    let (killed, _) = open(folder.path());
    win(&killed, "rr", false);
    let (next, _) = open(folder.path());
    assert_eq!(wins(&next), [("RR".into(), false)]);
    drop((lock, killed, next));
    assert_eq!(journal_length(&folder), 0);
    assert!(open(folder.path()).0.is_solved(room().id()));
}

#[test]
fn a_win_waits_for_the_lock_and_joins_what_its_holder_wrote() {
    let (folder, other) = (tempdir().unwrap(), tempdir().unwrap());
    win(&open(other.path()).0, "rr", true);
    let lock = hold_lock(&folder);
    let (progress, notices) = open(folder.path());
    win(&progress, "udrr", false);
    assert!(notices.recv().unwrap().starts_with("Waiting to save"));
    assert!(!record_path(&folder).exists());
    assert_eq!(journal_length(&folder), 1);

    fs::copy(record_path(&other), record_path(&folder)).unwrap();
    drop(lock);
    // The writer tries again unasked.
    while journal_length(&folder) > 0 {
        thread::sleep(std::time::Duration::from_millis(10));
    }
    let both = [("udRR".into(), false), ("RR".into(), true)];
    assert_eq!(wins(&open(folder.path()).0), both);
}

#[test]
fn ending_while_the_lock_is_held_overwrites_nothing_and_loses_nothing() {
    let (folder, draft) = (tempdir().unwrap(), LevelId::of_draft(None, "#"));
    let [mut stopped, mut quitting] = windows(&folder);
    let (before, lock) = (files_in(folder.path()), hold_lock(&folder));
    import(&quitting.progress, "RR");
    quitting
        .game
        .play_all(&Level::read_moves("rr").unwrap())
        .unwrap();
    quitting.progress.save_game(&quitting.game);
    quitting.progress.save_draft(draft, Some("quitting".into()));
    assert!(quitting.progress.close());
    // A game that starts meanwhile sees it all, and leaves it as safe.
    assert_saved(&folder, &[("urr", false), ("d", false)]);
    let mut files = files_in(folder.path());
    files.retain(|name, _| !name.starts_with("pending"));
    assert_eq!((files, journal_length(&folder)), (before, 3));

    drop(lock);
    stopped.progress.save_draft(draft, Some("stopped".into()));
    stopped.play("d");
    assert_saved(&folder, &[("urr", false), ("d", false), ("ud", false)]);
    assert_eq!(journal_length(&folder), 0);
    let (later, _) = open(folder.path());
    assert!(later.is_solved(room().id()));
    assert_eq!(later.drafts(draft), ["stopped", "quitting"]);
}

#[test]
fn both_lines_survive_however_the_windows_take_turns() {
    let folder = tempdir().unwrap();
    let [mut one, mut two] = [(); 2].map(|()| Window::open(&folder));
    for (upper, lower) in [("u", "d"), ("r", "r"), ("r", "r"), ("r", "r")] {
        one.play(upper);
        two.play(lower);
    }
    assert_saved(&folder, &[("drrr", false), ("urrr", false)]);
    assert_eq!(lines(&two.progress), lines(&open(folder.path()).0));
    two.play("r");
    assert_saved(&folder, &[("drrrr", false), ("urrr", false)]);
    one.change(|game| game.delete_line(1));
    assert_saved(&folder, &[("drrrr", false)]);
}

#[test]
fn a_stale_window_keeps_the_moves_made_since_it_opened() {
    let folder = tempdir().unwrap();
    let [mut one, mut stale] = windows(&folder);
    one.play("rr");
    assert!(one.notices.try_recv().is_err());
    stale.play("d");
    assert_saved(&folder, &[("ud", false), ("d", false), ("urr", false)]);
    assert!(stale.notices.recv().unwrap().starts_with("Another window"));
}

#[test]
fn a_rename_survives_a_move_in_another_window_in_either_order() {
    for (number, renames_first) in [(1, true), (1, false), (2, true), (2, false)] {
        let folder = tempdir().unwrap();
        let [mut first, _] = windows(&folder);
        first.change(|game| game.rename_line(number, Some("Old".into())));
        let [mut one, mut two] = [(); 2].map(|()| Window::open(&folder));
        if !renames_first {
            two.play("r");
        }
        one.change(|game| game.rename_line(number, Some("New".into())));
        two.play("r");
        two.play("r");
        let expected = [2, 1].map(|it| (it == number).then(|| "New".to_owned()));
        assert_eq!(names(&folder), expected, "{number} {renames_first}");
    }
}

#[test]
fn a_deleted_line_stays_deleted_unless_another_window_is_on_it() {
    let folder = tempdir().unwrap();
    let [mut one, mut two] = windows(&folder);
    one.change(|game| (1..=2).for_each(|number| game.delete_line(number)));
    two.play("r");
    assert_saved(&folder, &[("ur", false)]);
}

#[test]
fn the_other_line_keeps_its_help_mark() {
    let folder = tempdir().unwrap();
    let [mut one, mut two] = [(); 2].map(|()| Window::open(&folder));
    one.change(History::mark_assisted);
    one.play("u");
    two.play("dr");
    assert_saved(&folder, &[("dr", false), ("u", true)]);
}

#[test]
fn two_histories_in_one_window_keep_each_others_lines() {
    let folder = tempdir().unwrap();
    let [mut window, _] = windows(&folder);
    window.progress.save_game(&history(room(), &["rr"], 0));
    assert_eq!(lines(&window.progress)[0].0, "u");
    window.play("r");
    assert_saved(&folder, &[("ur", false), ("RR", false), ("d", false)]);
    assert!(window.notices.try_recv().is_err());
}

#[test]
fn two_windows_on_one_level_each_keep_their_draft() {
    let (folder, id) = (tempdir().unwrap(), LevelId::of_draft(None, "#"));
    let window = || open(folder.path()).0;
    let save = |window: &Progress, board: Option<&str>| {
        window.save_draft(id, board.map(String::from));
        window.flush();
    };
    save(&window(), Some("old"));
    let (one, other) = (window(), window());
    assert_eq!([one.drafts(id), other.drafts(id)], [["old"]; 2]);
    save(&one, Some("a"));
    save(&other, Some("b"));
    save(&one, Some("aa"));
    assert_eq!(window().drafts(id), ["b", "aa"]);
    save(&one, None);
    assert_eq!(window().drafts(id), ["b"]);
    save(&window(), None);
    assert!(window().drafts(id).is_empty());
}

#[test]
fn recent_files_merge_with_the_latest_first() {
    let folder = tempdir().unwrap();
    let (earlier, _) = open(folder.path());
    earlier.add_recent_file(Path::new("/a"));
    earlier.add_recent_file(Path::new("/b"));
    drop(earlier);
    let games = ["/c", "/a", "/d"].map(|file| (open(folder.path()).0, file));
    assert!(games.iter().all(|(it, _)| it.recent_files().len() == 2));
    for (progress, file) in games {
        progress.add_recent_file(Path::new(file));
    }
    let recent = open(folder.path()).0.recent_files();
    assert_eq!(recent, ["/d", "/a", "/c", "/b"].map(PathBuf::from));
}

/// One of each kind of addition, which differ with the number.
fn achieve(progress: &Progress, number: u64) {
    let day = Day::from_number(20270100 + number).unwrap();
    let award = Award {
        perfect: number == 2,
        best_millis: Some(1000 * number),
        ..Award::default()
    };
    progress.add_award(room().id(), award);
    progress.add_daily(GameKind::Fling, DailyLog::of(day, DailyResult::default()));
    let endless = EndlessLog::of(Recipe::of(1, number), Stars::Solved);
    progress.add_endless(GameKind::Fling, endless);
    progress.record_run(TimedRun::new(TimedMode::Challenge, number, day).result());
}

#[track_caller]
fn assert_achieved_both(progress: &Progress) {
    let award = progress.award(room().id());
    assert_eq!((award.perfect, award.best_millis), (true, Some(1000)));
    assert_eq!(progress.daily(GameKind::Fling).solved(), 2);
    assert_eq!(progress.endless(GameKind::Fling).wins().count(), 2);
    let runs = progress.best_runs();
    assert_eq!(runs.in_mode(TimedMode::Challenge).count(), 2);
}

#[test]
fn games_open_at_once_keep_each_others_stars_days_and_runs() {
    let folder = tempdir().unwrap();
    let games = [(); 2].map(|()| open(folder.path()).0);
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
    let (later, _) = open(folder.path());
    assert_achieved_both(&later);
    assert_eq!(later.unfinished_run(TimedMode::Arcade).unwrap().run, run(1));
}

#[test]
fn what_never_got_the_lock_is_merged_at_the_next_start() {
    let folder = tempdir().unwrap();
    achieve(&open(folder.path()).0, 1);
    let lock = hold_lock(&folder);
    achieve(&open(folder.path()).0, 2);
    assert_eq!(journal_length(&folder), 4);
    drop(lock);
    assert_achieved_both(&open(folder.path()).0);
    assert_eq!(journal_length(&folder), 0);
    assert_achieved_both(&open(folder.path()).0);
}

/// A folder that its owner cannot read takes new files, but cannot be synced.
#[cfg(target_os = "linux")]
#[test]
fn a_journal_entry_stays_until_the_records_folder_is_synced() {
    use std::os::unix::fs::PermissionsExt;
    let test = || {
        // SAFETY: it takes no pointer. It takes root's powers over files from this thread only.
        unsafe { libc::setfsuid(12345) };
        let folder = tempdir().unwrap();
        let records = record_path(&folder).with_file_name("");
        let set_mode = |mode| fs::set_permissions(&records, fs::Permissions::from_mode(mode));
        set_mode(0o300).unwrap();
        let (progress, _) = open(folder.path());
        win(&progress, "rr", false);
        progress.flush();
        assert!(record_path(&folder).exists());
        assert_eq!(journal_length(&folder), 1);
        set_mode(0o700).unwrap();
        assert!(progress.close());
        assert_eq!(journal_length(&folder), 0);
    };
    thread::spawn(test).join().unwrap();
}

//! Two games that are open at once, and share one folder of progress.

use std::thread;

use super::*;
use crate::play::PlayLine;
use crate::puzzle::Puzzle;

fn hold_lock(folder: &TempDir) -> fs::File {
    let lock = fs::File::create(folder.path().join("lock")).unwrap();
    lock.lock().unwrap();
    lock
}

fn note_count(folder: &TempDir) -> usize {
    fs::read_dir(folder.path().join("pending")).unwrap().count()
}

/// Two windows that have both opened the room, as it is saved now.
fn windows(folder: &TempDir) -> [Progress; 2] {
    [(); 2].map(|()| {
        let (progress, _) = open(folder.path());
        progress.game(&room());
        progress
    })
}

fn play(progress: &Progress, steps: &[&str], assisted: bool) {
    let mut game = history(room(), steps, 0);
    if assisted {
        game.note_help();
    }
    progress.save_game(&game);
    progress.flush();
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
    assert_eq!(note_count(&folder), 0);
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
    assert_eq!(note_count(&folder), 1);

    fs::copy(record_path(&other), record_path(&folder)).unwrap();
    drop(lock);
    // The writer tries again unasked.
    while note_count(&folder) > 0 {
        thread::sleep(std::time::Duration::from_millis(10));
    }
    let both = [("udRR".into(), false), ("RR".into(), true)];
    assert_eq!(wins(&open(folder.path()).0), both);
}

#[test]
fn ending_while_the_lock_is_held_loses_nothing_and_merges_no_record() {
    let folder = tempdir().unwrap();
    let lock = hold_lock(&folder);
    let (progress, _) = open(folder.path());
    let played = room().winning_part(&Level::read_moves("rr").unwrap());
    progress.import_win(room().id(), Win::new::<Level>(&played.unwrap()), false);
    progress.save_game(&history(room(), &["u"], 0));
    assert!(progress.close());
    assert!(!record_path(&folder).exists());
    drop(lock);
    assert!(open(folder.path()).0.is_solved(room().id()));
    assert_saved(&folder, &[("u", false)]);
}

#[test]
fn both_lines_survive_however_the_windows_take_turns() {
    let folder = tempdir().unwrap();
    let [one, two] = windows(&folder);
    let (upper, lower) = (["u", "r", "r", "r"], ["d", "r", "r", "r"]);
    for moves in 1..=4 {
        play(&one, &upper[..moves], false);
        play(&two, &lower[..moves], false);
    }
    assert_saved(&folder, &[("drrr", false), ("urrr", false)]);
    assert_eq!(lines(&two), lines(&open(folder.path()).0));
    // A window may still delete its own lines.
    play(&one, &["u", "d"], false);
    assert_saved(&folder, &[("ud", false), ("drrr", false)]);
}

#[test]
fn a_stale_window_keeps_the_moves_made_since_it_opened() {
    let folder = tempdir().unwrap();
    play(&open(folder.path()).0, &["d", "restart", "u"], false);
    let [one, _] = windows(&folder);
    let (stale, notices) = open(folder.path());
    stale.game(&room());
    play(&one, &["d", "restart", "u", "r", "r"], false);
    play(&stale, &["d", "restart", "u", "d"], false);
    assert_saved(&folder, &[("ud", false), ("d", false), ("urr", false)]);
    assert!(notices.recv().unwrap().starts_with("Another window"));
}

#[test]
fn the_other_line_keeps_its_help_mark() {
    let folder = tempdir().unwrap();
    let [one, two] = windows(&folder);
    play(&one, &["u"], true);
    for steps in [&["d"][..], &["d", "r"]] {
        play(&two, steps, false);
        assert_saved(&folder, &[(&steps.concat(), false), ("u", true)]);
    }
    // Deleting every line clears its own window's game, and no other.
    play(&two, &[], false);
    assert_saved(&folder, &[("u", true)]);
}

/// A folder that its owner cannot read takes new files, but cannot be synced.
#[cfg(target_os = "linux")]
#[test]
fn a_note_stays_until_the_records_folder_is_synced() {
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
        assert_eq!(note_count(&folder), 1);
        set_mode(0o700).unwrap();
        assert!(progress.close());
        assert_eq!(note_count(&folder), 0);
    };
    thread::spawn(test).join().unwrap();
}

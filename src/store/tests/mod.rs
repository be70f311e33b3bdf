//! Progress as it passes through the disk.

mod merging;
mod two_games;
mod versions;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};

use tempfile::{TempDir, tempdir};

use super::*;
use crate::collection::{AnyLevel, Collection, Entry, GameKind, Notation, Origin};
use crate::fling::Board;
use crate::play::achievement::{Assistance, Completion, Day, Record, Win};
use crate::play::{Game, History};
use crate::sokoban::Level;

fn open(folder: &Path) -> (Progress, Receiver<String>) {
    let (notify, notices) = mpsc::channel();
    let progress = Progress::at(Some(folder.into()), move |notice| _ = notify.send(notice));
    (progress, notices)
}

fn room() -> Level {
    Level::drawn("#######|#     #|#@$ . #|#     #|#######")
}

fn win(progress: &Progress, moves: &str, assisted: bool) -> bool {
    let played = room().winning_part(&Level::read_moves(moves).unwrap());
    progress.record_win(&room(), &played.unwrap(), assisted)
}

fn wins(progress: &Progress) -> Vec<(String, bool)> {
    let record = progress.record(room().id());
    let wins = record
        .wins()
        .map(|(win, assisted)| (win.solution.clone(), assisted));
    wins.collect()
}

fn record_path(folder: &TempDir) -> PathBuf {
    fs::create_dir_all(folder.path().join("records")).unwrap();
    folder.path().join(format!("records/{}.json", room().id()))
}

fn copy_folder(from: &Path, to: &Path) {
    for (name, bytes) in files_in(from) {
        fs::create_dir_all(to.join(&name).parent().unwrap()).unwrap();
        fs::write(to.join(name), bytes).unwrap();
    }
}

/// Each file's path within the folder, and its bytes.
fn files_in(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut files, mut paths) = (BTreeMap::new(), vec![folder.to_owned()]);
    while let Some(path) = paths.pop() {
        match fs::read_dir(&path) {
            Ok(entries) => paths.extend(entries.map(|it| it.unwrap().path())),
            Err(_) => {
                let name = path.strip_prefix(folder).unwrap();
                files.insert(name.to_owned(), fs::read(&path).unwrap());
            }
        }
    }
    files
}

/// A copy, since opening it may change it.
fn fixture(version: u32) -> TempDir {
    let (folder, root) = (tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")));
    copy_folder(
        &root.join(format!("tests/fixtures/progress-{version}")),
        folder.path(),
    );
    folder
}

fn watch(progress: &Progress, level: &Level, moves: &str) {
    let completion = Completion {
        game: GameKind::Sokoban,
        win: Win::new::<Level>(&level.read_win(moves).unwrap()),
        assistance: Assistance::Watched,
        retraced: false,
        time: None,
        day: today(),
    };
    progress.record_completion(level.id(), &completion);
}

fn import(progress: &Progress, text: &str) -> bool {
    let file = Collection::from_text("solved", &format!("{}\n{text}\n", room())).unwrap();
    let mut solutions = FileSolution::all_of(&file.entries[0]);
    solutions.pop().unwrap().import(progress)
}

fn history<G: Game + Notation>(level: G, steps: &[&str], undone: usize) -> History<G> {
    let mut history = History::new(level);
    for &step in steps {
        match step {
            "restart" => _ = history.restart(),
            moves => history.play_all(&G::read_moves(moves).unwrap()).unwrap(),
        }
    }
    (0..undone).for_each(|_| _ = history.undo());
    history
}

#[test]
fn bests_by_moves_and_by_pushes_are_kept_apart_from_assisted_ones() {
    let folder = tempdir().unwrap();
    let (progress, _) = open(folder.path());
    let mut record = Record::default();
    for (moves, pushes, improves) in [(20, 5, true), (12, 7, true), (20, 6, false), (19, 5, true)] {
        let solution = String::new();
        assert_eq!(
            record.add(
                &Win {
                    moves,
                    pushes,
                    solution
                },
                false
            ),
            improves
        );
    }
    let lengths: Vec<_> = record
        .wins()
        .map(|(win, _)| (win.moves, win.pushes))
        .collect();
    assert_eq!(lengths, [(12, 7), (19, 5)]);

    assert!(win(&progress, "rr", true));
    assert!(win(&progress, "udrr", false));
    assert!(!win(&progress, "ududrr", false));
    drop(progress);
    assert_eq!(
        wins(&open(folder.path()).0),
        [("udRR".into(), false), ("RR".into(), true)]
    );
}

#[test]
fn a_game_comes_back_with_its_undo_and_redo() {
    let folder = tempdir().unwrap();
    let mut sokoban = history(room(), &["u", "rrd", "restart", "r", "d"], 2);
    let fling = history(Board::drawn("O.O.O"), &["0 0 R", "0 1 R"], 1);
    let (progress, _) = open(folder.path());
    sokoban.mark_assisted();
    progress.save_game(&sokoban);
    progress.save_game(&fling);
    drop(progress);
    let (progress, _) = open(folder.path());
    let resumed = progress.game(&room()).unwrap();
    assert_eq!(resumed.timeline(), sokoban.timeline());
    assert_eq!(
        progress.game(fling.level()).unwrap().timeline(),
        fling.timeline()
    );

    let mut emptied = resumed;
    (1..=2).for_each(|number| emptied.delete_line(number));
    emptied.restart();
    progress.save_game(&emptied);
    drop(progress);
    let later = open(folder.path()).0.game(&room());
    assert!(later.is_none_or(|game| game.summaries().is_empty()));
}

#[test]
fn a_damaged_file_is_set_aside_and_reported() {
    let folder = tempdir().unwrap();
    let path = record_path(&folder);
    for (copy, damage) in [(1, "{\"version\":1,\"unai"), (2, "")] {
        fs::write(&path, damage).unwrap();
        let (progress, notices) = open(folder.path());
        assert!(win(&progress, "rr", false));
        assert!(progress.close());
        let aside = path.with_extension(format!("damaged-{copy}"));
        assert_eq!(fs::read_to_string(&aside).unwrap(), damage);
        assert!(notices.recv().unwrap().ends_with(aside.to_str().unwrap()));
    }
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let folder = tempdir().unwrap();
    let newer = "{\"version\":4,\"unaided\":[]}";
    fs::write(record_path(&folder), newer).unwrap();
    let (progress, notices) = open(folder.path());
    win(&progress, "rr", false);
    assert!(!progress.close());
    assert_eq!(fs::read_to_string(record_path(&folder)).unwrap(), newer);
    assert!(
        notices
            .iter()
            .all(|notice| notice.contains("a newer version"))
    );
}

#[test]
fn a_win_that_cannot_be_saved_is_reported_remembered_and_saved_later() {
    let home = tempdir().unwrap();
    let folder = home.path().join("blocked");
    fs::write(&folder, "a file where the folder should be").unwrap();
    let (progress, notices) = open(&folder);
    win(&progress, "rr", false);
    assert!(
        notices
            .recv()
            .unwrap()
            .starts_with("Cannot save progress in")
    );
    assert!(progress.is_solved(room().id()));
    fs::remove_file(&folder).unwrap();
    assert!(progress.close());
    assert!(open(&folder).0.is_solved(room().id()));
}

#[test]
fn a_bookmark_follows_its_level_and_outlives_its_file() {
    let folder = tempdir().unwrap();
    let (path, other) = (folder.path().join("set.sok"), "5#|#@$.#|5#");
    fs::write(&path, format!("Room\n{}\n{other}", room())).unwrap();
    let bookmark = Bookmark::new(&Collection::open(&path, None).unwrap(), 0);
    fs::write(&path, format!("{other}\n\nRoom\n{}", room())).unwrap();
    assert_eq!(bookmark.reopen().unwrap().1, 1);
    fs::remove_file(&path).unwrap();
    let (alone, index) = bookmark.reopen().unwrap();
    assert_eq!(
        (alone.title.as_str(), alone.entries[index].title.as_str()),
        ("set", "Room")
    );
}

#[test]
fn a_generated_level_is_bookmarked_with_its_seed() {
    let mut entry = Entry::new("Daily", AnyLevel::Fling(Board::drawn("O.O")));
    entry.seed = Some(7);
    let (reopened, _) = Bookmark::new(&Collection::single("Daily", entry), 0)
        .reopen()
        .unwrap();
    assert_eq!(
        (reopened.origin, reopened.entries[0].seed),
        (Origin::Text, Some(7))
    );
}

#[test]
fn an_import_solves_a_level_that_was_only_watched() {
    let folder = tempdir().unwrap();
    let (progress, _) = open(folder.path());
    let solved = || Statistics::read(&progress).map(|game| game.solved);
    watch(&progress, &room(), "rr");
    assert_eq!((progress.is_solved(room().id()), solved()), (false, [0, 0]));
    assert!(import(&progress, "Solution (assisted)\nudRR"));
    assert_eq!((progress.is_solved(room().id()), solved()), (true, [0, 1]));
}

#[test]
fn a_tally_counts_each_board_once() {
    let folder = tempdir().unwrap();
    let (progress, _) = open(folder.path());
    let board = Board::drawn("O.O.O");
    win(&progress, "rr", false);
    progress.save_game(&history(board, &["0 0 R"], 0));
    let tally = progress.tally([room().id(), board.id(), room().id(), board.id()]);
    assert_eq!((tally.levels, tally.solved, tally.in_progress), (2, 1, 1));
}

#[test]
fn paths_inside_the_folder_move_with_it() {
    let home = tempdir().unwrap();
    let [before, after] = ["before", "after"].map(|it| home.path().join(it));
    let level_file = |folder: &Path| folder.join("levels/mine.sok").canonicalize().unwrap();
    let mine = |folder: &Path| Collection::open(&level_file(folder), None).unwrap();
    fs::create_dir_all(before.join("levels")).unwrap();
    fs::write(
        before.join("levels/mine.sok"),
        format!("5#|#@$.#|5#\n\n{}", room()),
    )
    .unwrap();
    let (progress, _) = open(&before);
    progress.set_bookmark(Some(Bookmark::new(&mine(&before), 1)));
    progress.set_place(&mine(&before), 1, None);
    progress.add_recent_file(&level_file(&before));
    // As version 2 named it.
    let draft = crate::collection::LevelId::of_draft(Some(&level_file(&before)), "#");
    progress.save_draft(draft, Some("##".into()));
    progress.draft_id(Some(&level_file(&before)), "#");
    drop(progress);

    fs::rename(&before, &after).unwrap();
    let (progress, _) = open(&after);
    let (reopened, index) = progress.bookmark().unwrap().reopen().unwrap();
    assert_eq!((reopened.origin, index), (mine(&after).origin, 1));
    assert_eq!(progress.place(&mine(&after)).unwrap().index, 1);
    assert_eq!(progress.recent_files(), [level_file(&after)]);
    let draft = progress.draft_id(Some(&level_file(&after)), "#");
    assert_eq!(progress.drafts(draft), ["##"]);
}

#[test]
fn continue_reads_the_file_in_the_encoding_that_it_was_opened_in() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, b"Caf\xe9\n5#|#@$.#|5#\n").unwrap();
    let opened = Collection::open(file.path(), Some(encoding_rs::WINDOWS_1252)).unwrap();
    let saved = serde_json::to_string(&Bookmark::new(&opened, 0)).unwrap();
    let bookmark: Bookmark = serde_json::from_str(&saved).unwrap();
    let (reopened, _) = bookmark.reopen().unwrap();
    assert_eq!(reopened.origin, opened.origin);
    assert_eq!(reopened.entries[0].title, "Café");
}

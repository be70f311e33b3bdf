//! Another computer's folder, merged into this one's.

use super::versions::{
    assert_has_lines_and_views, assert_has_stars_streaks_and_runs, assert_opens_whole,
};
use super::*;
use crate::collection::LevelId;
use crate::play::mode::{DailyLog, DailyResult};

/// In these tests a level file's whole text is its one board.
fn originals(file: &Path) -> Vec<String> {
    vec![fs::read_to_string(file).unwrap()]
}

/// A folder of progress with this text in `levels/mine.sok`.
fn with_level_file(text: &str) -> TempDir {
    let folder = fixture(1);
    fs::create_dir(folder.path().join("levels")).unwrap();
    fs::write(folder.path().join("levels/mine.sok"), text).unwrap();
    folder
}

/// It also checks that their folder is left as it is, and that a second merge changes nothing.
#[track_caller]
fn merge(ours: &TempDir, theirs: &TempDir) {
    let merge = || {
        let (progress, _) = open(ours.path());
        let changed = progress.merge_folder(theirs.path(), originals, |it| panic!("{it}"));
        assert!(progress.close());
        changed.unwrap()
    };
    let untouched = files_in(theirs.path());
    merge();
    let once = files_in(ours.path());
    assert_eq!(merge(), BTreeMap::new());
    assert_eq!(files_in(ours.path()), once);
    assert_eq!(files_in(theirs.path()), untouched);
}

#[test]
fn a_folder_of_any_version_is_taken_in_whole() {
    for version in 1..=3 {
        let ours = tempdir().unwrap();
        merge(&ours, &fixture(version));
        assert_opens_whole(&ours);
        if version > 1 {
            assert_has_lines_and_views(&ours);
            assert_has_stars_streaks_and_runs(&ours);
        }
    }
}

#[test]
fn copies_of_the_same_progress_merge_into_the_same() {
    for version in 1..=3 {
        let ours = fixture(2);
        merge(&ours, &fixture(version));
        assert_has_lines_and_views(&ours);
        assert_has_stars_streaks_and_runs(&ours);
    }
}

#[test]
fn nothing_of_either_side_is_lost() {
    let folders = [(); 2].map(|()| tempdir().unwrap());
    let (draft, day) = (LevelId::of_draft(None, "#"), today());
    let sides = [("Ours", "udrr", "u", 0), ("Theirs", "rr", "d", -1)];
    for (folder, (name, solution, moves, days)) in folders.iter().zip(sides) {
        let (progress, _) = open(folder.path());
        win(&progress, solution, name == "Theirs");
        let mut game = history(room(), &["r", "restart", moves], 0);
        game.rename_line(1, Some(name.into()));
        progress.save_game(&game);
        progress.save_draft(draft, Some(name.into()));
        let result = DailyResult {
            on_the_day: true,
            ..DailyResult::default()
        };
        progress.add_daily(GameKind::Fling, DailyLog::of(day.plus(days), result));
        let levels = folder.path().join("levels/new");
        fs::create_dir_all(&levels).unwrap();
        fs::write(levels.join("same.sok"), "same").unwrap();
        fs::write(levels.join("mine.sok"), name).unwrap();
    }
    merge(&folders[0], &folders[1]);

    let (progress, _) = open(folders[0].path());
    assert_eq!(
        wins(&progress),
        [("udRR".into(), false), ("RR".into(), true)]
    );
    let game = progress.game(&room()).unwrap();
    assert_eq!(Level::write_moves(game.played()), "u");
    let names = game.timeline().tree.lines().iter().map(|it| &it.name);
    assert_eq!(Vec::from_iter(names.flatten()), ["Ours / Theirs"]);
    assert_eq!(game.summaries().len(), 3);
    assert_eq!(progress.drafts(draft), ["Theirs", "Ours"]);
    assert_eq!(progress.daily(GameKind::Fling).streak(day), 2);
    let levels = [("mine", "Ours"), ("mine-2", "Theirs"), ("same", "same")];
    let levels = levels.map(|(name, text)| (format!("new/{name}.sok").into(), text.into()));
    assert_eq!(files_in(&folders[0].path().join("levels")), levels.into());
}

#[test]
fn a_level_is_solved_after_a_merge_just_if_either_side_had_solved_it() {
    for (we_watched, is_solved) in [(true, true), (true, false), (false, true), (false, false)] {
        let [ours, theirs] = [(); 2].map(|()| tempdir().unwrap());
        let [watcher, other] = match we_watched {
            true => [&ours, &theirs],
            false => [&theirs, &ours],
        };
        watch(&open(watcher.path()).0, &room(), "rr");
        match is_solved {
            true => _ = import(&open(other.path()).0, "Solution (assisted)\nudRR"),
            false => watch(&open(other.path()).0, &room(), "udrr"),
        }
        merge(&ours, &theirs);
        assert_eq!(open(ours.path()).0.is_solved(room().id()), is_solved);
    }
}

#[test]
fn a_damaged_or_newer_file_there_is_reported_and_the_rest_taken_in() {
    let (ours, theirs) = (tempdir().unwrap(), fixture(2));
    fs::write(theirs.path().join("endless.json"), "{").unwrap();
    fs::write(theirs.path().join("places.json"), r#"{"version":99}"#).unwrap();
    let (untouched, (notify, notices)) = (files_in(theirs.path()), mpsc::channel());
    let merged =
        (open(ours.path()).0).merge_folder(theirs.path(), originals, move |it| _ = notify.send(it));
    assert_eq!((merged.unwrap()["records"], notices.iter().count()), (3, 2));
    assert_eq!(files_in(theirs.path()), untouched);
    assert_opens_whole(&ours);
}

#[test]
fn merging_back_and_forth_copies_each_level_file_once() {
    let [one, other] = ["One", "Other"].map(with_level_file);
    for _ in 0..3 {
        merge(&one, &other);
        merge(&other, &one);
    }
    for (folder, own, taken) in [(one, "One", "Other"), (other, "Other", "One")] {
        let levels = [("mine.sok", own), ("mine-2.sok", taken)];
        let levels = levels.map(|(name, text)| (name.into(), text.into()));
        assert_eq!(files_in(&folder.path().join("levels")), levels.into());
    }
}

#[test]
fn a_draft_follows_its_file_to_its_new_folder_and_name() {
    for (saved_as, recent) in [
        ("levels/mine.sok", "levels/mine.sok"),
        (
            "/ann/flingoban/levels/mine.sok",
            "/ann/flingoban/levels/gone.sok",
        ),
        (
            r"C:\flingoban\levels\mine.sok",
            r"C:\flingoban\levels\mine.sok",
        ),
    ] {
        let [ours, theirs] = ["Ours", "Theirs"].map(with_level_file);
        let id = LevelId::of_draft(Some(saved_as.as_ref()), "Theirs");
        open(theirs.path()).0.save_draft(id, Some("Draft".into()));
        let recent = serde_json::json!({"version": 2, "files": [recent]});
        fs::write(theirs.path().join("recent.json"), recent.to_string()).unwrap();
        merge(&ours, &theirs);

        let (progress, _) = open(ours.path());
        let id = progress.draft_id(Some(&ours.path().join("levels/mine-2.sok")), "Theirs");
        assert_eq!(progress.drafts(id), ["Draft"], "{saved_as}");
    }
}

#[test]
fn solutions_stay_with_their_levels_under_any_name() {
    // Each file is NAME=TEXT.
    let files = |files: &str| {
        let files = files.split(' ').filter_map(|it| it.split_once('='));
        BTreeMap::from_iter(files.map(|(name, text)| (name.into(), text.into())))
    };
    let folder = |levels: &str| {
        let folder = fixture(1);
        fs::create_dir(folder.path().join("levels")).unwrap();
        for (name, text) in files(levels) {
            fs::write(folder.path().join("levels").join(name), text).unwrap();
        }
        folder
    };
    for (ours, theirs, added) in [
        ("a.sok=1", "a.sok=2 a.sol=R", "a-2.sok=2 a-2.sol=R"),
        ("a.sok=1 a.sol=R", "a.sok=2 a.sol=R", "a-2.sok=2 a-2.sol=R"),
        ("a.sok=1 a.sol=L", "a.sok=1 a.sol=R", "a-2.sok=1 a-2.sol=R"),
        ("a.sok=1 a.sol=L", "a.xsb=2", "a-2.xsb=2"),
        ("a.sok=1", "a.sok=1 a.sol=R", "a.sol=R"),
        ("a.sok=1 a.sol=L", "a.sok=1", ""),
        ("a.sok.gz=1", "a.sok.gz=2 a.sol=R", "a-2.sok.gz=2 a-2.sol=R"),
        ("a.1=1", "a.1=2 a.1.sol=R", "a-2.1=2 a-2.1.sol=R"),
    ] {
        let expected = files(&format!("{ours} {added}"));
        let [ours, theirs] = [ours, theirs].map(folder);
        for _ in 0..2 {
            merge(&ours, &theirs);
            assert_eq!(files_in(&ours.path().join("levels")), expected);
            merge(&theirs, &ours);
        }
    }

    // A file that both sides have must not bring the solutions in beside our other levels.
    let [ours, theirs] = ["a.sok=1 a.txt=N", "a.sok=2 a.txt=N a.sol=R"].map(folder);
    merge(&ours, &theirs);
    let expected = files("a.sok=1 a.txt=N a-2.sok=2 a-2.txt=N a-2.sol=R");
    assert_eq!(files_in(&ours.path().join("levels")), expected);
}

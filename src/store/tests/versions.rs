//! Progress in each version of the format. The fixtures stand for players' saves, and are never
//! edited: a new format gets a new one.

use std::time::{Duration, Instant};

use super::*;
use crate::collection::LevelId;
use crate::grid::Orientation;
use crate::play::achievement::{BoardClock, Stars};
use crate::play::mode::TimedMode;
use crate::recipe::Dice;
use crate::sokoban::reverse::Reverse;

/// Each position that undo and redo pass, from first to last: its moves, marked `+` if it is
/// assisted and `>` if it is where the game stands.
fn undo_steps<G: Game + Notation>(mut game: History<G>) -> Vec<String> {
    let mut undone = 0;
    while game.undo() {
        undone += 1;
    }
    let mut steps = Vec::new();
    loop {
        let here = if steps.len() == undone { ">" } else { "" };
        let help = if game.is_assisted() { "+" } else { "" };
        steps.push(format!("{here}{}{help}", G::write_moves(game.played())));
        if !game.redo() {
            return steps;
        }
    }
}

fn write_game(folder: &TempDir, fields: &str) -> PathBuf {
    fs::create_dir_all(folder.path().join("games")).unwrap();
    let path = folder.path().join(format!("games/{}.json", room().id()));
    fs::write(&path, format!("{{{fields}}}")).unwrap();
    path
}

/// What every version's fixture holds.
pub fn assert_opens_whole(folder: &TempDir) {
    let (progress, notices) = open(folder.path());
    assert_eq!(
        wins(&progress),
        [("udRR".into(), false), ("RR".into(), true)]
    );
    let steps = undo_steps(progress.game(&room()).unwrap());
    assert_eq!(steps, ["+", "u+", "urrd+", ">+", "R+", "Rd+"]);
    let board = Board::drawn("O.O.O");
    let record = progress.record(board.id()).unaided.clone().unwrap();
    assert_eq!(record.by_moves.solution, "0 0 R,0 1 R");
    assert_eq!(
        undo_steps(progress.game(&board).unwrap())[..2],
        ["", ">0 0 R"]
    );
    assert!(progress.is_under_way(board.id()) && !progress.is_under_way(Board::drawn("O.O").id()));
    let (collection, index) = progress.bookmark().unwrap().reopen().unwrap();
    assert_eq!(
        collection.entries[index].level(),
        Ok(&AnyLevel::Sokoban(room()))
    );
    assert_eq!(progress.recent_files()[0], Path::new("/nowhere/rooms.sok"));
    assert_eq!(Statistics::read(&progress).map(|it| it.unaided), [1, 2]);
    assert_eq!(progress.arcade_high_score(), 12);
    assert!(progress.is_solved(Level::drawn("#####|#@$.#|#####").id()));
    let draft = progress
        .drafts(LevelId::of_draft(None, "###\n# #\n###\n"))
        .pop();
    assert_eq!(draft.unwrap(), "###\n#@#\n###\n");
    assert_eq!(notices.try_recv().ok(), None);
}

#[test]
fn progress_of_version_1_opens_whole_and_stays_whole_once_rewritten() {
    let folder = fixture(1);
    assert_opens_whole(&folder);
    let (progress, _) = open(folder.path());
    let mut game = progress.game(&room()).unwrap();
    game.rename_line(1, Some("Old".into()));
    progress.save_game(&game);
    drop(progress);
    let saved = fs::read_to_string(folder.path().join(format!("games/{}.json", room().id())));
    assert!(saved.unwrap().starts_with("{\"version\":3,\"lines\":"));
    assert_opens_whole(&folder);
}

#[test]
fn progress_of_version_2_opens_whole_and_stays_whole() {
    let folder = fixture(2);
    for _ in 0..2 {
        assert_has_lines_and_views(&folder);
        assert_has_stars_streaks_and_runs(&folder);
        assert!(!folder.path().join("arcade.json").exists());
    }
}

#[test]
fn progress_of_version_3_opens_whole() {
    let folder = fixture(3);
    assert_has_lines_and_views(&folder);
    assert_has_stars_streaks_and_runs(&folder);
    let (progress, _) = open(folder.path());
    let file = folder.path().join("levels/mine.sok");
    let mine = Collection::open(&file, None).unwrap();
    assert_eq!(progress.recent_files()[1], file.canonicalize().unwrap());
    assert_eq!(progress.place(&mine).unwrap().index, 1);
    let [watched, imported] = [0, 1].map(|at| mine.entries[at].level().unwrap().id());
    assert!(progress.standing(watched).is_assisted() && !progress.is_solved(watched));
    assert!(progress.award(imported).watched && progress.is_solved(imported));
    assert_eq!(progress.plan(watched).unwrap(), "RR");
}

#[test]
fn an_old_bookmark_keeps_its_mode_and_a_new_one_gains_none_from_its_title() {
    for (version, title, origin) in [
        (1, "Endless", Origin::Endless),
        (2, "Daily", Origin::Daily),
        (2, "Pasted", Origin::Text),
        (3, "Daily", Origin::Text),
    ] {
        let folder = tempdir().unwrap();
        let saved = serde_json::json!({
            "version": version, "origin": "text", "collection": title,
            "title": "Room", "level": 1, "text": room().to_string(),
        });
        fs::write(folder.path().join("continue.json"), saved.to_string()).unwrap();
        for _ in 0..2 {
            let (progress, _) = open(folder.path());
            let (collection, _) = progress.bookmark().unwrap().reopen().unwrap();
            assert_eq!(collection.origin, origin);
            progress.set_bookmark(Some(Bookmark::new(&collection, 0)));
        }
    }
}

#[test]
fn an_old_path_into_levels_follows_the_folder_even_from_windows() {
    let folder = tempdir().unwrap();
    let (mine, elsewhere) = (
        folder.path().join("levels/a.sok"),
        "/flingoban/levels/b.sok",
    );
    fs::create_dir(folder.path().join("levels")).unwrap();
    fs::write(&mine, room().to_string()).unwrap();
    for old in [
        "/home/ann/flingoban/levels/a.sok",
        r"C:\flingoban\levels\a.sok",
    ] {
        let recent = serde_json::json!({"version": 2, "files": [old, elsewhere]});
        fs::write(folder.path().join("recent.json"), recent.to_string()).unwrap();
        let expected = [mine.canonicalize().unwrap(), elsewhere.into()];
        assert_eq!(open(folder.path()).0.recent_files(), expected);
    }
}

#[test]
fn version_2_keeps_the_order_of_drafts_and_every_kind_of_pending_addition() {
    let (folder, id) = (tempdir().unwrap(), room().id());
    let run = r#"{"mode":"arcade","seed":5,"day":"2027-01-30","boards":3,"points":775,"millis":1}"#;
    let award = r#"{"solved_on":null,"watched":false,"perfect":true,"best_millis":7}"#;
    let logs = r#"{"fling":{"finished":[[3,7,2]]},"sokoban":{"finished":[]}}"#;
    let drafts = r#""board":"c","window":1,"earlier":[{"board":"a"},{"board":"b"}]"#;
    for (name, fields) in [
        (
            "pending/a",
            format!(r#""addition":{{"run":{{"runs":[{run}]}}}}"#),
        ),
        (
            "pending/b",
            format!(r#""addition":{{"award":["{id}",{award}]}}"#),
        ),
        ("pending/c", format!(r#""addition":{{"endless":{logs}}}"#)),
        (&format!("drafts/{id}"), drafts.to_owned()),
    ] {
        let path = folder.path().join(name).with_extension("json");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, format!(r#"{{"version":2,{fields}}}"#)).unwrap();
    }
    let (progress, _) = open(folder.path());
    assert_eq!(progress.best_score(TimedMode::Arcade).unwrap(), "775");
    assert_eq!(progress.award(id).best_millis, Some(7));
    assert_eq!(progress.endless(GameKind::Fling).wins().count(), 1);
    assert_eq!(progress.drafts(id), ["a", "b", "c"]);
}

/// What every fixture holds from version 2 on.
pub fn assert_has_lines_and_views(folder: &TempDir) {
    assert_opens_whole(folder);
    let (progress, _) = open(folder.path());
    let hall = Level::drawn("#########|#@ $  . #|#       #|#########");
    let game = progress.game(&hall).unwrap();
    let lines = game.timeline().tree.lines().iter();
    let facts = lines.map(|it| {
        (
            it.name.as_deref(),
            it.moves.len(),
            it.own,
            it.winnable,
            it.lost,
        )
    });
    assert_eq!(
        Vec::from_iter(facts),
        [
            (Some("Straight on"), 3, 3, None, None),
            (None, 9, 2, Some(8), Some(9))
        ]
    );
    assert_eq!(undo_steps(game), ["", "r", ">rRR"]);
    let pulls = progress.game(&Reverse::new(&hall)).unwrap();
    assert_eq!(undo_steps(pulls), ["[]", "[rrrr]", ">[rrrr]L", "[rrrr]Ld"]);
    let turned = Orientation::default().mirrored().rotated();
    assert_eq!(progress.orientation(hall.id()), turned);
}

pub fn assert_has_stars_streaks_and_runs(folder: &TempDir) {
    let now = Instant::now();
    let (progress, notices) = open(folder.path());
    let (board, day) = (Board::drawn("O.O.O"), Day::from_number(20270131).unwrap());
    assert_eq!(progress.stars(&board.into(), None), Stars::Perfect);
    let award = progress.award(board.id());
    assert_eq!(
        (award.solved_on, award.best_millis),
        (Some(day), Some(4200))
    );
    let clock = BoardClock::new(progress.clock(board.id()), 1);
    assert_eq!(clock.time(now), Some(Duration::from_secs(9)));

    assert_eq!(progress.daily(GameKind::Fling).streak(day), 2);
    let late = progress.daily(GameKind::Sokoban).result(day.plus(-2));
    assert_eq!(late.unwrap().summary(true), "★★☆ par +4");
    let endless = progress.endless(GameKind::Fling);
    assert_eq!(
        (Vec::from_iter(endless.wins()), endless.follows()),
        (vec![4], true)
    );

    let bests = TimedMode::ALL.map(|mode| progress.best_score(mode).unwrap());
    assert_eq!(bests, ["775", "3:07"]);
    let run = progress.unfinished_run(TimedMode::Arcade).unwrap().run;
    assert_eq!((run.time_left(now).as_secs(), run.hints_left()), (60, 2));
    assert_eq!(notices.try_recv().ok(), None);
}

#[test]
fn version_1_keeps_help_with_the_attempts_that_had_it() {
    let folder = tempdir().unwrap();
    let events = "u|restart|u,r|restart|d|restart";
    write_game(
        &folder,
        &format!(
            r#""version":1,"events":"{events}","done":4,"assisted":false,"assisted_before":2"#
        ),
    );
    let steps = undo_steps(open(folder.path()).0.game(&room()).unwrap());
    assert_eq!(steps, ["+", "u+", "", ">ur", "", "d", ""]);

    write_game(
        &folder,
        r#""version":1,"events":"","done":0,"assisted":true"#,
    );
    assert_eq!(
        undo_steps(open(folder.path()).0.game(&room()).unwrap()),
        [">+"]
    );
}

#[test]
fn any_tree_comes_back_as_it_was() {
    let (folder, mut dice) = (tempdir().unwrap(), Dice::new(3));
    let (mut game, (progress, _)) = (History::new(room()), open(folder.path()));
    for _ in 0..8 {
        for _ in 0..100 {
            let ways = [(); 2].map(|()| crate::grid::Direction::ALL[dice.below(4)]);
            match dice.below(20) {
                0 => _ = game.restart(),
                1 => game.mark_assisted(),
                2 => game.rename_line(dice.below(9), Some("\"Näme\"".into())),
                3..8 => _ = game.undo(),
                kind => _ = game.play_all(&ways[kind % 2..]),
            }
        }
        while game.is_won() && game.undo() {}
        progress.save_game(&game);
        progress.flush();
        assert_eq!(
            open(folder.path()).0.game(&room()).unwrap().timeline(),
            game.timeline()
        );
    }
}

#[test]
fn a_game_that_does_not_fit_its_level_is_set_aside() {
    let game = |line: &str, done: usize| {
        format!(
            r#""version":2,"lines":[{{"number":1,"visited":1,{line}}}],"attempt":0,"done":{done},
            "attempts":[{{"line":1,"restarted_at":0}}],"retraced":false,"last_win":0"#
        )
    };
    for (fields, fits) in [
        (game(r#""shared":0,"moves":"|u","own":1"#, 1), true),
        // Only the player's place is wrong, so the game is at its start.
        (game(r#""shared":0,"moves":"|u","own":1"#, 2), true),
        (game(r#""shared":0,"moves":"|?","own":1"#, 1), false),
        (game(r#""shared":0,"moves":"|u","own":2"#, 1), false),
        (game(r#""shared":0,"moves":"|l","own":1"#, 0), false),
        (game(r#""shared":1,"moves":"|u","own":1"#, 1), false),
        (game(r#""shared":0,"moves":"","own":0"#, 0), false),
        (
            r#""version":1,"events":"l","done":0,"assisted":false"#.into(),
            false,
        ),
        (r#""version":1,"events":"u","assisted":false"#.into(), false),
    ] {
        let folder = tempdir().unwrap();
        let path = write_game(&folder, &fields);
        assert_eq!(
            open(folder.path()).0.game(&room()).is_some(),
            fits,
            "{fields}"
        );
        assert_eq!(path.with_extension("damaged-1").exists(), !fits, "{fields}");
    }
}

#[test]
fn an_illegal_line_does_not_take_the_others_with_it() {
    let folder = tempdir().unwrap();
    let line = |number, moves| {
        format!(r#"{{"number":{number},"shared":0,"moves":"{moves}","own":1,"visited":1}}"#)
    };
    let place = r#""attempts":[],"attempt":0,"done":0,"retraced":false,"last_win":0"#;
    let (wall, floor) = (line(1, "|l"), line(2, "|u"));
    let fields = format!(r#""version":3,"lines":[{wall},{floor}],{place}"#);
    let path = write_game(&folder, &fields);
    for _ in 0..2 {
        let game = open(folder.path()).0.game(&room()).unwrap();
        assert_eq!(game.summaries().len(), 1);
        assert!(path.with_extension("damaged-1").exists());
    }
}

#[test]
fn a_won_level_opens_afresh_with_its_lines() {
    let folder = tempdir().unwrap();
    open(folder.path())
        .0
        .save_game(&history(room(), &["u", "restart", "rr"], 0));
    let (progress, _) = open(folder.path());
    let game = progress.game(&room()).unwrap();
    assert!(!progress.is_under_way(room().id()) && !game.has_retraced());
    assert_eq!(
        (game.summaries().len(), undo_steps(game)),
        (2, vec![">".into()])
    );
}

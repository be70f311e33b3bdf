use std::fs;

use serde_json::json;

use crate::{BOARDS, CORRIDOR, Home, NO_PLAYER};

#[test]
fn records_follow_the_board_through_import_and_export() {
    let (first, second) = (Home::new(), Home::new());
    let solved = format!(
        "{CORRIDOR}\nRlrR\n\nSolution (assisted)\nRR\n\n{BOARDS}Solution: 1 1 R,1 4 L,1 3 R\n"
    );
    assert_eq!(first.run(&["import", "-"], &solved).status, 0);

    let exported = first.run(
        &["export", "-"],
        &format!("{NO_PLAYER}\nHall\n6#|#@$-.#|6#\n\n{BOARDS}"),
    );
    assert!(exported.stdout.contains(&format!(
        "Hall\n\n{CORRIDOR}\nSolution\nRlrR\n\nSolution (assisted)\nRR\n"
    )));
    second.run(&["import", "-"], &exported.stdout);
    let (status, lines) = second.json(&["list", "-"], &exported.stdout);
    let hall = json!({
        "level": 2, "title": "Hall", "game": "sokoban", "width": 6, "height": 3, "pieces": 1,
        "solved": true, "best_moves": 4, "best_pushes": 2, "assisted": false, "author": null, "par": null,
        "by_moves": {"moves": 4, "pushes": 2}, "by_pushes": {"moves": 4, "pushes": 2},
        "collection": "standard input",
    });
    assert_eq!((status, &lines[1]), (0, &hall));
    assert_eq!(
        (&lines[2]["solved"], &lines[3]["best_moves"]),
        (&json!(false), &json!(3))
    );
}

#[test]
fn the_packs_are_listed_by_names_that_open_them() {
    let home = Home::new();
    let (_, packs) = home.json(&["list"], "");
    let name = packs[0]["name"].as_str().unwrap();
    let solved = home.run(&["solve", name, "--level", "1", "--format", "sok"], "");
    home.run(&["import", "-"], &solved.stdout);
    assert_eq!(home.json(&["list"], "").1[0]["solved"], 1);
    for pack in &packs {
        let (_, levels) = home.json(&["list", pack["name"].as_str().unwrap()], "");
        assert_eq!(pack["levels"], levels.len());
        assert!(levels.iter().all(|level| level["game"] == pack["game"]));
    }
}

#[test]
fn the_table_shows_the_header_and_keeps_its_columns() {
    let file = format!("Title: Set\nAuthor: Ann\nShare it.\n\n倉庫\n{CORRIDOR}\nHall\n{NO_PLAYER}");
    let expected = "Set, by Ann\n\nShare it.\n\n\
                    1  倉庫   6 × 3   1 box\n\
                    2  Hall  broken: standard input: line 11: there is no player\n";
    assert_eq!(Home::new().run(&["list", "-"], &file).stdout, expected);
}

#[test]
fn list_gives_the_lengths_of_real_solutions() {
    let (home, room) = (Home::new(), "8#|#6-#|#@-$-.-#|#6-#|#6-#|8#\n");
    let solutions = "\nSolution\nurrDldRRdrU\n\nSolution\n12(ud)rRR\n";
    home.run(&["import", "-"], &format!("{room}{solutions}"));
    let line = &home.json(&["list", "-"], room).1[0];
    assert_eq!(line["by_moves"], json!({"moves": 11, "pushes": 4}));
    assert_eq!(line["by_pushes"], json!({"moves": 27, "pushes": 2}));
    let text = home.run(&["list", "-"], room).stdout;
    assert!(text.contains("solved: 11 moves, 4 pushes; or 27 moves, 2 pushes"));
}

#[test]
fn a_watched_solution_solves_nothing_through_export_and_import() {
    let mut file = format!("{CORRIDOR}\nSolution (assisted) (watched)\nRR\n");
    for _ in 0..2 {
        let home = Home::new();
        home.run(&["import", "-"], &file);
        // The level's own file may hold the very solution that was watched.
        let published = format!("{CORRIDOR}\nSolution\nRR\n");
        file = home.run(&["export", "-"], &published).stdout;
        home.run(&["import", "-"], &file);
        let line = &home.json(&["list", "-"], CORRIDOR).1[0];
        assert_eq!(
            (&line["solved"], &line["best_moves"]),
            (&json!(false), &json!(2))
        );
        assert_eq!(home.json(&["stats"], "").1[1]["solved"], 0);
        let text = home.run(&["list", "-"], CORRIDOR).stdout;
        assert!(text.contains("watched: 2 moves"), "{text}");
    }
}

#[test]
fn merge_says_what_it_took_and_what_it_had_to_leave() {
    let (home, other) = (Home::new(), Home::new());
    other.run(&["import", "-"], &format!("{CORRIDOR}\nRR\n"));
    let merge = |folder: &str| {
        let folder = other.0.path().join(folder);
        let ran = home.run(&["merge", folder.to_str().unwrap()], "");
        (ran.status, ran.stderr)
    };
    assert_eq!(merge("data/flingoban"), (0, "Took in 1 record\n".into()));
    assert_eq!(home.json(&["list", "-"], CORRIDOR).1[0]["solved"], true);
    assert_eq!(
        merge("data/flingoban"),
        (0, "Nothing there is new\n".into())
    );
    other.write("data/flingoban/daily.json", "{");
    for (folder, status, cause) in [
        ("data/flingoban", 1, "daily.json: it is damaged"),
        ("data", 2, "holds no saved progress"),
        ("missing", 2, "cannot read the folder"),
    ] {
        let ran = merge(folder);
        assert!(ran.0 == status && ran.1.contains(cause), "{ran:?}");
    }
}

#[test]
fn an_import_that_cannot_be_saved_fails() {
    let home = Home::new();
    home.write("data", "a file where the folder should be");
    let ran = home.run(&["import", "-"], &format!("{CORRIDOR}\nRR\n"));
    assert_eq!(ran.status, 1);
    assert!(
        ran.stderr.contains("Cannot save progress"),
        "{}",
        ran.stderr
    );
}

#[test]
fn a_solution_that_only_equals_a_record_improves_nothing() {
    let home = Home::new();
    for (moves, improved) in [
        ("RlrR", true),
        ("RlrR", false),
        ("Solution (assisted)\nRlrR", false),
        ("Solution (assisted)\nRR", true),
    ] {
        let file = format!("{CORRIDOR}\n{moves}\n");
        let ran = home.run(&["import", "-", "--format", "json"], &file);
        assert!(ran.stdout.contains(&format!("\"improved\":{improved}")));
        assert_eq!(ran.stderr.contains("nothing improved"), !improved);
    }
}

#[test]
fn a_record_whose_moves_do_not_win_is_not_exported() {
    let home = Home::new();
    let file = format!("{CORRIDOR}\nRlrR\n\nSolution (assisted)\nRR\n");
    home.run(&["import", "-"], &file);
    for record in fs::read_dir(home.0.path().join("data/flingoban/records")).unwrap() {
        let path = record.unwrap().path();
        let damaged = fs::read_to_string(&path).unwrap().replace("RlrR", "Rlr");
        fs::write(path, damaged).unwrap();
    }
    let ran = home.run(&["export", "-"], CORRIDOR);
    assert_eq!(ran.status, 1);
    let only_the_win = format!("{CORRIDOR}\nSolution (assisted)\nRR\n\n");
    assert!(ran.stdout.ends_with(&only_the_win), "{}", ran.stdout);
    assert!(ran.stderr.contains("level 1: left out 1 saved solution"));
}

#[test]
fn optimize_takes_the_record_when_it_is_given_nothing_else() {
    let home = Home::new();
    let moves = |file: &str| home.json(&["optimize", "-"], file).1[0]["solution"].clone();
    assert_eq!(moves(CORRIDOR), json!(null));
    home.run(&["import", "-"], &format!("{CORRIDOR}\nRlrR\n"));
    assert_eq!(moves(CORRIDOR), "RR");
}

#[test]
fn snapshots_are_exported_when_asked_for_and_read_back_the_same() {
    let home = Home::new();
    let lines = "Snapshot (assisted) \"One push\"\nRl\n\nSnapshot (assisted)\n[rr]L\n";
    let fling = "Snapshot \"Left first\"\nSnapshot (assisted): 1 1 R\n";
    let file = format!("{CORRIDOR}\n{lines}\nSolution\nRR\n\n{BOARDS}{fling}");
    assert!(
        !home
            .run(&["export", "-"], &file)
            .stdout
            .contains("Snapshot")
    );
    let export = |file: &str| home.run(&["export", "-", "--snapshots"], file);
    let ran = export(&file);
    assert!(
        ran.stdout.contains(lines) && ran.stdout.contains(fling),
        "{}",
        ran.stdout
    );
    assert!(ran.stderr.contains("3 snapshots"), "{}", ran.stderr);
    assert_eq!(export(&ran.stdout).stdout, ran.stdout);
}

#[test]
fn a_named_line_that_wins_is_exported_with_its_name() {
    let board = BOARDS.split_inclusive("\n\n").next().unwrap();
    let flings = "4 6 L,1 2 D";
    for (level, win, steps, written) in [
        (CORRIDOR, "RR", "|r|r", "\nSolution \"Mine\"\nRR\n"),
        (
            board,
            flings,
            "|4 6 L|1 2 D",
            "Solution \"Mine\"\nSolution: 4 6 L,1 2 D\n",
        ),
    ] {
        let home = Home::new();
        home.run(&["import", "-"], &format!("{level}Solution: {win}\n"));
        let data = home.0.path().join("data/flingoban");
        let record = fs::read_dir(data.join("records")).unwrap().next().unwrap();
        let line = json!({
            "number": 1, "name": "Mine", "shared": 0, "moves": steps, "own": 2, "visited": 1,
        });
        let game = json!({
            "version": 3, "lines": [line], "attempts": [], "attempt": 0, "done": 0,
            "retraced": false, "last_win": 1,
        });
        fs::create_dir(data.join("games")).unwrap();
        let path = data.join("games").join(record.unwrap().file_name());
        fs::write(path, game.to_string()).unwrap();

        let export = |file: &str| home.run(&["export", "-", "--snapshots"], file).stdout;
        let text = export(level);
        assert!(text.contains(written), "{text}");
        assert_eq!(text.matches(win).count(), 1, "{text}");
        assert_eq!(export(&text), text);
        let headed = export(&format!("{level}\nBest solution\n{win}\n"));
        assert!(
            headed.contains("Best solution\n") && headed.contains(written),
            "{headed}"
        );
    }
}

use serde_json::json;

use crate::{CORNERED, CORRIDOR, Home};

fn run(line: &str, stdin: &str) -> crate::Ran {
    Home::new().run(&Vec::from_iter(line.split(' ')), stdin)
}

#[test]
fn the_heading_is_a_command_that_makes_the_same_file_on_any_number_of_threads() {
    for game in ["fling", "sokoban"] {
        let file = run(
            &format!("generate {game} --count 5 --difficulty 2 --threads 1"),
            "",
        )
        .stdout;
        let heading = file.lines().next().unwrap();
        let command = heading.strip_prefix(":: flingoban ").unwrap();
        assert_eq!(run(&format!("{command} --threads 3"), "").stdout, file);
        let (status, solved) = Home::new().json(&["solve", "-"], &file);
        assert_eq!((status, solved.len()), (0, 5));
    }
}

#[test]
fn a_levels_own_seed_makes_it_again() {
    let home = Home::new();
    let (_, levels) = home.json(
        &["generate", "fling", "--difficulty", "1", "--count", "60"],
        "",
    );
    let last = &levels[59];
    // Some seeds were passed over, for giving an earlier board turned round.
    assert!(last["seed"].as_u64().unwrap() > 60);
    let seed = last["seed"].to_string();
    let (_, alone) = home.json(
        &["generate", "fling", "--difficulty", "1", "--seed", &seed],
        "",
    );
    assert_eq!(alone[0]["board"], last["board"]);
}

#[test]
fn the_judge_gets_bare_boards_of_seven_rows_of_eight() {
    let boards = run("generate fling --count 2 --format judge", "").stdout;
    let board = "XXXXXXXX\n".repeat(7);
    assert_eq!(boards.replace('O', "X"), format!("{board}\n{board}"));
}

#[test]
fn what_cannot_be_generated_is_wrong_usage() {
    for (arguments, cause) in [
        ("fling --difficulty 11", "from 1 to 10"),
        ("fling --count 0", "--count"),
        ("fling --pack 8x8", "is for Sokoban"),
        ("sokoban --format judge", "is for Fling"),
        ("sokoban --pack campaign --seed 2", "cannot be used with"),
    ] {
        let ran = run(&format!("generate {arguments}"), "");
        assert_eq!((ran.status, ran.stdout.as_str()), (2, ""));
        assert!(ran.stderr.contains(cause), "{}", ran.stderr);
    }
}

#[test]
fn a_rating_gives_its_counts_or_says_why_not() {
    let (status, lines) = Home::new().json(&["rate", "-"], &[CORRIDOR, CORNERED].join("\n"));
    let expected = json!([
        {"level": 1, "title": "1", "status": "rated", "difficulty": 1, "score": 0, "pushes": 2,
         "box_changes": 0, "turns": 0, "retreats": 0, "evictions": 0, "traps": 0,
         "failure_rate": 0.203, "luck": 0.0, "open_blocks": 0, "boxes_on_goals": 0},
        {"level": 2, "title": "2", "status": "unrated", "reason": "it cannot be solved"},
    ]);
    assert_eq!((status, json!(lines)), (1, expected));
}

#[test]
fn rating_stops_at_its_limits_and_says_which() {
    for pack in ["sokoban-campaign", "fling-campaign"] {
        let last = if pack == "fling-campaign" {
            "280"
        } else {
            "100"
        };
        for (limit, cause) in [(["--time", "1e-9"], "time"), (["--memory", "1"], "memory")] {
            let arguments = ["rate", pack, "--level", last, limit[0], limit[1]];
            let (status, lines) = Home::new().json(&arguments, "");
            let reason = format!("the {cause} ran out before every position was mapped");
            assert_eq!((status, &lines[0]["reason"]), (1, &reason.into()), "{pack}");
        }
    }
}

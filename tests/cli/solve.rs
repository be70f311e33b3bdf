use std::process::Stdio;

use serde_json::json;

use crate::{BOARDS, CORNERED, CORRIDOR, Home, NO_PLAYER};

#[test]
fn the_judges_sample_gives_its_output() {
    let ran = Home::new().run(&["solve", "-", "--format", "judge"], BOARDS);
    assert_eq!(
        ran.stdout,
        "CASE #1:\n4 6 L\n1 2 D\n\nCASE #2:\n1 1 R\n1 4 L\n1 3 R\n"
    );
    assert_eq!(ran.status, 0);
}

#[test]
fn the_judge_is_told_of_a_board_with_no_solution() {
    let board = format!("OOXXXXXX\n{}", "XXXXXXXX\n".repeat(6));
    let ran = Home::new().run(&["solve", "-", "--format", "judge"], &board);
    assert_eq!(
        (ran.status, ran.stdout.as_str()),
        (1, "CASE #1:\nNO SOLUTION\n")
    );
}

#[test]
fn each_level_has_one_line_with_its_status() {
    let file = [CORRIDOR, CORNERED, NO_PLAYER].join("\n");
    let (status, mut lines) = Home::new().json(&["solve", "-", "--optimal", "pushes"], &file);
    for line in &mut lines[..2] {
        assert!(line.as_object_mut().unwrap().remove("ms").unwrap().is_u64());
    }
    let expected = json!([
        {"level": 1, "title": "1", "status": "solved", "solution": "RR", "moves": 2, "pushes": 2, "optimal": true},
        {"level": 2, "title": "2", "status": "unsolvable"},
        {"level": 3, "title": "3", "error": "standard input: line 9: there is no player"},
    ]);
    assert_eq!((status, json!(lines)), (1, expected));
}

#[test]
fn several_threads_keep_the_order() {
    let corridor = |length| format!("{0}#|#@${length}-.#|{0}#\n\n", length + 5);
    let file: String = (1..=40).rev().map(corridor).collect();
    let (status, lines) =
        Home::new().json(&["solve", "-", "--threads", "4", "--level", "2-40"], &file);
    let pushes: Vec<_> = lines
        .iter()
        .map(|line| line["pushes"].as_u64().unwrap())
        .collect();
    assert_eq!((status, pushes), (0, (2..=40).rev().collect()));
}

#[test]
fn solutions_written_as_sok_verify() {
    let home = Home::new();
    let solved = home.run(
        &["solve", "-", "--format", "sok"],
        &format!("{CORRIDOR}\n{BOARDS}"),
    );
    let (status, lines) = home.json(&["verify", "-"], &solved.stdout);
    assert_eq!((status, lines.len()), (0, 3));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let home = Home::new();
    home.write("many", &format!("{CORRIDOR}\n").repeat(5000));
    for command in ["solve", "list", "export"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = home
            .command(&[command, "many"])
            .stdout(writer)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), output.stderr),
            (Some(0), Vec::new()),
            "{command}"
        );
    }
}

#[test]
fn optimize_shortens_the_moves_given_or_those_in_the_file() {
    let home = Home::new();
    let given = home.json(&["optimize", "-", "--moves", "rlrlrr"], CORRIDOR);
    let in_file = home.json(
        &["optimize", "-", "--for", "pushes"],
        &format!("{CORRIDOR}\nRlrR\n"),
    );
    for (status, lines) in [given, in_file] {
        assert_eq!(
            (status, &lines[0]["solution"], &lines[0]["optimal"]),
            (0, &json!("RR"), &json!(true))
        );
    }
    let (status, lines) = home.json(&["optimize", "-", "--moves", "ru"], CORRIDOR);
    assert_eq!(
        (status, &lines[0]["reason"]),
        (1, &json!("move 2 is illegal: a wall is in the way"))
    );
}

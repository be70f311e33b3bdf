use serde_json::{Value, json};

use crate::{BOARDS, CORNERED, CORRIDOR, Home};

const ROOM: &str = "#######\n#     #\n#     #\n#@$ . #\n#     #\n#######\n";

/// The hint's fields, without the level's number and title.
fn hint(file: &str, moves: &str) -> Value {
    let (status, mut lines) =
        Home::new().json(&["hint", "-", "--level", "1", "--moves", moves], file);
    assert_eq!((status, lines.len()), (0, 1));
    let fields = lines[0].as_object_mut().unwrap();
    fields.retain(|key, _| key != "level" && key != "title");
    lines.remove(0)
}

#[test]
fn each_verdict_has_its_fields() {
    assert_eq!(
        hint(BOARDS, ""),
        json!({"status": "solvable", "solution": "4 6 L,1 2 D", "next": "4 6 L", "optimal": true,
               "purpose": "line_up", "purpose_squares": [[1, 2]],
               "clue": {"kind": "square", "squares": [[4, 2], [1, 2]], "certain": true,
                        "message": "That ball is the hard one: no other is in its row or column. Every win gives it a partner on the outlined square.", "piece": [1, 2]},
               "message": "This can still be won, in 2 flings. Fling that ball to line it up with the starred ball."})
    );
    assert_eq!(
        hint(CORRIDOR, "rr"),
        json!({"status": "won", "message": "This level is already won."})
    );
    assert_eq!(
        hint(ROOM, "urDl"),
        json!({"status": "dead", "keep": 2, "keep_exact": true, "squares": [[4, 2]],
               "cause": "dead_square", "alone": true, "area": [], "line": "ldRR", "needed": null,
               "reason": "that box cannot reach any goal",
               "message": "Push 1 lost it: that box cannot reach any goal."})
    );
    assert_eq!(hint(CORNERED, "r")["keep"], Value::Null);
}

#[test]
fn a_solution_in_the_file_is_the_plan_unless_a_better_is_quick_to_prove() {
    let file = format!("{ROOM}\nSolution\ndrUluRRurD\n");
    let hurried = ["hint", "-", "--time", "1e-9", "--format", "json"];
    assert!(
        Home::new()
            .run(&hurried, &file)
            .stdout
            .contains("drUluRRurD")
    );
    // The search for a better one is brief, so a busy machine may need another try.
    assert!((0..20).any(|_| hint(&file, "")["solution"] == "RR"));
}

#[test]
fn an_illegal_move_is_named() {
    let ran = Home::new().run(&["hint", "-", "--moves", "ru"], CORRIDOR);
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(ran.stderr.contains("move 2 is illegal"), "{}", ran.stderr);
}

#[test]
fn a_lost_fling_board_has_its_best_play() {
    let lost = hint(BOARDS, "4 1 R");
    assert_eq!(
        (&lost["keep"], &lost["fewest_left"]),
        (&json!(0), &json!(2))
    );
    assert_eq!(
        (&lost["cause"], &lost["line"]),
        (&json!("no_fling"), &json!(""))
    );
}

#[test]
fn a_review_adds_up_the_waste_and_names_a_losing_move() {
    let review = |moves| {
        Home::new()
            .json(&["review", "-", "--moves", moves], ROOM)
            .1
            .remove(0)
    };
    let won = review("drUluRRurD");
    assert_eq!((&won["pushes"], &won["fewest"]), (&json!(4), &json!(2)));
    let moment = &won["moments"][0];
    assert_eq!((&moment["move"], &moment["wasted"]), (&json!(3), &json!(2)));

    let moment = &review("urDl")["moments"][0];
    assert_eq!(
        (&moment["move"], &moment["lost"]),
        (&json!(3), &json!(true))
    );

    // With no time to search, the loss is seen but not its first move, and a live game gets no verdict.
    let hurried = |moves| {
        let arguments = ["review", "-", "--time", "1e-9", "--moves", moves];
        Home::new().json(
            &arguments,
            "#########\n#       #\n# $  $  #\n#@$  ...#\n#       #\n#########\n",
        )
    };
    let (status, lost) = hurried("RU");
    let moment = &lost[0]["moments"][0];
    assert_eq!((status, &lost[0]["status"]), (0, &json!("dead")));
    assert_eq!(
        (&moment["lost"], &moment["exact"]),
        (&json!(true), &json!(false))
    );
    let (status, undecided) = hurried("R");
    assert_eq!((status, &undecided[0]["status"]), (1, &json!("unknown")));

    let ran = Home::new().run(&["review", "-"], ROOM);
    assert!(
        ran.status == 1 && ran.stdout.contains("no record"),
        "{}",
        ran.stdout
    );
}

#[test]
fn a_review_takes_the_unaided_record_before_the_assisted_one_and_the_files() {
    let home = Home::new();
    let review = |file: &str| home.json(&["review", "-"], file).1.remove(0);
    assert!(review(ROOM)["error"].is_string());
    let (_, best) = home.json(&["solve", "-", "--optimal", "pushes"], ROOM);
    let (long, short) = ("drUluRRurD", best[0]["solution"].as_str().unwrap());
    let solved = format!("{ROOM}\nSolution\n{long}\n\nSolution (assisted)\n{short}\n");
    assert_eq!(review(&solved)["pushes"], 2);
    home.run(&["import", "-"], &solved);
    assert_eq!(review(&solved)["pushes"], 4);
}

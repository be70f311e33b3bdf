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
               "message": "This can still be won, in 2 flings."})
    );
    assert_eq!(
        hint(CORRIDOR, "rr"),
        json!({"status": "won", "message": "This level is already won."})
    );
    assert_eq!(
        hint(ROOM, "urDl"),
        json!({"status": "dead", "keep": 2, "keep_exact": true, "squares": [[4, 2]],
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

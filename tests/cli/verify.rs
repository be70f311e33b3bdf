use serde_json::json;

use crate::{BOARDS, CORRIDOR, Home};

#[test]
fn moves_are_taken_in_every_form() {
    for moves in ["RlrR", "rLRr", " r\t(l r)\n1R"] {
        let valid = json!({"level": 1, "title": "1", "valid": true, "moves": 4, "pushes": 2});
        assert_eq!(
            Home::new().json(&["verify", "-", "--moves", moves], CORRIDOR),
            (0, vec![valid])
        );
    }
    let flings = ["verify", "-", "--level", "1", "--moves", "4 6 l, 1 2 D"];
    assert_eq!(
        Home::new().run(&flings, BOARDS).stdout,
        "Level 1: valid, 2 flings\n"
    );
}

#[test]
fn a_failure_names_the_first_bad_move() {
    for (arguments, reason) in [
        (
            &["verify", "-", "--moves", "rur"][..],
            "move 2 is illegal: a wall is in the way",
        ),
        (
            &["verify", "-", "--moves", "r"],
            "the level is not won after 1 move",
        ),
        (&["verify", "-"], "the file has no solution for this level"),
    ] {
        let invalid = json!({"level": 1, "title": "1", "valid": false, "reason": reason});
        assert_eq!(Home::new().json(arguments, CORRIDOR), (1, vec![invalid]));
    }
}

#[test]
fn an_unfinished_game_beside_a_solution_is_no_failure() {
    let file = format!("{CORRIDOR}\nSnapshot\nR\n\nSolution\nRR\n");
    assert_eq!(Home::new().run(&["verify", "-"], &file).status, 0);
}

use serde_json::json;

use crate::{CORRIDOR, Home};

#[test]
fn the_files_solutions_stay_beside_the_players_own() {
    let home = Home::new();
    home.run(&["import", "-"], &format!("{CORRIDOR}\nRR\n"));
    let lists = "\nSolution (first try)\nRlrR\n; Date: 2009\n\nLater\nRlrlrR\n; Slower.\n";
    let exported = home.run(&["export", "-"], &format!("{CORRIDOR}{lists}"));
    let text = exported.stdout;
    assert!(
        text.ends_with(&format!("{lists}\nSolution\nRR\n\n")),
        "{text}"
    );
    assert_eq!(home.run(&["export", "-"], &text).stdout, text);
}

#[test]
fn a_files_solution_does_not_make_an_assisted_win_unaided() {
    for in_file in ["RR", "RlrR"] {
        let (first, second) = (Home::new(), Home::new());
        let helped = format!("{CORRIDOR}\nSolution (assisted)\nRR\n");
        first.run(&["import", "-"], &helped);
        let exported = first.run(&["export", "-"], &format!("{CORRIDOR}\n{in_file}\n"));
        assert!(exported.stdout.contains(in_file));
        second.run(&["import", "-"], &exported.stdout);
        let (_, levels) = second.json(&["list", "-"], CORRIDOR);
        assert_eq!(levels[0]["assisted"], json!(true));
    }
}

//! `stats`.

use serde_json::json;

use crate::{CORRIDOR, Home};

#[test]
fn stats_has_a_line_for_each_game_and_counts_imported_wins() {
    let home = Home::new();
    let solved = || {
        let (status, lines) = home.json(&["stats"], "");
        assert_eq!(status, 0);
        json!(Vec::from_iter(
            lines.iter().map(|it| [&it["game"], &it["solved"]])
        ))
    };
    assert_eq!(solved(), json!([["fling", 0], ["sokoban", 0]]));

    home.write("won.sok", &format!("{CORRIDOR}Solution\nRR\n"));
    assert_eq!(home.run(&["import", "won.sok"], "").status, 0);
    assert_eq!(solved(), json!([["fling", 0], ["sokoban", 1]]));
    let text = home.run(&["stats"], "").stdout;
    assert!(
        text.starts_with(
            "Fling: 0 solved, 0 with no hint; campaign 0/280, 0/840 stars\nSokoban: 1 solved"
        ),
        "{text}"
    );
}

//! A folder's levels, as a script sees them.

use super::{CORRIDOR, Home};

#[test]
fn a_folder_is_numbered_straight_through_and_each_level_names_its_set() {
    let home = Home::new();
    home.write("hall01_0001.sok", CORRIDOR);
    home.write("hall02_0001.sok", CORRIDOR);
    home.write(
        "trees.sok",
        &format!("Collection: Trees\n\n{CORRIDOR}\n{CORRIDOR}"),
    );
    let listed = |path| {
        let (_, lines) = home.json(&["list", path], "");
        Vec::from_iter(
            lines
                .iter()
                .map(|it| format!("{} {}", it["level"], it["collection"].as_str().unwrap())),
        )
    };
    assert_eq!(listed("."), ["1 Hall I", "2 Hall II", "3 Trees", "4 Trees"]);
    assert_eq!(listed("trees.sok"), ["1 Trees", "2 Trees"]);
}

//! Levels and moves as they are mailed, posted and copied. In these texts `|` stands for a new
//! line, `¦` for a bar, `@C` for a board and `@R` for its rows with no last line ending.

use super::*;
use crate::fling::Board;

fn spelled_out(text: &str) -> String {
    let text = text.replace("@R", CORRIDOR.trim_end()).replace('|', "\n");
    text.replace("@C\n", CORRIDOR).replace('¦', "|")
}

/// Each level's title, author and number of solutions.
fn facts(text: &str) -> String {
    let facts = |entry: &Entry| {
        let level = entry.level().unwrap_or_else(|why| panic!("{why}\n{text}"));
        let solutions = with_level!(level, |it| entry.solutions(it).count());
        let author = entry.author.as_deref().unwrap_or("-");
        format!("{} {author} {solutions}", entry.title)
    };
    Vec::from_iter(read(text).entries.iter().map(facts)).join(", ")
}

#[track_caller]
fn assert_facts(expected: &str, texts: &[&str]) {
    for text in texts {
        assert_eq!(facts(&spelled_out(text)), expected, "{text}");
    }
}

/// The same two levels, with their keys in each place and spelling.
const PAIRS: [&str; 23] = [
    "Title=Oak|Author=Ann|@C|Solution=R||Title=Elm|Author=Bob|@C|Solution=R",
    "- name: \"Oak\"|  author: 'Ann'|@C|  solution: \"R\"||name = \"Elm\"|author = \"Bob\"|@C|solution = 'R'",
    "Oak|@C|*Author: Ann*|Solution: **R**||Elm|@C|**Author: Bob**|**Solution: R**",
    "Oak|@C|Author: Ann|My best solution: R||Elm|@C|Author: Bob|Here is my solution: R",
    "@C|Title: Oak|Author: Ann|Solution|R||@C|Title: Elm|Author: Bob|Solution|R",
    "@C|Name: Oak|Author: Ann|Solution (Moves: 1, Pushs: 1): R||@C|Name: Elm|Author: Bob|Moves: R",
    "Name: Oak|Author: Ann|Solution: R|@C||Name: Elm|Author: Bob|Solution: R|@C|",
    "Name: Oak|Author: Ann|Solution: R|@C|Name: Elm|Author: Bob|Solution: R|@C|",
    "Author: Ann|Title: Oak||@C||LURD: R||Author: Bob|Title: Elm||@C||Best solution 1/1: R",
    "Title: Oak|Author: Ann|Solution(pushes 1, moves 1):|R|@C||Title: Elm|Author: Bob|Solution:|R|@C|",
    "Title: Oak|Author: Ann||Solution|R||@C||Title: Elm|Author: Bob||Solution|R||@C|",
    "Level: Oak ¦ R|Author: Ann||@C|||Level: Elm ¦ r, l|Author: Bob||@C|",
    "Level: 1|Name: Oak|Author: Ann|@C|Solution: R||Level: 2|Name: Elm|Author: Bob|@C|Solution = R",
    "Oak|Author: Ann||@C||Solution|R||Elm|Author: Bob||@C||Solution|R",
    "Oak||Author: Ann|@C|Solution: R (1 move)||Elm||Author: Bob|@C|Solution: R.",
    "Author: Ann|Oak|@C|R||Author: Bob|Elm|@C|R",
    "Copyright: Ann, 2004||Oak|@C|Solution (at 10:22): R||Elm|@C|Copyright: Bob|R",
    "[u]Oak[/u]|[font=Courier New]@R[/font]|Author: Ann|R||Elm|@C|Author: Bob|R",
    "Oak|Author: Ann|Solution|R|@C||Elm|Author: Bob|Solution|R|@C|",
    "; Copyright: (c) 2004 by Ann. All rights reserved.||Oak|@C|Solution (1/1) R||Elm|@C|Author: Bob|R",
    "# Trees||## Oak||A small room.||**Author:** Ann||```text|@C|```||### Solution||R||\
     ## Elm|- **Author**: Bob|```|@C|```|Solution: `R`||## Licence||Free.",
    "[b]Oak[/b]|[code]@R[/code]|Author: Ann|Solution: R||[B]Elm[/B] [CODE=text]@R[/CODE]|Author: Bob|R",
    "<!DOCTYPE html>|<h2>Oak</h2><pre class=\"a\"><code>@R</code></pre><p>Author: Ann<br>Solution: R</p>|\
     <h2>Elm</h2>|<pre>|&#35;####|#@$.#|#####|</pre>|<p>Author:&nbsp;Bob</p><p>Solution: R</p>",
];

#[test]
fn keys_hold_above_and_below_a_board_and_within_any_quoting() {
    for pair in PAIRS {
        for mark in ["", "> ", ">", ">> ", " > > "] {
            let lines = spelled_out(pair)
                .lines()
                .map(|it| format!("{mark}{it}\r\n"))
                .collect();
            let text: String = lines;
            assert_eq!(facts(&text), "Oak Ann 1, Elm Bob 1", "{text}");
        }
    }
}

#[test]
fn what_stands_above_a_lone_board_is_its_own() {
    assert_facts(
        "Oak Ann 1",
        &[
            "Title: Oak|Author: Ann|Solution(pushes 1, moves 1):|R|@C|",
            "Solution|R|Title: Oak|Author: Ann||@C|",
            "Title: Oak||Solution: R||@C|Author: Ann",
            "Oak|Author: Ann|Solution: R|@C|",
            "Title: Trees|Author: Ann||Oak||@C|R",
            "Thanks!||On Monday, Ann wrote:|> Oak|> #####|> #@$.#|> #####|> Author: Ann|Solution: R",
            r######"{"copyright": "© 2004 Ann", "all": [{"name": "Oak", "solution": "R", "rows": ["#####", "#@$.#", "#####"]}]}"######,
        ],
    );
    assert_facts("Bay - 0, A - 0", &["## Bay|@C||## A|@C|"]);
    assert_facts("1 Ann 0, 2 Bob 0", &["Author: Ann|@C||Author: Bob|@C|"]);
}

#[test]
fn a_string_of_several_lines_may_touch_its_rows() {
    for (open, close) in [
        ("const a = `", "`;"),
        ("a = \"\"\"", "\"\"\""),
        ("$a = '", "';"),
        ("let a = r#\"", "\"#;"),
        ("auto a = R\"(", ")\";"),
        ("```", "```"),
    ] {
        for between in ["\n\n", "\n", " "] {
            let text = [ROOM, CORRIDOR, BALLS].map(|it| [open, it.trim_end(), close].concat());
            let text = text.join(between);
            assert_eq!(boards(&text), [ROOM, CORRIDOR, BALLS], "{text}");
            assert_eq!(titles(&text), ["1", "2", "3"], "{text}");
        }
    }
    assert_facts("1 - 0, 2 - 0", &["a = \"\"\"|@C|\"\"\"||b = `|@C|`;"]);
    assert_facts(
        "Oak Ann 0, Elm Bob 0",
        &[
            "[|{ name: 'Oak', author: 'Ann', map: `@R` },|{ name: 'Elm', author: 'Bob', map: `@R` },|]",
            "{ map: `@R`, name: 'Oak', author: 'Ann' },|{ map: `@R`, name: 'Elm', author: 'Bob' }",
            "{|name: \"Oak\",|author: \"Ann\",|map: `|@R`,|},|{|name: \"Elm\",|author: \"Bob\",|map: `|@R`,|}",
        ],
    );
}

#[test]
fn the_mf8_forum_has_letters_of_its_own() {
    let text =
        "Hax\n[soko=6,3]\nHHHHHH\nHx$_*H\nHHHHHH\n[/soko]\n[soko=0,0]HHHHH\nHa$.H\nHHHHH[/soko]";
    assert_eq!(boards(text), ["######\n#+$ *#\n######\n", CORRIDOR]);
    assert_eq!(titles(text), ["Hax", "2"]);
}

#[test]
fn a_fault_within_wrapping_names_the_line_of_the_file() {
    let text = spelled_out("Oak [code]@R[/code][code]#####|#@$q.#|#####[/code]");
    assert!(boards(&text)[1].starts_with("line 4: 'q'"));
}

#[test]
fn a_note_that_only_looks_like_wrapping_is_left_alone() {
    let read = read("Oak\n@C\n> Hard!\n; Post it in [code] tags.\n");
    assert_eq!(read.entries[0].notes, "> Hard!\nPost it in [code] tags.");
    assert!(read.is_rewritable);
}

#[test]
fn pasted_moves_may_have_a_heading_and_wrapping() {
    let moves = Level::parse_moves("lurRR").ok();
    for text in [
        "l, u, r, R, R",
        "Solution (Moves: 5, Pushs: 2): lurRR",
        "Title: Oak|Solution(pushes 2, moves 5):|lur|RR|",
        "> lur|> RR",
        "[code]lurRR[/code]",
        "```|lurRR|```",
        "Here it is.||On Monday, Ann wrote:|>> Solution|>> lurRR||Bye",
    ] {
        assert_eq!(Level::read_moves(&spelled_out(text)).ok(), moves, "{text}");
    }
    for text in [
        "lu|x",
        "Solution|lurRR|lurxR",
        "Dear diary|dull",
        "@C|Solution: R",
    ] {
        assert!(Level::read_moves(&spelled_out(text)).is_err(), "{text}");
    }
    for text in ["Solution: 1 1 R, 1 3 R", "> Solution\n> 1 1 R\n> 1 3 R"] {
        assert_eq!(Board::read_moves(text).unwrap().len(), 2, "{text}");
    }
}

#[test]
fn a_reverse_line_that_wins_is_a_solution() {
    let level = Level::drawn("########|#@  $ .#|########");
    let solution = |text| level.read_win(text).map(|it| Level::write_moves(&it));
    assert_eq!(solution("[rrrr]LL").as_deref(), Some("rrRR"));
    assert_eq!(solution("[rrrr]LLl").as_deref(), Some("rrRR"));
    assert_eq!((solution("[rrrr]L"), solution("[]L")), (None, None));
}

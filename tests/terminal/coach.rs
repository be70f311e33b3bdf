//! The hint keys alone win both games, from wherever the player has got to.

use crate::pty::Pty;
use crate::{BALLS, DOWN, Home, RIGHT, UP};

const THREE_BOXES: &str = "########|#      #|#@$  . #|#  $ . #|#  $ . #|#      #|########";
/// More than any of these levels takes.
const MOST_HINTS: usize = 20;

/// Asks and accepts until the level is won, and returns how many of the hints were rewinds.
fn follow_hints(game: &mut Pty) -> usize {
    let offers = |game: &Pty| {
        let is_thinking = game.shows("when found");
        !is_thinking && (game.shows("Enter play ") || game.shows("Enter rewind "))
    };
    let mut rewinds = 0;
    for _ in 0..MOST_HINTS {
        game.send("h")
            .until("hint", |game| offers(game) || game.shows("already won"));
        if !offers(game) {
            return rewinds;
        }
        rewinds += usize::from(game.shows("Enter rewind "));
        game.send("\r")
            .until("answer to Enter", |game| !offers(game));
    }
    panic!("the hints went round in a circle");
}

#[test]
fn hints_win_from_the_start_after_a_detour_and_from_a_dead_position() {
    let detour = [RIGHT, DOWN, RIGHT, RIGHT, DOWN].concat();
    let dead = [DOWN, RIGHT, UP, RIGHT].concat();
    for (level, keys, rewinds) in [
        (THREE_BOXES, "", 0),
        (THREE_BOXES, &detour[..], 0),
        (THREE_BOXES, &dead, 1),
        (BALLS, "", 0),
        (BALLS, "\t\tAu", 0),
        (BALLS, "\t\tA", 1),
    ] {
        let home = Home::new(level);
        let mut game = home.play();
        assert_eq!(follow_hints(game.send(keys)), rewinds, "{keys:?}");
        game.send("q").ends_cleanly();
        assert!(home.is_solved());
    }
}

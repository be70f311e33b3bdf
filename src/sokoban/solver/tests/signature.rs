//! What one thread searches and finds on a few fixed levels. A change that is meant to leave the
//! search alone leaves this snapshot alone.

use std::fmt::Write;

use super::{set_up, unlimited};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Outcome};
use crate::sokoban::solver;
use crate::sokoban::solver::strategy::{self, Entrant, Progress};
use crate::sokoban::{Level, lurd};

/// One level of each size that the line-up tells apart, and one that cannot be solved.
const LEVELS: [(&str, &str); 4] = [
    (
        "tiny",
        "  #######|  #. $  #| ##  $  #|##  # ###|# . .  #|#   @$##|#  #.  #|#### $##|   #  #|   ####",
    ),
    (
        "cramped",
        "###########|#   #  .  #|# $ $ .#$ #|# .#$ .   #|#  . $#$. #|## $. @ $ #|#  .#$ .# #|#         #|###########",
    ),
    (
        "roomy",
        "#################|#    #     ##...#|# $$ # $ $ ##...#|#  $         ...#|## # #$ # ###   #|#  $ #  $   #   #|# $  ## # # #####|#  #      @  #|#     ##     #|##############",
    ),
    (
        "lost",
        "##########|#  #     #|# $  $$  #|#  #  $ ##|## ##$# ##|#....@.  #|##########",
    ),
];

/// Enough for each strategy to pass through all of its phases.
const MOST_STEPS: usize = 6000;

#[test]
fn the_search_is_the_same_as_ever() {
    let mut signature = String::new();
    for (name, picture) in LEVELS {
        let level = Level::drawn(picture);
        for aim in [Aim::Verdict, Aim::Quick, Aim::Advice] {
            let budget = unlimited(1);
            let found = match solver::search(&level, &level.start(), aim).run(&budget) {
                Outcome::Solved(solution) => {
                    lurd::write(&level.replay(&mut level.start(), &solution.moves).unwrap())
                }
                outcome => format!("{outcome:?}"),
            };
            let positions = budget.positions();
            writeln!(signature, "{name}, {aim:?}: {positions} positions, {found}").unwrap();
        }
        let (survey, mut shop) = set_up::<3>(&level);
        for (seat, Entrant { mut strategy, .. }) in (1..).zip(strategy::entrants(&survey)) {
            let goes_on =
                |_: &usize| matches!(strategy.step(&survey, &mut shop), Ok(Progress::Searching));
            let steps = (0..MOST_STEPS).take_while(goes_on).count();
            let work = shop.meter.spent();
            writeln!(
                signature,
                "{name}, strategy {seat}: {steps} steps, work {work}"
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!("signature", signature);
}

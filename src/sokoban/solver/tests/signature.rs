//! What one thread searches and finds on a few fixed levels. A change that is meant to leave the
//! search alone leaves this snapshot alone.

use std::fmt::Write;

use super::{set_up, unlimited};
use crate::puzzle::Puzzle;
use crate::search::{Aim, Outcome};
use crate::sokoban::solver::lineup::{LINEUP, LevelKind};
use crate::sokoban::solver::strategy::{Seed, StepResult};
use crate::sokoban::{Level, lurd, solver};

/// One level of each kind that the line-up tells apart, and one that cannot be solved.
const LEVELS: [(&str, &str); 5] = [
    (
        "tiny",
        "  #######|  #. $  #| ##  $  #|##  # ###|# . .  #|#   @$##|#  #.  #|#### $##|   #  #|   ####",
    ),
    (
        "cramped",
        "###########|#   #  .  #|# $ $ .#$ #|# .#$ .   #|#  . $#$. #|## $. @ $ #|#  .#$ .# #|#         #|###########",
    ),
    (
        "near",
        "##############|#   #  .  #  #|# $ $ .#$    #|# .#$ .   #  #|#  . $#$.    #|## $. @ $ #  #|#  .#$ .#    #|#            #|##############",
    ),
    (
        "far",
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
        let (analysis, mut data) = set_up::<3>(&level);
        let taking_part = LINEUP
            .iter()
            .filter(|entry| entry.shares.on(LevelKind::of(&analysis)) > 0);
        for (number, entry) in (1..).zip(taking_part) {
            let mut strategy = entry.variant.start(&analysis, Seed::PLAIN);
            let goes_on = |_: &usize| {
                matches!(
                    strategy.step(&analysis, &mut data),
                    Ok(StepResult::Searching)
                )
            };
            let steps = (0..MOST_STEPS).take_while(goes_on).count();
            let work = data.meter.spent();
            writeln!(
                signature,
                "{name}, strategy {number}: {steps} steps, work {work}"
            )
            .unwrap();
        }
    }
    insta::assert_snapshot!("signature", signature);
}

//! What a losing move gave up, in a player's words.

use super::clue::place_name;
use crate::clue::Fact;
use crate::needed::{BallRole, LeftOver, Needed, Obstacle, Upset};

pub fn needed<Move>(needed: &Needed<Move>) -> String {
    if needed.parted_balls().is_some() {
        return parting(needed);
    }
    let need = match needed.clue.fact {
        Fact::BoxOn { place, .. } => &format!("a box pushed onto {}", place_name(place)),
        Fact::Push { .. } => "a box pushed along the arrow, onto the outlined square",
        Fact::LeavesGoal(_) => "that box moved",
        Fact::LastGoal { .. } => "the outlined goal filled last",
        Fact::BoxesOn { ref squares, goals } => match (squares.len(), goals == squares.len()) {
            (1, _) => "a box on the outlined goal",
            (_, true) => return crowded_goals(goals, needed.obstacle.as_ref()),
            (_, false) => "boxes on both outlined squares at the same time",
        },
        Fact::BallOn { .. } | Fact::FirstUse { .. } => {
            return "Every win needs a ball on the outlined square. Now none can get there.".into();
        }
        Fact::BallsOn(_) => return "Every win needs balls on the outlined squares at the same time. Now no order of flings puts them there.".into(),
        Fact::Fling { .. } => return "Every win needs a ball flung from one outlined square into a ball on the other. Now that fling can never be set up.".into(),
    };
    let obstacle = match needed.obstacle {
        Some(Obstacle::Sticks) => "Now any way of doing that gets a box stuck",
        Some(Obstacle::CutOff { .. }) => {
            "Now you cannot get behind a box to do that, or reach the shaded floor at all, without getting a box stuck"
        }
        Some(Obstacle::NoWayBehind) => {
            "Now you cannot get behind a box to do that, without getting one stuck"
        }
        _ => "Now that cannot be done without getting a box stuck",
    };
    format!("Every win needs {need}. {obstacle}.")
}

fn crowded_goals(goals: usize, obstacle: Option<&Obstacle>) -> String {
    let choice = match (goals, obstacle) {
        (2, Some(Obstacle::OneTooMany)) => "now fill either outlined goal, but not both".into(),
        (_, Some(Obstacle::OneTooMany)) => {
            format!(
                "now fill any {} of the outlined goals, but not all {goals}",
                goals - 1
            )
        }
        _ => "no longer fill all of the outlined goals".into(),
    };
    format!("Without getting a box stuck, you can {choice}.")
}

/// "That ball" is the one that the fling leaves behind, and the starred ball is the other.
fn parting<Move>(needed: &Needed<Move>) -> String {
    let is_in_place = needed.clue.arrival().is_some_and(|it| it.rolls() == 0);
    let need = match (needed.displaced() == Some(BallRole::Waiting), is_in_place) {
        (true, true) => {
            "That ball has a partner in the starred one, which every win saves for a fling along their line."
        }
        (true, false) => {
            "That ball can get to the outlined square and pair with the starred one, which every win saves for a fling along that line."
        }
        (false, true) => "In every win, that ball needs a partner where the starred ball stands.",
        (false, false) => {
            "In every win, that ball needs a partner on the outlined square, which the starred ball can reach."
        }
    };
    let Some(Obstacle::Displaced { role, is_off }) = needed.obstacle else {
        return format!("{need} After your fling, no play can set that up.");
    };
    let harm = if is_off { "knocks off" } else { "moves" };
    let stopper = needed.clue.arrival().and_then(|it| it.stopper);
    let cause = match role {
        BallRole::Waiting => "the starred ball first",
        BallRole::Partner => "the starred ball",
        BallRole::Stopper if stopper.is_some_and(|it| it.square != it.ball) => {
            "the ringed ball, which was to come and stop it there"
        }
        BallRole::Stopper => "the ringed ball that would stop it there",
    };
    let others = match (role, needed.is_impossible) {
        (BallRole::Waiting, _) => "",
        (_, true) => ", and after that the pair can never be made",
        (_, false) if needed.left_over.is_some() => "",
        (_, false) => ", and any other way of doing it loses too",
    };
    format!("{need} Your fling {harm} {cause}{others}.")
}

/// Fling: what comes of it, given the fewest balls that any play leaves.
pub(super) fn outcome<Move>(needed: &Needed<Move>, fewest_left: Option<usize>) -> String {
    let fate = match (needed.left_over, fewest_left) {
        (Some(LeftOver::Unmoved), _) => "nothing can ever clear that ball",
        (Some(LeftOver::InEveryBestPlay), _) => "even the best play leaves that ball stranded",
        (Some(LeftOver::InSomeBestPlay), _) => "you can clear that ball only by stranding others",
        (None, Some(balls)) => return format!(" The best play leaves {balls} balls."),
        (None, None) => return String::new(),
    };
    format!(" Now {fate}.")
}

/// A box that has no star is the other of two that are to blame.
pub(super) fn upset(upset: Upset, has_star: bool) -> String {
    let other = if has_star {
        "the starred box"
    } else {
        "the other"
    };
    match upset {
        Upset::BlocksBox(_) => {
            format!(" The box that you pushed is in the way of {other}, which one win pushes there first.")
        }
        Upset::BlocksPlayer(_) => {
            " One win goes on with a push from the starred square, and the box that you pushed keeps you from it.".into()
        }
        Upset::TooEarly(_) => format!(" One win makes the same push later, after it has moved {other}."),
        Upset::GoesElsewhere(_) => {
            " One win takes the box that you pushed to the starred square instead.".into()
        }
    }
}

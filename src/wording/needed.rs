//! What a losing move gave up, in a player's words.

use super::clue::place_name;
use crate::clue::Fact;
use crate::needed::{LeftOver, Needed, Obstacle};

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
        Fact::Fling { is_ready: true, .. } => return "Your fling is the wrong way round. Every win makes the opposite one, from where that ball stands, and now it can never be made.".into(),
        Fact::Fling { .. } => return "Every win needs a ball flung from one outlined square into a ball on the other. Now that fling can never be set up.".into(),
    };
    let obstacle = match needed.obstacle {
        Some(Obstacle::Sticks) => "Now any way of doing that gets a box stuck",
        Some(Obstacle::CutOff { .. }) => {
            "That push can be made from the shaded floor, but now you cannot get there or make it any other way, without getting a box stuck"
        }
        Some(Obstacle::NoWayBehind) => {
            "Now you cannot both bring a box alongside and get behind it, without getting a box stuck"
        }
        _ => "Now that cannot be done without getting a box stuck",
    };
    format!("Every win needs {need}. {obstacle}.")
}

fn crowded_goals(goals: usize, obstacle: Option<&Obstacle>) -> String {
    let choice = match (goals, obstacle) {
        (2, Some(Obstacle::OneTooMany)) => "fill either outlined goal, but not both".into(),
        (_, Some(Obstacle::OneTooMany)) => {
            format!(
                "fill any {} of the outlined goals, but not all {goals}",
                goals - 1
            )
        }
        _ => "never fill all of the outlined goals".into(),
    };
    format!("Without getting a box stuck, you can now {choice}.")
}

/// "That ball" is the one that the fling leaves behind, and the starred ball is the other.
fn parting<Move>(needed: &Needed<Move>) -> String {
    let is_in_place = needed.clue.arrival().is_some_and(|it| it.rolls() == 0);
    let is_too_soon = needed.obstacle == Some(Obstacle::TooSoon);
    let need = match (is_too_soon, is_in_place) {
        (true, true) => "Every win keeps the starred ball for a partner where that ball stands.",
        (true, false) => {
            "Every win keeps the starred ball for a partner on the outlined square, which that ball can reach."
        }
        (false, true) => "In every win, that ball needs a partner where the starred ball stands.",
        (false, false) => {
            "In every win, that ball needs a partner on the outlined square, which the starred ball can reach."
        }
    };
    let cause = match needed.obstacle {
        Some(Obstacle::TooSoon) => "Your fling uses the starred ball too soon.",
        Some(Obstacle::PartnerMoved) => {
            "Your fling takes the starred ball away, and no other can do its job."
        }
        Some(Obstacle::StopperMoved) => {
            "Your fling takes away the ringed ball that would stop it there, and no other way is left."
        }
        _ => "After your fling, no play can set that up.",
    };
    format!("{need} {cause}")
}

/// Fling: what comes of it, given the fewest balls that any play leaves.
pub(super) fn outcome<Move>(needed: &Needed<Move>, fewest_left: Option<usize>) -> String {
    match (needed.left_over, fewest_left) {
        (Some(LeftOver::Always), _) => " Now nothing can ever clear that ball.".into(),
        (Some(LeftOver::InBestPlay), Some(balls)) => {
            format!(" Now {balls} balls will be left at best, and one such play strands that ball.")
        }
        (None, Some(balls)) => format!(" The best play now leaves {balls} balls."),
        (_, None) => String::new(),
    }
}

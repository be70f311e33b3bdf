//! Clues in a player's words. "Every win" is said only of what is proved.

use crate::clue::{Clue, Fact, Visit};
use crate::grid::Orientation;

/// The clue when it is first given, on a board that is seen this way round.
pub fn clue(clue: &Clue, orientation: Orientation) -> String {
    let wins = if clue.is_certain {
        "Every win"
    } else {
        "One way to win"
    };
    match clue.fact {
        Fact::BoxOn { visit, .. } => {
            let reason = match visit {
                Visit::Waits => " It can wait there while you move another.",
                Visit::Turns => " There you can get round it, and push it another way.",
                Visit::Passes => "",
            };
            format!("{wins} takes a box to the outlined square, though that is no goal.{reason}")
        }
        Fact::PushAway {
            direction, has_box, ..
        } => {
            let from = if has_box {
                "where that box stands"
            } else {
                "the outlined square"
            };
            let way = orientation.direction(direction);
            format!(
                "{wins} has a push that looks wrong: {way} from {from}, away from the nearest goal."
            )
        }
        Fact::LeavesGoal(_) => {
            format!("That box looks finished, but is not. {wins} pushes it off its goal.")
        }
        Fact::LastGoal { has_box: true, .. } => format!(
            "That box looks finished, but is not. {wins} pushes it off, and fills its goal last of all."
        ),
        Fact::LastGoal { .. } => format!(
            "The order matters: {} fills the outlined goal last.",
            wins.to_lowercase()
        ),
        Fact::BoxesOn(ref squares) if squares.len() == 1 => {
            format!("{wins} starts by getting a box to the outlined square.")
        }
        Fact::BoxesOn(ref squares) => format!(
            "{wins} starts by getting boxes onto the {} outlined squares.",
            squares.len()
        ),
        Fact::BallOn {
            waiting: Some(ball),
            ..
        } if ball.is_isolated => format!(
            "That ball is the hard one, with no other in line. {wins} reaches it by stopping a ball on the outlined square."
        ),
        Fact::BallOn {
            waiting: Some(_), ..
        } => format!(
            "That ball has to wait. {wins} leaves it alone until another ball has stopped on the outlined square."
        ),
        Fact::BallOn { .. } => format!("{wins} stops a ball on the outlined square."),
        Fact::BallsOn(_) => format!("{wins} has balls on all the outlined squares at once."),
        Fact::Fling { .. } => {
            format!("{wins} needs a ball at each end of the arrows, to fling one into the other.")
        }
    }
}

/// What a player who has the clue is working towards. It stays true as the pieces move.
pub fn clue_reminder(fact: &Fact, orientation: Orientation) -> String {
    let aim = match *fact {
        Fact::BoxesOn(ref squares) if squares.len() > 1 => {
            "get boxes onto the outlined squares".into()
        }
        Fact::BoxOn { .. } | Fact::BoxesOn(_) => "get a box to the outlined square".into(),
        Fact::PushAway { direction, .. } => {
            let way = orientation.direction(direction);
            format!("push a box {way} from the outlined square")
        }
        Fact::LeavesGoal(_) => "move that box off its goal".into(),
        Fact::LastGoal { .. } => "fill the outlined goal last".into(),
        Fact::BallOn { .. } => "stop a ball on the outlined square".into(),
        Fact::BallsOn(_) => "get balls onto the outlined squares".into(),
        Fact::Fling { .. } => "fling a ball along the arrows".into(),
    };
    format!("Clue: {aim}.")
}

/// Meeting a clue is no proof that the level can still be won, so this does not say so.
pub const CLUE_MET: &str = "You have done what the clue asked.";

/// What a losing move gave up, to follow a colon.
pub fn needed(fact: &Fact) -> String {
    let (need, loss) = match fact {
        Fact::BoxesOn(goals) if goals.len() == 1 => {
            ("a box on the outlined goal", "none can get there")
        }
        Fact::BoxesOn(_) => (
            "boxes on all the outlined goals",
            "no order of pushes fills them together",
        ),
        Fact::BallOn {
            waiting: Some(_), ..
        } => (
            "a ball on the outlined square, to reach that ball",
            "none can get there",
        ),
        Fact::BallOn { .. } => ("a ball on the outlined square", "none can get there"),
        Fact::BallsOn(_) => (
            "balls on all the outlined squares at once",
            "that cannot happen",
        ),
        Fact::Fling { .. } => (
            "a ball flung along the arrows into another",
            "that cannot happen",
        ),
        _ => ("what is marked", "that cannot happen"),
    };
    format!("every win needs {need}, and now {loss}")
}

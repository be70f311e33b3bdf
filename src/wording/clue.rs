//! Clues in a player's words. "Every win" is said only of what is proved.

use crate::clue::{Clue, Fact, Trap, Visit};
use crate::grid::Orientation;
use crate::search::Furthest;

/// The clue when it is first given, on a board that is seen this way round.
pub fn clue(clue: &Clue, orientation: Orientation) -> String {
    let warning = match clue.trap {
        Some(Trap::AllLose) => {
            " But getting there with the very next fling loses: others must come first."
        }
        Some(Trap::SomeLose) => " More than one fling gets there at once, and not all of them win.",
        None => "",
    };
    idea(clue, orientation) + warning
}

fn idea(clue: &Clue, orientation: Orientation) -> String {
    let wins = if clue.is_certain {
        "Every win"
    } else {
        "One way to win"
    };
    match clue.fact {
        Fact::BoxOn {
            visit, has_player, ..
        } => {
            let place = if has_player {
                "the square that you stand on"
            } else {
                "the outlined square"
            };
            format!(
                "{wins} takes a box to {place}, though it is no goal.{}",
                reason(visit)
            )
        }
        Fact::Push {
            direction, visit, ..
        } => {
            let (way, reason) = (orientation.direction(direction), reason(visit));
            format!(
                "{wins} takes a box the wrong way: {way}wards onto the outlined square, away from the nearest goal.{reason}"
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
        Fact::BoxesOn { .. } if clue.is_certain => {
            format!(
                "{wins} passes through a moment with boxes on both outlined squares. Aim for that first."
            )
        }
        Fact::BoxesOn { ref squares, goals } => {
            let (boxes, places, them) = match squares.len() {
                1 => ("a box", "outlined square".into(), "it"),
                many => ("boxes", format!("{many} outlined squares"), "them"),
            };
            match goals {
                0 => format!(
                    "{wins} is to park {boxes} on the {places} first, and fetch {them} later."
                ),
                _ => format!("{wins} is to get {boxes} onto the {places} first."),
            }
        }
        Fact::BallOn {
            waiting: Some(ball),
            ..
        } if ball.is_isolated => format!(
            "That ball is the hard one: no other is in its row or column. {wins} gives it a partner, by stopping a ball on the outlined square."
        ),
        Fact::BallOn {
            waiting: Some(_), ..
        } => format!(
            "Leave that ball where it is for now. {wins} first gives it a partner, by stopping a ball on the outlined square."
        ),
        Fact::BallOn { .. } => format!("{wins} stops a ball on the outlined square."),
        Fact::FirstUse { .. } => format!("{wins} keeps that ball for one on the outlined square."),
        Fact::BallsOn(_) => format!("{wins} has balls on all the outlined squares at once."),
        Fact::Fling { .. } => {
            format!(
                "{wins} flings a ball along the arrows, from one outlined square into a ball on the other."
            )
        }
    }
}

/// What the known win makes of a push that looks pointless.
fn reason(visit: Visit) -> &'static str {
    match visit {
        Visit::Waits => " It can wait there while you move another.",
        Visit::Turns => " Then you can get round it, and push it another way.",
        Visit::Passes => "",
    }
}

/// What a player who has the clue is working towards. It stays true as the pieces move.
pub fn clue_reminder(fact: &Fact, orientation: Orientation) -> String {
    let aim = match *fact {
        Fact::BoxesOn { ref squares, .. } if squares.len() > 1 => {
            "get boxes onto the outlined squares".into()
        }
        Fact::BoxOn { .. } | Fact::BoxesOn { .. } => "get a box to the outlined square".into(),
        Fact::Push { direction, .. } => {
            let way = orientation.direction(direction);
            format!("push a box {way} onto the outlined square")
        }
        Fact::LeavesGoal(_) => "move that box off its goal".into(),
        Fact::LastGoal { .. } => "fill the outlined goal last".into(),
        Fact::BallOn { .. } | Fact::FirstUse { .. } => "stop a ball on the outlined square".into(),
        Fact::BallsOn(_) => "get balls onto the outlined squares".into(),
        Fact::Fling { .. } => "fling a ball along the arrows".into(),
    };
    format!("Clue: {aim}.")
}

/// Meeting a clue is no proof that the level can still be won, so this does not say so.
pub const CLUE_MET: &str = "You have done what the clue asked.";

/// What a losing move gave up.
pub fn needed(fact: &Fact) -> String {
    const NO_SAFE_WAY: &str = "Now that cannot be done without getting a box stuck";
    let (need, loss) = match *fact {
        Fact::BoxOn { .. } => ("a box on the outlined square", NO_SAFE_WAY),
        Fact::Push { .. } => (
            "a box pushed onto the outlined square, the way of the arrow",
            NO_SAFE_WAY,
        ),
        Fact::LeavesGoal(_) => ("that box moved", NO_SAFE_WAY),
        Fact::LastGoal { .. } => ("the outlined goal filled last", NO_SAFE_WAY),
        Fact::BoxesOn { ref squares, goals } => match (squares.len(), goals == squares.len()) {
            (1, _) => ("a box on the outlined goal", NO_SAFE_WAY),
            (_, true) => return "Whatever you try now, one of the outlined goals stays empty, or a box gets stuck on the way.".into(),
            (_, false) => (
                "boxes on both outlined squares at the same time",
                NO_SAFE_WAY,
            ),
        },
        Fact::BallOn {
            waiting: Some(_), ..
        } => (
            "a ball on the outlined square, to reach that ball",
            "Now none can get there",
        ),
        Fact::BallOn { .. } => ("a ball on the outlined square", "Now none can get there"),
        Fact::BallsOn(_) => (
            "balls on the outlined squares at the same time",
            "Now no order of flings puts them there",
        ),
        Fact::FirstUse { square, partner, .. } if square == partner => {
            return "Your fling, along the arrows, takes that ball from its square, where the starred ball had it as a partner. Every win saves it for a fling along their line.".into();
        }
        Fact::FirstUse { .. } => {
            return "Your fling, along the arrows, moves that ball too soon. It is a partner for the starred ball, which can come to the outlined square, and every win waits for a ball there.".into();
        }
        Fact::Fling { is_ready: true, .. } => return "Your fling, along the arrows, is the wrong way round. Every win needs the opposite one, from where that ball stands towards the starred ball, and now it can never be made.".into(),
        Fact::Fling { .. } => (
            "a ball flung from one outlined square into a ball on the other",
            "Now that fling can never be set up",
        ),
    };
    format!("Every win needs {need}. {loss}.")
}

/// What a search that ran out has to offer, if anything.
pub fn guess<Move>(guess: &Furthest<Move>) -> Option<&'static str> {
    match (guess.goal_order.is_empty(), guess.moves.is_empty()) {
        (false, _) => {
            Some("Its guess, which proves nothing: fill the numbered goals in that order.")
        }
        (true, false) => Some("It has an attempt to show, which proves nothing."),
        (true, true) => None,
    }
}

pub const GUESS_END: &str = "That is as far as the search got, shown on ghosts. Your game is not changed. It proves nothing: the attempt may be a dead end.";

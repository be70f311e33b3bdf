//! Clues in a player's words. "Every win" is said only of what is proved.

use crate::clue::{BallRoute, Clue, Company, Example, Fact, Gain, Preparation, SquareKind, Trap};
use crate::grid::Orientation;
use crate::search::Furthest;

/// The clue when it is first given, on a board that is seen this way round.
pub fn clue(clue: &Clue, orientation: Orientation) -> String {
    let is_indirect = clue.arrival().is_some_and(|it| it.rolls() > 1);
    let warning = match clue.trap {
        Some(Trap::AllLose(_)) if is_indirect => " Going there with a single fling loses.",
        Some(Trap::AllLose(Some(Preparation::Fill(_)))) => {
            " Doing that at once loses, so first bring a ball to the shaded square."
        }
        Some(Trap::AllLose(Some(Preparation::Vacate(_)))) => {
            " Doing that at once loses, so first find a use for the ball on the shaded square."
        }
        Some(Trap::AllLose(None)) => {
            " Doing that at once loses, so look for a fling to make first."
        }
        Some(Trap::SomeLose) => {
            " Choose with care: more than one fling gets a ball there, and not all of them win."
        }
        None => "",
    };
    let words = match clue.example {
        Some(Example::Box { is_later, gain, .. }) => {
            box_idea(clue, is_later, &purpose(gain, orientation), orientation)
        }
        Some(Example::Ball(ref arrival)) => format!("{} {}", idea(clue, orientation), way(arrival)),
        None => idea(clue, orientation),
    };
    words + warning
}

/// The fact, and then what the known win does about it with "that box".
fn box_idea(clue: &Clue, is_later: bool, purpose: &str, orientation: Orientation) -> String {
    let when = if is_later {
        ", after moving others,"
    } else {
        ","
    };
    let example = match clue.fact {
        Fact::BoxOn { place, .. } if !clue.is_certain => {
            let place = place_name(place);
            return format!("One way to win takes that box to {place}{when} {purpose}.");
        }
        Fact::LeavesGoal(_) => format!("moves it {purpose}"),
        Fact::LastGoal { .. } => format!("keeps that goal free {purpose}"),

        Fact::BoxesOn { .. } => format!("takes that box to the outlined one{when} {purpose}"),
        Fact::Push { .. } => format!("does it with that box{when} {purpose}"),
        _ => format!("takes that box there{when} {purpose}"),
    };
    format!("{} One way {example}.", idea(clue, orientation))
}

fn idea(clue: &Clue, orientation: Orientation) -> String {
    let wins = if clue.is_certain {
        "Every win"
    } else {
        "One way to win"
    };
    match clue.fact {
        Fact::BoxOn {
            place: SquareKind::Goal,
            ..
        } => format!("{wins} takes a box to the outlined goal."),
        Fact::BoxOn { place, .. } => {
            format!(
                "{wins} takes a box to {}, though it is no goal.",
                place_name(place)
            )
        }
        Fact::Push { direction, .. } => {
            let way = orientation.direction(direction);
            format!(
                "{wins} makes the push that the arrow shows: {way}wards, and away from the nearest goal."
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
        Fact::BoxesOn { .. } => {
            format!("{wins} has boxes on the outlined square and the shaded one at once.")
        }
        Fact::BallOn {
            waiting: Some(ball),
            ..
        } if ball.company == Company::Isolated => format!(
            "That ball is the hard one: no other is in its row or column. {wins} gives it a partner on the outlined square."
        ),
        Fact::BallOn {
            waiting: Some(ball),
            ..
        } if clue.is_certain && ball.company == Company::Usable => format!(
            "That ball can be flung or hit now, but that loses. {wins} keeps it for a partner on the outlined square."
        ),
        Fact::BallOn {
            waiting: Some(_), ..
        }
        | Fact::FirstUse { .. } => {
            format!("{wins} keeps that ball for a partner on the outlined square.")
        }
        Fact::BallOn { .. } => format!("{wins} stops a ball on the outlined square."),
        Fact::BallsOn(_) => format!("{wins} has balls on all the outlined squares at once."),
        Fact::Fling { .. } => {
            format!(
                "{wins} flings a ball along the arrows, from one outlined square into a ball on the other."
            )
        }
    }
}

pub(super) fn place_name(place: SquareKind) -> &'static str {
    match place {
        SquareKind::Floor => "the outlined square",
        SquareKind::Player => "the square that you stand on",
        SquareKind::Goal => "the outlined goal",
    }
}

fn purpose(gain: Gain, orientation: Orientation) -> String {
    match gain {
        Gain::Turns(direction) => {
            let way = orientation.direction(direction);
            return format!("so that you can get round it and push it {way}");
        }
        Gain::HeadsFor(_) => "before it ends up on the shaded goal",
        Gain::LetsThrough(_) => "so that the starred box can get through",
        Gain::LeavesGoalTo(_) => "so that the starred box can take its place",
        Gain::LetsPush(_, direction) => {
            let way = orientation.direction(direction);
            return format!("to make room for you to push the starred box {way}");
        }
        Gain::Waits {
            is_packed: true, ..
        } => "to wait until the starred box is on its goal",
        Gain::Waits { .. } => "to wait while you move the starred box",
        Gain::Stays => "and leaves it there",
    }
    .into()
}

/// How the known win gets a ball to the outlined square.
fn way(arrival: &BallRoute) -> String {
    let rolls = match arrival.rolls() {
        1 => "roll there".into(),
        rolls if arrival.repeats_a_line() => {
            format!("get there in {rolls} rolls, of which only the last is drawn")
        }
        rolls => format!("get there in {rolls} rolls"),
    };
    let stop = match arrival.stopper {
        Some(stopper) if stopper.square == stopper.ball => "and stop against the ringed one",
        _ => "once the ringed one has moved into its way, just beyond the outline",
    };
    format!("The starred ball can {rolls}, {stop}.")
}

/// What a player who has the clue is working towards. It stays true as the pieces move.
pub fn clue_reminder(fact: &Fact, orientation: Orientation) -> String {
    let aim = match *fact {
        Fact::BoxesOn { .. } => "get boxes onto the outlined squares".into(),
        Fact::BoxOn { .. } => "get a box to the outlined square".into(),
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

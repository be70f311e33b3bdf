//! Why a position is lost.

use crate::explanation::{Cause, Explanation};

const NO_WAY_IN: &str = "You cannot get there without getting a box stuck";

/// A clause to follow a colon. It claims what its [`Cause`] defines, and no more.
pub fn reason(explanation: &Explanation) -> String {
    let (pieces, squares) = (explanation.pieces.len(), explanation.area.len());
    let by_pieces = |one, several| if pieces == 1 { one } else { several };
    let boxes = by_pieces("that box", "those boxes");
    let seal = by_pieces("seals", "seal");
    let goals = if squares == 1 { "goal" } else { "goals" };
    match explanation.cause {
        Cause::DeadSquare => format!("{boxes} cannot reach any goal"),
        Cause::Jam => {
            let are = by_pieces("is", "are");
            format!("{boxes} {are} jammed, and can never move again")
        }
                Cause::TooFewGoals if squares == 1 && explanation.pieces.contains(&explanation.area[0]) => {
            format!("those {pieces} boxes can reach only one goal, which one of them is on already")
        }
        Cause::TooFewGoals if squares == 1 => {
            format!("those {pieces} boxes can reach only the one shaded goal")
        }
        Cause::TooFewGoals => {
            format!("those {pieces} boxes can reach only the {squares} shaded goals")
        }
        Cause::SealedArea => format!("{boxes} {seal} off the shaded floor. {NO_WAY_IN}"),
        Cause::SealedGoal => {
            format!("the shaded floor has an empty goal, and {boxes} {seal} it off. You cannot fill it without getting a box stuck")
        }
        Cause::SealedSide => {
            format!("{boxes} {seal} off the shaded floor, from where you could push them clear if no others were in the way. {NO_WAY_IN}")
        }
        Cause::ShutIn => {
            let shut = by_pieces("shuts", "shut");
            format!(
                "{boxes} {shut} you in, and you cannot leave the shaded floor without getting a box stuck"
            )
        }
        Cause::BlockedGoal => format!(
            "{boxes} went in too early and can never move again, so the shaded {goals} cannot be filled"
        ),
        Cause::UnreachableGoal => format!("there is no safe way to fill the shaded {goals}"),
        Cause::CrowdedGoals => "there is no safe way to fill all of the shaded goals".into(),
        Cause::Obstruction => {
            let all = if pieces == 2 { "both" } else { "all" };
            format!("those boxes get in each other's way, and cannot {all} end up on goals")
        }
                Cause::Wedged => "those boxes hold each other, and any push of one gets it stuck".into(),
        Cause::NoWayBack => "a win needs a push, and no push leads back to the goals".into(),
        Cause::NoPull => "no box can be pulled".into(),
        Cause::NoFling => "no ball can be flung".into(),
        Cause::StrandedBall => {
            "flings only draw balls inwards, so none can ever get in line with that ball".into()
        }
        Cause::UnmovedBall => {
            let balls = by_pieces("that ball", "those balls");
            format!("{balls} can never be flung or knocked off")
        }
        Cause::Corner => {
            "no ball in line with the shaded corner can ever be more than one square outside it. A flung ball stops one short of its target, so a ball always stays in that corner, and another outside".into()
        }
        Cause::UnclearedCorner => {
            "a ball will always be left in the shaded corner, and another outside it".into()
        }
        Cause::Search => "every continuation fails".into(),
    }
}

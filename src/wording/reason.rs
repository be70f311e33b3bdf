//! Why a position is lost.

use crate::explanation::{Cause, Explanation};

pub fn reason(explanation: &Explanation) -> String {
    let (pieces, squares) = (explanation.pieces.len(), explanation.area.len());
    let [one, several] = match explanation.cause {
        Cause::DeadSquare => [
            "that box cannot reach any goal",
            "those boxes cannot reach any goal",
        ],
        Cause::Jam => ["that box is jammed", "those boxes jam each other"],
        Cause::TooFewGoals => {
            let goals = if squares == 1 {
                "the one shaded goal".into()
            } else {
                format!("the {squares} shaded goals")
            };
            return format!("those {pieces} boxes can reach only {goals}");
        }
        Cause::SealedArea => [
            "that box seals off the shaded floor, and no way of opening it works",
            "those boxes seal off the shaded floor, and no way of opening it works",
        ],
        Cause::ShutIn => [
            "that box shuts you in, and no way of getting out works",
            "those boxes shut you in, and no way of getting out works",
        ],
        Cause::BlockedGoal => {
            let boxes = if pieces == 1 {
                "that box"
            } else {
                "those boxes"
            };
            let goals = if squares == 1 { "goal" } else { "goals" };
            return format!(
                "wrong packing order, as the shaded {goals} had to be filled before {boxes} went in"
            );
        }
        Cause::Obstruction => {
            ["those boxes are in each other's way, and even alone cannot all get home"; 2]
        }
        Cause::NoWayBack => ["a win needs a push, and no push leads back to the goals"; 2],
        Cause::NoPull => ["no box can be pulled"; 2],
        Cause::NoFling => ["no ball can be flung"; 2],
        Cause::StrandedBall => [
            "that ball can never be flung or knocked off",
            "those balls can never be flung or knocked off",
        ],
        Cause::Corner => {
            ["a ball will always be left in the shaded corner, and another outside it"; 2]
        }
        Cause::Search => ["every continuation fails"; 2],
    };
    if pieces == 1 { one } else { several }.into()
}

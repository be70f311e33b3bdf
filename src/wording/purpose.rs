//! Where the advised piece goes, and what for.

use crate::explanation::{Need, Purpose, Wait};
use crate::grid::{Direction, Orientation};
use crate::play::{Advice, Trip};

/// A trip with more straight stretches than this is clearer drawn than spelled out.
const MOST_STRETCHES_TOLD: usize = 3;

/// What the advised trip is for, to follow a verb. It claims what [`Purpose`] defines, and no more.
pub(super) fn purpose<Move>(advice: &Advice<Move>) -> String {
    let is_last = advice.trip.length == advice.solution.len();
    match advice.purpose {
        Purpose::Goal { .. } if is_last => "to fill the last goal",
        Purpose::Goal { before: None } => "to pack it on a goal where it can stay",
        Purpose::Goal { before: Some(_) } => {
            "to pack a goal that must be filled before the starred one"
        }
        Purpose::Open { .. } => "to reach the shaded floor, and push from there",
        Purpose::Clear { need, goal, .. } => {
            let help = match need {
                Need::Goal => return "to leave its goal to the starred box".into(),
                Need::Passage => "to let the starred box through",
                Need::Standing => "to give you room to push the starred box",
            };
            let goal = goal.map_or("a goal", |_| "the shaded goal");
            return format!("{help}, on its way to {goal}");
        }
        Purpose::Park(None) => "to park it until later",
        Purpose::Park(Some(Wait::While(_))) => "to park it while you move the starred box",
        Purpose::Park(Some(Wait::Before(_))) => "to park it before the starred box gets in the way",
        Purpose::LineUp { is_flung: true, .. } => "to line it up with the starred ball",
        Purpose::LineUp { .. } => "to knock another ball into line with the starred one",
        Purpose::Gap { .. } => {
            "to part the starred ball from its neighbour, so that one can be flung at the other"
        }
        Purpose::SetUp {
            strikes,
            other_moves,
            ..
        } => match (strikes, other_moves) {
            (true, false) => "to leave it where it can later hit the starred ball",
            (true, true) => "to leave it where it can hit the starred ball, once that has moved",
            (false, false) => "to leave it where the starred ball can later hit it",
            (false, true) => "to leave it where the starred ball can hit it, once that has moved",
        },
        Purpose::Win { .. } => "to win",
    }
    .into()
}

/// The second, fuller hint.
pub fn directions<Move>(advice: &Advice<Move>) -> String {
    directions_in(advice, Orientation::default())
}

/// The same, for a board that is seen turned.
pub fn directions_in<Move>(advice: &Advice<Move>, orientation: Orientation) -> String {
    let piece = match &advice.trip {
        trip if trip.is_pulled => "Pull that box",
        trip if trip.struck.is_empty() => "Push that box",
        _ => "Fling that ball",
    };
    format!(
        "{piece} {}, {}.",
        route(&advice.trip, orientation),
        purpose(advice)
    )
}

pub(super) fn route(trip: &Trip, orientation: Orientation) -> String {
    let directions = Vec::from_iter(
        trip.directions
            .iter()
            .map(|&way| orientation.direction(way)),
    );
    let stretches = Vec::from_iter(directions.chunk_by(Direction::eq));
    if !trip.struck.is_empty() {
        return directions[0].to_string();
    } else if stretches.len() > MOST_STRETCHES_TOLD {
        return format!("{} squares along the arrows", trip.directions.len());
    }
    let told = stretches
        .iter()
        .enumerate()
        .map(|(index, run)| match (index, run.len()) {
            (0, 1) => format!("one square {}", run[0]),
            (0, length) => format!("{length} squares {}", run[0]),
            (_, 1) => format!("one {}", run[0]),
            (_, length) => format!("{length} {}", run[0]),
        });
    Vec::from_iter(told).join(", then ")
}

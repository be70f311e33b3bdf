//! The coach's findings in a player's words.

use crate::grid::Direction;
use crate::play::Trip;

/// A trip with more straight stretches than this is clearer drawn than spelled out.
const MOST_STRETCHES_TOLD: usize = 3;

/// The second, fuller hint.
pub fn directions(trip: &Trip) -> String {
    let first = trip.directions[0];
    match trip.struck.len() {
        0 => {}
        1 => return format!("Fling that ball {first}, to knock one off."),
        count => return format!("Fling that ball {first}: the blow passes along {count} balls."),
    }
    let stretches = trip.directions.chunk_by(Direction::eq);
    let stretches = Vec::from_iter(stretches.map(|run| format!("{} {}", run.len(), run[0])));
    let route = match stretches.len() {
        ..=MOST_STRETCHES_TOLD => stretches.join(", then "),
        _ => format!("{} squares along its path", trip.directions.len()),
    };
    let ending = if trip.ends_on_goal {
        ", onto a goal"
    } else {
        ""
    };
    format!("Push that box {route}{ending}.")
}

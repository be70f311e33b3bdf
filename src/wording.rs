//! The coach's findings in a player's words. A sentence counts in pushes, and never in moves.

use crate::explanation::{Cause, Explanation, Purpose, PurposeKind};
use crate::grid::{Direction, Orientation};
use crate::play::{Advice, Game, Hint, Loss, Misplay, Review, ReviewMoment, Trip};
use crate::search::GaveUp;

/// A trip with more straight stretches than this is clearer drawn than spelled out.
const MOST_STRETCHES_TOLD: usize = 3;

/// A number with its noun: `1 move`, `2 moves`.
pub fn count(number: usize, [one, many]: [&str; 2]) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// `Push 14`, to start a sentence.
fn numbered<G: Game>(number: usize) -> String {
    let (initial, rest) = G::PUSH_NOUNS[0].split_at(1);
    format!("{}{rest} {number}", initial.to_uppercase())
}

/// The first hint. It gives the verdict and the purpose, but not yet the move.
pub fn hint<G: Game>(hint: &Hint<G>) -> String {
    let push = G::PUSH_NOUNS[0];
    let verdict = match hint {
        Hint::Won => return "This level is already won.".into(),
        Hint::Solvable(advice) => {
            let length = match (advice.pushes, advice.optimal && G::SOLUTIONS_VARY) {
                (1, _) => format!("with one {push}"),
                (pushes, true) => format!("in {} and no fewer", count(pushes, G::PUSH_NOUNS)),
                (pushes, false) => format!("in {}", count(pushes, G::PUSH_NOUNS)),
            };
            let piece = if advice.trip.struck.is_empty() {
                "Move that box"
            } else {
                "Fling that ball"
            };
            return format!(
                "This can still be won, {length}. {piece} {}.",
                purpose(advice)
            );
        }
        Hint::Dead(lost) if lost.is_exact() => return loss::<G>(lost),
        Hint::Dead(lost) => format!(
            "It was lost by {push} {} or sooner: {}.",
            lost.lost.pushes,
            reason(&lost.explanation)
        ),
        Hint::Unknown(doubt) => match doubt.why {
            GaveUp::OutOfTime => "The search ran out of time, with no verdict yet.",
            GaveUp::OutOfMemory => "The search ran out of memory, with no verdict.",
            GaveUp::Cancelled => "The search was stopped, with no verdict yet.",
        }
        .into(),
    };
    match hint.rewind().map(|keep| keep.pushes) {
        None => verdict,
        Some(0) => format!("{verdict} It can be won from the start."),
        Some(pushes) => format!("{verdict} It could be won after {push} {pushes}."),
    }
}

fn loss<G: Game>(loss: &Loss<G::Move>) -> String {
    let verdict = match loss.lost.pushes {
        0 => "This level cannot be solved at all".into(),
        number => format!("{} lost it", numbered::<G>(number)),
    };
    let reason = reason(&loss.explanation);
    match (loss.attempt.fewest_left, loss.explanation.cause) {
        (None, _) | (_, Cause::NoFling) => format!("{verdict}: {reason}."),
        (Some(balls), Cause::Search) => format!("{verdict}: the best play leaves {balls} balls."),
        (Some(balls), _) => format!("{verdict}: {reason}. The best play leaves {balls} balls."),
    }
}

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

/// What the advised trip is for, to follow a verb.
fn purpose<Move>(advice: &Advice<Move>) -> &'static str {
    let Purpose { kind, squares } = &advice.purpose;
    let is_last = advice.trip.length == advice.solution.len();
    match kind {
        PurposeKind::Goal if is_last => "to fill the last goal",
        PurposeKind::Goal if squares.is_empty() => "to pack it on a goal",
        PurposeKind::Goal => "to pack a goal that must be filled before the starred one",
        PurposeKind::Open => "to open the way to the shaded floor",
        PurposeKind::Clear => "to clear a path for the starred box",
        PurposeKind::Park => "to park it until later",
        PurposeKind::LineUp => "to line a ball up with the starred one",
        PurposeKind::Gap => "to open a gap beside the starred ball",
        PurposeKind::KnockOff if is_last => "to win",
        PurposeKind::KnockOff => "to knock the starred ball off",
    }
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

fn route(trip: &Trip, orientation: Orientation) -> String {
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

/// How an attempt ends, given the plain trouble that it ends in, if any.
pub fn attempt_end(fewest_left: Option<usize>, stuck: Option<&Explanation>) -> String {
    match (fewest_left, stuck) {
        (Some(balls), _) => format!("That was the best play, and it leaves {balls} balls."),
        (_, Some(stuck)) => format!("That try ends here: {}.", reason(stuck)),
        (_, None) => "That try ends here, short of a win, and so does every other.".into(),
    }
}

/// A review in a sentence or two.
pub fn review<G: Game>(review: &Review<G>) -> String {
    let made = count(review.pushes, G::PUSH_NOUNS);
    let best = match review.best.filter(|_| G::SOLUTIONS_VARY) {
        None => String::new(),
        Some((best, true)) if best == review.pushes && review.is_won => {
            ", the fewest possible".into()
        }
        Some((best, false)) if best == review.pushes && review.is_won => {
            ", and no shorter way was found".into()
        }
        Some((best, true)) => format!("; the fewest that win are {best}"),
        Some((best, false)) => format!("; {best} are enough to win"),
    };
    match review.moments.len() {
        0 => format!("{made}{best}. No mistake was found."),
        moments => format!(
            "{made}{best}. {} mattered.",
            count(moments, ["moment", "moments"])
        ),
    }
}

pub fn mistake<G: Game>(moment: &ReviewMoment<G>) -> String {
    match &moment.mistake {
        Misplay::Lost { loss: lost, .. } => loss::<G>(lost),
        &Misplay::Wasted { pushes, proved } => {
            let culprit = match moment.played.directions.len() {
                1 => numbered::<G>(moment.push),
                length => format!("Pushes {} to {}", moment.push, moment.push + length - 1),
            };
            let hedge = if proved {
                ""
            } else {
                ", against the best way found"
            };
            format!("{culprit} wasted {}{hedge}.", count(pushes, G::PUSH_NOUNS))
        }
    }
}

pub fn better<G: Game>(moment: &ReviewMoment<G>) -> Option<String> {
    better_in(moment, Orientation::default())
}

/// The same, for a board that is seen turned.
pub fn better_in<G: Game>(moment: &ReviewMoment<G>, orientation: Orientation) -> Option<String> {
    let (better, _) = moment.better.as_ref()?;
    let piece = match (
        better.piece == moment.played.piece,
        better.struck.is_empty(),
    ) {
        (true, true) => "push the same box",
        (true, false) => "fling the same ball",
        (false, true) => "push the highlighted box",
        (false, false) => "fling the highlighted ball",
    };
    Some(format!("Better: {piece} {}.", route(better, orientation)))
}

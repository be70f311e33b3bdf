//! A review and its moments.

use super::hint::loss;
use super::numbering::numbered;
use super::purpose::route;
use crate::grid::Orientation;
use crate::play::{Game, Misplay, Review, ReviewMoment};
use crate::text::count;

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
